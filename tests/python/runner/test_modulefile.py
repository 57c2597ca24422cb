import os

from runner import environment
from runner.install import modulefile

from ..support import FolderTest, module_named, search_path

AWKWARD = """a "b" 'c' $HOME `d` [e] {f \\ ]] ; g"""


class ModuleFiles(FolderTest):
    def loaded(self, syntax, module):
        """The variables after Lmod has loaded the module, or bash has sourced it."""
        root = self.folder / syntax
        entries = modulefile.path_entries(module, self.prefix)
        if syntax == "sh":
            script = modulefile.render_sh(module, entries, root)
        else:
            self.write(root / ("wire/1" + modulefile.ENDINGS[syntax]),
                       modulefile.RENDERERS[syntax](module, entries))
            script = environment.loading_script(["wire/1"], [root], [root], [])
        return environment.capture(script, self.folder / "environment.sh")

    def test_each_syntax_gives_the_same_variables(self):
        self.write("apps/bin/wire")
        os.environ.update(OUTER="out", UNWANTED="1")
        module = module_named(
            "wire/1", help=AWKWARD + "\nmore", whatis=[AWKWARD], unset=["UNWANTED"],
            variables=[["PLAIN", AWKWARD], ["LATE", "${OUTER}/$$x/$ABSENT"]], looked_up=["LATE"],
            paths=[search_path("PATH", "bin")])
        for syntax in ("lua", "tcl", "sh"):
            with self.subTest(syntax):
                found = self.loaded(syntax, module)
                self.assertEqual(found["PLAIN"], AWKWARD)
                self.assertEqual(found["LATE"], "out/$x/")
                self.assertEqual(found["PATH"], f"{self.prefix}/bin:/usr/bin:/bin")
                self.assertNotIn("UNWANTED", found)

    def test_control_characters_and_accents_are_escaped(self):
        self.assertEqual(modulefile.lua("a\t1\n"), r'"a\0091\n"')
        self.assertEqual(modulefile.tcl("\u00e9\n"), r'"\u00e9\n"')

    def test_paths_name_each_folder_with_files_once(self):
        self.write("apps/lib/libwire.so")
        self.write("apps/bin/below/wire")
        (self.prefix / "lib64").symlink_to("lib")
        (self.prefix / "include").mkdir()
        paths = [search_path("LIBRARY_PATH", "lib*"), search_path("CPATH", "include"),
                 search_path("PATH", "bin", "top-level files"), search_path("MANPATH", "man")]
        self.assertEqual(modulefile.path_entries({"paths": paths}, self.prefix),
                         [("LIBRARY_PATH", str(self.prefix / "lib"), True, ":")])

    def test_alias_lines_are_recognised(self):
        for syntax in ("lua", "tcl"):
            line = modulefile.alias_line(syntax, "Java/11", "Java/11.0.2")
            self.assertTrue(modulefile.is_alias(line, "Java/11"))
            self.assertFalse(modulefile.is_alias(line, "Java/1"))
