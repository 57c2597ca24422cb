"""Lists the entries of a tree's history, and says of each whether it can be taken back."""

import contextlib
import os
from pathlib import Path
from typing import Dict, List, NamedTuple, Optional

from runner import errors, files
from runner.agent import usage
from runner.errors import Failure
from runner.files import Json
from runner.install import deprecation, history, manifest, modulefile, records, undo
from runner.install.tree import Place
from runner.install.undo import Content

MOST_NAMED = 3
MOST_ENTRIES = 100000


class Entry(NamedTuple):
    id: str
    steps: List[Json]
    fault: str = ""

    def get(self, key: str) -> str:
        """What all of its steps have in common."""
        return str(self.steps[-1].get(key, "")) if self.steps else ""

    def time(self) -> float:
        return float(self.steps[-1]["time"]) if self.steps else 0


def read_all(tree: Json) -> List[Entry]:
    """The newest first. A tree that has no history gets one, if this user may write there."""
    folder = history.folder_in(tree["prefix"])
    with contextlib.suppress(OSError):
        if folder.parent.is_dir():
            history.begin(tree)
    found = {} if folder.is_dir() else history.reconstructed(tree)
    entries = [Entry(name, steps) for name, steps in found.items()]
    unfinished = steps_of_unfinished_installs(folder.parent)
    paths = list(filter(Path.is_dir, folder.glob("*")))
    if len(paths) > MOST_ENTRIES:
        raise Failure("{} is over the limit of {} entries. Move the oldest away.".format(
            folder, MOST_ENTRIES))
    for path in paths:
        try:
            steps = history.read_entry(path, unfinished)
            entries += [Entry(path.name, steps)] if steps else []
        except (Failure, OSError) as error:
            entries.append(Entry(path.name, [], errors.sentence(error)))
    return sorted(entries, key=lambda entry: (entry.time(), entry.id), reverse=True)


def steps_of_unfinished_installs(state: Path) -> List[Path]:
    steps = []
    for note in state.glob("pending/*.json"):
        with contextlib.suppress(Failure, OSError, KeyError):
            steps.append(Path(files.read_json(note)["step"]))
    return steps


def rollbacks_among(entries: List[Entry]) -> Dict[str, str]:
    """For each entry that is taken back: the rollback, which has not been taken back itself."""
    undone: Dict[str, str] = {}
    for entry in entries:
        if entry.get("undoes") and entry.id not in undone:
            undone.setdefault(entry.get("undoes"), entry.id)
    return undone


def installed_now(place: Place) -> Optional[Json]:
    """As a step has it: None for nothing, and no facts for what another tool has installed."""
    record = records.read(place.record)
    if record:
        is_replaced = manifest.has_other_log(place.manifest, place.install)
        return {} if is_replaced else history.facts_of(record)
    is_there = place.is_visible() or place.has_files() and not place.note.exists()
    return {} if is_there else None


def is_same(one: Optional[Json], other: Optional[Json]) -> bool:
    if one is None or other is None:
        return one is other
    return one.get("time") == other.get("time")


def is_to_undo(place: Place, step: Json) -> bool:
    """False if the node is back as it was before the step. Raises if it cannot be brought back."""
    now, before = installed_now(place), step["before"]
    if not is_same(now, step["after"]):
        if before != {} and is_same(now, before):
            return False
        if now == {}:
            raise Failure("Another tool has installed {} since.".format(place.module))
        raise Failure("{} has been {} since. Roll that back first.".format(
            place.module, "installed again" if now else "removed"))
    if before is not None and not os.path.exists(entry_in_trash(place, step) / "entry.json"):
        raise Failure("The earlier {} is no longer in the trash.".format(place.module))
    return True


def entry_in_trash(place: Place, step: Json) -> Path:
    return place.trash / Path(step["trash_entry"]).name


def without_lines(now: str, old: str, new: str) -> Optional[str]:
    """Takes one edit out of a file that has had others since. None if its lines have changed."""
    lines, before, after = now.splitlines(), old.splitlines(), new.splitlines()
    added = [line for line in after
             if line not in before and not line.startswith(modulefile.TCL_HEADER)]
    if not all(line in lines for line in added):
        return None
    kept = [line for line in lines if line not in added]
    kept += [line for line in before if line not in after + kept]
    ending = "\r\n" if "\r\n" in now else "\n"
    return ending.join(kept) + ending


