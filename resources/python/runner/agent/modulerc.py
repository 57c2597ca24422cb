"""The files beside a module that make a version the default, or hide a version.

Each of Cairn's lines ends with a comment that names it as Cairn's. No other line is changed.
"""

import os
import re
from pathlib import Path
from typing import Dict, List, NamedTuple, Optional, Set

from runner import files
from runner.install import modulefile

# Lmod takes the default from the first of these that exists. Environment Modules reads no Lua.
LUA, TCL, VERSION = NAMES = (".modulerc.lua", ".modulerc", ".version")
OWN_LINE = re.compile(r"(?m)^.* (?:--|;#) cairn: (default|hidden) (\S+)[ \t\r]*(?:\n|\Z)")
DEFAULT = re.compile(
    r"""(?m)^[^\S\n]*(?:module[-_]version[\s("']+([^\s"',]+).*\bdefault\b"""
    r"""|set\s+ModulesVersion\s+"?([^\s"]+))"""
)
HIDDEN = re.compile(
    r"""(?m)^[^\S\n]*(?:hide[-_]version|module-hide(?:\s+--\S+)*)[\s("']+([^\s"')]+)"""
)


class Marks(NamedTuple):
    """Of the versions in one folder, whoever has marked them."""

    default: str
    hidden: Set[str]


def marks_in(folder: Path) -> Marks:
    texts = [files.read(folder / name) or "" for name in NAMES]
    defaults = ["".join(found[-1]) for found in map(DEFAULT.findall, texts) if found]
    if (folder / "default").is_symlink():
        defaults.insert(0, re.sub(r"\.lua$", "", os.readlink(str(folder / "default"))))
    whole = "\n".join(texts)
    hidden = HIDDEN.findall(whole)
    hidden += [name for mark, name in OWN_LINE.findall(whole) if mark == "hidden"]
    return Marks(os.path.basename(next(iter(defaults), "")), set(map(os.path.basename, hidden)))


def line_for(file_name: str, mark: str, module: str) -> str:
    comment = "cairn: {} {}\n".format(mark, module)
    if file_name == LUA:
        call = 'module_version({}, "default")' if mark == "default" else "hide_version({})"
        return call.format(modulefile.lua(module)) + " -- " + comment
    word = modulefile.tcl_word(module)
    if mark == "hidden":  # Each tool has its own command, and fails on the other's.
        command = 'if {[info commands hide-version] ne ""} {hide-version %s} else {module-hide %s}'
        return command % (word, word) + " ;# " + comment
    return "module-version {} default ;# {}".format(word, comment)


def overriding(text: str, module: str) -> str:
    """Puts each default of the site's own between two lines that make Tcl pass over it.

    Environment Modules keeps the first default that it reads, and warns every user of a second.
    """
    comment = " ;# cairn: default {}\n".format(module)

    def passed_over(line: str) -> str:
        words = line.partition(";")[0].split()
        others = [word for word in words if word != "default"]
        rest = " ".join(others) + comment if words[0] == "module-version" and others[2:] else ""
        return "if 0 {" + comment + line + "}" + comment + rest

    lines = re.findall(r".*\n", text)  # To Tcl, a form feed does not end a line.
    return "".join(passed_over(line) if DEFAULT.match(line) else line for line in lines)


def files_for(folder: Path, is_lua: bool) -> List[Path]:
    """Those that exist. A new file beside one of the site's could keep that from being read."""
    names = [name for name in NAMES if (folder / name).exists()]
    if not is_lua and names in ([], [LUA]):
        names.append(TCL)
    return [folder / name for name in names or [LUA]]


def without(text: str, mark: str, module: Optional[str]) -> str:
    """With no module, every line of this mark goes."""
    return OWN_LINE.sub(
        lambda line: "" if line[1] == mark and module in (None, line[2]) else line[0], text)


def with_mark(folder: Path, mark: str, module: str, is_lua: bool) -> Dict[Path, Optional[str]]:
    """The new text of each file. `module` is the name that users load."""
    texts: Dict[Path, Optional[str]] = {}
    for path in files_for(folder, is_lua):
        text = files.read(path) or ("" if path.name == LUA else modulefile.TCL_HEADER)
        text = without(text, mark, None if mark == "default" else module)
        if text and not text.endswith("\n"):
            text += "\n"
        if mark == "default" and path.name != LUA:
            text = overriding(text, module)
        texts[path] = text + line_for(path.name, mark, module)
    return texts


def without_mark(folder: Path, mark: str, module: str) -> Dict[Path, Optional[str]]:
    """The new text of each file that changes, or None for a file that has nothing else."""
    texts: Dict[Path, Optional[str]] = {}
    for path in (folder / name for name in NAMES):
        text = files.read(path) or ""
        rest = without(text, mark, module)
        if rest != text:
            texts[path] = None if rest.strip() in ("", modulefile.TCL_HEADER) else rest
    return texts
