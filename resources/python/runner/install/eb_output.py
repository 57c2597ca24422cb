"""Brings what eb prints, and what its commands print, into the job's log as it appears.

eb reads a command's output from a pipe. Version 5 writes it down when the command ends, and 4.9
in blocks of 8 KiB, and only a debug log shows it sooner. But eb runs each command with `bash -c`,
and that bash first reads the file that BASH_ENV names. TAP is that file. It copies the output on
its way to eb. For a command that TAP leaves alone, the log gets eb's own copy.
"""

import codecs
import re
import sys
from pathlib import Path
from typing import Callable, Dict, List

from runner import files

# It acts only on the command that eb's last trace message announces, so the many small commands
# that eb hides stay out of the log. It leaves alone a command that eb answers questions for, and
# one whose errors eb reads separately.
TAP = r"""
cairn_tap() {
    local command=${BASH_EXECUTION_STRING:-} trace
    [[ -n $command && /dev/fd/1 -ef /dev/fd/2 ]] || return 0
    trace=$'\n'$(command -p tail -c 32768 "$CAIRN_TAP/eb" 2>/dev/null)
    local latest=$'.*\n  >> (.*)' saved=$'\t''\[output (and state saved to|logged in) ([^]]*)\]'
    [[ $trace =~ $latest ]] && trace=${BASH_REMATCH[1]} || return 0
    [[ $command =~ [^[:space:]](.*[^[:space:]])? ]] || return 0
    [[ $trace == running* && $trace == *$'\t'"${BASH_REMATCH[0]}"* ]] || return 0
    [[ $trace != 'running interactive'* && $trace =~ $saved ]] || return 0
    local copy=$CAIRN_TAP/${BASH_REMATCH[2]##*/}
    (set -C && : >"$copy") 2>/dev/null || return 0
    unset BASH_ENV CAIRN_TAP
    "$BASH" -c "$command" 2>&1 | command -p tee -a "$copy" 2>/dev/null
    exit "${PIPESTATUS[0]}"
}
cairn_tap
unset -f cairn_tap
"""

ANNOUNCEMENT = re.compile(r"\t\[output (and state saved to|logged in) (.*)\]")
MESSAGE_STARTS = ("== ", "  >> ", "ERROR")
BLOCK_BYTES = 1 << 16


class GrowingFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.offset = 0
        self.decoder = codecs.getincrementaldecoder("utf-8")("replace")

    def pass_news(self, take: Callable[[str], object]) -> None:
        """Hands over what the file has gained, and no more, however fast it goes on growing."""
        try:
            file = open(self.path, "rb")
        except FileNotFoundError:
            return
        with file:
            size = file.seek(0, 2)
            for _ in range(file.seek(self.offset), size, BLOCK_BYTES):
                block = file.read(BLOCK_BYTES)
                self.offset += len(block)
                take(self.decoder.decode(block))


class EbOutput:
    """Follows one run of eb, which writes to `path` and has `variables` in its environment."""

    def __init__(self, folder: Path, take_line: Callable[[str], None]) -> None:
        self.folder = folder
        self.take_line = take_line
        self.path = folder / "eb"
        files.remove(folder)
        files.write(folder / "tap.sh", TAP)
        # bash expands BASH_ENV, so the folder's name must not be a part of it.
        self.variables = {"CAIRN_TAP": str(folder), "BASH_ENV": "$CAIRN_TAP/tap.sh"}
        self.own = GrowingFile(self.path)
        self.unfinished_line = ""
        self.is_within_line = False
        self.commands: Dict[Path, List[GrowingFile]] = {}
        self.running = 0

    def catch_up(self) -> None:
        self.own.pass_news(self.take_text)
        self.copy_commands()

    def finish(self) -> None:
        self.catch_up()
        if self.unfinished_line:
            self.take_text("\n")
        self.end_line()
        files.remove(self.folder)

    def take_text(self, text: str) -> None:
        *lines, self.unfinished_line = (self.unfinished_line + text).split("\n")
        for line in lines:
            if line.startswith(MESSAGE_STARTS):
                self.copy_commands()
            self.end_line()
            self.take_line(line)
            self.note_command(line)

    def note_command(self, line: str) -> None:
        """Several commands may run at once, and eb does not say which of them has ended."""
        announced = ANNOUNCEMENT.fullmatch(line)
        if announced:
            named = Path(announced[2])
            saved = named if announced[1] == "logged in" else named / "out.txt"
            copy = self.folder / named.name
            self.commands[copy] = [GrowingFile(copy), GrowingFile(saved)]
            self.running += 1
        elif line.startswith("  >> command completed"):
            self.running = max(0, self.running - 1)
            if not self.running:
                for copy in self.commands:
                    files.remove(copy)
                self.commands.clear()

    def copy_commands(self) -> None:
        for tapped, saved in self.commands.values():
            (tapped if tapped.path.exists() else saved).pass_news(self.write)

    def write(self, text: str) -> None:
        if text:
            sys.stdout.write(text)
            sys.stdout.flush()
            self.is_within_line = not text.endswith("\n")

    def end_line(self) -> None:
        if self.is_within_line:
            self.write("\n")
