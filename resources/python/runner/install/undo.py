"""Makes several changes to files and folders happen together, or not at all.

Each operation first appends a line to a log, which says how to undo it. Deleting the log commits
them all. After an error, the log is undone at once. After a kill, the next command or job undoes
it. A line is cut off as soon as it has been undone, so only the last line is ever in doubt, and
undoing can itself be killed.

The log `.cairn/journal/NAME.jsonl` belongs to whoever holds the lock `.cairn/locks/NAME.lock`.
NAME is the id of a node for a job, and TREE for any other change.
"""

import contextlib
import errno
import json
import os
import stat
from pathlib import Path
from typing import Any, Callable, Dict, Iterator, List, NamedTuple, Optional

from runner import files, lock, shapes
from runner.errors import Failure, LostLock
from runner.files import Json
from runner.install import manifest, spack_index
from runner.install.tree import Place
from runner.shapes import is_natural, is_path

TREE = "tree"


class Content(NamedTuple):
    """A file, or a link whose `text` is its target. What is None is left to the system."""

    text: str
    is_link: bool = False
    mode: Optional[int] = None
    group: Optional[int] = None
    time: Optional[float] = None


def content_of(path: Path) -> Optional[Content]:
    if path.is_symlink():
        return Content(os.readlink(str(path)), is_link=True)
    text = files.read(path)
    if text is None:
        return None
    status = path.stat()
    return Content(text, False, status.st_mode & 0o777, status.st_gid, status.st_mtime)


def digest_of(content: Optional[Content]) -> str:
    return manifest.digest_of(str(content.is_link) + content.text) if content else ""


def temporary_for(path: Path) -> Path:
    """Both module tools pass over a name that ends with a tilde."""
    return path.with_name(".{}.tmp~".format(path.name))


