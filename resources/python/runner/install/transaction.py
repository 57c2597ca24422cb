"""Replaces an install so that, wherever the process is killed, a visible module works.

The note is written first and removed last. While it exists the change has not happened, and
whoever holds the node's lock next can put everything back from it. What is replaced or removed
goes to the trash, with a copy of the note that can bring it back.
"""

import contextlib
import os
import stat
import time
from pathlib import Path
from typing import Callable, Dict, Iterator, List, Sequence

from runner import files, lock, owner
from runner.errors import Failure
from runner.install import modulefile, records, spack_index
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

    def own_files(self) -> List[Path]:
        place = self.place
        return [place.sh_file, place.manifest, place.record, *place.module_files()]

    def begin(self, others: Sequence[Path] = ()) -> None:
        """Hides the module, and moves any old install aside. `others` are hidden with it."""
        place = self.place
        lock.require_all()
        spack_index.require_unknown_to_spack(place)
        had_install = os.path.lexists(place.install)
        is_own = had_install and place.install.lstat().st_uid == os.geteuid()
        if place.install.is_dir() and not (is_own or os.access(place.install, os.W_OK)):
            raise Failure("Only its owner can move {}, which is read-only.".format(place.install))
        entry = "{}.{}".format(place.id, files.token()[:6])
        if os.path.lexists(place.aside):  # A kill has left it, and it may be the only copy.
            files.move(place.aside, place.trash / (entry + ".stray") / "install")
            files.remove(place.aside)
        paths = [*self.own_files(), *self.class_links(), *others]
        files.write_json(place.note, {
            "had_install": had_install,
            "saved": [(str(path), files.read(path)) for path in paths if not path.is_symlink()],
            "links": [(str(path), os.readlink(str(path))) for path in paths if path.is_symlink()],
            "modes": {str(path): path.stat().st_mode for path in paths if path.is_file()},
            "record": self.record_for_trash(),
            "entry": entry,
            "published": place.manifest.stat().st_mtime if place.manifest.exists() else None,
        })
        if had_install:
            spack_index.refresh(place)
        for path in others:
            files.remove(path)
        self.hide()
        if had_install:
            files.move(place.install, place.aside)
            files.remove(place.install)
        place.install.parent.mkdir(parents=True, exist_ok=True)

    def record_for_trash(self) -> files.Json:
        """What another tool has installed has no record of its own."""
        place = self.place
        plain = {key: place.node.get(key, "") for key in Place.RECORDED}
        return records.read(place.record) or dict(plain, loads=[], module_syntax="lua")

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

    def commit(
        self, texts: Dict[str, str], syntax: str, category: str, record: files.Json,
        protect: Callable[[Path], None] = lambda _: None,
    ) -> None:
        """`protect` is given each module file that has been written."""
        place = self.place
        lock.require_all()
        files.write_json(place.record, record)
        if not place.level:
            files.write(place.sh_file, texts["sh"])
            protect(place.sh_file)
        if place.stands_for:
            self.write_alias(syntax, wanted=True)
        else:
            files.write(place.module_file(syntax), texts[syntax])
            protect(place.module_file(syntax))
        if category != NO_CLASS:
            self.link_into_class(syntax, category)
        self.close(replaced=True)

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
        lock.require_all()
        files.write_json(self.place.record, record)
        self.close(replaced=True)

    def close(self, replaced: bool) -> None:
        """Moves what was there before to the trash, and so makes the change final."""
        place, note = self.place, files.read_json(self.place.note)
        entry = place.trash / note["entry"]
        if note["had_install"]:
            files.move(place.aside, entry / "install")
        if note["had_install"] or any(text is not None for _, text in note["saved"]):
            record = dict(note["record"], time=time.time(), user=owner.user())
            files.write_json(entry / "entry.json", dict(note, record=record, replaced=replaced))
        if replaced and place.install.is_dir():
            self.restrict_trash()
        place.note.unlink()
        files.remove(place.aside)
        spack_index.refresh(place)

    def restrict_trash(self) -> None:
        """The earlier installs of a module are no more open than the one that has replaced them."""
        now = self.place.install.stat()
        if now.st_mode & stat.S_IROTH:
            return
        for note in self.place.trash.glob("*/entry.json"):
            with contextlib.suppress(OSError, Failure):
                if files.read_json(note).get("record", {}).get("module") == self.place.module:
                    note.parent.chmod(stat.S_IRWXU)
                    os.chown(note.parent, -1, now.st_gid)
                    note.parent.chmod(stat.S_IRWXU | now.st_mode & stat.S_IRWXG)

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
        lock.require_all()
        self.hide()
        entry = place.trash / Path(note.get("entry") or files.token()).name
        if os.path.lexists(entry / "install") and not os.path.lexists(place.aside):
            files.move(entry / "install", place.aside)
        if os.path.lexists(place.aside) or not note["had_install"]:
            files.remove(place.install)
        if os.path.lexists(place.aside):
            place.aside.rename(place.install)
        for path, text in note["saved"]:
            if text is None:
                files.remove(Path(path))
            elif files.read(Path(path)) != text:
                files.write(Path(path), text, note.get("modes", {}).get(path, 0o666) & 0o777)
        if note.get("published"):  # Another tool's build is known by a log that is newer.
            with contextlib.suppress(OSError):
                os.utime(place.manifest, (note["published"], note["published"]))
        for path, target in note["links"]:
            files.link(Path(path), Path(target))
        files.remove(entry / "entry.json")
        place.note.unlink()
        files.remove(entry)
        if note["had_install"]:
            spack_index.refresh(place)

    def discard(self, others: Sequence[Path] = (), replaced: bool = False) -> None:
        """Moves the install to the trash, along with some other files that name its module."""
        place = self.place
        try:
            self.begin(others)
            if place.stands_for:
                self.write_alias(self.record_for_trash()["module_syntax"], wanted=False)
            for path in (place.record, place.manifest):
                files.remove(path)
            self.close(replaced)
        finally:
            self.roll_back()

    def recover(self, entry: Path) -> None:
        place, note = self.place, files.read_json(entry / "entry.json")

        def is_of_module(path: str) -> bool:
            return place.module_root in Path(os.path.normpath(path)).parents

        # The entry may have been tampered with, so only the node's own files are written.
        own = [*self.own_files(), place.module_file("lua").with_name(".version")]
        note["saved"] = [
            (path, text) for path, text in note["saved"]
            if Path(path) in own and (Path(path).name != ".version" or not os.path.lexists(path))
        ]
        # Another version may have become the default since.
        note["links"] = [
            (path, target) for path, target in note["links"]
            if is_of_module(path) and not os.path.lexists(path)
        ]
        files.write_json(place.note, dict(note, entry=entry.name))
        self.roll_back()
        if place.stands_for:
            self.write_alias(note["record"]["module_syntax"], wanted=True)
