"""Brings installs back from the trash."""

from pathlib import Path
from typing import Dict, List, NamedTuple

from runner.agent import entries, installs
from runner.agent.catalogue import Catalogue
from runner.errors import Failure
from runner.files import Json
from runner.install import exchange, journal, records
from runner.install.tree import Place, module_folders


class Returning(NamedTuple):
    entry: Path
    note: Json
    place: Place


def chosen_from_trash(tree: Json, names: List[str]) -> Dict[str, Returning]:
    """By module. A name is an entry's own, or a module, which means the entry that went last."""
    sound, faults = installs.trash_entries(tree)
    by_name = {name: (entry, note) for entry, note in sound
               for name in (note["record"]["module"], entry.name)}
    chosen: Dict[str, Returning] = {}
    for name in names:
        if name not in by_name:
            own = (faults[one] for one in faults if one.startswith(installs.id_of(name)))
            raise Failure(next(own, "The trash has no {}.".format(name)))
        entry, note = by_name[name]
        place = installs.place_of(tree, note["record"])
        if chosen.setdefault(place.module, Returning(entry, note, place)).entry != entry:
            raise Failure("Only one install of {} can come back.".format(place.module))
    return chosen


def dependencies_first(tree: Json, chosen: Dict[str, Returning]) -> List[Returning]:
    present = {record["module"] for record in records.all_in(tree["prefix"])[0]}
    for module_folder in module_folders(tree):
        present.update(Catalogue(module_folder).modules)
    left = dict(chosen)
    for module, one in left.items():
        for name in one.note["record"]["loads"]:
            if name not in present and name not in left:
                raise Failure("{} needs {}. Restore that first.".format(module, name))
    order: List[Returning] = []
    while left:
        ready = [module for module, one in left.items()
                 if left.keys().isdisjoint(one.note["record"]["loads"])]
        order += map(left.pop, ready or list(left))
    return order


def require_nothing_built_on(tree: Json, chosen: Dict[str, Returning]) -> None:
    """An install that stays must not lose the very install that it was built with."""
    staying = [one for one in records.all_in(tree["prefix"])[0] if one["module"] not in chosen]
    for one in chosen.values():
        stamp = records.read(one.place.record).get("stamp")
        if not stamp or stamp == exchange.record_in(one.note).get("stamp"):
            continue
        later = [record["module"] for record in staying
                 if record.get("built_with", {}).get(one.place.id) == stamp]
        if later:
            raise Failure("That would break {}, which was built with the present {}. Restore that "
                          "too, or uninstall it.".format(entries.some(later), one.place.module))


def restore(tree: Json, modules: List[str], afterwards: str) -> Json:
    """Brings back all of them or none. An install that was replaced changes places with the
    install that is there now.
    """
    chosen = chosen_from_trash(tree, modules)
    with journal.change(tree, "restore") as change:
        for _, note, place in chosen.values():
            change.claim(place)
            is_taken = place.survey()["state"] != "absent" or place.has_files()
            if is_taken and not note.get("replaced"):
                raise Failure("Something else is installed as {}.".format(place.module))
        require_nothing_built_on(tree, chosen)
        for entry, _, place in dependencies_first(tree, chosen):
            change.restore(place, entry)
    journal.follow_up(tree, afterwards)
    return {}
