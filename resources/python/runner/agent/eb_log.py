"""Reads the sanity check of an install by eb from the log that eb has left in it.

The log has what the easyblock and the site's hooks have added, which the recipe does not show.
"""

import ast
import bz2
import contextlib
import gzip
import lzma
import re
from pathlib import Path
from typing import IO, Any, Callable, Dict, Iterator, List, Optional

from runner.files import Json

OPENERS: Dict[str, Callable[..., IO[Any]]] = {
    ".log": open, ".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open,
}
ENTRY = re.compile(r"== \d{4}-\d\d-\d\d [\d:,]+ \S+ [A-Z]+ ")
PATHS = re.compile(r"(?:Using|Enhanced) [^:]*sanity check paths[^:]*: (\{.*\})")
COMMAND = re.compile(r"(?s)sanity check command (.*?) ran successfully! \(output: ")
BUILD_FOLDER = re.compile(r"Build dir set to (/\S+)")
WANTED = ("Using ", "Enhanced ", "sanity check command ", "Build dir set to ")


def lines_in(log: Path) -> IO[str]:
    return OPENERS[log.suffix](str(log), "rt", encoding="utf-8", errors="replace")


def newest_in(install: Path) -> Optional[Path]:
    """A log's name ends with its date. The log of Cairn's own builder has other lines."""
    with contextlib.suppress(OSError, EOFError):
        logs = [log for log in install.glob("easybuild/easybuild-*.log*") if log.suffix in OPENERS]
        for log in sorted(logs)[-1:]:
            with lines_in(log) as lines:
                return log if ENTRY.match(lines.readline()) else None
    return None


def entries_in(log: Path) -> Iterator[str]:
    """Only those that may matter, since a log can be very large. An entry may have many lines."""
    entry: List[str] = []
    with lines_in(log) as lines:
        for line in lines:
            start = ENTRY.match(line)
            if start and entry:
                yield "".join(entry)
            if start:
                entry = [line[start.end():]] if line.startswith(WANTED, start.end()) else []
            elif entry:
                entry.append(line)
    yield "".join(entry)


def choices_in(paths: List[object]) -> List[List[str]]:
    """As in eb, lib and lib64 stand for each other. A path for one kind of CPU is left out."""
    def spellings(path: str) -> List[str]:
        other = re.sub(r"^lib(64)?(?=/|$)", lambda lib: "lib" if lib[1] else "lib64", path)
        return list(dict.fromkeys([path, other]))

    lists = [[entry] if isinstance(entry, str) else entry for entry in paths]
    return [[spelling for path in one for spelling in spellings(path)]
            for one in lists if isinstance(one, (list, tuple))]


def sanity_check_in(log: Path) -> Json:
    """It has the shape of a job's. A command that needs the build's folder is left out."""
    check: Json = {"files": [], "folders": [], "commands": []}
    build_folders = []
    for entry in entries_in(log):
        paths, command = PATHS.match(entry), COMMAND.match(entry)
        build_folders += BUILD_FOLDER.findall(entry)
        if command:
            check["commands"].append(command[1])
        with contextlib.suppress(AttributeError, SyntaxError, TypeError, ValueError):
            listed = ast.literal_eval(paths[1]) if paths else {}
            check["files"] += choices_in(listed.get("files", []))
            check["folders"] += choices_in(listed.get("dirs", []))
    gone = [folder for folder in build_folders if not Path(folder).exists()]
    check["commands"] = [command for command in dict.fromkeys(check["commands"])
                         if not any(folder in command for folder in gone)]
    return check
