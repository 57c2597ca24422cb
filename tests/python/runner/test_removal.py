import os
from unittest import mock

from runner import files
from runner.agent import activity, installs, module_states, removal, rollback, trash, wanted
from runner.errors import Failure

from .installed import InstalledTest


class Removal(InstalledTest):
    def preview(self, *modules, **options):
        answer = removal.uninstall(self.tree, list(modules), False, **options)
        return [one["module"] for one in answer["installs"]]

    def uninstall(self, *modules, **options):
        return removal.uninstall(self.tree, list(modules), True, **options)

    def assert_refused(self, pattern, *modules, **options):
        before = self.listed("module")
        with self.assertRaisesRegex(Failure, pattern):
            self.uninstall(*modules, **options)
        self.assertEqual(self.listed("module"), before)

    def add_stack(self):
        self.add("base/1", wanted=False)
        self.add("tool/1", wanted=False)
        self.add("lib/1", "base/1", wanted=False)
        self.add("app/1", "lib/1", tools=["tool/1"])

    def test_many_go_as_one_entry_with_dependents_first(self):
        self.add_stack()
        self.assert_refused("lib/1 is needed by app/1", "base/1", "lib/1")
        answer = self.uninstall("base/1", dependents=True)
        removed = answer["installs"]
        self.assertEqual([(one["module"], one["reason"], one["size"]) for one in removed],
                         [("app/1", "It needs lib/1.", 100), ("lib/1", "It needs base/1.", 100),
                          ("base/1", "It was named.", 100)])
        self.assertEqual(self.listed("module"), ["tool/1"])
        rollback.roll_back(self.tree, answer["entry"], True)
        self.assertEqual(self.listed("stamp"), ["app/1", "base/1", "lib/1", "tool/1"])

    def test_a_preview_writes_nothing(self):
        self.add_stack()
        before = list(files.walk(self.prefix))
        self.assertEqual(len(self.preview("app/1", unused=True)), 4)
        self.assertEqual(list(files.walk(self.prefix)), before)

    def test_a_build_tool_is_unused_once_the_build_is_over(self):
        self.add_stack()
        self.assertEqual(self.listed("unused"), ["tool/1"])
        self.assertEqual(self.preview(unused=True), ["tool/1"])

    def test_named_modules_take_only_what_nothing_else_has_needed(self):
        self.add_stack()
        self.add("other/1", tools=["tool/1"])
        self.add("orphan/1", "base/1", wanted=False)
        self.assertEqual(self.preview("app/1", unused=True), ["app/1", "lib/1"])

    def test_what_has_no_recorded_reason_is_wanted_and_keeps_what_it_needs(self):
        self.add("lib/1", wanted=False)
        self.add_by_eb("theirs/1", "lib/1")
        self.add("older/1")
        self.assertEqual(self.listed("wanted"), ["older/1", "theirs/1"])
        self.assertEqual(self.preview(unused=True), [])

    def test_a_mark_goes_to_the_trash_with_its_install(self):
        self.add("lib/1", wanted=False)
        wanted.mark(self.tree, ["lib-1"])
        self.uninstall("lib/1")
        trash.restore(self.tree, ["lib/1"], "")
        self.assertEqual(self.listed("wanted"), ["lib/1"])
        self.uninstall("lib/1")
        self.add("lib/1", wanted=False)
        self.assertEqual(self.listed("unused"), ["lib/1"])

    def test_a_bare_name_keeps_every_version_from_going_at_once(self):
        self.add("lib/1", wanted=False)
        self.add("lib/2", wanted=False)
        self.add("app/1", "lib")
        self.assertEqual(self.preview(unused=True), [])
        self.assertEqual(self.preview("lib/1", dependents=True), ["lib/1"])
        self.assert_refused("is needed by app/1", "lib/1", "lib/2")
        self.assertEqual(self.preview("lib/1", "lib/2", dependents=True)[0], "app/1")

    def test_another_tree_keeps_what_it_loads_unless_it_has_its_own(self):
        self.add("lib/1", wanted=False)
        self.add("app/1", "lib/1")
        self.write("other/all/app/1.lua", 'load("lib/1")')
        self.tree["other_trees"] = [str(self.folder / "other")]
        self.assert_refused("needed by app/1. Cairn does not change", "lib/1", dependents=True)
        self.assertEqual(self.preview("app/1", unused=True), ["app/1"])
        self.write("other/all/lib/1.lua")
        self.assertEqual(self.preview("app/1", unused=True), ["app/1", "lib/1"])

    def test_a_hidden_twin_keeps_the_files(self):
        folder = self.add("lib/1", wanted=False)
        self.write(self.modules / "lib/.1.lua", 'local root = "{}"'.format(folder))
        self.assertEqual(self.preview(unused=True), [])
        self.assert_refused("lib/.1 has the same files", "lib/1")

    def test_a_link_goes_with_its_module_and_passes_its_users_on(self):
        self.add_stack()
        os.symlink("1.lua", self.modules / "lib/latest.lua")
        self.add("late/1", "lib/latest")
        self.uninstall("base/1", dependents=True)
        self.assertEqual(self.listed("module"), ["tool/1"])
        self.assertEqual(os.listdir(self.modules / "lib"), [])

    def test_a_run_keeps_what_it_builds_with(self):
        self.add("base/1", wanted=False)
        self.add("lib/1", "base/1", wanted=False)
        with mock.patch.object(activity, "going_on", return_value={"r1": {"lib-1"}}):
            self.assertEqual(self.preview(unused=True), [])
            self.assert_refused("The run r1 is building with lib/1", "base/1", dependents=True)

    def test_a_default_is_not_unused_and_its_line_goes_with_it(self):
        self.add("lib/1", wanted=False)
        module_states.change(self.tree, ["lib/1"], "default")
        self.assertEqual(self.preview(unused=True), [])
        entry = self.uninstall("lib/1")["entry"]
        self.assertEqual(os.listdir(self.modules / "lib"), [])
        rollback.roll_back(self.tree, entry, True)
        self.assertEqual(self.listed("default"), ["lib/1"])

    def test_a_line_of_the_sites_keeps_its_module(self):
        self.add("lib/1", wanted=False)
        self.write(self.modules / "lib/.modulerc.lua", 'module_version("lib/1", "stable")\n')
        self.assertEqual(self.preview(unused=True), [])
        self.assert_refused("needed by lib/.modulerc", "lib/1", dependents=True)

    def test_an_install_by_eb_goes_only_on_request_and_comes_back(self):
        self.add("lib/1")
        folder = self.add_by_eb("theirs/1", "lib/1")
        self.assert_refused("Cairn has not installed theirs/1.*--foreign", "lib/1", dependents=True)
        answer = self.uninstall("lib/1", dependents=True, foreign=True)
        self.assertGreater(answer["installs"][0]["size"], 0)
        self.assertFalse(folder.exists())
        rollback.roll_back(self.tree, answer["entry"], True)
        self.assertEqual(self.listed("archived"), ["lib/1", "theirs/1"])

    def test_a_tree_of_ebs_needs_no_prefix_yet(self):
        folder = self.add_by_eb("theirs/1")
        self.tree["prefix"] = str(self.folder / "new")
        self.uninstall("theirs/1", foreign=True)
        self.assertFalse(folder.exists())

    def test_a_module_that_leads_out_of_the_tree_is_left_alone(self):
        folder = self.write("elsewhere/app/1/easybuild/app-1.eb").parents[1]
        self.write(self.modules / "app/1.lua", 'local root = "{}"'.format(folder))
        self.assert_refused("left alone", "app/1", foreign=True)

    def test_a_generation_is_all_that_stands_on_its_compiler(self):
        for year, core in (("2023a", "12"), ("2024a", "13")):
            self.add("GCCcore/" + core)
            self.add("zlib/1-GCCcore-" + core, "GCCcore/" + core)
            self.add("foss/" + year, "GCCcore/" + core)
            self.add("app/1-foss-" + year, "foss/" + year)
        self.add("MATLAB/2023a")
        for name in ("2023a", "foss/2023a", "GCCcore/12"):
            self.assertEqual(self.preview(generation=name),
                             ["zlib/1-GCCcore-12", "app/1-foss-2023a", "foss/2023a", "GCCcore/12"])
        self.assert_refused("no toolchain of the generation 2019b", generation="2019b")
        self.add("intel/2023b", "GCCcore/12")
        self.assert_refused("not clear.*intel/2023b", generation="2023a")

    def test_in_a_hierarchy_a_level_needs_the_module_that_opens_it(self):
        level = "Compiler/GCCcore/12"
        self.add("Core/GCCcore/12", opens=level, wanted=False)
        self.add(level + "/lib/1", wanted=False)
        self.add_by_eb(level + "/app/1", level + "/lib/1")
        self.assertEqual(self.preview(unused=True), [])
        self.assertEqual(self.preview(generation="GCCcore/12", foreign=True),
                         [level + "/app/1", level + "/lib/1", "Core/GCCcore/12"])

    def test_a_long_chain_needs_no_recursion(self):
        for number in range(1100):
            self.write(self.modules / f"m{number}/1.lua", f'load("m{number + 1}/1")')
        self.add("m1100/1", wanted=False)
        self.assertEqual(len(installs.listing(self.tree)["installs"]), 1101)
        self.assert_refused("Cairn has not installed m0/1", "m1100/1", dependents=True)
