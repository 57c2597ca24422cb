"""Which modules a module file loads, whoever wrote it."""

import re
from pathlib import Path
from typing import List, Set

from runner import files

IN_LUA = r"(?:(?:always_|try_)?load(?:_any)?|depends_on|prereq(?:_any)?|module_version) *\("
IN_TCL = r"module +(?:add|load|try-load|load-any)|always-load|depends-on|prereq|module-version"
LOADING = re.compile(r"\b(?:{}|(?:{})\s)(.*)".format(IN_LUA, IN_TCL))
WORD = re.compile(r"\w[\w.+@/-]*")
OPENING = re.compile(r'(?:MODULEPATH|module use).*?[/"]((?:Compiler|MPI|Toolchain)/[^"\s]+)')
SETTINGS = (".modulerc", ".modulerc.lua")


def named_in(path: Path) -> List[str]:
    """Every word that follows a command that loads, so some may be no modules."""
    lines = (files.read(path) or "").splitlines()
    code = [line for line in lines if not line.startswith(("help(", "whatis(", "--", "#"))]
    return WORD.findall(" ".join(LOADING.findall("\n".join(code))))


def levels_opened_by(path: Path) -> List[str]:
    return OPENING.findall(files.read(path) or "")


def software_reached(modules: List[str], roots: List[Path]) -> Set[str]:
    seen: Set[str] = set()
    left = list(modules)
    while left:
        module = left.pop()
        for root in [] if module in seen else roots:
            exact = [path for path in (root / module, root / (module + ".lua")) if path.is_file()]
            # An alias or a bare name may mean any version.
            for path in exact or filter(Path.is_file, files.walk(root / module.split("/")[0])):
                left += named_in(path)
        seen.add(module)
    return {module.split("/")[0] for module in seen}


def make_view(view: Path, modules: List[str], first: List[Path], root: Path) -> None:
    """Links the part of `root` that loading the modules can reach.

    For each command, Lmod reads every folder on its path, so with the whole tree the cost of a
    stack would grow with the square of its size.
    """
    view.mkdir(exist_ok=True)
    for name in [*software_reached(modules, [*first, root]), *SETTINGS]:
        if (root / name).exists():
            files.link(view / name, root / name)
