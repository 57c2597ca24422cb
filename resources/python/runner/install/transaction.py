"""Installs a node in its very place, so that wherever the job is killed, a visible module works.

This is for a first install, and for a rebuild that cannot be staged. The note is written first and
removed last. While it exists the change has not happened, and whoever holds the node's lock next
can put everything back from it.
"""

import contextlib
import os
from pathlib import Path
from typing import Callable, Dict, Iterator

from runner import files, lock
from runner.files import Json
from runner.install import exchange, history, spack_index, undo
from runner.install.tree import Place
from runner.install.undo import Content


class Transaction:
    def __init__(self, place: Place) -> None:
        self.place = place

    @contextlib.contextmanager
    def locked(self, waiting: Callable[[str], None] = print) -> Iterator[None]:
        """Holds the node's locks, after taking back what a holder that was killed had begun."""
        place = self.place
        with lock.held(place.lock, waiting, eb_lock=str(place.eb_lock)):
            undo.await_change(place.prefix, waiting)
            with lock.held(place.eb_lock, waiting):
                undo.UndoLog(place.prefix, place.id).undo()
                self.roll_back()
                history.begin(place.node)
                yield

    def begin(self, step: Path) -> None:
        """Hides the module, and moves any old install aside. `step` is a file of the history."""
        place = self.place
        lock.require_all()
        exchange.require_movable(place)
        note = dict(exchange.note_on(place), step=str(step))
        if os.path.lexists(place.aside):  # A kill has left it, and it may be the only copy.
            files.move(place.aside, place.trash / (note["entry"] + ".stray") / "install")
            files.remove(place.aside)
        files.write_json(place.note, note)
        if note["had_install"]:
            spack_index.refresh(place)
        self.hide()
        if note["had_install"]:
            files.move(place.install, place.aside)
            files.remove(place.install)
        place.install.parent.mkdir(parents=True, exist_ok=True)

    def has_begun(self) -> bool:
        return self.place.note.exists()

    def hide(self) -> None:
        for path in [*self.place.class_links(), *self.place.module_files(), self.place.sh_file]:
            files.remove(path)

    def commit(self, contents: Dict[Path, Content], record: Json) -> None:
        """Writes the node's files in their order, and moves what was there before to the trash."""
        place, note = self.place, files.read_json(self.place.note)
        lock.require_all()
        for path, content in exchange.keeping_deprecation(place, note, contents).items():
            undo.put(path, content)
        entry = place.trash / note["entry"]
        if note["had_install"]:
            files.move(place.aside, entry / "install")
        if exchange.holds_anything(note):
            files.write_json(entry / "entry.json", exchange.entry_from(note, replaced=True))
        exchange.restrict_trash(place)
        files.write_json(Path(note["step"]), history.install_step("build", note, record))
        place.note.unlink()
        files.remove(place.aside)
        spack_index.refresh(place)

    def write_alias(self, syntax: str) -> None:
        place = self.place
        with lock.held(place.alias_lock):
            files.write(place.alias_file(syntax), exchange.aliases_with(place, syntax, wanted=True))

    def roll_back(self) -> None:
        """Does nothing without a note, and can be killed and run again."""
        place = self.place
        note = files.read_json(place.note)
        if not note:
            return
        lock.require_all()
        self.hide()
        entry = place.trash / Path(note.get("entry") or files.token()).name
        if os.path.lexists(entry / "install") and not os.path.lexists(place.aside):
            files.move(entry / "install", place.aside)
        if os.path.lexists(place.aside) or not note["had_install"]:
            files.remove(place.install)
        if os.path.lexists(place.aside):
            place.aside.rename(place.install)
        for path, content in exchange.saved_in(note).items():
            if undo.digest_of(undo.content_of(path)) != undo.digest_of(content):
                undo.put(path, content)
        for path, target in note["links"]:
            files.link(Path(path), Path(target))
        files.remove(entry / "entry.json")
        if "step" in note:
            files.remove(Path(note["step"]))
        place.note.unlink()
        files.remove(entry)
        if note["had_install"]:
            spack_index.refresh(place)
