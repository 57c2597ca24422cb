"""Why an install is there: somebody wanted it, or only another install needed it.

A record says `as_dependency` if the install has never been a target. When such an install becomes
a target, it gets a file in `.cairn/wanted`. That takes no lock, so a build with nothing to do never
waits, and no rebuild or rollback can bring an older answer back.
"""

import os
from pathlib import Path
from typing import List, Set

from runner import files
from runner.files import Json
from runner.install import records
from runner.install.tree import Place
from runner.install.undo import UndoLog


def folder_in(prefix: str) -> Path:
    return Path(prefix, ".cairn", "wanted")


def marked_in(prefix: str) -> Set[str]:
    return {path.name for path in folder_in(prefix).glob("*")}


def mark(tree: Json, ids: List[str]) -> Json:
    """A node that has no record yet is marked too, since another run may install it first."""
    folder = folder_in(tree["prefix"])
    for node in set(ids) - marked_in(tree["prefix"]):
        try:
            files.write(folder / os.path.basename(node), "")
        except OSError:
            # A user who may only read the tree can still build what is already wanted there.
            if records.read(folder.with_name("installs") / (node + ".json")).get("as_dependency"):
                raise
    return {}


def move_into_record(log: UndoLog, place: Place) -> None:
    """For an install that goes to the trash. It comes back wanted, and a new one starts afresh."""
    marker = folder_in(place.prefix) / place.id
    if not marker.exists():
        return
    record = records.read(place.record)
    if record.pop("as_dependency", False):
        log.put_json(place.record, record)
    log.put(marker, None)
