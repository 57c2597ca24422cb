"""Replaces an install so that, wherever the process is killed, a visible module works.

The note is written first and removed last. While it exists the change has not happened, and
whoever holds the node's lock next can put everything back from it.
"""

import contextlib
from pathlib import Path
from typing import Callable, Dict, Iterator, List

from runner import files, lock
from runner.install import modulefile
from runner.install.tree import Place

NO_CLASS = "all"


class Transaction:
    def __init__(self, place: Place) -> None:
        self.place = place

    @contextlib.contextmanager
    def locked(self, waiting: Callable[[str], None] = print) -> Iterator[None]:
        """Holds the node's locks, after taking back what a holder that was killed had begun."""
        with lock.held(self.place.lock, waiting), lock.held(self.place.eb_lock, waiting):
            self.roll_back()
            yield

    def begin(self) -> None:
        """Hides the module, and moves any old install aside."""
        place = self.place
        files.remove(place.aside)
        published = [place.sh_file, place.manifest, place.record, *place.module_files()]
        saved = [(str(path), files.read(path)) for path in published]
        links = [(str(path), str(path.resolve())) for path in self.class_links()]
        had_install = place.install.exists()
        files.write_json(place.note, {"had_install": had_install, "saved": saved, "links": links})
        self.hide()
        if had_install:
            place.install.rename(place.aside)
        place.install.parent.mkdir(parents=True, exist_ok=True)

    def has_begun(self) -> bool:
        return self.place.note.exists()

    def class_links(self) -> List[Path]:
        place, own = self.place, self.place.module_files()
        categories = [path.name for path in place.module_root.glob("*")]
        paths = [place.class_link(path, name) for name in categories for path in own]
        return [path for path in paths if path.is_symlink() and path not in own]

    def hide(self) -> None:
        for path in [*self.class_links(), *self.place.module_files(), self.place.sh_file]:
            files.remove(path)

    def commit(self, texts: Dict[str, str], syntax: str, category: str, record: files.Json) -> None:
        place = self.place
        files.write_json(place.record, record)
        if not place.level:
            files.write(place.sh_file, texts["sh"])
        if place.stands_for:
            self.write_alias(syntax, wanted=True)
        else:
            files.write(place.module_file(syntax), texts[syntax])
        if category != NO_CLASS:
            self.link_into_class(syntax, category)
        self.close()

    def link_into_class(self, syntax: str, category: str) -> None:
        """As in eb, class folders are in the module root, even if the suffix is empty."""
        place = self.place
        target = place.alias_file(syntax) if place.stands_for else place.module_file(syntax)
        link = place.class_link(target, category)
        if link.parent.resolve() == target.parent.resolve():
            return
        if place.stands_for and link.exists() and not link.is_symlink():
            print("{} is the site's own file, so it does not get {}.".format(link, place.module))
        else:
            files.link(link, target)

    def confirm(self, record: files.Json) -> None:
        """In place of commit(), for an install whose module another tool has written."""
        files.write_json(self.place.record, record)
        self.close()

    def close(self) -> None:
        self.place.note.unlink()
        files.remove(self.place.aside)

    def write_alias(self, syntax: str, wanted: bool) -> None:
        place = self.place
        path = place.alias_file(syntax)
        with lock.held(place.lock.with_name(path.parent.name + ".aliases")):
            header = modulefile.TCL_HEADER if syntax == "tcl" else ""
            lines = (files.read(path) or header).splitlines()
            lines = [line for line in lines if not modulefile.is_alias(line, place.module)]
            if wanted:
                lines.append(modulefile.alias_line(syntax, place.module, place.stands_for))
            files.write(path, "\n".join(lines) + "\n")

    def roll_back(self) -> None:
        """Does nothing without a note, and can be killed and run again."""
        place = self.place
        note = files.read_json(place.note)
        if not note:
            return
        self.hide()
        if place.aside.exists() or not note["had_install"]:
            files.remove(place.install)
        if place.aside.exists():
            place.aside.rename(place.install)
        for path, text in note["saved"]:
            if text is None:
                files.remove(Path(path))
            elif files.read(Path(path)) != text:
                files.write(Path(path), text)
        for path, target in note["links"]:
            files.link(Path(path), Path(target))
        place.note.unlink()

    def discard(self, entry: Path, record: files.Json) -> None:
        """Moves the install to the trash, with the note that can bring it back."""
        place = self.place
        self.begin()
        files.write_json(entry / "entry.json", dict(files.read_json(place.note), record=record))
        if place.stands_for:
            self.write_alias(record["module_syntax"], wanted=False)
        for path in (place.record, place.manifest, place.note):
            files.remove(path)
        if place.aside.exists():
            place.aside.rename(entry / "install")

    def recover(self, entry: Path) -> None:
        place, note = self.place, files.read_json(entry / "entry.json")
        if (entry / "install").exists():
            files.remove(place.aside)
            place.install.parent.mkdir(parents=True, exist_ok=True)
            (entry / "install").rename(place.aside)
        # The entry may have been tampered with, so only the node's own files are written.
        own = [place.sh_file, place.manifest, place.record, *place.module_files()]
        note["saved"] = [pair for pair in note["saved"] if Path(pair[0]) in own]
        note["links"] = [p for p in note["links"] if place.module_root in Path(p[0]).parents]
        files.write_json(place.note, note)
        self.roll_back()
        if place.stands_for:
            self.write_alias(note["record"]["module_syntax"], wanted=True)
        files.remove(entry)
