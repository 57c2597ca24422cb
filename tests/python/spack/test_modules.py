"""What a package's run environment becomes in each kind of module file."""

import os

from runner import environment
from runner.install import modulefile
from runner.install.phases import module_for
from spack.environment import EnvironmentModifications

from ..support import CLASSIC_MODULES, FolderTest, module_named


class RunEnvironment(FolderTest):
    def outcomes(self, env, **before):
        """The variables after loading, and after unloading again if there is a module tool."""
        module = module_named("flint/1", **module_for(env))
        entries = modulefile.path_entries(module, self.prefix)
        exports = "".join(f"export {name}='{value}'\n" for name, value in before.items())
        for syntax, tool in (("sh", ""), ("lua", ""), ("tcl", ""), ("tcl", CLASSIC_MODULES)):
            os.environ["MODULES_CMD"] = tool
            root, script = self.folder / syntax, self.folder / "environment.sh"
            if syntax == "sh":
                text = modulefile.render_sh(module, entries, root)
                yield syntax, environment.capture(exports + text, script), None
                continue
            self.assertEqual(environment.find_module_tool().name == "Lmod", not tool)
            self.write(root / ("flint/1" + modulefile.ENDINGS[syntax]),
                       modulefile.RENDERERS[syntax](module, entries))
            load = environment.loading_script([], [root], [root], []) + exports
            load += "module load flint/1 || return\n"
            yield (syntax + tool, environment.capture(load, script),
                   environment.capture(load + "module unload flint/1", script))

    def test_flags_are_added_to_the_users_own(self):
        env = EnvironmentModifications()
        env.append_flags("LDFLAGS", "-L/flint -lflint")
        env.append_flags("NEW", "-g")
        for kind, loaded, unloaded in self.outcomes(env, LDFLAGS="-L/own"):
            with self.subTest(kind):
                self.assertEqual(loaded["LDFLAGS"], "-L/own -L/flint -lflint")
                self.assertEqual(loaded["NEW"], "-g")
                if unloaded:
                    self.assertEqual((unloaded["LDFLAGS"], unloaded.get("NEW")), ("-L/own", None))

    def test_paths_and_flags_are_removed(self):
        env = EnvironmentModifications()
        env.prepend_path("PLACES", "/passing")
        env.remove_path("PLACES", "/old [1]*")
        env.remove_path("PLACES", "/passing")
        env.append_path("PLACES", "/new")
        env.remove_flags("FLAGS", "-O3")
        env.remove_path("ABSENT", "/old")
        before = dict(PLACES="/old [1]*:/old 1x:/old [1]*/bin", FLAGS="-g -O3")
        for kind, loaded, _ in self.outcomes(env, **before):
            with self.subTest(kind):
                self.assertEqual(loaded["PLACES"], "/old 1x:/old [1]*/bin:/new")
                self.assertEqual(loaded["FLAGS"], "-g")
                self.assertFalse(loaded.get("ABSENT"))

    def test_a_variable_that_is_set_replaces_the_users(self):
        env = EnvironmentModifications()
        env.set("FLAGS", "-g")
        env.append_flags("FLAGS", "-O2")
        for kind, loaded, _ in self.outcomes(env, FLAGS="-own"):
            self.assertEqual(loaded["FLAGS"], "-g -O2", kind)

    def test_the_systems_manuals_stay_in_reach(self):
        env = EnvironmentModifications()
        env.prepend_path("MANPATH", "/flint/man")
        for kind, loaded, unloaded in self.outcomes(env):
            with self.subTest(kind):
                self.assertEqual(set(loaded["MANPATH"].split(":")), {"/flint/man", ""})
                self.assertFalse((unloaded or {}).get("MANPATH", "").strip(":"))

    def test_a_sourced_script_edits_the_users_lists(self):
        os.environ.update(SOME_PATH="/builder:/stale", FLAGS="-builder", GONE="1")
        script = self.write("vendor.sh", """
            export SOME_PATH=/front:/builder:/back FLAGS="$FLAGS -vendor" SERVER=http://a//b
            export LOADEDMODULES=vendor/9 _LMFILES_=/v LMOD_FAMILY_X=v __MODULES_LMTAG=v OWN_1=1
            unset GONE""")
        env = EnvironmentModifications.from_sourcing_file(script, exclude=[r"OWN_\d"])
        self.assertEqual(set(env.group_by_name()), {"SOME_PATH", "FLAGS", "SERVER", "GONE"})
        for kind, loaded, _ in self.outcomes(env, SOME_PATH="/stale:/user", FLAGS="-user"):
            with self.subTest(kind):
                self.assertEqual(loaded["SOME_PATH"], "/front:/user:/back")
                self.assertEqual(loaded["FLAGS"], "-user -vendor")
                self.assertEqual(loaded["SERVER"], "http://a//b")
                self.assertNotIn("GONE", loaded)
