"""Installs a Spack package, whose phases run in one process of their own."""

import os
import sys
from pathlib import Path

from runner import files, shell
from runner.errors import Failure
from runner.install.installation import Installation


class PackageInstallation(Installation):
    def build(self, replacing: bool) -> None:
        """Any phase may write to the install, so an old one makes way before the first."""
        self.fetch()
        files.remove(self.build_folder)
        files.remove(self.folder / "outcome.json")
        self.begin()
        command = [sys.executable, "-E", "-S", "-m", "runner", "phases", self.folder.name]
        status = shell.run(command, Path.cwd(), dict(os.environ))
        outcome = files.read_json(self.folder / "outcome.json")
        if "module" not in outcome:
            raise Failure(outcome.get("failure", f"The build ended with {shell.describe(status)}."))
        self.job["module"].update(outcome["module"])
        self.publish()
