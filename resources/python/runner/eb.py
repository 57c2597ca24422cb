"""Asks the host's eb what it is set to, and what it would install."""

import glob
import hashlib
import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Dict, List

from runner import files
from runner.errors import Failure
from runner.files import Json

SETTING = re.compile(r"(?m)^([a-z][\w-]*) *\(([CDEF])\) = ?(.*)$")
PLANNED = re.compile(r"(?m)^ \* \[(.)\] (.*?)(?:\.eb)? \(module: (?:(\S+) \| )?(\S+)\)$")
INFLUENTIAL = ("EASYBUILD_", "EB_", "XDG_CONFIG_", "PYTHONPATH", "HOME", "LMOD_CMD")


def ask(script: str, arguments: List[str], folder: str) -> str:
    result = subprocess.run(
        ["bash", "-c", script, "bash", *arguments],
        cwd=folder,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    )
    output = os.fsdecode(result.stdout)
    if result.returncode != 0:
        lines = output.strip().splitlines() or ["Its status was {}.".format(result.returncode)]
        raise Failure(next((line for line in lines if line.startswith("ERROR")), lines[-1]))
    return output


def configuration_files() -> List[str]:
    """Every file that eb may read its settings from."""
    own = os.environ.get("XDG_CONFIG_HOME") or os.path.expanduser("~/.config")
    shared = [*os.environ.get("XDG_CONFIG_DIRS", "").split(":"), "/etc/xdg", "/etc"]
    return [
        own + "/easybuild/config.cfg",
        *(path for folder in shared for path in sorted(glob.glob(folder + "/easybuild.d/*.cfg"))),
        *os.environ.get("EASYBUILD_CONFIGFILES", "").split(","),
    ]


def stamp_of(command: str, program: str) -> str:
    variables = sorted(pair for pair in os.environ.items() if pair[0].startswith(INFLUENTIAL))
    named = [program, *configuration_files(), *re.split("[ =,]", command)]
    states = [(name, os.stat(name).st_ctime_ns) for name in named if os.path.isfile(name)]
    return hashlib.sha1(ascii([command, variables, states]).encode()).hexdigest()


def settings(command: str, known: Json) -> Json:
    """Nothing if there is no eb, and `known` again if it cannot have changed."""
    if command == "eb" and not shutil.which(command):
        return {}
    stamp = stamp_of(command, shutil.which(command) or "")
    if known.get("stamp") == stamp:
        return known
    try:
        rows = SETTING.findall(ask(command + " --show-config", [], "/"))
    except Failure as failure:
        return {"fault": str(failure)}
    if not rows:
        return {"fault": "`{} --show-config` prints no settings.".format(command)}
    return {
        "stamp": stamp,
        "own": {name: value.strip("'") for name, source, value in rows if source != "D"},
        "defaults": {name: value for name, source, value in rows if source == "D"},
    }


def rehearse(script: str, recipes: Dict[str, str], roots: List[str]) -> Json:
    with tempfile.TemporaryDirectory() as folder:
        files.unpack(Path(folder), recipes)
        try:
            output = ask(script, [os.path.join(folder, root) for root in roots], folder)
        except Failure as failure:
            raise Failure("The host's eb cannot plan this: {}".format(failure)) from failure
    return {
        "modules": [
            {
                "id": os.path.basename(path),
                "level": level,
                "name": os.path.join(level, name),
                "installed": mark != " ",
            }
            for mark, path, level, name in PLANNED.findall(output)
        ]
    }
