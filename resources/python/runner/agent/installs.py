"""Lists the installs of a tree, and verifies them."""

import contextlib
import os
import re
from pathlib import Path
from typing import Dict, List, Tuple

from runner import errors, files, lock
from runner.agent import spack_changes, spack_stores
from runner.agent.catalogue import user_named
from runner.agent.usage import Usage, place_in
from runner.errors import Failure
from runner.files import Json
from runner.install import deprecation, manifest, records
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


def flaw_of(place: Place) -> str:
    state = place.survey()["state"]
    if state != "unfinished":
        return FLAWS.get(state, "")
    if lock.has_live_holder(place.lock):
        return "It is being built, and its module is hidden until then."
    return "A build of it was killed, so its module is hidden. Build it again."


def change_below(record: Json, by_id: Dict[str, Json]) -> str:
    """Names a module that the install loads, if that has been replaced by other software since."""
    for name, stamp in record.get("built_with", {}).items():
        if stamp and name in by_id and by_id[name]["stamp"] != stamp:
            return "{} has changed since it was built.".format(by_id[name]["module"])
    return ""


def with_owner(install: Json) -> Json:
    """For an install of Spack's, whose database does not say who made it."""
    if "install_folder" not in install:
        return install
    try:
        return dict(install, user=user_named(os.stat(install["install_folder"]).st_uid))
    except OSError as error:
        is_gone = isinstance(error, FileNotFoundError)
        return dict(install, flaw=FLAWS["deleted"] if is_gone else errors.sentence(error))


def target_of(module: str, install: Json, usage: Usage) -> str:
    """What a build names to make the install again. An install of another tree has no target."""
    key = install.get("hash") or install.get("spack", {}).get("hash")
    if key or "makeup" in install:
        return "/" + key if key else ""
    recipes = sorted(name for name in install.get("archived", {}) if name.endswith(".eb"))
    if module in usage.records:
        recipes.append(install["id"] + ".eb")
    return recipes[0] if recipes and module in usage.modules else ""


def state_of(module: str, install: Json, usage: Usage) -> Json:
    return {
        "module": module,
        "target": target_of(module, install, usage),
        "dependents": sorted(usage.dependents_of(module)),
        "wanted": module not in usage.unwanted,
        "default": usage.is_default(module),
        "hidden": usage.is_hidden(module),
    }


def listing(tree: Json) -> Json:
    usage = Usage(tree)
    by_id = {record["id"]: record for record in usage.records.values()}
    known = {name: dict(record, flaw=flaw_of(usage.places[name]) or change_below(record, by_id))
             for name, record in usage.records.items()}
    installs = {**{name: with_owner(one) for name, one in usage.in_stores.items()}, **known}
    for catalogue in reversed([usage.catalogue, *usage.other_catalogues]):
        for name in catalogue.modules:
            installs[name] = dict(catalogue.describe(name), **known.get(name, {}))
    modules = {id_of(name): name for name in installs}
    for name, fault in usage.faults.items():
        installs.setdefault(modules.get(name, name), {}).update(id=name, flaw=fault)
    in_trash = trash_entries(tree)[0]
    unused = usage.unused()
    return {
        "installs": [
            dict(installs[name], unused=name in unused, **state_of(name, installs[name], usage))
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


def find_record(tree: Json, module: str) -> Json:
    """Empty if there is none. An id starts with the software's name, so few records are read."""
    with contextlib.suppress(Failure):  # In a flat tree, the module gives the id.
        likely = records.read(Path(tree["prefix"], ".cairn", "installs", id_of(module) + ".json"))
        if likely.get("module") == module:
            return likely
    start = os.path.basename(os.path.dirname(module)) or module
    sound = records.all_in(tree["prefix"], (start,))[0]
    return next((record for record in sound if module in (record["module"], record["id"])), {})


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
    text = deprecation.removed_from(text)
    if recorded_digest:
        return manifest.digest_of(text) == recorded_digest
    return bool(text) if "makeup" in record else os.fspath(place.install) in text


def verify(tree: Json, module: str, spack: str = "") -> Json:
    """Spack verifies the installs of its own store. `spack` is the host's setting."""
    record = find_record(tree, module)
    in_store = None if record else spack_stores.find_install(tree, module)
    if in_store:
        return spack_changes.Store(tree["prefix"], str(in_store[0]), spack).verify(in_store[1])
    record = record or recorded(tree, module)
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
