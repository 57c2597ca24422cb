"""Finds the installs that no longer work, as after an update of the host's system.

Each install is examined by a child process with a session of its own, which ends itself at the
time limit, even if Cairn has gone away. The agent then ends the rest of that session.
"""

import contextlib
import json
import os
import signal
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Dict, List, Optional

from runner import environment, errors, files, machine, shell
from runner.agent import eb_log, installs, libraries
from runner.agent.catalogue import LARGEST_RECIPE, level_of
from runner.agent.usage import Usage
from runner.errors import Failure
from runner.files import Json
from runner.install import loads, sanity
from runner.install.tree import module_folders

MOST_SAID = 400
READ_ONLY_REMOUNT = 0x1021  # MS_BIND | MS_REMOUNT | MS_RDONLY


def archived_recipe(install: Path) -> Json:
    """Cairn evaluates it, in its sandbox, for an install that has no log of eb's."""
    with contextlib.suppress(OSError):
        for path in [] if eb_log.newest_in(install) else sorted(install.glob("easybuild/*.eb")):
            if path.stat().st_size < LARGEST_RECIPE:
                return {"recipe": files.read(path), "recipe_name": path.name}
    return {}


def subject_of(usage: Usage, module: str) -> Json:
    if module in usage.in_stores:
        folder = usage.in_stores[module].get("install_folder", "")
        return {"module": module, "loads": [], "folder": folder, "has_manifest": True}
    record = usage.records.get(module, {})
    folder = record.get("install_folder") or usage.catalogue.install_of(module) or ""
    folder = "" if record.get("stands_for") else str(folder)
    return dict(archived_recipe(Path(folder)) if folder else {}, module=module, folder=folder,
                loads=usage.catalogue.loading_order(module), has_manifest=bool(record))


def subjects(tree: Json, modules: List[str]) -> Json:
    """What check() needs to know of these modules, or of all that the tree itself has."""
    usage = Usage(tree)
    names = [usage.links.get(name, name) for name in modules]
    names = [name if name in usage.modules else installs.recorded(tree, name)["module"]
             for name in names]
    return {"subjects": [subject_of(usage, name) for name in names or sorted(usage.modules)]}


def shield(install: Path, scratch: Path) -> None:
    """Keeps this process from changing the install, as far as the host allows a namespace.

    With an overlay, a check that writes into the install still passes. Otherwise writing fails.
    """
    upper, work = scratch / "upper", scratch / "work"
    upper.mkdir()
    work.mkdir()
    target = os.fsencode(os.path.realpath(install))
    layers = b"lowerdir=%s,upperdir=%s,workdir=%s" % (target, bytes(upper), bytes(work))
    with contextlib.suppress(OSError):
        machine.enter_namespace()
        try:
            machine.call_libc("mount", b"overlay", target, b"overlay", 0, layers)
        except OSError:
            machine.bind(str(install), str(install))
            # The flags that the mount has are locked in a namespace, so they are given again.
            kept = os.statvfs(target).f_flag & (os.ST_NOSUID | os.ST_NODEV | os.ST_NOEXEC)
            machine.call_libc("mount", None, target, None, READ_ONLY_REMOUNT | kept, None)


