"""What an install held when it was published."""

import os
from pathlib import Path
from typing import Dict

from runner import files, sources
from runner.files import Json


def describe(path: Path) -> str:
    if path.is_symlink():
        return "link " + os.readlink(str(path))
    return sources.checksum(path, "sha256") if path.is_file() else "other"


def of(install: Path) -> Dict[str, str]:
    paths = (path for path in files.walk(install) if path.is_symlink() or not path.is_dir())
    return {str(path.relative_to(install)): describe(path) for path in paths}


def size_of(install: Path) -> int:
    return sum(path.lstat().st_size for path in files.walk(install))


def compare(recorded: Dict[str, str], install: Path) -> Json:
    found = of(install) if install.exists() else {}
    return {
        "missing": sorted(recorded.keys() - found.keys()),
        "changed": sorted(n for n in recorded.keys() & found.keys() if found[n] != recorded[n]),
        "added": sorted(found.keys() - recorded.keys()),
    }
