"""Takes back an entry of the history as a whole, unless that would break another install."""

import os
from pathlib import Path
from typing import Dict, List, Set

from runner import files
from runner.agent import activity, entries, installs, removal, spack_changes
from runner.agent.entries import Entry
from runner.agent.usage import Usage, place_in
from runner.errors import Failure
from runner.files import Json
from runner.install import exchange, journal, undo
from runner.install.tree import Place


def has_module(usage: Usage, module: str) -> bool:
    catalogues = [usage.catalogue, *usage.other_catalogues]
    return module in usage.modules or any(module in one.paths for one in catalogues)


def time_of(usage: Usage, module: str) -> float:
    """When it was installed. A mere alias or setting has no such time."""
    if module in usage.records:
        facts = entries.installed_now(place_in(usage.tree, usage.records[module]))
        if facts:
            return float(facts["time"] or 0)
    catalogues = [usage.catalogue, *usage.other_catalogues]
    paths = [one.paths[module] for one in catalogues if module in one.paths]
    if paths and os.path.basename(module) != ".modulerc":
        return paths[0].stat().st_mtime
    return float(usage.in_stores.get(module, {}).get("time", 0))


def refuse_for(culprits: List[str], module: str, how: str) -> None:
    if culprits:
        raise Failure("That would break {}, which {} {}. Uninstall that first, or roll it back."
                      .format(entries.some(sorted(culprits)), how, module))


def require_no_users(usage: Usage, steps: List[Json]) -> None:
    """Of the installs that go, and have nothing to take their place."""
    changed = {step["module"] for step in steps}
    going = [step for step in steps if step["before"] is None]
    gone = {step["module"] for step in going}
    for module in sorted(gone):
        software = os.path.dirname(module)
        # A bare name no longer loads once its last version has gone.
        names = [module, software] if usage.versions[software] <= gone else [module]
        users = {user for name in names for user in usage.dependents_of(name)}
        refuse_for(list(users - changed), module, "needs")
    folders = {Path(step["node"]["install_folder"]): step["module"] for step in going}
    for catalogue in [usage.catalogue, *usage.other_catalogues] if folders else []:
        for name in set(catalogue.modules) - changed:
            folder = catalogue.install_of(name)
            if folder in folders and not catalogue.paths[name].is_symlink():
                refuse_for([name], folders[folder], "has the same files as")


def require_nothing_built_on(usage: Usage, steps: List[Json]) -> None:
    """An install that came after a step was built with what that step had installed.

    That is harmless only if the earlier install has the same stamp, and so the same ingredients.
    """
    changed = {step["module"] for step in steps}
    seen: Set[str] = set()
    for step in sorted(steps, key=lambda one: float(one["time"])):
        before, after = step["before"], step["after"]
        if before is None or after is None or before.get("stamp", 0) == after.get("stamp"):
            continue
        reached = [step["module"]]
        for module in reached:
            fresh = usage.dependents_of(module) - seen
            seen |= fresh
            reached += fresh
        later = [name for name in set(reached) - changed if time_of(usage, name) > step["time"]]
        refuse_for(later, step["module"], "was built with this")


def require_dependencies(usage: Usage, steps: List[Json], places: Dict[str, Place]) -> None:
    """Of the installs that come back."""
    returns = {step["module"]: step["before"] is not None for step in steps}
    for step in (step for step in steps if step["before"] is not None):
        place = places[step["module"]]
        record = exchange.in_trash(place, entries.entry_in_trash(place, step)).record
        for name in record["loads"]:
            if not returns.get(name, has_module(usage, name)):
                raise Failure("The earlier {} needs {}, which is gone. Restore that first.".format(
                    place.module, name))


def require_no_run(tree: Json, entry: Entry, places: Dict[str, Place]) -> None:
    for run, nodes in activity.going_on(tree["prefix"]).items():
        if run == entry.id:
            raise Failure("That run is still going on. Wait for it, or cancel it.")
        for place in (place for place in places.values() if place.id in nodes):
            raise Failure("The run {} is building with {}. Wait for it, or cancel it.".format(
                run, place.module))


