import os

from spack.environment import EnvironmentModifications, set_env
from spack.errors import CommandNotFoundError, InstallError, ProcessError
from spack.executable import Executable, MakeExecutable, which

from ..support import FolderTest


class Modifications(FolderTest):
    def test_changes_are_made_in_order(self):
        env = EnvironmentModifications()
        env.prepend_path("P", "/a/")
        env.append_path("P", "/a")
        env.remove_path("P", "/b")
        env.prune_duplicate_paths("P")
        env.deprioritize_system_paths("P")
        env.set("FLAGS", "-g")
        env.append_flags("FLAGS", "-O2")
        env.unset("GONE")
        variables = {"P": "/usr/bin:/b:/c", "GONE": "1"}
        env.apply_modifications(variables)
        self.assertEqual(variables, {"P": "/a:/c:/usr/bin", "FLAGS": "-g -O2"})

    def test_sourcing_a_file_gives_only_its_changes(self):
        script = self.write("set-up.sh", 'export WORD="$1" PATH=/a:/b:$PATH')
        variables = {"PATH": "/own"}
        EnvironmentModifications.from_sourcing_file(script, "x y").apply_modifications(variables)
        self.assertEqual(variables, {"PATH": "/a:/b:/own", "WORD": "x y"})

    def test_set_env_is_undone(self):
        before = dict(os.environ)
        with set_env(NEW="1", HOME=None):
            self.assertEqual((os.environ["NEW"], os.environ.get("HOME")), ("1", None))
        self.assertEqual(dict(os.environ), before)


class Executables(FolderTest):
    def test_default_arguments_and_variables(self):
        shell = Executable("sh").with_default_args("-c")
        shell.add_default_env("A", "1")
        self.assertEqual(shell("echo $A$B", extra_env={"B": "2"}, output=str), "12\n")
        self.assertEqual(self.printed.getvalue(), "+ sh -c 'echo $A$B'\n")

    def test_streams_may_be_named_files(self):
        Executable("sort")(input=self.write("in", "b\na\n"), output="out")
        self.assertEqual((self.folder / "out").read_text(), "a\nb\n")

    def test_exit_status(self):
        shell = Executable("sh")
        with self.assertRaisesRegex(ProcessError, "sh ended with exit status 3"):
            shell("-c", "exit 3")
        shell("-c", "exit 4", ignore_errors=4)
        self.assertEqual(shell.returncode, 4)

    def test_mistakes_are_named(self):
        with self.assertRaisesRegex(ProcessError, "./absent: No such file"):
            Executable("./absent")()
        with self.assertRaisesRegex(InstallError, "Use extend"):
            Executable("true")(["nested"])

    def test_make_gets_its_jobs(self):
        self.write("Makefile", "all:\n\t@echo $(MAKEFLAGS)\n")
        make = MakeExecutable("make", 3)
        self.assertIn("-j3", make(output=str))
        self.assertNotIn("-j3", make(output=str, parallel=False))

    def test_which_finds_only_programs(self):
        self.write("data")
        program = self.write("program", mode=0o755)
        self.assertEqual(which("data", "program", path=self.folder).path, str(program))
        with self.assertRaises(CommandNotFoundError):
            which("data", path=self.folder, required=True)
