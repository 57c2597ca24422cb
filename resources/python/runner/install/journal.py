"""A change to the tree, other than a build: one entry of the history, made whole or not at all.

    with journal.change(tree, "uninstall") as change:
        ...  # Check here, since no other change is going on now.
        change.remove(place)
        change.write(place.module, "unhidden", modulerc, text)

An exception undoes every step, and after a kill the next command does. Users see the steps one by
one, so order them such that each visible module works: dependents go first, and come back last.
"""

import contextlib
import time
from pathlib import Path
from typing import Iterator, Optional, Sequence

from runner import files, lock, shell, spider_cache
from runner.errors import Failure
from runner.files import Json
from runner.install import exchange, history, undo
from runner.install.transaction import Transaction
from runner.install.tree import Place
from runner.install.undo import Content, UndoLog


def require_idle(place: Place) -> None:
    if lock.has_live_holder(place.lock):
        raise Failure("{} is being built. Wait for that run, or cancel it.".format(place.module))
    lock.require_not_ebs(place.eb_lock)


class Change:
    def __init__(self, prefix: str, kind: str, log: UndoLog, details: Json) -> None:
        self.time = time.time()
        self.id = history.id_at(self.time, files.token())
        self.folder = history.folder_in(prefix) / self.id
        self.kind = kind
        self.log = log
        self.details = details
        self.count = 0

    def claim(self, place: Place) -> None:
        """Refuses a node that is being built, and takes back what a killed build of it has left.

        No job starts on the node until this change has ended.
        """
        require_idle(place)
        Transaction(place).roll_back()

    def remove(self, place: Place, others: Sequence[Path] = (), entry: str = "") -> None:
        """Moves an install to the trash, with `others`, such as a `default` link to its module."""
        self.claim(place)
        note = exchange.swap(self.log, place, exchange.NOTHING, others, entry)
        self.add(history.install_step(self.kind, note, {}))

    def restore(self, place: Place, source: Path, entry: str = "") -> None:
        """Brings an entry back from the trash. What is installed now takes its place there."""
        self.claim(place)
        incoming = exchange.in_trash(place, source)
        note = exchange.swap(self.log, place, incoming, entry=entry)
        self.log.put(source / "entry.json", None)
        self.log.emptied.append(source)
        step = history.install_step(self.kind, note, incoming.record)
        self.add(dict(step, from_trash_entry=source.name))

    def write(self, module: str, action: str, path: Path, text: Optional[str]) -> None:
        """Writes a file, which keeps its mode and group. None removes it.

        `action` is what the history says has become of the module, such as "hidden".
        """
        before = undo.content_of(path)
        kept = before if before and not before.is_link else Content("")
        content = None if text is None else kept._replace(text=text, time=None)
        self.put(module, action, path, content)

    def put(self, module: str, action: str, path: Path, content: Optional[Content]) -> None:
        """As write(), for a link too. If nothing changes, there is no step."""
        before = undo.content_of(path)
        if undo.digest_of(before) == undo.digest_of(content):
            return
        self.log.put(path, content)
        step = history.step(self.kind, action, module, path=str(path), old=before, new=content)
        # The step holds the file's text, so it is no more readable than the file.
        self.add(step, before.mode & 0o666 | 0o600 if before and before.mode else None)

    def add(self, step: Json, mode: Optional[int] = None) -> None:
        self.log.put_json(self.next_path(), dict(step, time=self.time, **self.details), mode)

    def add_final(self, module: str, action: str, reason: str) -> None:
        """Records what has been done for good. `reason` says why it cannot be rolled back."""
        step = history.step(self.kind, action, module, time=self.time, final=reason)
        files.write_json(self.next_path(), dict(step, **self.details))

    def next_path(self) -> Path:
        self.count += 1
        return self.folder / "{:06d}.json".format(self.count)


@contextlib.contextmanager
def change(tree: Json, kind: str, **details: object) -> Iterator[Change]:
    """Waits for any other change. `kind` is the name of the command. Each step gets `details`."""
    log = UndoLog(tree["prefix"], undo.TREE)
    with lock.held(log.lock, lambda _: None):
        log.undo()
        undo.recover(tree["prefix"])
        history.begin(tree)
        with log.atomically():
            yield Change(tree["prefix"], kind, log, details)


def follow_up(tree: Json, after_install: str, run: Optional[Path] = None) -> str:
    """What has to be done after any change to the modules. Returns a remark if that fails."""
    remarks = spider_cache.refresh(tree, run), shell.run_quietly(after_install)
    return " ".join(filter(None, remarks))
