"""The modules that a recipe expects the host to provide."""

import configparser
import glob
import os
import subprocess
from pathlib import Path
from typing import Dict, List

from runner import environment
from runner.errors import Failure
from runner.files import Json

# A module tool prints shell, whose status is the answer.
ASK = 'code=$("$@") && eval "$code"'


def items_of(value: str) -> str:
    return ",".join(item.strip().strip("\"'") for item in value.split(","))


def read_sections(path: str) -> Dict[str, Dict[str, str]]:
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
