from runner import events, logs

from ..support import FolderTest


class Logs(FolderTest):
    def first_error(self, text, start=0):
        return logs.first_error(self.write("log", text), start)

    def test_first_error_has_its_line_and_offset(self):
        self.assertEqual(self.first_error("ok\na.c:1: error: one\nb.c:2: error: two\n"),
                         {"cause_offset": 3, "cause": "a.c:1: error: one"})

    def test_commands_and_warnings_are_no_errors(self):
        self.assertEqual(self.first_error("+ echo 'x: error: y'\ngcc -Werror error.c\n"), {})

    def test_earlier_steps_are_left_out(self):
        found = self.first_error("error: old\nld: cannot find -lz\n", start=11)
        self.assertEqual(found["cause"], "ld: cannot find -lz")

    def test_full_disk_wins_over_an_earlier_error(self):
        found = self.first_error("error: odd\ncp: No space left on device\n")
        self.assertEqual(found["cause"], "cp: No space left on device")

    def test_error_across_the_end_of_a_block(self):
        before = "x" * (logs.BLOCK_BYTES - 4) + "\n"
        self.assertEqual(self.first_error(before + "CMake Error at a\n"),
                         {"cause_offset": len(before), "cause": "CMake Error at a"})

    def test_find_ignores_case_and_wraps_around(self):
        path = str(self.write("log", "one\nTwo\nthree\n"))
        self.assertEqual(logs.find(path, "two", 8), {"offset": 4})
        self.assertEqual(logs.find(path, "four", 8), {"offset": -1})

    def test_events_survive_lines_that_were_cut_short(self):
        whole = '{"event": "st{"event": "failed"}\n'
        self.write("events.jsonl", whole + '{"event": "ins')
        self.assertEqual(events.read(self.folder), ([{"event": "failed"}], len(whole)))
