"""File operations that leave nothing half done under a real name."""

import base64
import contextlib
import json
import os
import shutil
import stat
from pathlib import Path
from typing import Any, Dict, Iterator, Optional

from runner.errors import Failure

Json = Dict[str, Any]

# Of every JSON file that Cairn keeps on a host.
FORMAT = 1


def token() -> str:
    return os.urandom(16).hex()


def beside(path: Path) -> Path:
    """A hidden name in the same folder, which no other process uses."""
    path.parent.mkdir(parents=True, exist_ok=True)
    return path.with_name(".{}.tmp".format(token()))


def write(path: Path, text: str) -> None:
    temporary = beside(path)
    try:
        temporary.write_bytes(text.encode("utf-8", "surrogateescape"))
        temporary.replace(path)
    finally:
        remove(temporary)


def read(path: Path) -> Optional[str]:
    try:
        return path.read_bytes().decode("utf-8", "surrogateescape")
    except (FileNotFoundError, NotADirectoryError):
        return None


def write_json(path: Path, value: Json) -> None:
    write(path, json.dumps(dict(value, format=FORMAT), indent=1) + "\n")


def read_json(path: Path) -> Json:
    """Empty if there is no such file."""
    text = read(path)
    try:
        value = {} if text is None else json.loads(text.lstrip("\ufeff"))
        if value.get("format", FORMAT) <= FORMAT:
            return dict(value)
    except (ValueError, AttributeError, TypeError, RecursionError) as error:
        line = getattr(error, "lineno", 1)
        raise Failure("{}:{}: It is damaged. Mend it, or move it away.".format(path, line))
    raise Failure("A newer Cairn wrote {}. Upgrade Cairn to read it.".format(path))


def unpack(folder: Path, contents: Dict[str, str]) -> None:
    """Writes files that Cairn has sent in Base64. Scripts are made executable."""
    for name, content in contents.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        decoded = base64.b64decode(content)
        path.touch(0o777 if decoded.startswith(b"#!") else 0o666)
        path.write_bytes(decoded)


def link(path: Path, target: Path) -> None:
    temporary = beside(path)
    temporary.symlink_to(target)
    temporary.replace(path)


def remove(path: Path) -> None:
    """Removes a file, a link or a tree, even one with read-only folders, if it is there."""
    if path.is_symlink() or not path.is_dir():
        with contextlib.suppress(FileNotFoundError):
            path.unlink()
        return
    try:
        shutil.rmtree(path)
    except PermissionError:
        open_up(path)
        shutil.rmtree(path)


def walk(tree: Path) -> Iterator[Path]:
    """A folder and all that is in it, each folder before its contents. Links are not followed."""
    yield tree
    if tree.is_dir() and not tree.is_symlink():
        for child in sorted(tree.iterdir()):
            yield from walk(child)


def open_up(tree: Path) -> None:
    """Gives an install the permissions of the umask, whatever its archive had."""
    umask = os.umask(0)
    os.umask(umask)
    for path in walk(tree):
        mode = path.lstat().st_mode
        if not stat.S_ISLNK(mode):
            wanted = 0o775 if stat.S_ISDIR(mode) or mode & stat.S_IXUSR else 0o664
            path.chmod(wanted & ~umask | (mode & stat.S_ISGID if stat.S_ISDIR(mode) else 0))


def is_filled(folder: Path) -> bool:
    return folder.is_dir() and any(folder.iterdir())
