"""The record of an install, which says what went into it. docs/files.md describes the keys."""

import hashlib
import json
from pathlib import Path
from typing import Dict, List, Tuple

from runner import files
from runner.errors import Failure
from runner.files import Json

SHAPES = {"id": str, "module": str, "install_folder": str, "loads": list, "stamp": str}

# An install with the same of these is the same install, to all that is built with it.
IDENTITY = ("id", "module", "install_folder", "fingerprint", "built_with", "settings", "sources")


def read(path: Path) -> Json:
    """Empty if there is no such file."""
    record = files.read_json(path)
    if path.exists() and not all(isinstance(record.get(key), SHAPES[key]) for key in SHAPES):
        raise Failure("{}:1: It is damaged. Mend it, or move it away.".format(path))
    return record


def all_in(prefix: str, starts: Tuple[str, ...] = ("",)) -> Tuple[List[Json], Dict[str, str]]:
    """The sound records, and the fault of each other one by its id."""
    sound: List[Json] = []
    faults = {}
    for path in sorted(Path(prefix, ".cairn", "installs").glob("*.json")):
        if not path.name.startswith(starts):
            continue
        try:
            sound += filter(None, [read(path)])
        except Failure as failure:
            faults[path.stem] = str(failure)
    return sound, faults


def stamps_of(ids: List[str], folder: Path) -> Dict[str, str]:
    """A module that has no sound record has an empty stamp."""
    stamps = dict.fromkeys(ids, "")
    for name in ids:
        try:
            stamps[name] = read(folder / (name + ".json")).get("stamp", "")
        except Failure:
            continue
    return stamps


def agree(one: Json, other: Json) -> bool:
    """Compares the facts that both have, since an older record has fewer."""
    def same(first: object, second: object) -> bool:
        if isinstance(first, dict) and isinstance(second, dict):
            return all(first[key] == second[key] for key in first.keys() & second.keys())
        return first == second

    has_same_needs = one.get("built_with", {}).keys() == other.get("built_with", {}).keys()
    shared = (key for key in IDENTITY if key in one and key in other)
    return has_same_needs and all(same(one[key], other[key]) for key in shared)


def stamp_for(record: Json, replaced: Json) -> str:
    """A rebuild that changes nothing keeps its stamp, so that its dependents stay up to date."""
    if replaced and agree(record, replaced):
        return str(replaced["stamp"])
    facts = json.dumps([record.get(key) for key in IDENTITY], sort_keys=True)
    return hashlib.sha256(facts.encode()).hexdigest()
