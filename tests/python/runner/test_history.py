import errno
import os
import shutil
import tempfile
from pathlib import Path

from runner import files, lock, owner
from runner.agent import entries, trash
from runner.errors import Failure
from runner.install import deprecation, history, journal, undo
from runner.install.tree import Place

from .trees import TreeTest


class History(TreeTest):
    def refused(self, pattern, entry=""):
        before = self.editions(), self.history()
        for for_real in (False, True):
            with self.assertRaisesRegex(Failure, pattern):
                self.roll_back(entry, for_real)
        self.assertEqual((self.editions(), self.history()), before)

    def edit(self, name, text):
        with journal.change(self.tree, "module") as change:
            change.write("lib/1", "changed", self.prefix / "modules/all/lib" / name, text)
        return change.id

    def test_a_run_is_one_entry_that_says_who_and_from_what(self):
        self.build("one", "lib")
        run = self.build("two", "lib", "side")
        newest = self.history()[0]
        self.assertEqual([newest[key] for key in ("id", "kind", "user", "summary", "obstacle")],
                         [run, "build", "ada", "rebuilt lib/1; installed side/1", ""])
        self.assertEqual(newest["changes"][0], {
            "module": "lib/1", "action": "rebuilt", "recipe": "lib-1.eb", "commit": "c-two",
            "fingerprint": "two"})

    def test_an_entry_goes_as_a_whole_and_so_does_its_rollback(self):
        first = self.build("one", "lib")
        run = self.build("two", "lib", "side")
        preview = self.roll_back(for_real=False)
        self.assertEqual(preview["summary"], "removed side/1; restored lib/1")
        self.assertEqual(self.editions(), {"lib": "two", "side": "two"})
        undoing = self.roll_back()["id"]
        self.assertEqual(self.editions(), {"lib": "one"})
        self.assertEqual([(entry["id"], entry["undoes"]) for entry in self.history()],
                         [(undoing, run), (run, ""), (first, "")])
        self.refused("already been rolled back, by " + undoing, run)
        self.roll_back()
        self.assertEqual(self.editions(), {"lib": "two", "side": "two"})
        self.roll_back(run)
        self.roll_back(first)
        self.assertEqual(self.editions(), {})

    def test_a_failed_build_is_no_entry(self):
        run = self.build("one", "lib")
        self.build("two", "lib", more="false", outcome="failed")
        self.assertEqual([entry["id"] for entry in self.history()], [run])

    def test_a_later_install_is_named_and_an_earlier_one_is_no_obstacle(self):
        first = self.build("one", "lib")
        self.build("one", "early", needs=["lib"])
        self.refused("break early/1, which needs lib/1", first)
        second = self.build("two", "lib")
        late = self.build("one", "late", needs=["early"])
        self.refused("break late/1, which was built with this lib/1", second)
        self.roll_back(late)
        self.roll_back(second)
        self.assertEqual(self.editions(), {"lib": "one", "early": "one"})

    def test_the_last_version_stays_for_a_bare_name_and_takes_its_default_along(self):
        self.build("one", "lib")
        theirs = self.write("apps/modules/all/theirs/1", "#%Module\nmodule load lib\n")
        self.refused("break theirs/1")
        theirs.unlink()
        self.write("apps/modules/all/lib/.version", "#%Module\nset ModulesVersion 1\n")
        files.link(self.prefix / "modules/lib/lib/default", Path("1.lua"))
        self.roll_back()
        self.assertEqual(list(self.prefix.glob("modules/*/lib/*")), [])
        self.roll_back()
        self.assertEqual(len(list(self.prefix.glob("modules/*/lib/*"))), 4)

    def test_a_rebuild_that_changed_nothing_breaks_nothing(self):
        self.build("one", "lib")
        again = self.build("one", "lib")
        self.build("one", "app", needs=["lib"])
        self.assertEqual(self.roll_back(again)["summary"], "restored lib/1")

    def test_what_another_tool_has_installed_counts(self):
        self.build("one", "lib")
        self.build("two", "lib")
        theirs = self.write("apps/modules/all/theirs/2", "#%Module\nmodule load lib/1\n")
        os.utime(theirs, (self.history()[0]["time"] + 1,) * 2)
        self.refused("break theirs/2")
        os.utime(theirs, (1, 1))
        self.roll_back(for_real=False)
        log = self.write("apps/software/lib/1/easybuild/again.log")
        os.utime(log, (self.history()[0]["time"] + 1,) * 2)
        self.refused("Another tool has installed lib/1 since")

    def test_an_install_of_another_tools_comes_back(self):
        for name in "ab":
            self.write("apps/software/lib/1/" + name, "theirs")
        module = self.write("apps/modules/all/lib/1.lua", "-- theirs")
        self.build("one", "lib")
        self.roll_back()
        self.assertEqual((self.editions(), module.read_text()), ({"lib": "theirs"}, "-- theirs"))
        self.assertEqual(list(self.prefix.glob(".cairn/installs/*")), [])

    def test_what_comes_back_must_find_its_dependencies(self):
        self.build("one", "lib")
        self.build("one", "app", needs=["lib"])
        removal = self.uninstall("app")
        self.uninstall("lib")
        self.refused("The earlier app/1 needs lib/1, which is gone", removal)
        trash.restore(self.tree, ["lib/1"], "")
        self.roll_back(removal)
        self.assertEqual([entry["kind"] for entry in self.history()[:3]],
                         ["rollback", "restore", "uninstall"])

    def test_several_installs_come_back_together_in_any_order(self):
        self.build("one", "lib")
        self.build("one", "app", needs=["lib"])
        self.uninstall("app")
        self.uninstall("lib")
        with self.assertRaisesRegex(Failure, "The trash has no other/1"):
            trash.restore(self.tree, ["lib/1", "other/1"], "")
        self.assertEqual(self.editions(), {})
        trash.restore(self.tree, ["app/1", "lib/1"], "")
        self.assertEqual(self.editions(), {"lib": "one", "app": "one"})
        self.assertEqual(self.history()[0]["summary"], "restored lib/1, app/1")

    def test_the_history_says_when_a_rollback_is_no_longer_possible(self):
        for edition in ("one", "two"):
            self.build(edition, "lib")
        self.clean()
        self.assertEqual([entry["obstacle"] for entry in self.history()], [
            "What has been cleaned is gone for good.",
            "The earlier lib/1 is no longer in the trash.",
            "lib/1 has been installed again since. Roll that back first."])
        self.refused("run002 cannot be rolled back. The earlier lib/1 is no longer in the trash")

    def test_a_build_is_never_disturbed(self):
        entry = self.build("one", "lib")
        with lock.held(Place(self.place_of("lib")).lock):
            self.refused("lib/1 is being built")
        run = self.plan("one", "app", needs=["lib"])
        files.write_json(run / "owner.json", owner.of(os.getpid()))
        self.refused("The run run002 is building with lib/1", entry)

    def test_an_error_undoes_every_step(self):
        self.build("one", "lib", "side")
        self.build("two", "lib", "side")
        exchange, calls = files.exchange, []

        def failing_once(one, other):
            calls.append(one)
            if len(calls) == 2:
                raise OSError(errno.EIO, "It breaks")
            return exchange(one, other)

        self.patch(files, "exchange", failing_once)
        with self.assertRaises(OSError):
            self.roll_back()
        self.assertEqual((self.editions(), len(self.history())), ({"lib": "two", "side": "two"}, 2))
        self.roll_back()
        self.assertEqual(self.editions(), {"lib": "one", "side": "one"})

    def test_an_install_may_be_on_another_disk_than_the_trash(self):
        disk = Path(tempfile.mkdtemp(dir="/dev/shm"))
        self.addCleanup(shutil.rmtree, str(disk))
        files.link(self.prefix / "software/lib", disk)
        for edition in ("one", "two"):
            self.build(edition, "lib")
        place = Place(self.place_of("lib"))
        with self.assertRaises(KeyError), journal.change(self.tree, "uninstall") as change:
            change.remove(place)
            raise KeyError
        self.assertEqual(self.editions(), {"lib": "two"})
        self.roll_back()
        self.assertEqual((self.editions(), os.listdir(str(disk))), ({"lib": "one"}, ["1"]))

    def test_an_edit_is_taken_out_from_among_the_sites_lines(self):
        self.build("one", "lib")
        path = self.prefix / "modules/all/lib/.modulerc"
        entry = self.edit(path.name, "#%Module\nours\n")
        path.write_text("#%Module\nchanged by hand\n")
        self.refused(".modulerc has been changed since", entry)
        path.write_text("#%Module\nours\nthe site's\n")
        self.roll_back(entry)
        self.assertEqual(path.read_text(), "#%Module\nthe site's\n")

    def test_a_deprecation_stays_with_the_module_until_it_is_rolled_back(self):
        self.build("one", "lib")
        module = self.prefix / "modules/all/lib/1.lua"
        entry = self.edit(module.name, deprecation.added_to(module.read_text(), "lib/1", "Old."))
        self.build("two", "lib")
        self.roll_back(self.build("three", "lib"))
        self.assertEqual(deprecation.message_in(module.read_text()), "Old.")
        self.roll_back(entry)
        self.assertTrue(module.read_text().startswith('help("two")'))

    def test_a_damaged_entry_is_named_and_stops_no_other(self):
        self.build("one", "lib")
        self.build("one", "side")
        step = self.prefix / ".cairn/history/run001/lib-1.json"
        whole = files.read_json(step)
        changes = [{"node": {}}, {"module": ["lib"]}, {"after": True}, {"time": float("nan")}]
        for text in (step.read_text().replace('"before"', '"lost"'), "{",
                     *(files.json_text(dict(whole, **change)) for change in changes)):
            step.write_text(text)
            self.assertRegex(self.history()[-1]["obstacle"], "lib-1.json:1: It is damaged")
            self.refused("It is damaged", "run001")
        self.roll_back("run002")

    def test_a_history_over_a_limit_names_it(self):
        self.build("one", "lib")
        self.patch(history, "STEP_MEBIBYTES", 0)
        self.assertIn("lib-1.json is over the limit of 0 MiB", self.history()[0]["obstacle"])
        self.patch(entries, "MOST_ENTRIES", 0)
        with self.assertRaisesRegex(Failure, "over the limit of 0 entries"):
            self.history()

    def test_a_damaged_journal_is_named_and_nothing_of_it_is_undone(self):
        kept = self.write("kept")
        log = undo.UndoLog(str(self.prefix), undo.TREE)
        for line in ('["copy", ""]', '["put", "/a"]', '["move", "/a", "/b", null]'):
            self.write(log.path, '{}\n["copy", "{}"]\n'.format(line, kept))
            with self.assertRaisesRegex(Failure, "tree.jsonl:1: It is damaged"):
                log.undo()
            self.assertTrue(kept.exists())

    def test_a_tree_with_no_history_gains_one(self):
        self.build("one", "lib", "side")
        self.build("two", "lib")
        self.uninstall("side")
        files.remove(self.prefix / ".cairn/history")
        self.assertEqual([entry["summary"] for entry in self.history()],
                         ["removed side/1", "rebuilt lib/1", "installed lib/1, side/1"])
        self.roll_back()
        self.roll_back("run002")
        self.assertEqual(self.editions(), {"lib": "one", "side": "one"})
