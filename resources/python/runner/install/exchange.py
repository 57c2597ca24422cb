"""Swaps what is installed as a node for another install, or for nothing.

What was there becomes an entry of the trash: `install` is its folder, and `entry.json` has its
module, its record and its links.
"""

import contextlib
import glob
import os
import stat
import time
from pathlib import Path
from typing import Dict, NamedTuple, Optional, Sequence

from runner import files, lock, owner
from runner.errors import Failure
from runner.files import Json
from runner.install import deprecation, modulefile, records, spack_index
from runner.install.tree import Place
from runner.install.undo import Content, UndoLog


class Install(NamedTuple):
    """An install that is not in its place. `contents` are its files outside its folder."""

    folder: Optional[Path]
    contents: Dict[Path, Content]
    record: Json


NOTHING = Install(None, {}, {})

# Another tool's build is known by a log that is newer than the manifest, so the times matter too.
ATTRIBUTES = ("modes", "groups", "times")


def require_movable(place: Place) -> None:
    spack_index.require_unknown_to_spack(place)
    if place.install.is_dir() and place.install.lstat().st_uid != os.geteuid():
        if not os.access(place.install, os.W_OK):
            raise Failure("Only its owner can move {}, which is read-only.".format(place.install))


def note_on(place: Place, others: Sequence[Path] = ()) -> Json:
    """All that it takes to bring back what is installed now, except its folder."""
    paths = [*place.own_files(), *place.class_links(), *others]
    statuses = {str(path): path.stat() for path in paths if path.is_file()}
    # What another tool has installed has no record of its own.
    plain = dict(place.recorded(), loads=[], module_syntax="lua")
    return {
        "had_install": os.path.lexists(place.install),
        "saved": [(str(path), files.read(path)) for path in paths if not path.is_symlink()],
        "links": [(str(path), os.readlink(str(path))) for path in paths if path.is_symlink()],
        "modes": {path: status.st_mode for path, status in statuses.items()},
        "groups": {path: status.st_gid for path, status in statuses.items()},
        "times": {path: status.st_mtime for path, status in statuses.items()},
        "record": records.read(place.record) or plain,
        "entry": "{}.{}".format(place.id, files.token()[:6]),
    }


def holds_anything(note: Json) -> bool:
    return bool(note["had_install"]) or any(text is not None for _, text in note["saved"])


def entry_from(note: Json, replaced: bool) -> Json:
    record = dict(note["record"], time=time.time(), user=owner.user())
    return dict(note, record=record, replaced=replaced)


def record_in(note: Json) -> Json:
    """The record as it was in the tree. An entry's own `record` says when it went, and by whom."""
    ending = "/installs/{}.json".format(note["record"]["id"])
    text = next((text for path, text in note["saved"] if path.endswith(ending)), None)
    return files.parse_json(text, Path(ending[1:])) if text else note["record"]


def saved_in(note: Json) -> Dict[Path, Optional[Content]]:
    """None for a file that was not there. A note of Cairn 1.0 has no attributes."""
    saved = {}
    for name, text in note["saved"]:
        mode, group, moment = (note.get(key, {}).get(name) for key in ATTRIBUTES)
        mode = mode and mode & 0o777
        saved[Path(name)] = None if text is None else Content(text, False, mode, group, moment)
    return saved


def in_trash(place: Place, entry: Path) -> Install:
    """The entry may have been tampered with, so only the node's own files are taken from it."""
    note = files.read_json(entry / "entry.json")
    if not {"saved", "links", "record"} <= note.keys():
        raise Failure("{}:1: It is damaged. Mend it, or move it away.".format(entry / "entry.json"))
    version = place.module_file("lua").with_name(".version")
    own = place.own_files() + ([] if os.path.lexists(version) else [version])
    contents = {path: one for path, one in saved_in(note).items() if one and path in own}
    replaceable = [*own, *place.class_links()]
    for name, target in note["links"]:
        # Another version may have become the default since.
        is_free = Path(name) in replaceable or not os.path.lexists(name)
        if is_free and place.module_root in Path(os.path.normpath(name)).parents:
            contents[Path(name)] = Content(target, is_link=True)
    folder = entry / "install"
    return Install(folder if os.path.lexists(folder) else None, contents, record_in(note))


