"""Has Spack install into its own store. Spack keeps the locks and the records there.

core/spack/build/spack_jobs.cpp writes the spack.json that says what to run.
"""

import os
import re
import shutil
from pathlib import Path
from typing import List

from runner import environment, events, files, lock, shell
from runner.errors import Failure
from runner.install import history, journal
from runner.install.installation import Installation

PHASE = re.compile(rb"(?m)^.*==> .*Executing phase: '(\w+)'")

# A mirror has an archive under the ending that Spack derives from its URL, or under none.
COMPRESSIONS = (".gz", ".bz2", ".xz", ".Z")
ENDINGS = [
    *(packing + last for packing in ("", ".tar", ".TAR") for last in ("", *COMPRESSIONS)),
    ".zip", ".whl", ".tgz", ".tbz", ".tbz2", ".txz",
]


class SpackJob(Installation):
    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        self.task = files.read_json(folder / "spack.json")
        self.environment = Path(self.task["environment"])
        self.stamp = self.environment / "stamp"
        self.step = ""
        self.read_up_to = 0

    def run_steps_of_spack(self) -> None:
        script = environment.script_for_spack()
        variables = environment.capture(script, self.folder / "environment.sh")
        for step in self.task["steps"]:
            self.step = step["name"]
            self.announce(self.step)
            command = ["bash", "build.sh", *step["arguments"]]
            status = shell.run(command, self.folder, variables, None, self.follow)
            self.follow()
            if status != 0:
                how = shell.describe(status)
                raise Failure("Spack ended with {} in the {} step.".format(how, self.step))

    def follow(self) -> None:
        """Spack writes to the log itself. Each phase that it names there becomes a step."""
        with open(self.folder / "log", "rb") as log:
            log.seek(self.read_up_to)
            text = log.read()
        text = text[: text.rfind(b"\n") + 1]
        for phase in PHASE.finditer(text):
            self.step = phase[1].decode()
            offset = self.read_up_to + phase.start()
            events.emit(self.folder, "step", step=self.step, offset=offset)
        self.read_up_to += len(text)


class StoreInstallation(SpackJob):
    """One node. Spack finds the sources that Cairn has fetched in a mirror of this job's own."""

    def run(self) -> str:
        files.remove(self.stamp)  # The views and the modules no longer match the store.
        with self.own_build_folder():
            fetched = self.fetch()
            self.make_build_folder([path for path in fetched if self.folder not in path.parents])
            self.fill_mirror(fetched)
            history.begin(self.place.node)
            self.run_steps_of_spack()
        name = self.place.module.partition("/")[0]
        record = dict(self.job["record"], stamp="", makeup={"name": name})
        step = history.step("build", "installed", self.place.module, final=history.BY_SPACK,
                            after=history.facts_of(record))
        files.write_json(self.history_step, step)
        return ""

    def fill_mirror(self, fetched: List[Path]) -> None:
        mirror = self.build_folder / "mirror"
        files.remove(mirror)
        mirror.mkdir()
        for source, path in zip(self.sources, fetched):
            for place in self.task["mirror"].get(source["name"], []):
                if mirror not in Path(os.path.normpath(mirror / place)).parents:
                    continue
                for ending in ENDINGS:
                    files.link(mirror / (place + ending), path)


class EnvironmentUpdate(SpackJob):
    """The last job. It leaves the stack as a Spack environment, with views, modules and pushes."""

    def run(self) -> str:
        guard = self.environment.with_name(".{}.lock".format(self.environment.name))
        with lock.held(guard, self.announce_waiting):
            files.remove(self.stamp)
            self.copy_environment()
            self.run_steps_of_spack()
            files.write(self.stamp, self.task["stamp"])
        return journal.follow_up(self.place.node, self.private.get("after_install", ""))

    def copy_environment(self) -> None:
        sent = self.folder.parents[1] / "spack"
        for name in ("repos", "cache"):
            files.remove(self.environment / name)
        shutil.copytree(str(sent / "repos"), str(self.environment / "repos"),
                        ignore=shutil.ignore_patterns("__pycache__"))
        files.write(self.environment / "spack.lock", files.read(sent / "spack.lock") or "")
        for name, mode in (("spack.yaml", 0o666), ("store", 0o666), ("spack", 0o777)):
            files.write(self.environment / name, files.read(self.folder / name) or "", mode)