def put(path: Path, content: Optional[Content]) -> None:
    """Replaces a file or a link in one step. None removes it."""
    temporary = temporary_for(path)
    files.remove(temporary)
    if not content:
        return files.remove(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    if content.is_link:
        temporary.symlink_to(content.text)
    else:
        temporary.touch(0o666 if content.mode is None else 0o600)
        temporary.write_bytes(content.text.encode("utf-8", "surrogateescape"))
        if content.group is not None:
            with contextlib.suppress(PermissionError):  # A colleague may be in other groups.
                os.chown(temporary, -1, content.group)
        if content.mode is not None:
            temporary.chmod(content.mode)
        if content.time:
            os.utime(temporary, (content.time, content.time))
    temporary.replace(path)


def undo_put(path: str, before: Optional[List[Any]], digest: str) -> None:
    """What somebody else has written since the kill stays."""
    files.remove(temporary_for(Path(path)))
    if digest_of(content_of(Path(path))) == digest:
        put(Path(path), Content(*before) if before else None)


def undo_move(source: str, destination: str, mode: int) -> None:
    if os.path.lexists(destination) and not os.path.lexists(source):
        files.rename(Path(destination), Path(source))
    if stat.S_ISDIR(mode) and not mode & stat.S_IWUSR:  # Renaming makes it writable for a moment.
        with contextlib.suppress(OSError):
            os.chmod(source, mode)


def undo_drop(source: str, copy: str) -> None:
    files.remove(Path(source))
    files.copy_whole(Path(copy), Path(source))


def undo_exchange(one: str, other: str, inode_of_one: int) -> None:
    if os.path.lexists(one) and os.path.lexists(other) and os.lstat(other).st_ino == inode_of_one:
        files.exchange(Path(one), Path(other))


def remove_if_empty(folder: str) -> None:
    with contextlib.suppress(OSError):
        os.rmdir(folder)


UNDOING: Dict[str, Callable[..., None]] = {
    "put": undo_put,
    "move": undo_move,
    "copy": lambda copy: files.remove(Path(copy)),
    "drop": undo_drop,
    "exchange": undo_exchange,
    "folder": remove_if_empty,
    "index": lambda node: spack_index.refresh(Place(node)),
}
ARGUMENTS = {
    "put": [is_path, shapes.CONTENT, str],
    "move": [is_path, is_path, is_natural],
    "copy": [is_path],
    "drop": [is_path, is_path],
    "exchange": [is_path, is_path, is_natural],
    "folder": [is_path],
    "index": [dict],
}


class UndoLog:
    def __init__(self, prefix: str, name: str) -> None:
        self.path = Path(prefix, ".cairn", "journal", name + ".jsonl")
        self.lock = Path(prefix, ".cairn", "locks", name + ".lock")
        self.indexed: Dict[Path, Place] = {}
        self.emptied: List[Path] = []

    def append(self, *line: object) -> None:
        lock.require_all()
        with open(self.path, "a") as log:
            log.write(json.dumps(line) + "\n")

    def make_folder(self, folder: Path) -> None:
        if not folder.is_dir():
            self.append("folder", str(folder))
            folder.mkdir(parents=True, exist_ok=True)

    def put(self, path: Path, content: Optional[Content]) -> None:
        before = content_of(path)
        if before != content:
            self.make_folder(path.parent)
            self.append("put", str(path), before, digest_of(content))
            put(path, content)

    def put_json(self, path: Path, value: Json, mode: Optional[int] = None) -> None:
        self.put(path, Content(files.json_text(value), mode=mode))

    def move(self, source: Path, destination: Path) -> None:
        """Across file systems, and the layers of an overlay, the folder is copied."""
        self.make_folder(destination.parent)
        self.append("move", str(source), str(destination), source.lstat().st_mode)
        try:
            files.rename(source, destination)
        except OSError as error:
            if error.errno != errno.EXDEV:
                raise
            self.append("copy", str(destination))
            files.copy_whole(source, destination)
            self.append("drop", str(source), str(destination))
            files.remove(source)

    def exchange(self, one: Path, other: Path) -> bool:
        """Returns False, and changes nothing, if the file system has no exchange."""
        self.append("exchange", str(one), str(other), one.lstat().st_ino)
        return files.exchange(one, other)

    def keep_index_of(self, place: Place) -> None:
        """Call it before the node is changed. Spack's index then follows, done or undone."""
        root = spack_index.root_of(place)
        if root and root not in self.indexed:
            self.append("index", place.node)
            self.indexed[root] = place

    def commit(self) -> None:
        for place in self.indexed.values():
            spack_index.refresh(place)
        lock.require_all()
        files.remove(self.path)
        for folder in self.emptied:
            remove_if_empty(str(folder))

    def undo(self) -> None:
        """Does nothing if there is no log."""
        if not self.path.exists():
            return
        # A last line with no line end was cut short, so its operation has not begun.
        lines = self.path.read_bytes().split(b"\n")[:-1]
        size = sum(len(line) + 1 for line in lines)
        operations = [self.parse(line, number) for number, line in enumerate(lines, 1)]
        for line, (name, *arguments) in zip(reversed(lines), reversed(operations)):
            lock.require_all()
            UNDOING[name](*arguments)
            size -= len(line) + 1
            os.truncate(self.path, size)
        self.path.unlink()

    def parse(self, line: bytes, number: int) -> List[Any]:
        with contextlib.suppress(ValueError, TypeError, LookupError, RecursionError):
            operation = list(files.load_json(line.decode()))
            if shapes.fits(operation[1:], ARGUMENTS[operation[0]]):
                return operation
        raise Failure("{}:{}: It is damaged, or a newer Cairn wrote it. Upgrade Cairn, or mend the "
                      "file.".format(self.path, number))

    @contextlib.contextmanager
    def atomically(self) -> Iterator["UndoLog"]:
        """The caller holds the lock, and has undone what an earlier holder left."""
        self.path.parent.mkdir(parents=True, exist_ok=True)
        try:
            yield self
            self.commit()
        except LostLock:
            raise
        except BaseException:
            self.undo()
            raise


def recover(prefix: str) -> None:
    """Undoes each change whose process was killed. It never waits for one that is alive."""
    state = Path(prefix, ".cairn")
    for path in state.glob("locks/*.lock"):
        with contextlib.suppress(lock.Busy, Failure, OSError):
            # Until a note has been rolled back, eb must not build over what that will remove.
            if not (state / "pending" / (path.stem + ".json")).exists():
                release_stale_locks(path)
    for path in state.glob("journal/*.jsonl"):
        log = UndoLog(prefix, path.stem)
        with contextlib.suppress(lock.Busy), lock.held(log.lock, lock.refuse):
            log.undo()


def release_stale_locks(node_lock: Path) -> None:
    """A job holds eb's lock too, and eb cannot tell that such a lock is stale.

    Only the node's lock says where eb's lock is, so the node's lock goes last.
    """
    eb_lock = files.read_json(node_lock).get("eb_lock")
    if eb_lock and not lock.has_live_holder(node_lock):
        for path in (Path(eb_lock), node_lock):
            with lock.held(path, lock.refuse):
                pass


def await_change(prefix: str, waiting: Callable[[str], None]) -> None:
    """For a job that has taken its node's lock.

    A change to the tree refuses a node that is locked, but it may have looked before the job came.
    """
    log = UndoLog(prefix, TREE)
    if log.lock.exists() or log.path.exists():
        with lock.held(log.lock, waiting):
            log.undo()
