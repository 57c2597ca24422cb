"""Installs a Spack package, whose phases run in one process of their own."""

import os
import sys
from pathlib import Path

from runner import files, shell
from runner.errors import Failure
from runner.install import spack_index
from runner.install.access import Access
from runner.install.installation import Installation, Texts


class PackageInstallation(Installation):
    STAGES_PARENT = False  # The parent holds every package of the tree.

    def build(self, replacing: bool) -> None:
        """Any phase may write to the install, so an old one makes way before the first."""
        used = self.fetch()
        files.remove(self.build_folder)
        self.make_build_folder(used)
        files.remove(self.folder / "outcome.json")
        access = Access(self.job.get("access", {}))
        self.begin()
        self.new_install().mkdir(0o700, exist_ok=True)
        access.apply(self.new_install())
        self.job["record"].update(self.facts_for_index())
        self.publish(self.on_stage(self.run_package))

    def run_package(self) -> Texts:
        command = [sys.executable, "-E", "-S", "-m", "runner", "phases", self.folder.name]
        status = shell.run(command, Path.cwd(), dict(os.environ))
        outcome = files.read_json(self.folder / "outcome.json")
        if "module" not in outcome:
            raise Failure(outcome.get("failure", f"The build ended with {shell.describe(status)}."))
        self.job["module"].update(outcome["module"])
        if "spack" in self.job["record"]:
            nodes = files.read_json(Path("specs.json"))["nodes"]
            spack_index.write_spec(self.place.install, self.job["record"]["spack"]["hash"], nodes)
        return self.check()

    def facts_for_index(self) -> files.Json:
        """What the tree's index needs of the install's record."""
        run = files.read_json(Path("specs.json"))
        own = files.read_json(self.folder / "inputs.json")["hash"]
        if own not in run.get("nodes", {}):
            return {}
        used = spack_index.closure_of([own], run["nodes"])
        was_explicit = self.replaced.get("spack", {}).get("explicit", False)
        return {"spack": {
            "hash": own,
            "explicit": was_explicit or own in run["roots"],
            "needs": spack_index.run_needs_of(run["nodes"][own]),
            "elsewhere": {key: run["elsewhere"][key] for key in used if key in run["elsewhere"]},
        }}