class Examination:
    """It runs in the child, and writes a line to `faults` for each fault as soon as it is found."""

    def __init__(self, tree: Json, subject: Json, folder: Path) -> None:
        self.tree, self.subject, self.folder = tree, subject, folder
        self.install = Path(subject["folder"]) if subject["folder"] else None
        self.kind, self.doing = "load", "Loading the module"

    def report(self, message: str) -> None:
        with open(self.folder / "faults", "a") as faults:
            print(json.dumps({"kind": self.kind, "message": message}), file=faults)

    def begin(self, kind: str, doing: str) -> None:
        self.kind, self.doing = kind, doing
        output = os.open(self.folder / "output", os.O_WRONLY | os.O_CREAT | os.O_TRUNC)
        os.dup2(output, 1)
        os.dup2(output, 2)
        os.close(output)

    def said(self) -> str:
        with open(self.folder / "output", errors="replace", encoding="utf-8") as output:
            words = " ".join(output.read(1 << 16).split())
        return " It says: " + words[:MOST_SAID] if words else ""

    def load(self) -> Optional[Dict[str, str]]:
        self.begin("load", "Loading the module")
        modules, below = self.subject["loads"], "Core" if level_of(self.subject["module"]) else ""
        if not modules:
            return dict(os.environ)
        if os.geteuid() == 0:
            environment.let_root_load_closed_modules(self.folder)
        roots = folders = [folder / below for folder in module_folders(self.tree)]
        if not below and len(roots) == 1:
            folders = [loads.make_view(self.folder / "modules", modules, [], roots[0])]
        sh_root = Path(self.tree["prefix"], ".cairn", "sh")
        script = environment.loading_script(modules, folders, roots, [sh_root])
        try:
            return environment.capture(script, self.folder / "load.sh")
        except Failure:
            self.report("The module does not load." + self.said())
            return None

    def check_sanity(self, install: Path, variables: Optional[Dict[str, str]]) -> None:
        self.begin("sanity", "Reading the sanity check")
        log = eb_log.newest_in(install)
        check = eb_log.sanity_check_in(log) if log else self.subject.get("sanity")
        if not check:
            return
        for fault in dict.fromkeys(sanity.missing_paths(check, install)):
            self.report("The install has {}.".format(fault))
        (self.folder / "cwd").mkdir()
        for command in check["commands"] if variables else []:
            self.begin("sanity", "The check `{}`".format(command))
            status = subprocess.call(["bash", "-c", command], cwd=str(self.folder / "cwd"),
                                     env=variables)
            if status != 0:
                self.report("{} ended with {}.{}".format(
                    self.doing, shell.describe(status), self.said()))

    def examine(self) -> None:
        # eb sets the second for its own checks, which may start more ranks than there are cores.
        os.environ.update(PYTHONDONTWRITEBYTECODE="1", OMPI_MCA_rmaps_base_oversubscribe="1")
        is_there = self.install and self.install.is_dir()
        if self.install and is_there:
            shield(self.install, self.folder)
        variables = self.load()
        if self.install and not is_there:
            self.kind = "sanity"
            self.report("Its folder {} is gone.".format(self.install))
        elif self.install:
            self.check_sanity(self.install, variables)
            self.begin("library", "Looking for shared libraries")
            for fault in libraries.faults_in(self.install, variables) if variables else []:
                self.report(fault)

    def run_as_child(self, seconds: int) -> None:
        """It never returns."""
        def give_up(*_: object) -> None:
            self.kind = "timeout"
            self.report("{} has not ended within {} s.".format(self.doing, seconds))
            os.killpg(0, signal.SIGKILL)

        try:
            os.setsid()
            os.dup2(os.open(os.devnull, os.O_RDONLY), 0)  # The agent's requests come from there.
            signal.signal(signal.SIGALRM, give_up)
            signal.alarm(seconds)
            self.examine()
            os._exit(0)
        except Exception as error:
            self.report(errors.sentence(error))
        finally:
            os._exit(1)


def reap(running: Dict[int, Path]) -> None:
    """Waits until a child has ended, and ends what that child has left running."""
    while True:
        for child in running:
            if os.waitid(os.P_PID, child, os.WEXITED | os.WNOWAIT | os.WNOHANG):
                shell.end_session(child)
                faults = running.pop(child) / "faults"
                if os.waitpid(child, 0)[1] != 0 and not faults.exists():
                    files.write(faults, '{"kind": "sanity", "message": "The check was killed."}')
                return
        time.sleep(shell.POLL_SECONDS / 5)


def check(tree: Json, subjects: List[Json], seconds: int, most_at_once: int) -> Json:
    """The faults of each subject. `most_at_once` is 0 for as many as the host has cores."""
    cores = len(os.sched_getaffinity(0))
    scratch = Path(tempfile.mkdtemp(prefix="cairn-health-"))
    folders = [scratch / str(number) for number in range(len(subjects))]
    running: Dict[int, Path] = {}
    try:
        for subject, folder in zip(subjects, folders):
            if len(running) >= (most_at_once or cores):
                reap(running)
            folder.mkdir()
            child = os.fork()
            if not child:
                Examination(tree, subject, folder).run_as_child(seconds)
            running[child] = folder
        while running:
            reap(running)
        texts = [files.read(folder / "faults") or "" for folder in folders]
        return {"faults": [list(map(json.loads, text.splitlines())) for text in texts]}
    finally:
        files.remove(scratch)
