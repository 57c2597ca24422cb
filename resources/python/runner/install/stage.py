"""Lets a rebuild write to the install's own path, while users go on seeing the old install.

The build runs in a child process that has a private mount namespace. There, a stand-in is mounted
over each folder that the build may change: the install's parent, because installers delete and
create the install's folder, and the module's folders, because eb deletes the module. A stand-in has
all that the real folder has, except the node itself. The stand-ins are in a hidden folder beside
the install, so the new install is on the right file system, and inherits the right group.
"""

import contextlib
import os
import pickle
import shutil
import signal
import sys
import traceback
from pathlib import Path
from typing import Callable, Dict, Iterator, List, Optional, Tuple, TypeVar

from runner import errors, files, machine
from runner.errors import Failure
from runner.install import undo
from runner.install.tree import Place
from runner.install.undo import Content

Result = TypeVar("Result")

PR_SET_PDEATHSIG = 1


class Stage:
    def __init__(self, place: Place, with_parent: bool) -> None:
        """Without `with_parent`, a folder is mounted over the install alone."""
        self.place = place
        self.with_parent = with_parent or not place.install.is_dir()
        self.install = place.stage / "software" / place.install.name
        self.mounts: List[Tuple[Path, Path]] = []
        self.stand_ins: Dict[Path, Path] = {}  # For the module's folders.
        self.copied: Dict[Path, str] = {}  # The digest of each file that was copied into those.

    @contextlib.contextmanager
    def laid_out(self) -> Iterator[None]:
        """What a failed build keeps for the next attempt goes into the stage, and comes out."""
        place = self.place
        kept = self.install.with_name(place.kept.name)
        files.remove(place.stage)
        try:
            self.lay_out()
            if place.kept.exists():
                files.rename(place.kept, kept)
            yield
        except Failure:
            if kept.exists():
                files.rename(kept, place.kept)
            raise
        finally:
            # Only the log of an exchange that could not be undone still needs the stage.
            if not undo.UndoLog(place.prefix, place.id).path.exists():
                files.remove(place.stage)

    def lay_out(self) -> None:
        place = self.place
        own = [*place.module_files(), *place.class_links()]
        for number, folder in enumerate(dict.fromkeys(path.parent for path in own)):
            self.stand_ins[folder] = place.stage / "modules" / str(number)
            self.mirror(folder, self.stand_ins[folder], own)
        self.copied = {path: undo.digest_of(content) for path, content in self.modules().items()}
        # The parent is mounted last, because it hides the stage.
        if self.with_parent:
            self.mirror(place.install.parent, self.install.parent, [place.install])
        else:
            self.install.mkdir(0o700, parents=True)
            self.mounts.append((self.install, place.install))

    def mirror(self, folder: Path, stand_in: Path, left_out: List[Path]) -> None:
        stand_in.mkdir(parents=True)
        for path in sorted(set(folder.iterdir()) - set(left_out)):
            # A parallel job's files come and go, and a colleague's may be closed.
            with contextlib.suppress(FileNotFoundError, PermissionError):
                if path.is_symlink() or path.is_file():
                    shutil.copy2(str(path), str(stand_in / path.name), follow_symlinks=False)
                elif path.is_dir() and not path.name.startswith("."):
                    (stand_in / path.name).mkdir()
                    self.mounts.append((path, stand_in / path.name))
        self.mounts.append((stand_in, folder))

    def modules(self) -> Dict[Path, Content]:
        """The files of the stand-ins for the module's folders, by their real paths."""
        found = {
            folder / path.name: undo.content_of(path)
            for folder, stand_in in self.stand_ins.items()
            for path in stand_in.iterdir() if path.is_symlink() or path.is_file()
        }
        return {path: one._replace(group=None, time=None) for path, one in found.items() if one}

    def written_modules(self) -> Dict[Path, Content]:
        """What another tool has written there, and its link in a class that is new."""
        written = {path: content for path, content in self.modules().items()
                   if undo.digest_of(content) != self.copied.get(path)}
        for link in self.place.class_links():
            if link.parent not in self.stand_ins:
                written[link] = Content(os.readlink(str(link)), is_link=True)
        return written

    def run(self, work: Callable[[], Result]) -> Result:
        """Calls `work` in the namespace. What it returns or raises is passed on."""
        sys.stdout.flush()
        reading, writing = os.pipe()
        parent, child = os.getpid(), os.fork()
        if not child:
            self.serve(work, parent, writing)
        os.close(writing)
        try:
            with open(reading, "rb") as pipe:
                answer = pipe.read()
        except BaseException:
            os.kill(child, signal.SIGTERM)  # It ends its commands, as a job that is cancelled does.
            raise
        finally:
            os.waitpid(child, 0)
        if not answer:
            raise Failure("The build was killed.")
        outcome: Tuple[Result, Optional[BaseException]] = pickle.loads(answer)
        if outcome[1]:
            raise outcome[1]
        return outcome[0]

    def serve(self, work: Callable[[], object], parent: int, pipe: int) -> None:
        """The child. It never returns, since the locks are for the parent to release."""
        try:
            try:
                self.enter(parent)
                answer = pickle.dumps((work(), None))
            except BaseException as error:
                if not isinstance(error, (Failure, errors.Cancelled, errors.LostLock, OSError)):
                    traceback.print_exc()
                answer = pickle.dumps((None, error))
            with open(pipe, "wb") as stream:
                stream.write(answer)
        finally:
            os._exit(0)

    def enter(self, parent: int) -> None:
        machine.enter_namespace()
        machine.call_libc("prctl", PR_SET_PDEATHSIG, signal.SIGKILL)
        if os.getppid() != parent:
            raise errors.Cancelled
        for source, target in self.mounts:
            # Another version of the software may have been uninstalled just now.
            if self.place.stage in source.parents or source.exists():
                machine.bind(str(source), str(target))
