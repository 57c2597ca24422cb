"""What an install held when it was published: its files, their modes, and its module."""

import contextlib
import hashlib
import os
import stat
from pathlib import Path
from typing import Dict, List

from runner import checksums, files
from runner.errors import Failure
from runner.files import Json


def describe(path: Path) -> str:
    if path.is_symlink():
        return "link " + os.readlink(str(path))
    return checksums.compute(path, "sha256") if path.is_file() else "other"


def digest_of(text: str) -> str:
    return hashlib.sha256(text.encode("utf-8", "surrogateescape")).hexdigest()


def of(install: Path) -> Json:
    """The install itself may be reached through a link."""
    top = Path(os.path.realpath(install))
    contents: Dict[str, str] = {}
    modes: Dict[str, str] = {}
    for path in filter(os.path.lexists, files.walk(top)):
        name, mode = str(path.relative_to(top)), path.lstat().st_mode
        if not stat.S_ISDIR(mode):
            contents[name] = describe(path)
        if not stat.S_ISLNK(mode):
            modes[name] = format(stat.S_IMODE(mode), "o")
    return {"files": contents, "modes": modes}


def size_of(install: Path) -> int:
    return sum(path.lstat().st_size for path in files.walk(install))


def differing(recorded: Dict[str, str], found: Dict[str, str]) -> List[str]:
    return [name for name in recorded.keys() & found.keys() if found[name] != recorded[name]]


def compare(recorded: Json, install: Path) -> Json:
    """A manifest of an earlier release has no modes."""
    found = of(install)
    before, now = recorded.get("files", {}), found["files"]
    changed = {*differing(before, now), *differing(recorded.get("modes", {}), found["modes"])}
    return {
        "missing": sorted(before.keys() - now.keys()),
        "changed": sorted(changed),
        "added": sorted(now.keys() - before.keys()),
    }


def has_other_log(manifest: Path, install: Path) -> bool:
    """True if eb has built into the install since it was published. Each build leaves a log."""
    with contextlib.suppress(OSError, Failure):
        published = manifest.stat().st_mtime
        newer = [log for log in install.glob("easybuild/*.log*") if log.stat().st_mtime > published]
        if newer:
            known = files.read_json(manifest).get("files", {})
            # A log that has only been compressed has the name of one that is known.
            return any(
                known.get("easybuild/" + log.name) != describe(log) if log.suffix == ".log"
                else not {"easybuild/" + log.name, "easybuild/" + log.stem} & known.keys()
                for log in newer
            )
    return False
