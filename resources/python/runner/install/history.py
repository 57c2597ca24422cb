"""The history of a tree. docs/files.md describes the keys.

An entry is a folder of `.cairn/history`, and each of its steps is a file there. So the jobs of a
run make one entry, and no file has two writers.
"""

import contextlib
import hashlib
import os
import time
from pathlib import Path
from typing import Dict, List, Optional, Tuple

from runner import events, files, owner, shapes
from runner.errors import Failure
from runner.files import Json
from runner.install import exchange, records
from runner.install.tree import Place

FACTS = ("time", "stamp", "fingerprint", "commit", "builder")
COMMON_KEYS = {"kind", "action", "module", "time", "user"}
# A step changes an install, edits a file, or cannot be rolled back.
OTHER_KEYS = ({"node", "before", "after", "trash_entry"}, {"path", "old", "new"}, {"final"})
TEXT_KEYS = ("kind", "action", "module", "user", "trash_entry", "final", "undoes", "summary")
SHAPE_OF_STEP = {
    **dict.fromkeys(TEXT_KEYS, str), "time": shapes.NUMBER, "path": shapes.is_path,
    "node": {**dict.fromkeys(Place.RECORDED, str), "install_folder": shapes.is_path},
    "before": (shapes.NULL, dict), "after": (shapes.NULL, dict),
    "old": shapes.CONTENT, "new": shapes.CONTENT,
}
STEP_MEBIBYTES = 64
BY_SPACK = "Spack has made this change in its own store, and Spack has no rollback."


def folder_in(prefix: str) -> Path:
    return Path(prefix, ".cairn", "history")


def id_at(moment: float, token: str) -> str:
    """It has the form of a run's id, and so sorts by time."""
    second = time.strftime("%Y%m%d-%H%M%S", time.gmtime(moment))
    return "{}-{:03d}{}".format(second, int(moment % 1 * 1000), token[:3])


def step(kind: str, action: str, module: str, **details: object) -> Json:
    """`kind` is the command that has made the entry, and `action` what became of the module."""
    return dict({"kind": kind, "action": action, "module": module, "time": time.time(),
                 "user": owner.user()}, **details)


def facts_of(record: Json) -> Json:
    """They tell one install of a node from another. Another tool's install has none."""
    if "stamp" not in record:
        return {}
    package = record.get("makeup", {}).get("name")
    recipe = package + "/package.py" if package else record["id"] + ".eb"
    return dict({key: record.get(key, "") for key in FACTS}, recipe=recipe)


def install_step(kind: str, note: Json, record: Json) -> Json:
    """`note` is on what has gone to the trash, and `record` is of what has come. One may be empty.
    """
    had = bool(note) and exchange.holds_anything(note)
    if not record:
        action = "removed"
    elif kind == "build":
        action = "rebuilt" if had else "installed"
    else:
        action = "restored"
    node = record or note["record"]
    return step(
        kind, action, node["module"],
        node={key: node[key] for key in (*Place.RECORDED, "makeup") if key in node},
        before=facts_of(exchange.record_in(note)) if had else None,
        after=facts_of(record) if record else None,
        trash_entry=note["entry"] if had else "")


def is_step(found: Json) -> bool:
    if not shapes.fits(found, SHAPE_OF_STEP):
        return False
    if "node" in found and not {"id", "module", "install_folder"} <= found["node"].keys():
        return False
    return any(COMMON_KEYS | keys <= found.keys() for keys in OTHER_KEYS)


def read_entry(folder: Path, left_out: List[Path]) -> List[Json]:
    """The steps in the order in which they were made."""
    steps = []
    for path in sorted(set(folder.glob("*.json")) - set(left_out)):
        files.require_at_most(STEP_MEBIBYTES, path.stat().st_size, path)
        found = files.read_json(path)
        if not is_step(found):
            raise Failure("{}:1: It is damaged. Mend it, or move it away.".format(path))
        steps.append(found)
    return sorted(steps, key=lambda one: float(one["time"]))


def installs_of_runs(prefix: str) -> Dict[str, List[Tuple[float, float, str]]]:
    """For each node: when a job started, when it had installed the node, and the job's run."""
    spans: Dict[str, List[Tuple[float, float, str]]] = {}
    for run in Path(prefix, ".cairn", "runs").glob("*"):
        with contextlib.suppress(OSError):
            for job in run.glob("jobs/*"):
                times = {event["event"]: event.get("time", 0) for event in events.read(job)[0]}
                if {"started", "installed"} <= times.keys():
                    spans.setdefault(job.name, []).append(
                        (times["started"], times["installed"], run.name))
    return spans


def notes_in_trash(tree: Json) -> List[Json]:
    notes = []
    for entry in Path(tree["software_root"], ".trash").glob("*"):
        with contextlib.suppress(Failure, OSError):
            note = files.read_json(entry / "entry.json")
            if {"id", "module", "time"} <= note.get("record", {}).keys():
                notes.append(dict(note, entry=entry.name))
    return sorted(notes, key=lambda note: float(note["record"]["time"]))


def reconstructed(tree: Json) -> Dict[str, List[Json]]:
    """The steps of each entry, as far as the records, the trash and the runs of a tree tell."""
    spans = installs_of_runs(tree["prefix"])
    entries: Dict[str, List[Json]] = {}
    replaced: Dict[str, Json] = {}

    def add(made: Json, record: Json, run: Optional[str] = None) -> None:
        moment = record.get("time", 0)
        name = run or id_at(moment, hashlib.sha256(record["id"].encode()).hexdigest())
        entries.setdefault(name, []).append(dict(made, time=moment, user=record.get("user", "")))

    def add_build(record: Json) -> None:
        runs = (run for start, end, run in sorted(spans.get(record["id"], []))
                if start <= record.get("time", 0) <= end)
        add(install_step("build", replaced.pop(record["id"], {}), record), record, next(runs, None))

    for note in notes_in_trash(tree):
        with contextlib.suppress(Failure, KeyError):
            record = exchange.record_in(note)
            if "stamp" in record:
                add_build(record)
            if note.get("replaced"):
                replaced[record["id"]] = note
            else:
                add(install_step("uninstall", note, {}), note["record"])
    for record in records.all_in(tree["prefix"])[0]:
        add_build(record)
    return entries


def begin(tree: Json) -> None:
    """Gives a history to a tree that has none. Of several who do that at once, the first wins."""
    folder = folder_in(tree["prefix"])
    if folder.is_dir():
        return
    partial = files.beside(folder)
    try:
        # A rename would replace an empty folder, in which a job may be about to write.
        files.write_json(partial / ".begun", {"time": time.time()})
        for name, steps in reconstructed(tree).items():
            for number, one in enumerate(steps):
                files.write_json(partial / name / "{:06d}.json".format(number), one)
        partial.rename(folder)
    except OSError:
        if not os.path.isdir(folder):
            raise
    finally:
        files.remove(partial)
