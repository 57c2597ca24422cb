import os
from pathlib import Path
from unittest import mock

from runner import files
from runner.agent import removal, trash
from runner.errors import Failure
from runner.install.transaction import Transaction
from runner.install.tree import Place
from runner.install.undo import Content

from ..support import FolderTest


class Transactions(FolderTest):
    def setUp(self):
        super().setUp()
        self.tree = self.place_of("wire")
        self.place = Place(self.tree)
        self.transaction = Transaction(self.place)

    def begin(self, word):
        self.transaction.begin(self.prefix / ".cairn/history" / word / "wire-1.json")
        files.write(self.place.install / word, word)

    def install(self, word, category="lib"):
        self.begin(word)
        record = dict(self.tree, stamp=word, loads=[])
        module = self.place.module_file("lua")
        contents = {self.place.record: Content(files.json_text(record)),
                    self.place.sh_file: Content("# " + word), module: Content("-- " + word),
                    self.place.class_link(module, category): Content(str(module), is_link=True)}
        self.transaction.commit(contents, record)

    def snapshot(self):
        return {path: (path.is_symlink(), files.read(path))
                for path in files.walk(self.prefix) if not path.is_dir()}

    def test_module_is_hidden_until_the_commit(self):
        self.install("old")
        self.assertEqual(self.place.survey()["state"], "installed")
        self.begin("new")
        self.assertEqual(self.place.survey()["state"], "unfinished")
        self.assertFalse(self.place.is_visible())

    def test_commit_leaves_the_old_install_only_in_the_trash(self):
        self.install("old")
        self.install("new", category="tools")
        (kept,) = [path for path, (_, text) in self.snapshot().items() if "old" == text]
        self.assertEqual(kept.parents[2], self.place.trash)
        self.assertEqual(files.read(self.prefix / "modules/tools/wire/1.lua"), "-- new")
        self.assertFalse((self.prefix / "modules/lib/wire/1.lua").is_symlink())

    def test_roll_back_restores_every_file_and_can_be_repeated(self):
        self.install("old")
        before = self.snapshot()
        self.begin("new")
        for _ in range(2):
            self.transaction.roll_back()
            self.assertEqual(self.snapshot(), before)

    def test_roll_back_of_a_first_install_leaves_no_file(self):
        self.begin("new")
        self.transaction.roll_back()
        self.assertEqual(self.snapshot(), {})

    def test_next_holder_of_the_lock_rolls_back(self):
        self.install("old")
        self.begin("new")
        with Transaction(self.place).locked():
            self.assertEqual([path.name for path in self.place.install.iterdir()], ["old"])
            self.assertTrue(self.place.is_visible())

    def test_uninstall_and_restore(self):
        self.install("old")
        before = self.snapshot().items()
        removal.uninstall(self.tree, ["wire/1"], True)
        self.assertEqual(self.place.survey()["state"], "absent")
        trash.restore(self.tree, ["wire/1"], "")
        self.assertLessEqual(before, self.snapshot().items())
        self.assertEqual(list(self.place.trash.iterdir()), [])

    def test_uninstall_is_refused_while_a_module_needs_it(self):
        self.install("old")
        self.write("apps/modules/all/top/1.lua", 'load("wire/1")')
        with self.assertRaisesRegex(Failure, "wire/1 is needed by top/1"):
            removal.uninstall(self.tree, ["wire/1"], True)

    def test_kill_after_the_move_to_the_trash_is_rolled_back(self):
        self.install("old")
        before = self.snapshot()
        with mock.patch.object(Path, "unlink", self.failing_for(self.place.note)):
            with self.assertRaises(KeyboardInterrupt):
                self.install("new")
        self.transaction.roll_back()
        self.assertEqual(self.snapshot(), before)

    def failing_for(self, victim):
        def unlink(path):
            if path == victim:
                raise KeyboardInterrupt
            os.unlink(str(path))
        return unlink

    def test_folder_that_nfs_keeps_gives_up_its_name_and_goes_later(self):
        self.write("build/app/.nfs0001")
        with mock.patch("shutil.rmtree"):
            files.remove(self.folder / "build/app")
        self.assertFalse((self.folder / "build/app").exists())
        files.remove(self.write("build/next/file").parent)
        self.assertEqual(os.listdir("build"), [])
