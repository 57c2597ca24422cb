"""Paths, and making, copying and removing files."""

import glob
import os
import shutil
import stat
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Callable, Iterable, Iterator, List, Optional

SYSTEM_FOLDERS = frozenset(
    os.path.normpath(os.path.join(root, below))
    for root in ("/", "/usr", "/usr/local")
    for below in ("", "bin", "bin64", "include", "lib", "lib64")
)


class Prefix(str):
    """`prefix.share.man` is a folder below it."""

    def __getattr__(self, name: str) -> "Prefix":
        if name.startswith("__"):
            raise AttributeError(name)
        return self.join(name)

    def join(self, name: Any) -> "Prefix":
        return Prefix(os.path.join(self, name))


def dedupe(items: Iterable[Any]) -> List[Any]:
    return list(dict.fromkeys(items))


def join_path(*parts: object) -> str:
    return os.path.join(*map(str, parts))


def ancestor(path: str, n: int = 1) -> str:
    return os.path.abspath(os.path.join(path, *[".."] * n))


def is_system_path(path: str) -> bool:
    return bool(path) and os.path.normpath(path) in SYSTEM_FOLDERS


def filter_system_paths(paths: Iterable[str]) -> List[str]:
    return [path for path in paths if not is_system_path(path)]


def path_contains_subdirectory(path: str, root: str) -> bool:
    return (os.path.abspath(path) + "/").startswith(os.path.abspath(root).rstrip("/") + "/")


def is_exe(path: str) -> bool:
    return os.path.isfile(path) and os.access(path, os.X_OK)


def can_access(path: str) -> bool:
    return os.access(path, os.R_OK | os.W_OK)


def mkdirp(*paths: str, mode: Optional[int] = None, **_: object) -> None:
    for path in paths:
        os.makedirs(path, 0o777 if mode is None else mode, exist_ok=True)


def touch(path: str) -> None:
    Path(path).touch()


def set_executable(path: str) -> None:
    mode = os.stat(path).st_mode
    os.chmod(path, mode | (mode & 0o444) >> 2)


def set_install_permissions(path: str) -> None:
    if not os.path.islink(path):
        os.chmod(path, 0o755 if os.path.isdir(path) else 0o644)


@contextmanager
def working_dir(path: str, create: bool = False) -> Iterator[None]:
    if create:
        mkdirp(path)
    before = os.getcwd()
    os.chdir(path)
    try:
        yield
    finally:
        os.chdir(before)


def matches_of(pattern: Any) -> List[str]:
    found = [str(pattern)] if os.path.lexists(pattern) else sorted(glob.glob(str(pattern)))
    if not found:
        raise FileNotFoundError(2, "No such file or directory", str(pattern))
    return found


def copy(src: Any, dest: Any) -> None:
    """The copy can be written to, since installs are filtered and replaced."""
    sources = matches_of(src)
    if len(sources) > 1 and not os.path.isdir(dest):
        raise ValueError(f"{src} is several files, and {dest} is no folder")
    for source in sources:
        made = shutil.copy(source, str(dest))
        os.chmod(made, os.stat(made).st_mode | stat.S_IWUSR)


def copy_tree(
    src: Any, dest: Any, symlinks: bool = True, ignore: Optional[Callable[[str], bool]] = None
) -> None:
    """Into a folder that may exist. A link into the tree leads to the same place in the copy."""
    target = os.path.abspath(dest)
    for root in map(os.path.abspath, matches_of(src)):
        if path_contains_subdirectory(target, root):
            raise ValueError(f"{root} cannot be copied into itself")
        left = [""]
        for folder in left:
            mkdirp(os.path.join(target, folder))
            for entry in os.scandir(os.path.join(root, folder)):
                below = os.path.join(folder, entry.name)
                if ignore and ignore(below):
                    continue
                made = os.path.join(target, below)
                if symlinks and entry.is_symlink():
                    force_symlink(os.readlink(entry.path).replace(root + "/", target + "/"), made)
                elif entry.is_dir():
                    left.append(below)
                else:
                    shutil.copy2(entry.path, made)
                    os.chmod(made, os.stat(made).st_mode | stat.S_IWUSR)


def force_remove(*paths: str) -> None:
    for path in paths:
        with suppress(OSError):
            os.remove(path)


def force_symlink(target: str, link: str) -> None:
    force_remove(link)
    os.symlink(target, link)


def remove_linked_tree(path: str) -> None:
    shutil.rmtree(os.path.realpath(path), ignore_errors=True)
    force_remove(path)


def remove_directory_contents(folder: str) -> None:
    for entry in list(os.scandir(folder)) if os.path.exists(folder) else []:
        (shutil.rmtree if entry.is_dir(follow_symlinks=False) else os.remove)(entry.path)


@contextmanager
def safe_remove(*patterns: str) -> Iterator[None]:
    """They go only if the block succeeds."""
    yield
    for path in (path for pattern in patterns for path in glob.glob(pattern)):
        (shutil.rmtree if os.path.isdir(path) and not os.path.islink(path) else os.remove)(path)


@contextmanager
def keep_modification_time(*paths: str) -> Iterator[None]:
    times = {path: os.stat(path).st_mtime_ns for path in paths if os.path.exists(path)}
    yield
    for path in filter(os.path.exists, times):
        os.utime(path, ns=(times[path], times[path]))


class LinkTree:
    def __init__(self, source_root: str) -> None:
        self.root = source_root

    def merge(self, dest_root: str, ignore_conflicts: bool = False, **_: object) -> None:
        """Makes the same folders there, with a link for each file."""
        for folder, folders, names in os.walk(self.root):
            there = os.path.join(dest_root, os.path.relpath(folder, self.root))
            mkdirp(there)
            for name in names + [f for f in folders if os.path.islink(os.path.join(folder, f))]:
                if not (ignore_conflicts and os.path.lexists(os.path.join(there, name))):
                    os.symlink(os.path.join(folder, name), os.path.join(there, name))
