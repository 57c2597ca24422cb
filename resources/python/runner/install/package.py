"""Installs a Spack package, whose phases run in one process of their own."""

import os
import sys
from pathlib import Path

from runner import files, shell
from runner.errors import Failure
from runner.install.access import Access
from runner.install.installation import Installation


class PackageInstallation(Installation):
    def build(self, replacing: bool) -> None:
        """Any phase may write to the install, so an old one makes way before the first."""
        used = self.fetch()
        files.remove(self.build_folder)
        self.make_build_folder(used)
        files.remove(self.folder / "outcome.json")
        access = Access(self.job.get("access", {}))
        self.begin()
        self.place.install.mkdir(0o700, exist_ok=True)
        access.apply(self.place.install)
        command = [sys.executable, "-E", "-S", "-m", "runner", "phases", self.folder.name]
        status = shell.run(command, Path.cwd(), dict(os.environ))
        outcome = files.read_json(self.folder / "outcome.json")
        if "module" not in outcome:
            raise Failure(outcome.get("failure", f"The build ended with {shell.describe(status)}."))
        self.job["module"].update(outcome["module"])
        self.publish()
