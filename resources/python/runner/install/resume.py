"""Keeps the work of a job that failed, so that the next attempt can go on from there."""

import contextlib
import os
from pathlib import Path
from typing import List

from runner import files
from runner.errors import Failure
from runner.files import Json
from runner.install.tree import Place


class Progress:
    """Only a failure saves it. After a kill or a cancel, the work cannot be trusted."""

    def __init__(self, job: Json, place: Place, sources: List[Path], installed_after: int) -> None:
        """Once `installed_after` steps are done, the install itself is worth keeping."""
        self.installed_after = installed_after
        self.job = job
        self.place = place
        self.folder = Path(job["build_folder"])
        self.path = self.folder / "progress.json"
        self.keys = [step["key"] for step in job["steps"]]
        stamps = [[path.stat().st_size, path.stat().st_mtime] for path in sources]
        self.inputs = [stamps, job["record"]["built_with"]]
        self.saved: Json = {}
        # If it is damaged, or a colleague's, the build starts afresh.
        with contextlib.suppress(Failure, OSError):
            if self.path.stat().st_uid == os.geteuid():
                self.saved = files.read_json(self.path)
        self.done = self.first_step()
        self.resumed = self.done > 0

    def first_step(self) -> int:
        done, steps = self.saved.get("done", []), self.job["steps"]
        if self.saved.get("inputs") != self.inputs or done != self.keys[:len(done)]:
            return 0
        names = [step["name"] for step in steps]
        if not done or len(done) >= self.installed_after and not self.place.kept.exists():
            return 0
        return names.index(steps[len(done)]["retry_from"])

    def is_installed(self) -> bool:
        return self.done >= self.installed_after

    def start(self) -> None:
        files.remove(self.path if self.resumed else self.folder)
        if not (self.resumed and self.is_installed()):
            files.remove(self.place.kept)

    def save(self) -> None:
        """The last step is always repeated."""
        state = {
            "inputs": self.inputs,
            "done": self.keys[:min(self.done, len(self.keys) - 1)],
            "fingerprint": self.job["record"]["fingerprint"],
        }
        if self.resumed and state.items() <= self.saved.items():
            return  # Going on has not helped, so the next attempt starts afresh.
        if self.is_installed() and self.place.install.exists():
            self.place.install.rename(self.place.kept)
        files.write_json(self.path, state)
