import os
import shutil
import subprocess

from runner import environment, files, spider_cache
from runner.agent import installs, module_states, removal, rollback
from runner.errors import Failure

from ..support import CLASSIC_MODULES
from .installed import InstalledTest

LMOD = environment.USUAL_LMOD[0]
SET_UPS = (("lua", LMOD), ("tcl", LMOD), ("tcl", CLASSIC_MODULES))
AWKWARD = """Use "b" 'c' $HOME `d` [exit 1] {f \\ ]] ]===] ; -- # caf\u00e9 \u2603 load("lib/1")
module load lib/1"""


class ModuleStates(InstalledTest):
    def set_ups(self, set_ups=SET_UPS):
        """Each has the versions 1 to 3 of `app`."""
        for self.syntax, self.tool in set_ups:
            shutil.rmtree(self.prefix, ignore_errors=True)
            for version in "123":
                self.add("app/" + version, syntax=self.syntax)
            yield self.subTest(syntax=self.syntax, tool=self.tool)

    def change(self, action, module, message=""):
        return module_states.change(self.tree, [module], action, message)["entry"]

    def shell(self, script, path=None):
        function = environment.module_function(environment.ModuleTool("", self.tool, ""))
        result = subprocess.run(
            ["bash", "-ec", function + "\n" + script], stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT, env=dict(os.environ, MODULEPATH=str(path or self.modules)))
        self.assertEqual(result.returncode, 0, result.stdout)
        return result.stdout.decode()

    def default(self, path=None):
        return self.shell("module load app; echo $VERSION", path).strip()

    def shown(self):
        listing = self.shell("module -t avail")
        return "".join(version for version in "123" if "app/" + version in listing)

    def test_a_default_is_set_changed_and_taken_back(self):
        for case in self.set_ups():
            with case:
                self.change("default", "app/1")
                self.change("default", "app/2")
                self.assertEqual((self.default(), self.listed("default")), ("2", ["app/2"]))
                self.assertEqual(self.change("default", "app/2"), "")
                self.change("undefault", "app/2")
                self.assertEqual(self.default(), "3")
                self.assertEqual(list(self.modules.glob("app/.*")), [])

    def test_a_mark_is_still_cairns_after_an_editor_has_saved_it(self):
        self.add("app/1")
        for ending in ("", " \n", "\r\n"):
            self.change("default", "app/1")
            path = self.modules / "app/.modulerc.lua"
            files.write(path, files.read(path).rstrip() + ending)
            self.change("undefault", "app/1")
            self.assertFalse(path.exists())

    def test_a_hidden_module_is_not_listed_and_still_loads(self):
        for case in self.set_ups():
            with case:
                self.change("hide", "app/3")
                self.assertEqual((self.shown(), self.default()), ("12", "2"))
                self.assertEqual(self.shell("module load app/3; echo $VERSION"), "3\n")
                self.assertEqual(self.listed("hidden"), ["app/3"])
                self.change("unhide", "app/3")
                self.assertEqual(self.shown(), "123")

    def test_the_sites_own_default_survives_hiding_and_yields_to_cairns(self):
        sites = {
            ".version": '#%Module\r\nset ModulesVersion "1"\r\n',
            ".modulerc": "#%Module\n# Ours\nmodule-version app/1 default stable",
            ".modulerc.lua": '-- Ours\nmodule_version("app/1", "default")\n',
        }
        for name, text in sites.items():
            for case in self.set_ups(SET_UPS[:2] if name.endswith(".lua") else SET_UPS):
                with case, self.subTest(name):
                    path = self.write(self.modules / "app" / name, text)
                    self.change("hide", "app/3")
                    self.assertEqual((self.shown(), self.default()), ("12", "1"))
                    self.change("default", "app/2")
                    self.assertEqual((self.default(), self.listed("default")), ("2", ["app/2"]))
                    self.assertLessEqual(set(text.splitlines()), set(files.read(path).splitlines()))
                    if "stable" in text:
                        self.assertEqual(self.shell("module load app/stable; echo $VERSION"), "1\n")
                    self.change("undefault", "app/2")
                    self.change("unhide", "app/3")
                    self.assertEqual(files.read(path).rstrip(), text.rstrip())

    def test_a_default_link_gives_way_until_a_rollback(self):
        for case in self.set_ups(SET_UPS[:1]):
            os.symlink("1.lua", self.modules / "app/default")
            entry = self.change("default", "app/2")
            self.assertEqual(self.default(), "2")
            rollback.roll_back(self.tree, entry, True)
            self.assertEqual(self.default(), "1")

    def test_the_folder_of_a_class_gets_the_marks_too(self):
        for case in self.set_ups(SET_UPS[:1]):
            for path in self.modules.glob("app/*"):
                files.link(self.prefix / "modules/tools/app" / path.name, path)
            self.change("default", "app/1")
            self.assertEqual(self.default(self.prefix / "modules/tools"), "1")

    def test_a_level_of_a_hierarchy_has_marks_of_its_own(self):
        for case in self.set_ups():
            with case:
                for version in "45":
                    self.add("Core/app/" + version, syntax=self.syntax)
                self.change("default", "Core/app/4")
                self.assertEqual(self.default(self.modules / "Core"), "4")

    def test_what_the_site_has_marked_is_not_taken_back(self):
        self.add("app/1")
        self.add_by_eb("app/.2")
        self.write(self.modules / "app/.modulerc.lua",
                   'hide_version("app/1")\nmodule_version("app/1", "default")\n')
        for action, module, reason in (
            ("unhide", "app/1", "site's own"), ("undefault", "app/1", "site's own"),
            ("unhide", "app/.2", "the dot in its name"), ("hide", "app", "in full: app/1"),
            ("hide", "../all/app/1", "has no module"),
        ):
            with self.subTest(action), self.assertRaisesRegex(Failure, reason):
                self.change(action, module)

    def test_a_deprecation_shows_its_message_as_text_on_load_alone(self):
        for case in self.set_ups():
            with case:
                self.add("lib/1")
                before = installs.module_file(self.tree, "app/1")["text"]
                self.change("deprecate", "app/1")
                self.assertEqual(self.shell("module load app/1").strip(),
                                 "Warning: app/1 is deprecated.")
                self.change("deprecate", "app/1", AWKWARD)
                self.assertEqual(self.shell("module load app/1; echo $VERSION; module unload app"),
                                 "Warning: app/1 is deprecated. " + AWKWARD + "\n1\n")
                listed = installs.listing(self.tree)["installs"]
                self.assertEqual(listed[0]["deprecation"], AWKWARD)
                self.assertEqual(self.listed("dependents"), [])
                self.assertEqual(installs.verify(self.tree, "app/1")["changed"], [])
                self.change("undeprecate", "app/1")
                self.assertEqual(installs.module_file(self.tree, "app/1")["text"], before)

    def make_cache(self, folder):
        cache, stamp = self.folder / "cache", self.folder / "stamp"
        rc = 'scDescriptT = {{dir = "%s", timestamp = "%s"}}' % (cache, stamp)
        os.environ["LMOD_RC"] = str(self.write("lmodrc.lua", rc))
        script = os.path.join(os.path.dirname(LMOD), spider_cache.UPDATER)
        subprocess.run([script, "-d", str(cache), "-t", str(stamp), folder], check=True)
        return cache

    def test_the_spider_cache_follows_and_keeps_its_other_folders(self):
        for case in self.set_ups(SET_UPS[:1]):
            other = self.write("other/theirs/1.lua").parents[1]
            self.add("top/1", opens="Compiler/top/1")
            cache = self.make_cache("{}:{}".format(self.modules, other))
            self.change("default", "app/1")
            removal.uninstall(self.tree, ["app/3"], True)
            self.assertEqual((self.shown(), self.default()), ("12", "1"))
            self.assertEqual(spider_cache.folders_in(str(cache)), [str(self.modules), str(other)])
            self.assertNotIn("app/3", files.read(cache / "spiderT.lua"))

    def test_a_job_refreshes_the_caches_that_its_run_has_noted(self):
        self.add("app/1")
        cache = self.make_cache(str(self.modules))
        spider_cache.note_caches(self.folder)
        del os.environ["LMOD_RC"]
        self.add("app/2")
        self.assertEqual(spider_cache.refresh(self.tree, self.folder), "")
        self.assertIn("app/2", files.read(cache / "spiderT.lua"))

    def test_a_cache_of_other_folders_is_left_alone(self):
        self.add("app/1")
        cache = self.make_cache(str(self.write("other/theirs/1.lua").parents[1]))
        before = (cache / "spiderT.lua").stat().st_mtime_ns
        self.change("hide", "app/1")
        self.assertEqual((cache / "spiderT.lua").stat().st_mtime_ns, before)
