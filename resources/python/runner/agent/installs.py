"""Looks after an install tree: lists it, verifies it, and moves installs to and from the trash."""

import re
import time
from pathlib import Path
from typing import Dict, List, Set

from runner import files, owner, shell
from runner.agent.catalogue import Catalogue
from runner.errors import Failure
from runner.files import Json
from runner.install import manifest
from runner.install.transaction import Transaction
from runner.install.tree import Place, module_folders


def records_in(tree: Json) -> List[Json]:
    paths = sorted(Path(tree["prefix"], ".cairn", "installs").glob("*.json"))
    return [files.read_json(path) for path in paths]


def trash_of(tree: Json) -> Path:
    return Path(tree["software_root"], ".trash")


def listing(tree: Json) -> Json:
    records = {record["module"]: record for record in records_in(tree)}
    installs = dict(records)
    dependents: Dict[str, Set[str]] = {}
    for record in records.values():
        for name in record["loads"]:
            dependents.setdefault(name, set()).add(record["module"])
    for folder in reversed(module_folders(tree)):
        catalogue = Catalogue(folder)
        for name in catalogue.modules:
            installs[name] = dict(catalogue.describe(name), **records.get(name, {}))
        for name, users in catalogue.dependents().items():
            dependents.setdefault(name, set()).update(users)
    entries = sorted(trash_of(tree).glob("*/entry.json"))
    return {
        "installs": [
            dict(installs[name], module=name, dependents=sorted(dependents.get(name, [])))
            for name in sorted(installs)
        ],
        "trash": [dict(files.read_json(p)["record"], entry=p.parent.name) for p in entries],
    }


def place_of(tree: Json, record: Json) -> Place:
    """Trusts no record to name a folder: it must be the node's own, inside the tree."""
    place = Place(dict(tree, **{key: record.get(key, "") for key in Place.RECORDED}))
    root = Path(tree["software_root"]).resolve()
    name, version = place.install.parent.name, place.install.name
    parts = [name, version, *(part.lstrip(".") for part in place.module.split("/"))]
    plain = all(re.fullmatch(r"\w[\w.+@-]*", part) for part in parts)
    own = place.id == name + "-" + version and place.install.resolve() == root / name / version
    if "makeup" in record:  # It is in PLATFORM-TARGET, and has the whole of its hash.
        homes = (root, Path(tree["prefix"]).resolve())
        own = version.startswith(place.id) and name.startswith("linux-") and any(
            place.install.resolve() == home / name / version for home in homes)
    if not plain or not own:
        raise Failure("{} is not inside {}, so it is left alone.".format(place.install, root))
    return place


def recorded(tree: Json, module: str) -> Json:
    for record in records_in(tree):
        if module in (record["module"], record["id"]):
            return record
    raise Failure("Cairn has not installed {} in {}.".format(module, tree["prefix"]))


def verify(tree: Json, module: str) -> Json:
    place = place_of(tree, recorded(tree, module))
    found = manifest.compare(files.read_json(place.manifest).get("files", {}), place.install)
    if not place.is_visible():
        found["missing"].insert(0, str(place.module_file("lua")))
    return found


def uninstall(tree: Json, module: str, for_real: bool, afterwards: str) -> Json:
    record = recorded(tree, module)
    place = place_of(tree, record)
    transaction = Transaction(place)
    with transaction.locked():
        users = Catalogue(place.module_folder).dependents().get(place.module, set())
        # A module that is being rebuilt is hidden, and only its record speaks for it.
        users |= {other["module"] for other in records_in(tree) if place.module in other["loads"]}
        if users:
            names = ", ".join(sorted(users))
            raise Failure("{} is needed by {}. Uninstall that first.".format(place.module, names))
        paths = [place.install, *place.module_files(), *transaction.class_links(), place.record]
        answer = {"paths": [str(path) for path in paths if path.exists()]}
        if for_real:
            entry = trash_of(tree) / "{}.{}".format(place.id, files.token()[:6])
            transaction.discard(entry, dict(record, time=time.time(), user=owner.user()))
            shell.run_quietly(afterwards)
    return answer


def restore(tree: Json, module: str, afterwards: str) -> Json:
    """The one that was removed last."""
    entries = [(files.read_json(p), p.parent) for p in trash_of(tree).glob("*/entry.json")]
    entries = [e for e in entries if module in (e[0]["record"]["module"], e[1].name)]
    if not entries:
        raise Failure("The trash has no {}.".format(module))
    entry, folder = max(entries, key=lambda e: float(e[0]["record"]["time"]))
    place = place_of(tree, entry["record"])
    transaction = Transaction(place)
    with transaction.locked():
        if place.survey()["state"] != "absent":
            raise Failure("Something else is installed as {}.".format(place.module))
        present = {record["module"] for record in records_in(tree)}
        for module_folder in module_folders(tree):
            present.update(Catalogue(module_folder).modules)
        absent = [name for name in entry["record"]["loads"] if name not in present]
        if absent:
            raise Failure("{} needs {}. Restore that first.".format(place.module, absent[0]))
        transaction.recover(folder)
    shell.run_quietly(afterwards)
    return {}
