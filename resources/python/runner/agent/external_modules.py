"""The modules that a recipe expects the host to provide."""

import configparser
import glob
import os
import re
import subprocess
from collections import Counter
from pathlib import Path
from typing import Dict, Iterator, List

from runner import environment, files
from runner.errors import Failure
from runner.files import Json

METADATA_MEBIBYTES = 8
# A module tool prints shell, whose status is the answer.
ASK = 'code=$("$@") && eval "$code"'

# The variables that may point into an install, and what follows its prefix in them.
FOLDERS_BY_VARIABLE = {
    "CRAY_LD_LIBRARY_PATH": "/lib(64)?",
    "LD_LIBRARY_PATH": "/lib(64)?",
    "MANPATH": "(/share)?/man",
    "PATH": "/bin",
}
# `module show` writes a command in Lua, as `setenv("A","b")`, or in Tcl, as `setenv A b`.
SHOWN_IN_LUA = re.compile(r'\w+[({]\s*"(\w+)"\s*,\s*"(.*?)"\s*[,;)}]')
SHOWN_IN_TCL = re.compile(r"[\w-]+\s+(?:-d \S+ |--delim[= ]\S+ )?(\w+)\s+\{?(.*?)\}?$")
LINKER_FLAG = re.compile(r"(?:-L|-rpath[,= ])(/[^\s,]+)")


def items_of(value: str) -> str:
    return ",".join(item.strip().strip("\"'") for item in value.split(","))


def read_sections(path: str) -> Dict[str, Dict[str, str]]:
    files.require_at_most(METADATA_MEBIBYTES, os.path.getsize(path), path)
    parser = configparser.ConfigParser(interpolation=None, inline_comment_prefixes=("#",))
    lines = Path(path).read_text(encoding="utf-8-sig", errors="replace").splitlines()
    try:
        # To eb, an indented line is a key like any other, and continues no value.
        parser.read_file((line.strip() for line in lines), path)
    except configparser.Error as error:
        raise Failure(" ".join(str(error).split())) from error
    return {
        name.strip().strip("\"'"): {key: items_of(value) for key, value in parser[name].items()}
        for name in parser.sections()
    }


def metadata(patterns: List[str]) -> Json:
    """What the files of eb's external-modules-metadata say. A later file wins, key by key."""
    modules: Dict[str, Dict[str, str]] = {}
    for pattern in patterns:
        paths = sorted(glob.glob(pattern))
        if not paths:
            raise Failure("external-modules-metadata names {}, which is no file.".format(pattern))
        for path in paths:
            for name, keys in read_sections(path).items():
                modules.setdefault(name, {}).update(keys)
    return {"modules": modules}


def missing(names: List[str], folders: List[Path]) -> List[str]:
    """Those that the module tool does not know, with these folders on its path as well."""
    tool = environment.find_module_tool()
    if not tool:
        return []  # The plan asks for a module tool first.
    path = ":".join([*map(str, folders), os.environ.get("MODULEPATH", "")])
    # Lmod's spider also finds a module that only another module brings into view.
    questions = ["is-avail", "spider"] if tool.name == "Lmod" else ["is-avail"]

    def is_known(name: str, question: str) -> bool:
        status = subprocess.call(
            ["bash", "-c", ASK, "bash", tool.command, "bash", question, name],
            env=dict(os.environ, MODULEPATH=path),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        return status == 0

    return [
        name
        for name in names
        if name.startswith("-") or not any(is_known(name, question) for question in questions)
    ]


def prefixes_named_in(shown: str, module: str) -> Iterator[str]:
    """One for each mention, in what `module show` has printed."""
    software = module.replace("-", "_").upper().split("/")[-2:][0]
    endings = dict(FOLDERS_BY_VARIABLE, **{software + "_DIR": "", software + "_ROOT": ""})
    for line in map(str.strip, shown.splitlines()):
        command = SHOWN_IN_LUA.match(line) or SHOWN_IN_TCL.match(line)
        if not command:
            continue
        variable, value = command.groups()
        paths = value.split(":") if variable in endings else LINKER_FLAG.findall(value)
        ending = endings.get(variable, endings["LD_LIBRARY_PATH"])
        for path in filter(os.path.isabs, paths):
            yield re.sub("({})?/*$".format(ending), "", path)


def prefix_of(modules: List[str]) -> str:
    """As in Spack, it is the folder that the last module to name any folder names most often."""
    tool = environment.find_module_tool()
    if not tool:
        return ""
    for index in reversed(range(len(modules))):
        # In a hierarchy, the earlier modules bring this one into view.
        script = 'for name in "${@:2}"; do eval "$("$0" bash load "$name" 2>/dev/null)"; done; '
        script += '"$0" bash show "$1"'
        shown = subprocess.run(
            ["bash", "-c", script, tool.command, modules[index], *modules[:index]],
            env=dict(os.environ, LMOD_PAGER="none", MODULES_PAGER="", LMOD_REDIRECT="no"),
            stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
        votes = Counter(prefixes_named_in(os.fsdecode(shown.stderr), modules[index]))
        if votes:
            return votes.most_common(1)[0][0]
    return ""


def prefixes(externals: List[List[str]]) -> Json:
    """The prefix of each external that is given by its modules alone. It is empty if not found."""
    return {"prefixes": [
        "" if any(name.startswith("-") for name in modules) else prefix_of(modules)
        for modules in externals
    ]}
