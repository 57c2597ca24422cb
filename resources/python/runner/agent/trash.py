"""Moves installs to the trash, unless something needs them, and brings them back."""

import os
import re
from pathlib import Path
from typing import List, Set

from runner import files, shell
from runner.agent import installs, runs, spack_stores, spack_tool
from runner.agent.catalogue import Catalogue
from runner.errors import Failure
from runner.files import Json
from runner.install import history, journal, records
from runner.install.tree import Place, module_folders


def names_of(place: Place) -> List[Path]:
    """The links that are only other names for the module, and a .version that makes it the default.

    The links of module classes to the module itself are the journal's own concern.
    """
    own = place.module_files()
    folder = own[0].parent
    classes = [place.class_link(folder, path.name) for path in place.module_root.glob("*")]
    siblings = {path for each in [folder, *classes] if each.is_dir() for path in each.iterdir()}
    targets = {os.path.realpath(path) for path in own}
    links = {path for path in siblings if path.is_symlink() and os.path.realpath(path) in targets}
    names = sorted(links - {*own, *place.class_links()})
    version = re.escape(place.module.rpartition("/")[2])
    if re.search(r'ModulesVersion\s+"?%s"?\s*$' % version, files.read(folder / ".version") or ""):
        names.append(folder / ".version")
    return names


def require_own_folder(place: Place) -> None:
    """A link on the way may lead to another disk, and may as well lead to somebody else's files."""
    if not place.install.parent.is_symlink() or not place.has_files():
        return
    published = files.read_json(place.manifest).get("files", {})
    archived = [name for name in published if name.startswith("easybuild/")] or list(published)
    if not any(os.path.lexists(place.install / name) for name in archived):
        raise Failure("{} leads to other files than the install's, so it is left alone.".format(
            place.install))


def users_among_packages(tree: Json, module: str) -> Set[str]:
    sound = records.all_in(tree["prefix"])[0]
    return installs.dependents_by_hash(sound, spack_stores.listing(tree)).get(module, set())


def require_no_users(module: str, users: Set[str]) -> None:
    if users:
        names = ", ".join(sorted(users))
        raise Failure("{} is needed by {}. Uninstall that first.".format(module, names))


def require_unused(place: Place, tree: Json, other_names: List[Path]) -> None:
    catalogues = [Catalogue(folder) for folder in module_folders(tree)]
    here = catalogues[0]
    aliases = [name for name in here.modules if here.paths[name] in other_names]
    users = users_among_packages(tree, place.module)
    for catalogue in catalogues:
        dependents = catalogue.dependents()
        # Another tree may have a module of this name of its own.
        if catalogue is here or place.module not in catalogue.paths:
            users.update(*(dependents.get(name, []) for name in [place.module, *aliases]))
    # A module that is being rebuilt is hidden, and only its record speaks for it.
    for other in records.all_in(tree["prefix"])[0]:
        if not {place.module, *aliases}.isdisjoint(other["loads"]):
            users.add(other["module"])
    require_no_users(place.module, users)

    for catalogue in catalogues:
        for name in set(catalogue.modules) - {place.module, *aliases}:
            if not place.stands_for and catalogue.install_of(name) == place.install:
                raise Failure("The module {} has the same files as {}. Remove {} first.".format(
                    name, place.module, catalogue.paths[name]))
    require_no_run(tree, place.module, place.id)


def require_no_run(tree: Json, module: str, node: str) -> None:
    builder = runs.one_that_needs(tree["prefix"], node)
    if builder:
        raise Failure("The run {} is building with {}. Wait for it, or cancel it.".format(
            builder, module))


def uninstall(tree: Json, module: str, for_real: bool, afterwards: str, spack: str = "") -> Json:
    """Only Spack removes from its store, and it has no trash. `spack` is the host's setting."""
    is_cairns = any(record["module"] == module for record in records.all_in(tree["prefix"])[0])
    in_store = None if is_cairns else spack_stores.find_install(tree, module)
    if in_store:
        root, _, record = in_store
        require_no_users(module, users_among_packages(tree, module))
        require_no_run(tree, module, module.replace("/", "-"))
        if for_real:
            with journal.change(tree, "uninstall") as change:
                spack_tool.uninstall(tree["prefix"], str(root), record, spack)
                change.add_final(module, "removed", history.BY_SPACK)
            shell.run_quietly(afterwards)
        return {"paths": [record["path"]]}

    own = installs.recorded(tree, module)
    place = installs.place_of(tree, own)
    with journal.change(tree, "uninstall") as change:
        change.claim(place)
        require_own_folder(place)
        others = names_of(place)
        require_unused(place, tree, others)
        modules = [*place.module_files(), *place.class_links(), *others]
        paths = [str(path) for path in (place.install, *modules, place.record) if path.exists()]
        if for_real:
            change.remove(place, others)
    if for_real:
        if "spack" in own:
            spack_tool.withdraw(tree["prefix"], own["spack"]["hash"])
        shell.run_quietly(afterwards)
    return {"paths": paths}


def restore(tree: Json, module: str, afterwards: str) -> Json:
    """The one that went last, or the entry of that name.

    An install that was replaced changes places with the one that is there now.
    """
    sound, faults = installs.trash_entries(tree)
    entries = [pair for pair in sound if module in (pair[1]["record"]["module"], pair[0].name)]
    if not entries:
        own = (faults[name] for name in faults if name.startswith(installs.id_of(module)))
        raise Failure(next(own, "The trash has no {}.".format(module)))
    entry, note = entries[-1]
    place = installs.place_of(tree, note["record"])
    with journal.change(tree, "restore") as change:
        change.claim(place)
        is_taken = place.survey()["state"] != "absent" or place.has_files()
        if is_taken and not note.get("replaced"):
            raise Failure("Something else is installed as {}.".format(place.module))
        present = {record["module"] for record in records.all_in(tree["prefix"])[0]}
        for module_folder in module_folders(tree):
            present.update(Catalogue(module_folder).modules)
        absent = [name for name in note["record"]["loads"] if name not in present]
        if absent:
            raise Failure("{} needs {}. Restore that first.".format(place.module, absent[0]))
        change.restore(place, entry)
    journal.follow_up(tree, afterwards)
    return {}
