"""Brings installs back from the trash."""

from runner.agent import installs
from runner.agent.catalogue import Catalogue
from runner.errors import Failure
from runner.files import Json
from runner.install import journal, records
from runner.install.tree import module_folders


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
