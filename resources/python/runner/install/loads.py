"""Which modules a module file loads, whoever wrote it."""

import os
import re
from pathlib import Path
from typing import List, Optional, Set

from runner import files
from runner.install import deprecation

IN_LUA = r"(?:(?:always_|try_)?load(?:_any)?|depends_on|prereq(?:_any)?|module_version) *\("
IN_TCL = r"module +(?:add|load|try-load|load-any)|always-load|depends-on|prereq|module-version"
LOADING = re.compile(r"\b(?:{}|(?:{})\s)(.*)".format(IN_LUA, IN_TCL))
WORD = re.compile(r"\w[\w.+@/-]*")
OPENING = re.compile(r'(?:MODULEPATH|module use).*?[/"]((?:Compiler|MPI|Toolchain)/[^"\s]+)')
SETTINGS = (".modulerc", ".modulerc.lua")
LONG_HELP_IN_LUA = re.compile(r"(?ms)^(?:help|whatis)\(\s*\[(=*)\[.*?\]\1\]")

# A call whose arguments are anything but string literals on the same line.
COMPUTED_IN_LUA = re.compile(r"""\b%s(?!(?: *(?:"[^"\n]*"|'[^'\n]*')(?: *,)?)+ *\))""" % IN_LUA)
# Other code, an alias, another module path, or a way of loading that LOADING does not read.
INDIRECT_IN_LUA = re.compile(
    r"\b(?:dofile|loadfile|require|inherit|module_alias|mgrload|depends_on_any) *[(\"']"
    r"|\b(?:(?:always_|try_)?load|depends_on) *[\"'{]|\bMODULEPATH\b"
)
INDIRECT_IN_TCL = re.compile(
    r"(?m)(?:^|[{;\[])[ \t]*source\s|\bmodule +(?:use|swap|switch|try-add|add-any)\s"
    r"|\b(?:module-alias|depends-on-any|prereq-all|prereq-any|MODULEPATH)\b"
)


def text_of(path: Path) -> str:
    """The message of a deprecation may name any module."""
    return deprecation.removed_from(files.read(path) or "")


def code_in(path: Path) -> str:
    """Without help texts and comments. A continued line is joined to the next line."""
    lines = LONG_HELP_IN_LUA.sub("", text_of(path)).splitlines()
    code = "\n".join(line for line in lines if not line.startswith(("help(", "whatis(", "--", "#")))
    return code.replace("\\\n", " ")


def named_in(path: Path) -> List[str]:
    """Every word that follows a command that loads, so some may be no modules."""
    return WORD.findall(" ".join(LOADING.findall(code_in(path))))


def computes_names(path: Path) -> bool:
    """True if the module file may load a module whose name it does not spell out."""
    code = code_in(path)
    if path.suffix == ".lua":
        return bool(COMPUTED_IN_LUA.search(code) or INDIRECT_IN_LUA.search(code))
    computed = any("$" in words or "[" in words for words in LOADING.findall(code))
    return computed or bool(INDIRECT_IN_TCL.search(code))


def levels_opened_by(path: Path) -> List[str]:
    return OPENING.findall(text_of(path))


def software_reached(modules: List[str], roots: List[Path]) -> Optional[Set[str]]:
    """None if only the module tool can tell what the modules load."""
    seen: Set[str] = set()
    left = list(modules)
    while left:
        module = left.pop()
        for root in [] if module in seen else roots:
            exact = [path for path in (root / module, root / (module + ".lua")) if path.is_file()]
            # An alias or a bare name may mean any version.
            versions = files.walk(Path(os.path.realpath(root / module.split("/")[0])))
            for path in exact or filter(Path.is_file, versions):
                if computes_names(path):
                    return None
                left += named_in(path)
        seen.add(module)
    return {module.split("/")[0] for module in seen}


def make_view(view: Path, modules: List[str], first: List[Path], root: Path) -> Path:
    """Returns a folder in which the modules can be loaded as they can in `root`.

    For each command, Lmod reads every folder on its path, so with the whole tree the cost of a
    stack would grow with the square of its size. So `view` gets links to the part of `root` that
    the modules reach. If that part cannot be told from their text, the result is `root` itself.
    """
    reached = software_reached(modules, [*first, root])
    if reached is None or any(computes_names(root / name) for name in SETTINGS):
        return root
    view.mkdir(exist_ok=True)
    for name in [*reached, *SETTINGS]:
        if (root / name).exists():
            files.link(view / name, root / name)
    return view
