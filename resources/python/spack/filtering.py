"""Editing files in place, line by line."""

import os
import re
import stat
from typing import Any, Callable, Optional


def replacer(template: str) -> Callable[[Any], str]:
    r"""Only \1 to \9 and \\ are special in it, as in sed."""
    pieces = re.split(r"\\([1-9])", template.replace("\\\\", "\\"))
    return lambda match: "".join(
        (match[int(piece)] or "") if i % 2 else piece for i, piece in enumerate(pieces))


def filter_file(
    regex: Any, repl: Any, *filenames: Any, string: bool = False, backup: bool = False,
    ignore_absent: bool = False, start_at: Optional[str] = None, stop_at: Optional[str] = None,
    encoding: str = "utf-8",
) -> None:
    """Between the lines `start_at` and `stop_at`, if they are given."""
    pattern = re.compile(re.escape(regex) if string else regex)
    replace = repl if callable(repl) else replacer(str(repl))
    how: Any = {"encoding": encoding, "errors": "surrogateescape", "newline": ""}
    for path in filter(os.path.exists, filenames) if ignore_absent else filenames:
        with open(path, **how) as file:
            lines = file.readlines()
        bare = [line.strip() for line in lines] if start_at or stop_at else []
        begin = 0 if start_at is None else [*bare, start_at].index(start_at) + 1
        end = bare.index(stop_at, begin) if stop_at and stop_at in bare[begin:] else len(lines)
        changed = [pattern.sub(replace, line) for line in lines[begin:end]]
        mode = os.stat(path).st_mode
        os.chmod(path, mode | stat.S_IWUSR)
        with open(path, "w", **how) as file:
            file.writelines([*lines[:begin], *changed, *lines[end:]])
        os.chmod(path, mode)


class FileFilter:
    def __init__(self, *filenames: Any) -> None:
        self.filenames = filenames

    def filter(self, regex: Any, repl: Any, string: bool = False, **options: Any) -> None:
        filter_file(regex, repl, *self.filenames, string=string, **options)


def change_sed_delimiter(old: str, new: str, *filenames: str) -> None:
    mark = re.escape(old)
    command = rf"""(^|['"])s{mark}([^{mark}]*){mark}(.*?){mark}[gIp]?(\1)(?=\W|$)"""
    filter_file(command, rf"\1s{new}\2{new}\3{new}g\4", *filenames)
