"""Installs one node: lock, sources, steps, sanity check, record, module."""

import os
import signal
import sys
import time
import traceback
from pathlib import Path
from typing import Dict, List

from runner import environment, events, files, lock, modulefile, owner, sanity, shell, sources
from runner.errors import Cancelled, Failure
from runner.transaction import Transaction
from runner.tree import Place

ENDING_SIGNALS = (signal.SIGTERM, signal.SIGINT, signal.SIGHUP)


class Installation:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.job = files.read_json(folder / "job.json")
        self.place = Place(self.job["place"])
        self.transaction = Transaction(self.place)
        self.build_folder = Path(self.job["build_folder"])
        self.staged = folder / "staged"

    def announce(self, step: str) -> None:
        print("==", step)
        events.emit(self.folder, "step", step=step)

    def waiting(self, holder: str) -> None:
        self.announce("waiting for " + holder)

    def run(self) -> str:
        """Returns a remark for the event that says it is installed."""
        with lock.held(self.place.lock, self.waiting), lock.held(self.place.eb_lock, self.waiting):
            self.transaction.roll_back()
            found = self.place.survey()
            if found["state"] == "occupied":
                raise Failure("{} holds files that no install owns.".format(self.place.install))
            if found["state"] != "absent" and not self.is_to_replace(found["record"]):
                return "It was already there."
            try:
                self.build(replacing=found["state"] != "absent")
            finally:
                for number in ENDING_SIGNALS:
                    signal.signal(number, signal.SIG_IGN)
                self.transaction.roll_back()
            files.remove(self.build_folder)
        return ""

    def is_to_replace(self, record: files.Json) -> bool:
        """Not if somebody else has made the same install since this run was planned."""
        same = record.get("stamp") == self.job["record"]["stamp"]
        newer = record.get("time") != self.job["replaces"].get("time")
        return bool(self.job["rebuild"]) and not (same and newer)

    def build(self, replacing: bool) -> None:
        if self.job["sources"]:
            self.announce("fetch")
        for source in self.job["sources"]:
            sources.obtain(source, self.folder)
        for leftover in (self.build_folder, self.folder / "module-variables"):
            files.remove(leftover)
        variables = self.load(self.job["build_modules"], "environment.sh")

        for step in self.job["steps"]:
            is_time = not replacing or step == self.job["first_install_step"]
            if is_time and not self.transaction.has_begun():
                self.transaction.begin()
            self.announce(step)
            status = shell.run(["bash", "build.sh", step], self.folder, variables)
            if status != 0:
                raise Failure("The {} step ended with {}.".format(step, shell.describe(status)))
        if not self.transaction.has_begun():
            self.transaction.begin()
        self.publish()

    def load(self, modules: List[str], script: str, *first: Path) -> Dict[str, str]:
        text = environment.loading_script(
            modules, [*first, self.place.module_root / "all"], [*first, self.place.sh_root]
        )
        return environment.capture(text, self.folder / script)

    def module_texts(self) -> Dict[str, str]:
        module = dict(self.job["module"], root=str(self.place.install))
        found = (files.read(self.folder / "module-variables") or "").split("\0")[:-1]
        pairs = [*module["variables"], *(line.split("=", 1) for line in found)]
        module["variables"] = [] if self.place.stands_for else list(dict(pairs).items())
        entries = modulefile.path_entries(module, self.place.install)
        syntax = self.job["module_syntax"]
        return {
            syntax: modulefile.RENDERERS[syntax](module, entries),
            "sh": modulefile.render_sh(module, entries, self.place.sh_root),
        }

    def publish(self) -> None:
        self.announce("sanity check")
        self.place.install.mkdir(exist_ok=True)
        files.open_up(self.place.install)
        sanity.check_paths(self.job["sanity"], self.place.install)
        texts, syntax, name = self.module_texts(), self.job["module_syntax"], self.place.module
        files.write(self.staged / (name + modulefile.ENDINGS[syntax]), texts[syntax])
        files.write(self.staged / (name + ".sh"), texts["sh"])
        variables = self.load([self.place.stands_for or name], "sanity-check.sh", self.staged)
        sanity.check_commands(self.job["sanity"], self.build_folder / ".sanity", variables)

        self.announce("module")
        record = dict(self.job["record"], time=time.time(), user=owner.user())
        self.transaction.commit(texts, syntax, self.job["module"]["category"], record)


def cancel(*_: object) -> None:
    for number in ENDING_SIGNALS:
        signal.signal(number, signal.SIG_IGN)
    raise Cancelled


def log_to(path: Path) -> None:
    log = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o666)
    os.dup2(log, 1)
    os.dup2(log, 2)
    sys.stdout = sys.stderr = open(log, "w", buffering=1, encoding="utf-8", errors="replace")


def main(node: str) -> int:
    folder = Path("jobs", node).resolve()
    log_to(folder / "log")
    for number in ENDING_SIGNALS:
        signal.signal(number, cancel)
    try:
        events.emit(folder, "started")
        events.emit(folder, "installed", message=Installation(folder).run())
        return 0
    except Cancelled:
        events.emit(folder, "cancelled")
    except Exception as error:
        if not isinstance(error, (Failure, OSError)):
            traceback.print_exc()
        message = str(error)
        if isinstance(error, OSError) and error.filename:
            message = "{}: {}.".format(error.filename, error.strerror)
        events.emit(folder, "failed", message=message)
        print("error:", message)
    return 1
