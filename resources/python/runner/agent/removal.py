"""Uninstalls any number of modules as one change, or says what that would take."""

import os
from collections import defaultdict
from pathlib import Path
from typing import DefaultDict, List, Set

from runner import files
from runner.agent import activity, installs, module_states, modulerc, spack_changes, wanted
from runner.agent.catalogue import level_of
from runner.agent.selection import Selection, base_of_generation
from runner.agent.usage import Usage
from runner.errors import Failure
from runner.files import Json
from runner.install import history, journal, manifest
from runner.install.tree import Place

Links = DefaultDict[str, List[Path]]


def links_by_target(module_root: Path) -> Links:
    """The links to each module from the folders of its software, those of the classes included."""
    links: Links = defaultdict(list)
    for folder, _, names in os.walk(str(module_root)):
        for path in filter(os.path.islink, (os.path.join(folder, name) for name in sorted(names))):
            target = os.path.realpath(path)
            if os.path.basename(folder) == os.path.basename(os.path.dirname(target)):
                links[target].append(Path(path))
    return links


def links_to(place: Place, links: Links) -> List[Path]:
    return [link for path in place.module_files()
            for link in links.get(os.path.realpath(path), []) if link != path]


def version_file_of(change: journal.Change, place: Place) -> List[Path]:
    """A .version that makes the module the default goes too, unless it hides other versions."""
    path = place.module_file("lua").with_name(modulerc.VERSION)
    text = files.read(path) or ""
    if ("", os.path.basename(place.module)) not in modulerc.DEFAULT.findall(text):
        return []
    if not modulerc.OWN_LINE.search(text):
        return [path]
    lines = [line for line in text.splitlines(True) if not modulerc.DEFAULT.match(line)]
    change.write(place.module, "no longer the default", path, "".join(lines))
    return []


def move_to_trash(change: journal.Change, place: Place, links: Links, entry: str = "") -> None:
    """The module's marks and other names go with it. The journal knows the links of the classes."""
    change.claim(place)
    own = [path.name for path in place.module_files()]
    others = [link for link in links_to(place, links) if link.name not in own]
    module_states.remove_marks(change, place)
    others += version_file_of(change, place)
    wanted.move_into_record(change.log, place)
    change.remove(place, others, entry)


def require_own_folder(place: Place) -> None:
    """A link on the way may lead to another disk, and may as well lead to somebody else's files."""
    if not place.install.parent.is_symlink() or not place.has_files() or not place.record.exists():
        return
    published = files.read_json(place.manifest).get("files", {})
    archived = [name for name in published if name.startswith("easybuild/")] or list(published)
    if not any(os.path.lexists(place.install / name) for name in archived):
        raise Failure("{} leads to other files than the install's, so it is left alone.".format(
            place.install))


def size_of(folder: Path) -> int:
    """For an install that has no record of its size. What this user cannot read is not known."""
    try:
        return manifest.size_of(Path(os.path.realpath(folder)))
    except OSError:
        return 0


