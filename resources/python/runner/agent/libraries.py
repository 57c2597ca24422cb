"""Finds the shared libraries that the programs and libraries of an install no longer find."""

import contextlib
import os
import re
import shutil
import subprocess
from pathlib import Path
from typing import Dict, List, Set

from runner.errors import Failure

FILES_AT_ONCE = 200
MISSING = re.compile(r"\s+(\S+) => not found")
TOO_OLD = re.compile(r"(.*?): (\S+): version [`'](\S+)' not found")
# These come with the driver of a GPU, which a login node seldom has.
OF_DRIVERS = re.compile(r"lib(cuda|nvidia-[\w-]+|nvcuvid)\.so.*")


def is_linked(path: Path) -> bool:
    """True for an ELF executable or shared object, in either byte order."""
    with contextlib.suppress(OSError):
        if not path.is_symlink() and path.is_file():
            with open(path, "rb") as file:
                header = file.read(18)
            return header[:4] == b"\x7fELF" and header[16:] in (b"\2\0", b"\3\0", b"\0\2", b"\0\3")
    return False


def missing_by_file(paths: List[Path], variables: Dict[str, str]) -> Dict[Path, Set[str]]:
    ldd = shutil.which("ldd")
    if not ldd:
        raise Failure("The host has no ldd, so the shared libraries were not checked.")
    found: Dict[Path, Set[str]] = {}
    for start in range(0, len(paths), FILES_AT_ONCE):
        batch = paths[start:start + FILES_AT_ONCE]
        headings = {"{}:".format(path): path for path in batch}
        output = subprocess.run([ldd, *map(str, batch)], env=dict(variables, LC_ALL="C"),
                                stdout=subprocess.PIPE, stderr=subprocess.STDOUT).stdout
        current = batch[0]  # ldd names the files only if there are several.
        for line in os.fsdecode(output).splitlines():
            current = headings.get(line, current)
            missing, too_old = MISSING.match(line), TOO_OLD.match(line)
            if missing:
                found.setdefault(current, set()).add(missing[1])
            elif too_old:
                name = "{} of {}".format(too_old[3], os.path.basename(too_old[2]))
                found.setdefault(current, set()).add(name)
    return found


def faults_in(install: Path, variables: Dict[str, str]) -> List[str]:
    """A sentence for each missing library. `variables` are those with the module loaded.

    A plugin may count on its program to load the install's own libraries, so that is no fault.
    """
    paths = [Path(folder, name) for folder, _, names in os.walk(str(install)) for name in names]
    own = {path.name for path in paths if os.path.exists(path)}
    candidates = (path for path in sorted(paths) if ".so" in path.name or os.access(path, os.X_OK))
    users: Dict[str, List[Path]] = {}
    for path, names in missing_by_file(list(filter(is_linked, candidates)), variables).items():
        for name in names - (own if ".so" in path.name else set()):
            if not OF_DRIVERS.fullmatch(name):
                users.setdefault(name, []).append(path.relative_to(install))
    return [
        "{} is not found. It is needed by {}{}.".format(
            name, needing[0], " and {} more".format(len(needing) - 1) if needing[1:] else "")
        for name, needing in sorted(users.items())
    ]
