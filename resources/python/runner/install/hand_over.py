"""Has another tool install a whole stack. What it installs is its own to keep track of."""

import os

from runner import files, shell
from runner.errors import Failure
from runner.install.installation import Installation


class HandOver(Installation):
    def run(self) -> str:
        files.write(self.folder / "environment.sh", "")
        for step in self.job["steps"]:
            self.announce(step["name"])
            status = shell.run(["bash", "build.sh", step["name"]], self.folder, dict(os.environ))
            if status != 0:
                raise Failure(f"The {step['name']} step ended with {shell.describe(status)}.")
        return ""
