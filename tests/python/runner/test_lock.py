import os
import subprocess
import sys

from runner import files, lock
from runner.errors import Failure

from .. import RESOURCES
from ..support import FolderTest

HOLDER = """
import pathlib, sys
from runner import lock
with lock.held(pathlib.Path(sys.argv[1])):
    print("held", flush=True)
    sys.stdin.read()
"""


class Locks(FolderTest):
    def setUp(self):
        super().setUp()
        self.path = self.folder / "locks/wire.lock"

    def holder(self):
        process = subprocess.Popen(
            [sys.executable, "-B", "-c", HOLDER, str(self.path)], cwd=str(RESOURCES / "python"),
            stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.addCleanup(process.__exit__, None, None, None)
        self.assertEqual(process.stdout.readline(), b"held\n")
        return process

    def assert_takes_lock(self, waiting):
        with lock.held(self.path, waiting):
            self.assertEqual(files.read_json(self.path)["process"], os.getpid())
        self.assertEqual(list(self.path.parent.iterdir()), [])

    def test_is_released_after_an_error(self):
        with self.assertRaises(KeyError), lock.held(self.path):
            raise KeyError
        self.assertEqual(list(self.path.parent.iterdir()), [])

    def test_waits_for_a_live_holder_and_names_it(self):
        process, told = self.holder(), []

        def release(holder):
            told.append(holder)
            process.stdin.close()

        self.assert_takes_lock(release)
        self.assertEqual(told, [f"ada (process {process.pid} on {os.uname().nodename})"])

    def test_lock_of_a_killed_holder_is_broken(self):
        process = self.holder()
        process.kill()
        process.wait()
        self.assert_takes_lock(self.fail)

    def test_holder_on_another_host_is_stale_only_after_its_heartbeat_stops(self):
        holder = {"place": "elsewhere 1", "user": "bob", "process": 1, "start": "", "token": "t"}
        files.write_json(self.path, holder)
        self.assertFalse(lock.is_stale(self.path, holder, self.path.stat().st_mtime + 1))
        os.utime(self.path, (0, 0))
        self.assert_takes_lock(self.fail)

    def test_lock_of_eb_is_left_alone(self):
        self.path.mkdir(parents=True)
        with self.assertRaisesRegex(Failure, "eb holds the lock"), lock.held(self.path):
            pass
        self.assertTrue(self.path.is_dir())