class Removal:
    """Making one raises a Failure unless the whole selection may go."""

    def __init__(self, selection: Selection, foreign: bool) -> None:
        self.selection = selection
        self.usage = usage = selection.usage
        self.order = selection.in_order()
        self.in_stores = [module for module in self.order if module in usage.in_stores]
        self.places = {
            module: self.place_of(module, foreign)
            for module in self.order if module not in usage.in_stores
        }
        selection.require_no_users()
        self.require_no_twin()
        self.require_no_run()
        self.links = links_by_target(Path(usage.tree["module_root"]))

    def place_of(self, module: str, foreign: bool) -> Place:
        usage = self.usage
        if module in usage.records:
            place = installs.place_of(usage.tree, usage.records[module])
            require_own_folder(place)
            return place
        if installs.id_of(module) in usage.faults:
            raise Failure(usage.faults[installs.id_of(module)])
        folder = usage.catalogue.install_of(module)
        unknown = "Cairn has not installed {} in {}.".format(module, usage.tree["prefix"])
        if not folder or not os.path.isdir(folder / "easybuild"):
            raise Failure(unknown + " It is no install of eb's either, so remove it by hand.")
        if not foreign:
            raise Failure(unknown + " Allow installs by eb to go (--foreign) to remove it.")
        return installs.place_of(usage.tree, {
            "id": folder.parent.name + "-" + folder.name, "module": module,
            "level": level_of(module), "install_folder": str(folder)})

    def require_no_twin(self) -> None:
        twins = self.usage.twins()
        for module in self.places:
            for twin in twins.get(module, []):
                if twin not in self.places:
                    raise Failure("The module {} has the same files as {}. Remove it first.".format(
                        twin, module))

    def require_no_run(self) -> None:
        modules = {self.usage.id_of(module): module for module in self.in_stores}
        modules.update({place.id: module for module, place in self.places.items()})
        for run, nodes in activity.going_on(self.usage.tree["prefix"]).items():
            if not nodes.isdisjoint(modules):
                raise Failure("The run {} is building with {}. Wait for it, or cancel it.".format(
                    run, modules[min(nodes & modules.keys())]))

    def describe(self, module: str) -> Json:
        install = self.usage.records.get(module) or self.usage.in_stores.get(module, {})
        place = self.places.get(module)
        paths = [Path(install["install_folder"])] if not place else [
            place.install, *place.module_files(), *links_to(place, self.links), place.record]
        return {
            "module": module,
            "reason": self.selection.reasons[module],
            "size": install["size"] if "size" in install else size_of(paths[0]),
            "paths": [str(path) for path in paths if os.path.exists(path)],
            "for_good": not place,
        }

    def move_all_to_trash(self, change: journal.Change) -> str:
        """Returns the id of the history's entry."""
        for place in self.places.values():
            move_to_trash(change, place, self.links)
        return change.id

    def have_spack_remove(self, change: journal.Change, spack: str) -> None:
        """Each install is recorded as soon as it has gone, since nothing can bring it back."""
        prefix = self.usage.tree["prefix"]
        going = [self.usage.in_stores[module] for module in self.in_stores]
        for module in spack_changes.uninstall(prefix, going, self.selection.unused, spack):
            change.add_final(module, "removed", history.BY_SPACK)
            files.remove(wanted.folder_in(prefix) / self.usage.id_of(module))

    def has_spack_built_on_cairns(self) -> bool:
        needs = (need for user in self.in_stores for need in self.usage.needs[user])
        return any(need in self.places for need in needs)

    def hashes_of_own_packages(self) -> Set[str]:
        records = (self.usage.records.get(module, {}) for module in self.places)
        return {record["spack"]["hash"] for record in records if "spack" in record}


def uninstall(
    tree: Json, modules: List[str], for_real: bool, afterwards: str = "", spack: str = "",
    dependents: bool = False, unused: bool = False, generation: str = "", foreign: bool = False,
) -> Json:
    """`spack` is the host's setting. With `foreign`, what eb has installed may go too."""

    def decide() -> Removal:
        selection = Selection(Usage(tree))
        for name in modules:
            selection.take_named(name)
        if generation:
            base = base_of_generation(selection.usage, generation)
            selection.take(base, "The generation is built on it.")
        if dependents or generation:
            selection.take_dependents()
        if unused:
            selection.take_unused()
        return Removal(selection, foreign)

    # Where there is no tree, nothing can go, and no folder is made for a lock.
    if not for_real or not (os.path.isdir(tree["prefix"]) or os.path.isdir(tree["module_root"])):
        removal = decide()
        return {"installs": list(map(removal.describe, removal.order))}

    # What Spack removes is an entry of its own, so that the rest can still be rolled back.
    entry = ""
    with journal.change(tree, "uninstall") as change:
        removal = decide()
        described = list(map(removal.describe, removal.order))
        is_spack_first = removal.has_spack_built_on_cairns()
        if is_spack_first:
            removal.have_spack_remove(change, spack)
        elif removal.places:
            entry = removal.move_all_to_trash(change)
    try:
        if removal.in_stores:
            with journal.change(tree, "uninstall") as change:
                if is_spack_first:
                    entry = removal.move_all_to_trash(change)
                else:
                    removal.have_spack_remove(change, spack)
        spack_changes.withdraw(tree["prefix"], removal.hashes_of_own_packages())
    finally:
        remark = journal.follow_up(tree, afterwards) if described else ""
    return {"installs": described, "entry": entry, "remark": remark}
