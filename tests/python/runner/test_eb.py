import os
import subprocess

from runner.agent import eb
from runner.install.eb_output import EbOutput

from ..support import FolderTest


class Settings(FolderTest):
    def test_plain_value(self):
        for name, printed, plain in [
            ("prefix", " /apps\n", "/apps"),
            ("hooks", "None", ""),
            ("suffix", "''", ""),
            ("optarch", "{'GCC': 'O2', 'Intel': 'xHost'}", "GCC:O2;Intel:xHost"),
            ("filter-deps", "('a', 'b')", "a,b"),
            ("from-urls", "('a', 'b')", "a|b"),
            ("odd", "{[]: 1}", "{[]: 1}"),
            ("odd", "(not Python", "(not Python"),
        ]:
            with self.subTest(name):
                self.assertEqual(eb.plain_value(name, printed), plain)

    def test_complaint_is_the_error_or_else_the_last_line(self):
        self.assertEqual(eb.complaint_in("== a\nERROR: one\n  two\n"), "ERROR: one two")
        self.assertEqual(eb.complaint_in("Traceback\nKeyError: 1\n"), "KeyError: 1")


class Output(FolderTest):
    def setUp(self):
        super().setUp()
        self.output = EbOutput(self.folder / "output", print)

    def say(self, data):
        with open(self.output.path, "ab") as file:
            file.write(data)
        self.output.catch_up()

    def announce(self, command):
        self.say(f"  >> running shell command:\n\t{command}\n"
                 f"\t[output and state saved to {self.folder}/make-1]\n".encode())

    def run_like_eb(self, command):
        done = subprocess.run(["bash", "-c", command], stdout=subprocess.PIPE,
                              stderr=subprocess.STDOUT, stdin=subprocess.DEVNULL,
                              env=dict(os.environ, **self.output.variables))
        self.output.catch_up()
        return done.returncode, done.stdout

    def test_lines_and_characters_may_arrive_in_parts(self):
        self.say(b"== caf\xc3")
        self.assertEqual(self.printed.getvalue(), "")
        self.say(b"\xa9\nlast")
        self.output.finish()
        self.assertEqual(self.printed.getvalue(), "== caf\u00e9\nlast\n")
        self.assertFalse(self.output.folder.exists())

    def test_announced_command_reaches_both_eb_and_the_log_once(self):
        command = "expr 4000000 + 321; exit 3"
        self.announce(command)
        self.assertEqual(self.run_like_eb(command), (3, b"4000321\n"))
        self.assertTrue(self.printed.getvalue().endswith("]\n4000321\n"))
        self.write("make-1/out.txt", "4000321\n")
        self.output.finish()
        self.assertEqual(self.printed.getvalue().count("4000321"), 1)

    def test_other_commands_stay_out_of_the_log(self):
        self.announce("make")
        self.assertEqual(self.run_like_eb("echo hidden"), (0, b"hidden\n"))
        self.assertNotIn("hidden", self.printed.getvalue())

    def test_copy_of_eb_is_used_for_a_command_that_was_not_tapped(self):
        self.announce("make")
        self.write("make-1/out.txt", "saved")
        self.say(b"  >> command completed\n")
        self.assertTrue(self.printed.getvalue().endswith("]\nsaved\n  >> command completed\n"))
