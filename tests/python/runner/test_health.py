import gzip
import os
import subprocess
import time

from runner import files
from runner.agent import health

from ..support import CLASSIC_MODULES
from .installed import InstalledTest

# The form of these lines was recorded from EasyBuild 5.2.
LOG = """\
== 2026-01-01 10:00:00,001 easyblock.py:1 INFO Build dir set to /gone/build/app
== 2026-01-01 10:00:00,002 easyblock.py:2 INFO Using customized sanity check paths: \
{'files': ['bin/app', ('lib64/a', 'lib64/b')], 'dirs': ['share']}
== 2026-01-01 10:00:00,003 easyblock.py:3 INFO sanity check command true &&
app --version ran successfully! (output: app 1
)
== 2026-01-01 10:00:00,004 easyblock.py:3 INFO sanity check command cat /gone/build/app/x \
ran successfully! (output: )
"""


class Health(InstalledTest):
    def faults(self, *modules, commands=(), seconds=100, at_once=0):
        subjects = health.subjects(self.tree, list(modules))["subjects"]
        for subject in subjects:
            subject["sanity"] = {"files": [], "folders": [], "commands": list(commands)}
        found = health.check(self.tree, subjects, seconds, at_once)["faults"]
        return ["{}: {kind}: {message}".format(subject["module"], **fault)
                for subject, faults in zip(subjects, found) for fault in faults]

    def test_a_module_that_no_longer_loads_is_found_with_either_tool(self):
        self.add("lib/1", syntax="tcl")
        self.add_by_eb("app/1", "lib/1", "gone/1", syntax="tcl")
        for tool in ("", CLASSIC_MODULES):
            os.environ["MODULES_CMD"] = tool
            (fault,) = self.faults()
            self.assertRegex(fault, "^app/1: load: The module does not load. It says: .*gone/1")

    def test_a_module_of_a_hierarchy_is_loaded_after_its_compiler(self):
        self.add("Core/GCC/1", opens="Compiler/GCC/1")
        self.add("Compiler/GCC/1/app/2")
        self.assertEqual(self.faults("Compiler/GCC/1/app/2", commands=["test $VERSION = 2"]), [])

    def test_a_missing_library_is_named_once(self):
        lib, app = self.add("lib/1"), self.add("app/1", "lib/1")
        self.write("a.c", "int f(void) { return 0; }")
        self.write("b.c", "int f(void); int main(void) { return f(); }")
        subprocess.run(
            "mkdir {0}/lib; gcc -shared -fPIC a.c -o {0}/lib/libf.so; "
            "gcc b.c -L{0}/lib -lf -o {1}/bin/a; cp {1}/bin/a {1}/bin/b".format(lib, app),
            shell=True, check=True)
        self.assertEqual(self.faults(), [])
        (lib / "lib/libf.so").unlink()
        self.assertEqual(self.faults(), [
            "app/1: library: libf.so is not found. It is needed by bin/a and 1 more."])

    def test_the_check_of_an_install_by_eb_comes_from_its_log(self):
        folder = self.add_by_eb("app/1")
        with gzip.open(str(folder / "easybuild/easybuild-app-1-20260101.log.gz"), "wt") as log:
            log.write(LOG)
        self.write(folder / "bin/app", "#!/bin/sh", 0o755)
        self.write(folder / "lib/b")
        self.write(folder / "share/doc")
        self.assertEqual(self.faults(), [])
        files.remove(folder / "share")
        self.write(folder / "bin/app", "#!/bin/sh\necho no licence; exit 3", 0o755)
        self.assertEqual(self.faults(), [
            "app/1: sanity: The install has no non-empty folder share.",
            "app/1: sanity: The check `true &&\napp --version` ended with exit status 3. "
            "It says: no licence"])

    def test_a_deleted_folder_is_a_fault(self):
        files.remove(self.add("app/1"))
        self.assertRegex(self.faults()[0], "^app/1: sanity: Its folder .* is gone.")

    def test_a_check_cannot_change_the_install(self):
        folder = self.add("app/1")
        self.faults(commands=["cd {}; touch new; rm -r easybuild; true".format(folder)])
        self.assertEqual(sorted(os.listdir(folder)), ["bin", "easybuild"])

    def test_checks_run_side_by_side(self):
        self.add("app/1")
        self.add("lib/2")
        meet = "cd {}; touch $VERSION; until test -e 1 -a -e 2; do sleep 0.1; done"
        self.assertEqual(self.faults(commands=[meet.format(self.folder)], at_once=2), [])

    def test_a_check_that_hangs_is_ended_with_all_that_it_has_started(self):
        self.add("app/1")
        command = "set -m; while :; do date +%N >~/beat; sleep 0.05; done & wait"
        self.assertEqual(self.faults(commands=[command], seconds=5), [
            "app/1: timeout: The check `{}` has not ended within 5 s.".format(command)])
        last = files.read(self.folder / "beat")
        time.sleep(0.3)
        self.assertEqual(files.read(self.folder / "beat"), last)