def reverted(step: Json, now: Optional[Content]) -> Optional[Content]:
    """What a file holds once an edit is taken back. Later edits of other lines stay."""
    old, new = (Content(*step[key]) if step[key] else None for key in ("old", "new"))
    if undo.digest_of(now) in (undo.digest_of(new), undo.digest_of(old)):
        return old
    texts = [content.text if content else "" for content in (now, old, new)]
    text = None
    if now and not now.is_link and os.path.basename(step["path"]).startswith(".modulerc"):
        text = without_lines(*texts)
    elif now:
        at_present, earlier, later = map(deprecation.message_in, texts)
        if earlier != later == at_present:
            text = deprecation.carried_over(deprecation.removed_from(now.text), texts[1])
    if not now or text is None:
        raise Failure("{} has been changed since. Roll back the later change to {} first.".format(
            step["path"], step["module"]))
    return now._replace(text=text)


def steps_to_undo(tree: Json, entry: Entry) -> List[Json]:
    """The last step comes first. Raises unless the tree is still as the entry has left it."""
    obstacle = entry.fault or next((step["final"] for step in entry.steps if "final" in step), "")
    if obstacle:
        raise Failure(obstacle)
    contents: Dict[Path, Optional[Content]] = {}
    returning = set()  # The files that come back from the trash, as the entry has left them.
    steps = []
    for step in reversed(entry.steps):
        if "node" in step:
            place = usage.place_in(tree, step["node"])
            if is_to_undo(place, step):
                returning.update(place.own_files())
                steps.append(step)
            continue
        path = Path(step["path"])
        now = contents[path] if path in contents else undo.content_of(path)
        if path not in returning:
            contents[path] = reverted(step, now)
        if path in returning or undo.digest_of(contents[path]) != undo.digest_of(now):
            steps.append(step)
    if not steps:
        raise Failure("Later changes have already undone it.")
    return steps


def some(names: List[str]) -> str:
    more = " and {} more".format(len(names) - MOST_NAMED) if len(names) > MOST_NAMED else ""
    return ", ".join(names[:MOST_NAMED]) + more


def summary_of(changes: List[Json]) -> str:
    modules: Dict[str, List[str]] = {}
    for change in changes:
        modules.setdefault(change["action"], []).append(change["module"])
    return "; ".join("{} {}".format(action, some(names)) for action, names in modules.items())


def change_of(module: str, action: str, facts: Optional[Json]) -> Json:
    of_recipe = {key: (facts or {}).get(key, "") for key in ("recipe", "commit", "fingerprint")}
    return dict(of_recipe, module=module, action=action)


def distinct(changes: List[Json]) -> List[Json]:
    """One change to a module may be an edit of several files."""
    return list({(change["module"], change["action"]): change for change in changes}.values())


def describe(entry: Entry) -> Json:
    changes = distinct([
        change_of(step["module"], step["action"], step.get("after") or step.get("before"))
        for step in entry.steps if step["module"]
    ])
    described: Json = {key: entry.get(key) for key in ("kind", "user", "undoes")}
    summary = entry.get("summary") or summary_of(changes)
    return dict(described, id=entry.id, time=entry.time(), summary=summary, changes=changes)


def obstacle_to(tree: Json, entry: Entry, undone: Dict[str, str]) -> str:
    """Whether a later install needs the entry is left for the rollback's preview to find out."""
    if entry.id in undone:
        return "It has been rolled back by {}.".format(undone[entry.id])
    try:
        steps_to_undo(tree, entry)
    except (Failure, OSError) as error:
        return errors.sentence(error)
    return ""


def listing(tree: Json) -> Json:
    entries = read_all(tree)
    undone = rollbacks_among(entries)
    return {"entries": [
        dict(describe(entry), obstacle=obstacle_to(tree, entry, undone)) for entry in entries
    ]}
