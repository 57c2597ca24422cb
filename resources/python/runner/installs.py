"""Looks after an install tree: lists it, verifies it, and moves installs to and from the trash."""

import re
import time
from pathlib import Path
from typing import Dict, List, Set

from runner import files, loads, manifest, owner, shell
from runner.errors import Failure
from runner.files import Json
from runner.transaction import Transaction
from runner.tree import Place


def modules_in(tree: Json) -> Dict[str, List[str]]:
    """Every module, whoever wrote it, with the modules that it names."""
    root = Path(tree["module_root"], "all")
    modules: Dict[str, List[str]] = {}
    for path in files.walk(root):
        if path.is_file() and path.suffix != ".tmp" and path.name not in ("default", ".version"):
            name = re.sub(r"\.lua$", "", str(path.relative_to(root)))
            modules[name] = loads.named_in(path)
    return modules


def dependents_in(modules: Dict[str, List[str]]) -> Dict[str, Set[str]]:
    """A bare name needs no version in particular, unless only one is left."""
    versions: Dict[str, List[str]] = {}
    for name in modules:
        if not name.endswith("/.modulerc"):
            versions.setdefault(name.rpartition("/")[0], []).append(name)
    only = {software: names[0] for software, names in versions.items() if len(names) == 1}
    dependents: Dict[str, Set[str]] = {}
    for name, named in modules.items():
        for other in {only.get(word, word) for word in named} - {name}:
            dependents.setdefault(other, set()).add(name)
    return dependents


def records_in(tree: Json) -> List[Json]:
    paths = sorted(Path(tree["prefix"], ".cairn", "installs").glob("*.json"))
    return [files.read_json(path) for path in paths]


def trash_of(tree: Json) -> Path:
    return Path(tree["software_root"], ".trash")


def listing(tree: Json) -> Json:
    modules = modules_in(tree)
    dependents = dependents_in(modules)
    records = {record["module"]: record for record in records_in(tree)}
    names = records.keys() | {name for name in modules if not name.endswith("/.modulerc")}
    entries = sorted(trash_of(tree).glob("*/entry.json"))
    return {
        "installs": [
            dict(records.get(name, {}), module=name, dependents=sorted(dependents.get(name, [])))
            for name in sorted(names)
        ],
        "trash": [dict(files.read_json(p)["record"], entry=p.parent.name) for p in entries],
    }


def place_of(tree: Json, record: Json) -> Place:
    """Trusts no record to name a folder: it must be the module's own, inside the tree."""
    place = Place(dict(tree, **{key: record.get(key, "") for key in Place.RECORDED}))
    root = Path(tree["software_root"]).resolve()
    name, _, version = place.module.partition("/")
    own = root / name / version.lstrip(".")
    plain = all(re.fullmatch(r"\w[\w.+@-]*", part) for part in (place.id, name, own.name))
    if not plain or own.parent.parent != root or place.install.resolve() != own:
        raise Failure("{} is not inside {}, so it is left alone.".format(place.install, root))
    return place


def recorded(tree: Json, module: str) -> Json:
    for record in records_in(tree):
        if module in (record["module"], record["id"]):
            return record
    raise Failure("Cairn has not installed {} in {}.".format(module, tree["prefix"]))


def verify(tree: Json, module: str) -> Json:
    place = place_of(tree, recorded(tree, module))
    found = manifest.compare(files.read_json(place.manifest), place.install)
    if not place.is_visible():
        found["missing"].insert(0, str(place.module_file("lua")))
    return found


def uninstall(tree: Json, module: str, for_real: bool, afterwards: str) -> Json:
    record = recorded(tree, module)
    place = place_of(tree, record)
    transaction = Transaction(place)
    with transaction.locked():
        users = dependents_in(modules_in(tree)).get(place.module, set())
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
        present = modules_in(tree).keys() | {record["module"] for record in records_in(tree)}
        absent = [name for name in entry["record"]["loads"] if name not in present]
        if absent:
            raise Failure("{} needs {}. Restore that first.".format(place.module, absent[0]))
        transaction.recover(folder)
    shell.run_quietly(afterwards)
    return {}
