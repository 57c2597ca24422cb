"""Installs a Spack package, whose phases run in one process of their own."""

import os
import sys
from pathlib import Path

from runner import files, shell
from runner.errors import Failure
from runner.install import spack_index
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
        self.describe_to_spack()
        self.publish()

    def describe_to_spack(self) -> None:
        """Writes the install's spec.json, and gives its record what the tree's index needs."""
        run = files.read_json(Path("specs.json"))
        own = files.read_json(self.folder / "inputs.json")["hash"]
        if own not in run.get("nodes", {}):
            return
        spack_index.write_spec(self.place.install, own, run["nodes"])
        used = spack_index.closure_of([own], run["nodes"])
        was_explicit = self.replaced.get("spack", {}).get("explicit", False)
        self.job["record"]["spack"] = {
            "hash": own,
            "explicit": was_explicit or own in run["roots"],
            "needs": spack_index.run_needs_of(run["nodes"][own]),
            "elsewhere": {key: run["elsewhere"][key] for key in used if key in run["elsewhere"]},
        }
