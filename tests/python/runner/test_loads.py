"""Whichever folder make_view returns, the real Lmod has to load the same modules from it."""

import os

from runner import environment
from runner.install import loads, modulefile

from ..support import FolderTest, module_named

TCL = "#%Module\n"


class Views(FolderTest):
    def setUp(self):
        super().setUp()
        self.root = self.folder / "all"
        self.write("all/base/1.lua")
        self.write("all/other/1.lua")

    def folder_for(self, name, text):
        """Writes the module file of top/1, and checks that loading top/1 loads base/1."""
        self.write("all/top/" + name, text)
        folder = loads.make_view(self.folder / "view", ["top/1"], [], self.root)
        script = environment.loading_script(["top/1"], [folder], [self.root], [])
        loaded = environment.capture(script, self.folder / "environment.sh")["LOADEDMODULES"]
        self.assertIn("base/1", loaded.split(":"))
        return folder

    def assert_small(self, name, text, *more):
        folder = self.folder_for(name, text)
        self.assertEqual(set(os.listdir(folder)), {"base", "top", *more})

    def assert_whole(self, name, text):
        self.assertEqual(self.folder_for(name, text), self.root)

    def own(self, syntax, depends_on):
        module = module_named("top/1", loads=["base/1"], depends_on=depends_on, conflicts=[],
                              aliases=[["t", "top"]], help="Open\nsource code, to load (fast).")
        return modulefile.RENDERERS[syntax](module, [])

    def test_own_lua_with_depends_on(self):
        self.assert_small("1.lua", self.own("lua", True))

    def test_own_lua_with_load(self):
        self.assert_small("1.lua", self.own("lua", False))

    def test_own_tcl_with_depends_on(self):
        self.assert_small("1", self.own("tcl", True))

    def test_own_tcl_with_load(self):
        self.assert_small("1", self.own("tcl", False))

    def test_eb_lua_on_one_line(self):
        self.assert_small("1.lua", 'if not ( isloaded("base/1") ) then load("base/1") end')

    def test_eb_lua_with_prose_in_its_help(self):
        self.assert_small("1.lua", "help([==[\nAn open\nsource tool to balance load (MPI).\n]==])\n"
                                   'depends_on("base/1")')

    def test_eb_tcl_on_one_line(self):
        self.assert_small("1", TCL + "if { ![ is-loaded base/1 ] } { module load base/1 }")

    def test_eb_tcl_on_several_lines(self):
        self.assert_small("1", TCL + "if { ![ is-loaded base/1 ] } {\n    module load base/1\n}")

    def test_tcl_line_that_is_continued(self):
        self.assert_small("1", TCL + "module load \\\n    base/1")

    def test_bare_name_in_a_linked_folder(self):
        self.write("elsewhere/1.lua", 'load("base/1")')
        (self.root / "middle").symlink_to(self.folder / "elsewhere")
        self.assert_small("1.lua", 'load("middle")', "middle")

    def test_lua_concatenation(self):
        self.assert_whole("1.lua", 'load("ba" .. "se/1")')

    def test_lua_path_join(self):
        self.assert_whole("1.lua", 'local name = "base"\ndepends_on(pathJoin(name, "1"))')

    def test_lua_variable_after_a_literal_on_one_line(self):
        self.assert_whole("1.lua", 'local name = "base/1"\nload("other/1"); load(name)')

    def test_lua_call_without_parentheses(self):
        self.assert_whole("1.lua", 'load "base/1"')

    def test_tcl_variable(self):
        self.assert_whole("1", TCL + "set name base\nmodule load $name/1")

    def test_tcl_that_sources_a_file(self):
        common = self.write("common.tcl", "module load base/1")
        self.assert_whole("1", TCL + "if { 1 } { source %s }" % common)

    def test_tcl_swap(self):
        self.assert_whole("1", TCL + "module swap other base/1")

    def test_computed_name_in_a_dependency(self):
        self.write("all/middle/1.lua", 'load("ba" .. "se/1")')
        self.assert_whole("1.lua", 'load("middle/1")')

    def test_dependency_from_another_module_path(self):
        more = self.write("more/middle/1.lua", 'load("base/1")').parents[1]
        self.assert_whole("1.lua", f'prepend_path("MODULEPATH", "{more}")\nload("middle/1")')

    def test_alias_in_the_root(self):
        self.write("all/.modulerc.lua", 'module_alias("ground", "base/1")')
        self.assert_whole("1.lua", 'load("ground")')

    def test_tcl_alias_in_the_root(self):
        self.write("all/.modulerc", TCL + "module-alias ground base/1")
        self.assert_whole("1.lua", 'load("ground")')

    def test_version_alias_of_eb(self):
        self.write("all/base/.modulerc.lua", modulefile.alias_line("lua", "base/new", "base/1"))
        self.assert_small("1.lua", 'load("base/new")')

    def test_alias_in_the_folder_of_other_software(self):
        self.write("all/other/.modulerc.lua", 'module_alias("other/new", "base/1")')
        self.assert_whole("1.lua", 'load("other/new")')
