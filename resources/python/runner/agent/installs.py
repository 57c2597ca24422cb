"""Lists the installs of a tree, and verifies them."""

import os
import re
from pathlib import Path
from typing import Dict, List, Set, Tuple

from runner import errors, files, lock
from runner.agent import spack_stores
from runner.agent.catalogue import Catalogue, user_named
from runner.errors import Failure
from runner.files import Json
from runner.install import manifest, records
from runner.install.tree import Place, module_folders

FLAWS = {
    "absent": "Its module is gone, or has been hidden.",
    "deleted": "Its folder has been deleted.",
    "replaced": "Another tool has built it again.",
}


def trash_entries(tree: Json) -> Tuple[List[Tuple[Path, Json]], Dict[str, str]]:
    """The sound entries, oldest first, and the fault of each other one by its name."""
    entries, faults = [], {}
    for path in Path(tree["software_root"], ".trash").glob("*/entry.json"):
        try:
            note = files.read_json(path)
            if not {"module", "time"} <= note.get("record", {}).keys():
                raise Failure("{}:1: It is damaged. Mend it, or move it away.".format(path))
            entries.append((path.parent, note))
        except Failure as failure:
            faults[path.parent.name] = str(failure)
    return sorted(entries, key=lambda entry: float(entry[1]["record"]["time"])), faults


def place_in(tree: Json, record: Json) -> Place:
    return Place(dict(tree, **{key: record.get(key, "") for key in Place.RECORDED}))


def flaw_of(place: Place) -> str:
    state = place.survey()["state"]
    if state != "unfinished":
        return FLAWS.get(state, "")
    if lock.has_live_holder(place.lock):
        return "It is being built, and its module is hidden until then."
    return "A build of it was killed, so its module is hidden. Build it again."


def dependents_by_hash(sound: List[Json], in_stores: List[Json]) -> Dict[str, Set[str]]:
    """The Spack packages that need each module to run, whether Cairn or Spack installed them."""
    packages = [dict(r["spack"], module=r["module"]) for r in sound if "spack" in r] + in_stores
    modules = {package.get("hash"): package["module"] for package in packages}
    dependents: Dict[str, Set[str]] = {}
    for package in packages:
        for need in modules.keys() & package["needs"]:
            dependents.setdefault(modules[need], set()).add(package["module"])
    return dependents


def with_owner(install: Json) -> Json:
    """For an install of Spack's, whose database does not say who made it."""
    if "install_folder" not in install:
        return install
    try:
        return dict(install, user=user_named(os.stat(install["install_folder"]).st_uid))
    except OSError as error:
        is_gone = isinstance(error, FileNotFoundError)
        return dict(install, flaw=FLAWS["deleted"] if is_gone else errors.sentence(error))


def listing(tree: Json) -> Json:
    sound, faults = records.all_in(tree["prefix"])
    known = {r["module"]: dict(r, flaw=flaw_of(place_in(tree, r))) for r in sound}
    in_stores = spack_stores.listing(tree)
    installs = {**{one["module"]: with_owner(one) for one in in_stores}, **known}
    dependents = dependents_by_hash(sound, in_stores)
    for record in sound:
        for name in record["loads"]:
            dependents.setdefault(name, set()).add(record["module"])
    for folder in reversed(module_folders(tree)):
        catalogue = Catalogue(folder)
        for name in catalogue.modules:
            installs[name] = dict(catalogue.describe(name), **known.get(name, {}))
        for name, users in catalogue.dependents().items():
            dependents.setdefault(name, set()).update(users)
    modules = {id_of(name): name for name in installs}
    for name, fault in faults.items():
        installs.setdefault(modules.get(name, name), {}).update(id=name, flaw=fault)
    in_trash = trash_entries(tree)[0]
    return {
        "installs": [
            dict(installs[name], module=name, dependents=sorted(dependents.get(name, [])))
            for name in sorted(installs)
        ],
        "trash": [dict(note["record"], entry=entry.name) for entry, note in in_trash],
    }


def module_file(tree: Json, module: str) -> Json:
    for folder in module_folders(tree):
        for path in (Path(folder, module + ".lua"), Path(folder, module)):
            if ".." not in path.parts and not os.path.isabs(module) and path.is_file():
                return {"path": str(path), "text": files.read(path)}
    found = spack_stores.find_install(tree, module)
    if found:
        text = "Spack has installed it in {}. To use it: spack load /{}".format(*found[:2])
        return {"path": found[2]["path"], "text": text}
    raise Failure("The tree has no module {}.".format(module))


def id_of(module: str) -> str:
    """For a module of a flat tree, whose record cannot say."""
    return module.replace("/.", "/").replace("/", "-")


def place_of(tree: Json, record: Json) -> Place:
    """Trusts no record to name a folder: it must be the node's own, in the tree.

    The folder of the software or of the version may be a link to another disk.
    """
    place = place_in(tree, record)
    root = Path(tree["software_root"]).resolve()
    name, version = place.install.parent.name, place.install.name
    parts = [name, version, *(part.lstrip(".") for part in place.module.split("/"))]
    plain = all(re.fullmatch(r"\w[\w.+@-]*", part) for part in parts)
    home = place.install.parent.parent.resolve()
    own = place.id == name + "-" + version and home == root
    if "makeup" in record:  # It is in PLATFORM-TARGET, and has the whole of its hash.
        own = version.startswith(place.id) and name.startswith("linux-")
        own = own and home in (root, Path(tree["prefix"]).resolve())
    if not plain or not own:
        raise Failure("{} is not inside {}, so it is left alone.".format(place.install, root))
    return place


def recorded(tree: Json, module: str) -> Json:
    sound, faults = records.all_in(tree["prefix"])
    for record in sound:
        if module in (record["module"], record["id"]):
            return record
    unknown = "Cairn has not installed {} in {}.".format(module, tree["prefix"])
    versions = [one["module"] for one in sound if one["module"].split("/")[-2:-1] == [module]]
    if versions:
        unknown = "Name the module in full: {}.".format(", ".join(sorted(versions)))
    raise Failure(faults.get(id_of(module), unknown))


def is_module_intact(place: Place, record: Json, recorded_digest: str) -> bool:
    """With no digest, as from an earlier release, the module must at least name its install."""
    text = next(filter(None, map(files.read, place.module_files())), "")
    if recorded_digest:
        return manifest.digest_of(text) == recorded_digest
    return bool(text) if "makeup" in record else os.fspath(place.install) in text


def verify(tree: Json, module: str) -> Json:
    record = recorded(tree, module)
    place = place_of(tree, record)
    published = files.read_json(place.manifest)
    found = manifest.compare(published, place.install)
    present = (one for one in place.module_files() if one.exists())
    path = str(next(present, place.module_file("lua")))
    if not place.is_visible():
        found["missing"].insert(0, path)
    elif not place.stands_for and not is_module_intact(place, record, published.get("module", "")):
        found["changed"].insert(0, path)
    return found
