"""Kills a change to the tree between two of its system calls, and looks at what is left.

CAIRN_KILLS="SEED COUNT" runs other rounds, or more. In a third of the rounds, the command that
recovers is killed as well. A quarter of them go on to repeat the change, roll it back and clean.
"""

import mmap
import os
import random
import signal
import stat
import subprocess
import sys
from collections import Counter

from runner import files, lock, machine, shell
from runner.agent import requests
from runner.install.transaction import Transaction
from runner.install.tree import Place

from .trees import TreeTest

# The calls after which the disk may have changed.
WRITING = {"open", "write", "close", "__exit__", "mkdir", "rmdir", "unlink", "rename", "replace",
           "link", "symlink", "chmod", "chown", "utime", "truncate", "sendfile", "fork_exec"}
KILLS = os.environ.get("CAIRN_KILLS", "1 70")
NAMES = ("base", "lib", "app", "side")


class Kills(TreeTest):
    def setUp(self):
        super().setUp()
        self.patch(lock, "BEAT_SECONDS", 0)  # So long, others wait for a killed breaker of a lock.
        self.patch(lock, "POLL_SECONDS", 0)
        self.calls = mmap.mmap(-1, 4)  # The process of a stage counts on.
        self.build("one", "base", "side", more="chmod a-w .")
        self.build("one", "lib", needs=["base"])
        self.build("one", "app", needs=["lib"])
        self.build("two", "base", "side")
        self.build("bad", "lib", needs=["base"], more="false", outcome="failed")
        (self.prefix / "modules/all/lib/default").symlink_to("1.lua")
        self.rebuild = self.plan("new", "lib", needs=["base"])
        self.sample = self.folder / "sample"
        self.prefix.rename(self.sample)

    def start_afresh(self):
        files.remove(self.prefix)
        subprocess.check_call(["cp", "--archive", str(self.sample), str(self.prefix)])

    def killed_at(self, number, work):
        """False if `work` ends first. `self.count()` then says how many calls it has made."""
        def counted():
            leader = os.getpid()

            def watch(_, event, function):
                if event == "c_return" and function.__name__ in WRITING:
                    self.calls[:] = (self.count() + 1).to_bytes(4, "big")
                    if self.count() == number:
                        os.kill(leader, signal.SIGKILL)

            sys.setprofile(watch)
            work()

        self.calls[:] = bytes(4)
        status = self.in_fork(counted)
        self.assertIn(status, (0, signal.SIGKILL))
        return status == signal.SIGKILL

    def count(self):
        return int.from_bytes(self.calls[:], "big")

    def live(self):
        """All that users and plans see, without the times in the records."""
        def describe(path):
            if path.is_symlink():
                return os.readlink(str(path))
            if path.suffix == ".json":
                return files.read_json(path)["fingerprint"]
            return stat.S_IMODE(path.stat().st_mode), path.is_dir() or files.read(path)

        patterns = ["software/[a-z]*/[!.]*", "software/[a-z]*/[!.]*/*", "modules/*/*/[!.]*",
                    ".cairn/sh/*/[!.]*", ".cairn/installs/[!.]*"]
        return {path: describe(path) for pattern in patterns for path in self.prefix.glob(pattern)}

    def in_trash(self):
        """The editions that can be restored, each of which must be whole."""
        folders = [note.with_name("install")
                   for note in self.prefix.glob("software/.trash/*/entry.json")]
        for folder in folders:
            self.assertEqual((folder / "a").read_text(), (folder / "b").read_text())
        return sorted((folder.parent.stem, (folder / "a").read_text()) for folder in folders)

    def state(self):
        summaries = [entry["summary"] for entry in self.history() if entry["kind"] != "clean"]
        return self.live(), self.in_trash(), summaries

    def next_command(self):
        requests.recover({"tree": self.tree})
        for note in self.prefix.glob(".cairn/pending/*.json"):
            with Transaction(Place(self.place_of(note.stem[:-2]))).locked():  # As a build does.
                pass

    def changes(self):
        """Each with whether the host has namespaces, and its file system an exchange."""
        def rebuild():
            self.run_job(self.rebuild, "lib")

        def roll_back():
            self.roll_back("run004")

        return {
            "staged rebuild": (rebuild, True, True),
            "staged rebuild with two renames": (rebuild, True, False),
            "rebuild in place": (rebuild, False, True),
            "rollback": (roll_back, True, True),
            "rollback with two renames": (roll_back, True, False),
            "removal of many": (lambda: self.uninstall(*NAMES), True, True),
            "clean": (self.clean, True, True),
        }

    def survive(self, name, work, before, after, chance):
        editions = self.editions()
        if name in ("staged rebuild", "rollback", "clean"):
            self.assertEqual(set(editions), set(NAMES), "There is an outage.")
        if chance.random() < 1 / 3:
            self.killed_at(chance.randint(1, 60), self.next_command)
            self.editions()
        self.next_command()
        self.assertEqual(list(self.prefix.glob("software/.locks/*.lock")), [])
        found = self.state()
        if name == "clean":
            self.assertEqual(found[0], before[0])
        elif found != after:
            self.assertEqual(found, before)
        if chance.random() < 1 / 4:
            self.go_on(name, work, before, after)

    def go_on(self, name, work, before, after):
        if self.state() != after:
            self.assertEqual(self.in_fork(work), 0)
            self.assertEqual(self.state(), after)
        if name != "clean":
            self.roll_back()
            self.assertEqual(self.live(), before[0])
        self.assertEqual(self.clean()["faults"], [])
        self.assertEqual(self.live(), before[0])
        patterns = ["software/[a-z]*/.*", "software/.trash/*", "build/*", ".cairn/journal/*"]
        self.assertEqual([path for one in patterns for path in self.prefix.glob(one)], [])

    def test_no_command_starts_once_its_runner_has_gone(self):
        status = subprocess.call(["bash", "-c", shell.WATCHED, "bash", "touch", "late"],
                                 cwd=str(self.folder), stdin=subprocess.DEVNULL,
                                 start_new_session=True)
        self.assertEqual((status, (self.folder / "late").exists()), (1, False))

    def test_every_kill_is_survived(self):
        seed, rounds = map(int, KILLS.split())
        chance, landed = random.Random(seed), Counter()
        namespaces, exchange = machine.namespaces, files.exchange
        self.assertTrue(namespaces(), "This test needs a host that allows mount namespaces.")
        changes = self.changes()
        for name, (work, has_namespaces, has_exchange) in changes.items():
            self.patch(machine, "namespaces", namespaces if has_namespaces else str)
            self.patch(files, "exchange", exchange if has_exchange else lambda *_: False)
            self.start_afresh()
            before = self.state()
            self.assertFalse(self.killed_at(0, work))
            calls, after = self.count(), self.state()
            self.assertNotEqual(before, after)
            while landed[name] < rounds / len(changes):
                self.start_afresh()
                number = chance.randint(1, calls)
                if self.killed_at(number, work):
                    landed[name] += 1
                    with self.subTest(name, call=number):
                        self.survive(name, work, before, after, chance)
        print("{} kills landed.".format(sum(landed.values())), file=sys.stderr)