def chosen(tree: Json, name: str) -> Entry:
    """With no name, the newest entry that has changed a module."""
    listed = entries.read_all(tree)
    for entry in listed:
        if entry.id == name or not name and entry.get("kind") != "clean":
            obstacle = entries.rollbacks_among(listed).get(entry.id)
            if obstacle:
                raise Failure("{} has already been rolled back, by {}.".format(entry.id, obstacle))
            return entry
    if name:
        raise Failure("The history has no entry {}. `cairn history` lists them.".format(name))
    raise Failure("The history of {} has nothing to roll back.".format(tree["prefix"]))


def checked_steps(tree: Json, entry: Entry) -> List[Json]:
    try:
        steps = entries.steps_to_undo(tree, entry)
        of_installs = [step for step in steps if "node" in step]
        places = {step["module"]: installs.place_of(tree, step["node"]) for step in of_installs}
        for step in (step for step in steps if "path" in step):
            require_in_tree(tree, step["path"])
        require_no_run(tree, entry, places)
        for place in places.values():
            journal.require_idle(place)
            exchange.require_movable(place)
        if of_installs:
            usage = Usage(tree)
            require_no_users(usage, of_installs)
            require_nothing_built_on(usage, of_installs)
            require_dependencies(usage, of_installs, places)
    except Failure as failure:
        raise Failure("{} cannot be rolled back. {}".format(entry.id, failure))
    return steps


def require_in_tree(tree: Json, path: str) -> None:
    """The history may have been tampered with, or copied from another tree."""
    roots = {Path(tree["prefix"]), Path(tree["module_root"])}
    if roots.isdisjoint(Path(os.path.normpath(path)).parents):
        raise Failure("{} is not inside the tree, so it is left alone.".format(path))


def action_against(step: Json) -> str:
    if "node" not in step:
        return "reset"
    return "removed" if step["before"] is None else "restored"


def take_back(tree: Json, change: journal.Change, step: Json, links: removal.Links) -> None:
    if "node" not in step:
        path = Path(step["path"])
        change.put(step["module"], "reset", path, entries.reverted(step, undo.content_of(path)))
        return
    place = place_in(tree, step["node"])
    # What the step took from the trash gets its name there again, for older entries to find.
    name = os.path.basename(step.get("from_trash_entry", ""))
    if step["before"] is None:
        removal.move_to_trash(change, place, links, name)
    else:
        change.restore(place, entries.entry_in_trash(place, step), name)


def hashes_of_packages(tree: Json, steps: List[Json]) -> List[str]:
    """Of the Spack packages that go, which Spack may have put into its views and modules."""
    going = (step["node"] for step in steps if "node" in step and step["before"] is None)
    found = (files.read_json(place_in(tree, node).record) for node in going)
    return [record["spack"]["hash"] for record in found if "spack" in record]


def roll_back(tree: Json, entry: str, for_real: bool, afterwards: str = "") -> Json:
    """The answer describes the rollback as an entry of the history. A preview has no id."""
    answer: Json = {"kind": "rollback", "id": "", "remark": ""}
    if for_real:
        with journal.change(tree, "rollback") as change:
            undone = chosen(tree, entry)
            steps = checked_steps(tree, undone)
            hashes = hashes_of_packages(tree, steps)
            change.details["undoes"] = undone.id
            links = removal.links_by_target(Path(tree["module_root"]))
            for step in steps:
                take_back(tree, change, step, links)
        answer.update(id=change.id, remark=journal.follow_up(tree, afterwards))
        spack_changes.withdraw(tree["prefix"], set(hashes))
    else:
        undone = chosen(tree, entry)
        steps = checked_steps(tree, undone)
    changes = entries.distinct([
        entries.change_of(step["module"], action_against(step), step.get("before"))
        for step in steps
    ])
    return dict(answer, undoes=undone.id, changes=changes, summary=entries.summary_of(changes))
