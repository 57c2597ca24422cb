"""What a tree keeps besides its installs, and the only code that destroys any of it.

Cleaning writes nothing before it has freed space, if the disk is full. A folder first loses the
file that makes it usable, and then its name, so that a kill leaves nothing that passes for whole.
"""

import contextlib
import errno
import os
import re
import shutil
import time
from pathlib import Path
from typing import Dict, Iterator, List, NamedTuple, Optional, Set

from runner import errors, files, heartbeat, lock
from runner.agent import activity, probe, spack_stores
from runner.agent.catalogue import Catalogue
from runner.errors import Failure
from runner.files import Json
from runner.install import journal, records, undo
from runner.install.tree import module_folders

TRASH, RUNS, BUILDS, UPLOADS = "trash", "runs", "failed builds", "broken uploads"
# The file without which a folder of each kind is of no use.
KEY_FILES = {TRASH: "entry.json", RUNS: "owner.json", BUILDS: "progress.json", UPLOADS: ""}

DAY_SECONDS = 24 * 60 * 60
LEFTOVER = re.compile(r"\.[0-9a-f]{32}\.leftover")
PARTIAL = re.compile(r"\.(.*\.)?[0-9a-f-]{32,}\.tmp")
BESIDE_INSTALL = re.compile(r"\.(.+)\.(kept|stage)")
HASH_AFTER_ID = 25  # A Spack package's folder has 32 characters of its hash, and its id has 7.


class Item(NamedTuple):
    kind: str
    path: Path
    node: str = ""  # The id of the node that it belongs to.


def children(folder: Path) -> List[Path]:
    try:
        return sorted(folder.iterdir())
    except OSError:
        return []


def size_of(path: Path) -> int:
    """The room that it takes on the disk, as far as this user can see."""
    with contextlib.suppress(OSError):
        below = children(path) if path.is_dir() and not path.is_symlink() else []
        return path.lstat().st_blocks * 512 + sum(map(size_of, below))
    return 0


def failed_builds(tree: Json, build_root: Path, ending: str) -> Iterator[Item]:
    """Other hosts and other tools may use the build root, so a folder must be known as this one's.

    Its name has `ending`. Cairn 1.0 used the node's id alone, which its run still tells.
    """
    prefix = Path(tree["prefix"])
    built = {job.name for run in children(prefix / ".cairn/runs") for job in children(run / "jobs")}
    for path in children(build_root):
        if path.name.endswith(ending):
            yield Item(BUILDS, path, path.name[:-len(ending)])
        elif LEFTOVER.fullmatch(path.name) or path.name in built and build_root.parent == prefix:
            yield Item(BUILDS, path, path.name)


def beside_installs(tree: Json) -> Iterator[Item]:
    packages = list(Path(tree["prefix"]).glob("linux-*"))
    software = [path for path in children(Path(tree["software_root"])) if path.name[0] != "."]
    for folder in dict.fromkeys(software + packages):
        for path in children(folder):
            kept = BESIDE_INSTALL.fullmatch(path.name)
            if kept and folder.name.startswith("linux-"):
                yield Item(BUILDS, path, kept[1][:-HASH_AFTER_ID])
            elif kept:
                yield Item(BUILDS, path, folder.name + "-" + kept[1])
            elif LEFTOVER.fullmatch(path.name) or PARTIAL.fullmatch(path.name):
                yield Item(BUILDS, path)


def broken_uploads(prefix: Path) -> Iterator[Item]:
    """Sources and tools that have not arrived whole, by upload or by download."""
    sources = (Path(top, name) for top, folders, names in os.walk(prefix / "sources")
               for name in folders + names)
    for path in [*sources, *children(prefix / ".cairn/tools"), *children(prefix / ".cairn")]:
        if PARTIAL.fullmatch(path.name) or LEFTOVER.fullmatch(path.name):
            yield Item(UPLOADS, path)


def items_in(tree: Json, build_root: Path, ending: str) -> List[Item]:
    prefix = Path(tree["prefix"])
    trash = children(Path(tree["software_root"], ".trash"))
    return [
        *(Item(TRASH, path, re.sub(r"\.\w{6}(\.stray)?$", "", path.name)) for path in trash),
        *(Item(RUNS, path) for path in children(prefix / ".cairn/runs")),
        *failed_builds(tree, build_root, ending),
        *beside_installs(tree),
        *broken_uploads(prefix),
    ]


def folders_of_installs(tree: Json) -> Set[Path]:
    """Each folder that holds a listed install, which a link may have put anywhere."""
    named = [Path(record["install_folder"]) for record in records.all_in(tree["prefix"])[0]]
    for catalogue in map(Catalogue, module_folders(tree)):
        named += filter(None, map(catalogue.install_of, catalogue.modules))
    real = {Path(os.path.realpath(path)) for path in set(named)}
    return real.union(*(path.parents for path in real))


