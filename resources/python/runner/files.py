"""File operations that leave nothing half done under a real name."""

import base64
import contextlib
import errno
import json
import math
import os
import shutil
import stat
import subprocess
from pathlib import Path
from typing import Any, Dict, Iterator, Optional, Union

from runner.errors import Failure

Json = Dict[str, Any]

# Of every JSON file that Cairn keeps on a host.
FORMAT = 1

AT_FDCWD = -100
RENAME_EXCHANGE = 2
# The numbers of the system call, for which glibc has no function before 2.28.
RENAMEAT2 = {"x86_64": 316, "aarch64": 276, "riscv64": 276, "ppc64le": 357}


def token() -> str:
    return os.urandom(16).hex()


def beside(path: Path) -> Path:
    """A hidden name in the same folder, which no other process uses."""
    path.parent.mkdir(parents=True, exist_ok=True)
    return path.with_name(".{}.tmp".format(token()))


def write(path: Path, text: str, mode: int = 0o666) -> None:
    temporary = beside(path)
    try:
        temporary.touch(mode)
        temporary.write_bytes(text.encode("utf-8", "surrogateescape"))
        temporary.replace(path)
    finally:
        remove(temporary)


def read(path: Path) -> Optional[str]:
    try:
        return path.read_bytes().decode("utf-8", "surrogateescape")
    except (FileNotFoundError, NotADirectoryError):
        return None


def require_at_most(mebibytes: int, size: int, name: object) -> None:
    if size > mebibytes << 20:
        raise Failure("{} is over the limit of {} MiB.".format(name, mebibytes))


def finite_number(text: str) -> float:
    if not math.isfinite(float(text)):
        raise ValueError(text)
    return float(text)


def load_json(text: Union[str, bytes]) -> Any:
    """Python alone reads NaN and Infinity. In a reply, they would keep Cairn from reading it."""
    return json.loads(text, parse_float=finite_number, parse_constant=finite_number)


def json_text(value: Json) -> str:
    return json.dumps(dict(value, format=FORMAT), indent=1) + "\n"


def write_json(path: Path, value: Json) -> None:
    write(path, json_text(value))


def read_json(path: Path) -> Json:
    """Empty if there is no such file."""
    text = read(path)
    return {} if text is None else parse_json(text, path)


def parse_json(text: str, path: Path) -> Json:
    try:
        value = load_json(text.lstrip("\ufeff"))
        if value.get("format", FORMAT) <= FORMAT:
            return dict(value)
    except (ValueError, AttributeError, TypeError, RecursionError) as error:
        line = getattr(error, "lineno", 1)
        raise Failure("{}:{}: It is damaged. Mend it, or move it away.".format(path, line))
    raise Failure("A newer Cairn wrote {}. Upgrade Cairn to read it.".format(path))


def unpack(folder: Path, contents: Dict[str, str]) -> None:
    """Writes files that Cairn has sent in Base64. Scripts are made executable.

    Only the owner can read what is in a folder named `private`.
    """
    for name, content in contents.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        decoded = base64.b64decode(content)
        mode = 0o777 if decoded.startswith(b"#!") else 0o666
        path.touch(mode & stat.S_IRWXU if Path(name).parent.name == "private" else mode)
        path.write_bytes(decoded)


def link(path: Path, target: Path) -> None:
    temporary = beside(path)
    temporary.symlink_to(target)
    temporary.replace(path)


def remove(path: Path) -> None:
    """Frees the name of a file, a link or a tree, if it is taken.

    Part of a tree may not go: NFS keeps a file that is still open, and a colleague's folder may be
    closed. That part gets a hidden name, and a later removal beside it tries again.
    """
    is_tree = path.is_dir() and not path.is_symlink()
    for each in [*path.parent.glob(".*.leftover"), path] if is_tree else [path]:
        destroy(each)
    if is_tree and path.exists():
        path.rename(path.with_name(".{}.leftover".format(token())))


def destroy(path: Path) -> None:
    """Deletes a file or a link, or as much of a tree as will go."""
    if path.is_symlink() or not path.is_dir():
        with contextlib.suppress(FileNotFoundError):
            path.unlink()
        return
    shutil.rmtree(path, ignore_errors=True)
    if path.exists():
        add_to_folders(path, stat.S_IRWXU)
        shutil.rmtree(path, ignore_errors=True)


def add_to_folders(tree: Path, bits: int) -> None:
    """Gives permissions to each folder of a tree, as far as they are this user's."""
    with contextlib.suppress(OSError):
        tree.chmod(tree.stat().st_mode | bits)
    with contextlib.suppress(OSError):
        for child in tree.iterdir():
            if child.is_dir() and not child.is_symlink():
                add_to_folders(child, bits)


def move(source: Path, destination: Path) -> None:
    """Gives a folder a new name, at which it appears whole or not at all.

    Across file systems and the layers of an overlay, it is copied. The source is then left for the
    caller to remove, at a moment when a kill cannot make half of it pass for the whole.
    """
    destination.parent.mkdir(parents=True, exist_ok=True)
    try:
        rename(source, destination)
    except OSError as error:
        if error.errno != errno.EXDEV:
            raise
        copy_whole(source, destination)


def rename(source: Path, destination: Path) -> None:
    mode = source.lstat().st_mode
    # A folder that changes its parent must be writable, and eb's read-only-installdir forbids that.
    is_locked = stat.S_ISDIR(mode) and source.parent != destination.parent and not mode & 0o200
    if is_locked:
        source.chmod(mode | stat.S_IWUSR)
    try:
        source.rename(destination)
    finally:
        if is_locked:
            for path in filter(Path.exists, [source, destination]):
                path.chmod(mode)


def exchange(one: Path, other: Path) -> bool:
    """Swaps two names in one step. Returns False where that cannot be done, as on NFS."""
    import ctypes  # Most jobs never need it.

    libc = ctypes.CDLL(None, use_errno=True)
    arguments = (AT_FDCWD, bytes(one), AT_FDCWD, bytes(other), RENAME_EXCHANGE)
    if hasattr(libc, "renameat2"):
        return bool(libc.renameat2(*arguments) == 0)
    number = RENAMEAT2.get(os.uname().machine)
    return bool(number and libc.syscall(ctypes.c_long(number), *arguments) == 0)


def copy_whole(source: Path, destination: Path) -> None:
    partial = beside(destination)
    try:
        command = ["cp", "--archive", "--", str(source), str(partial)]
        if subprocess.run(command, stdin=subprocess.DEVNULL).returncode != 0:
            raise Failure("{} cannot be copied to {}.".format(source, destination.parent))
        partial.rename(destination)
    finally:
        remove(partial)


def walk(tree: Path) -> Iterator[Path]:
    """A folder and all that is in it, each folder before its contents. Links are not followed."""
    yield tree
    if tree.is_dir() and not tree.is_symlink():
        for child in sorted(tree.iterdir()):
            yield from walk(child)


def umask() -> int:
    mask = os.umask(0o077)
    os.umask(mask)
    return mask


def readers_of(path: Path) -> int:
    """The mode for a copy that nobody can read who cannot reach and read this file."""
    mode = path.stat().st_mode & 0o666
    for folder in path.resolve().parents:
        entering = folder.stat().st_mode
        if not entering & stat.S_IXOTH:
            mode &= 0o660 if entering & stat.S_IXGRP else 0o600
    return mode | 0o600


def is_filled(folder: Path) -> bool:
    return folder.is_dir() and any(folder.iterdir())