def keeping_deprecation(
    place: Place, note: Json, contents: Dict[Path, Content]
) -> Dict[Path, Content]:
    """A module is deprecated or not, whichever of its installs is in place."""
    modules = place.module_files()
    live = next((text for path, text in note["saved"] if text and Path(path) in modules), None)
    kept = dict(contents)
    for path, content in contents.items():
        if live and path in modules and not content.is_link:
            text = deprecation.carried_over(deprecation.removed_from(content.text), live)
            kept[path] = content._replace(text=text)
    return kept


def restrict_trash(place: Place) -> None:
    """The earlier installs of a module are no more open than the one that has replaced them."""
    if not place.install.is_dir():
        return
    now = place.install.stat()
    if now.st_mode & stat.S_IROTH:
        return
    for entry in place.trash.glob(glob.escape(place.id) + ".??????"):
        with contextlib.suppress(OSError):
            entry.chmod(stat.S_IRWXU)
            os.chown(entry, -1, now.st_gid)
            entry.chmod(stat.S_IRWXU | now.st_mode & stat.S_IRWXG)


def aliases_with(place: Place, syntax: str, wanted: bool) -> str:
    """The text of the node's alias file, with or without the node's own line."""
    header = modulefile.TCL_HEADER if syntax == "tcl" else ""
    lines = (files.read(place.alias_file(syntax)) or header).splitlines()
    lines = [line for line in lines if not modulefile.is_alias(line, place.module)]
    if wanted:
        lines.append(modulefile.alias_line(syntax, place.module, place.stands_for))
    return "\n".join(lines) + "\n"


def put_alias(log: UndoLog, place: Place, record: Json, wanted: bool) -> None:
    syntax = record["module_syntax"]
    with lock.held(place.alias_lock):
        log.put(place.alias_file(syntax), Content(aliases_with(place, syntax, wanted)))


def swap_folders(log: UndoLog, place: Place, incoming: Optional[Path]) -> Optional[Path]:
    """Returns where the folder that was installed is now.

    If there is a moment with no folder, the module is hidden first: a visible module always works.
    """
    arriving, leaving = (place.install.with_name(".{}.swap".format(files.token())) for _ in "ab")
    was_there = os.path.lexists(place.install)
    if incoming:
        log.move(incoming, arriving)
        if was_there and log.exchange(arriving, place.install):
            return arriving
    for path in [*place.module_files(), place.sh_file]:
        log.put(path, None)
    if was_there:
        log.move(place.install, leaving)
    if incoming:
        log.move(arriving, place.install)
    return leaving if was_there else None


def swap(
    log: UndoLog, place: Place, incoming: Install, others: Sequence[Path] = (), entry: str = ""
) -> Json:
    """Returns the note on what was there. `others` go to the trash with it.

    `entry` is the name that it gets in the trash, if that name is free.
    """
    require_movable(place)
    note = note_on(place, others)
    if entry and not files.is_filled(place.trash / entry):
        note["entry"] = entry
    kept = place.trash / note["entry"]
    contents = keeping_deprecation(place, note, incoming.contents)
    log.keep_index_of(place)
    if holds_anything(note):
        log.put_json(kept / "entry.json", entry_from(note, replaced=incoming is not NOTHING))
    for path in [*others, *place.class_links()]:
        if path not in contents:
            log.put(path, None)
    if place.stands_for and incoming is NOTHING:
        put_alias(log, place, note["record"], wanted=False)
    outgoing = swap_folders(log, place, incoming.folder)
    # The new module comes before an old one in the other syntax goes.
    modules = [path for path in place.module_files() if path in contents]
    for path in dict.fromkeys([*modules, *place.own_files(), *contents]):
        log.put(path, contents.get(path))
    if place.stands_for and incoming is not NOTHING:
        put_alias(log, place, incoming.record, wanted=True)
    restrict_trash(place)
    if outgoing:
        log.move(outgoing, kept / "install")
    return note