class Needs:
    """What must stay. It is looked at after the items have been listed, so it misses none."""

    def __init__(self, tree: Json, installed: Set[Path]) -> None:
        state = Path(tree["prefix"], ".cairn")
        self.installed = installed
        self.runs = activity.going_on(tree["prefix"])
        self.queued = {node for nodes in self.runs.values() for node in nodes}
        # A build that was killed needs its files in order to be undone.
        begun = [*state.glob("pending/*.json"), *state.glob("journal/*.jsonl")]
        locked = filter(is_held, state.glob("locks/*.lock"))
        self.busy = {path.stem for path in [*begun, *locked]}
        self.log = files.read(undo.UndoLog(tree["prefix"], undo.TREE).path) or ""

    def include(self, item: Item) -> bool:
        path = Path(os.path.realpath(item.path.parent), item.path.name)
        if item.node in self.busy or path in self.installed:
            return True
        if item.kind == RUNS:
            # A run gets its owner when it has been unpacked.
            is_arriving = not os.path.exists(path / "owner.json") and heartbeat.is_recent(path)
            is_closed = not os.access(path, os.R_OK | os.X_OK)
            return path.name in self.runs or is_arriving or is_closed
        if PARTIAL.fullmatch(path.name):  # Nothing says whose it is.
            return bool(self.runs) or heartbeat.is_recent(path)
        return item.node in self.queued if item.kind == BUILDS else path.name in self.log


def is_held(path: Path) -> bool:
    return not os.access(path, os.R_OK) or lock.has_live_holder(path)


def time_of(item: Item) -> float:
    """When it was last of use. A copy of a tree has newer times than its trash says."""
    times = [item.path.lstat().st_mtime]
    if item.kind == TRASH:
        with contextlib.suppress(Failure, OSError, KeyError, TypeError, ValueError):
            times.append(float(files.read_json(item.path / "entry.json")["record"]["time"]))
    return min(times)


def due_among(items: List[Item], needs: Needs, days: float) -> List[Item]:
    """What an earlier cleaning has begun on is due at any age."""
    latest = time.time() - days * DAY_SECONDS
    due = []
    for item in items:
        with contextlib.suppress(FileNotFoundError):
            is_old = not days or time_of(item) <= latest
            if LEFTOVER.fullmatch(item.path.name) or is_old and not needs.include(item):
                due.append(item)
    return due


def set_aside(item: Item) -> Path:
    """Returns its new name. A full disk may have no room even for that."""
    path = item.path
    if path.is_symlink() or not path.is_dir() or LEFTOVER.fullmatch(path.name):
        return path
    if KEY_FILES[item.kind] and os.path.lexists(path / KEY_FILES[item.kind]):
        before = path.stat()
        (path / KEY_FILES[item.kind]).unlink()
        with contextlib.suppress(OSError):  # After a kill, it must be no younger.
            os.utime(path, (before.st_atime, before.st_mtime))
    aside = path.with_name(".{}.leftover".format(files.token()))
    with unless_disk_is_full():
        path.rename(aside)
        return aside
    return path


@contextlib.contextmanager
def unless_disk_is_full() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT):
            raise


def free(tree: Json, items: List[Item], installed: Set[Path], days: float) -> Dict[Item, str]:
    """Returns the items that were due. With each is the reason why it is still there, if it is."""
    faults, aside = {}, {}
    with contextlib.ExitStack() as changing:
        with unless_disk_is_full():  # Then no rollback can take the lock either.
            changing.enter_context(journal.change(tree, "clean"))
        for item in due_among(items, Needs(tree, installed), days):
            try:
                aside[item] = set_aside(item)
            except OSError as error:
                faults[item] = errors.sentence(error)
    for item, path in aside.items():
        with contextlib.suppress(OSError):
            files.destroy(path)
        stays = "Part of {} is in use, or is another user's, so it stays as {}."
        faults[item] = stays.format(item.path, path) if os.path.lexists(path) else ""
    return faults


def record(tree: Json, freed: List[Item]) -> None:
    counts = ((kind, sum(item.kind == kind for item in freed)) for kind in KEY_FILES)
    summary = "freed " + ", ".join("{} ({})".format(*pair) for pair in counts if pair[1])
    with unless_disk_is_full(), journal.change(tree, "clean", summary=summary) as change:
        change.add_final("", "freed", "What has been cleaned is gone for good.")


def clean(
    tree: Json, build_root: str, build_ending: str, days: float, for_real: bool,
    only: Optional[List[str]] = None,
) -> Json:
    """Each item, with its size and whether it goes, or has gone. `only` names those to look at."""
    items = items_in(tree, Path(build_root), build_ending)
    if only is not None:
        shown = set(only)
        items = [item for item in items if str(item.path) in shown]
    sizes = [size_of(item.path) for item in items]
    installed = folders_of_installs(tree) if items else set()
    if for_real and items:
        faults = free(tree, items, installed, days)
    else:
        faults = dict.fromkeys(due_among(items, Needs(tree, installed), days), "")
    going = {item for item in faults if not faults[item]}
    if for_real and going:
        record(tree, list(going))
    return {
        "kinds": list(KEY_FILES),
        "items": [{"kind": item.kind, "path": str(item.path), "size": size, "goes": item in going}
                  for item, size in zip(items, sizes)],
        "faults": list(filter(None, faults.values())),
        "stores": list(map(str, spack_stores.stores_below(tree))),
        "free_bytes": shutil.disk_usage(str(probe.nearest_existing(tree["prefix"]))).free,
    }
