"""A temporary folder for each test, and hand-made runs."""

import base64
import contextlib
import io
import json
import os
import tempfile
import time
import unittest
import warnings
from pathlib import Path

from runner import events, files, owner
from runner.agent import runs

from . import CHECKOUT, RESOURCES

REFERENCE = CHECKOUT / "tests/reference"
CLASSIC_MODULES = os.environ.get(
    "CAIRN_MODULES_CMD", "/usr/local/environment-modules/usr/lib/modulecmd.tcl")
PATIENCE_SECONDS = 120  # Only a test that hangs waits this long.


def sources_of(package):
    root = RESOURCES / "python"
    paths = root.glob(package + "/**/*.py")
    return {str(path.relative_to(root)): files.read(path) for path in paths}


def wait_for(condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError("The condition never held.")
        time.sleep(0.02)


def module_named(name, **changes):
    """The `module` of a job.json."""
    module = {
        "name": name, "root": "/apps/" + name, "category": "lib", "help": "Help", "whatis": [],
        "conflicts": [name.partition("/")[0]], "loads": [], "depends_on": True, "opens": "",
        "paths": [], "variables": [], "unset": [], "aliases": [], "messages": [], "seen_after": "",
        "footers": {"lua": "", "tcl": ""},
    }
    return dict(module, **changes)


def search_path(variable, pattern, needs="files"):
    return {"variable": variable, "patterns": [pattern], "needs": needs, "prepend": True,
            "separator": ":"}


class FolderTest(unittest.TestCase):
    """Runs in `folder`, with none of the user's variables. `printed` gets standard output."""

    def setUp(self):
        stack = contextlib.ExitStack()
        self.addCleanup(stack.close)
        self.folder = Path(stack.enter_context(tempfile.TemporaryDirectory())).resolve()
        self.prefix = self.folder / "apps"
        self.printed = stack.enter_context(contextlib.redirect_stdout(io.StringIO()))
        stack.callback(os.chdir, os.getcwd())
        stack.callback(os.environ.update, dict(os.environ))
        stack.callback(os.environ.clear)
        os.chdir(self.folder)
        os.environ.clear()
        os.environ.update(PATH="/usr/bin:/bin", HOME=str(self.folder), LANG="C.UTF-8",
                          CAIRN_USER="ada")

    def write(self, name, text="", mode=0o644):
        path = self.folder / name
        files.write(path, text)
        path.chmod(mode)
        return path

    def place_of(self, name):
        """The `place` of a job.json, for version 1 of some software."""
        return {
            "id": name + "-1", "module": name + "/1", "level": "", "stands_for": "",
            "prefix": str(self.prefix), "software_root": str(self.prefix / "software"),
            "install_folder": str(self.prefix / "software" / name / "1"),
            "module_root": str(self.prefix / "modules"), "module_suffix": "all", "other_trees": [],
        }

    def source_named(self, name, **changes):
        """One of the `sources` of a job.json."""
        source = {
            "name": name, "checksums": [], "urls": [], "git": {}, "instructions": "",
            "folders": [str(self.folder / "sources")], "other_paths": [], "is_program": False,
            "download_folder": str(self.folder / "downloads"), "left_to_eb": False,
        }
        return dict(source, **changes)


class RunTest(FolderTest):
    """Puts a run together as core/plan/run_directory.cpp does."""

    def setUp(self):
        super().setUp()
        self.contents = sources_of("runner")
        self.contents["job.sh"] = files.read(REFERENCE / "easybuild/job.sh")
        self.contents["private/set-up.sh"] = ""
        self.jobs = {}

    def add_job(self, name, needs=(), **changes):
        place, loads = self.place_of(name), [need + "/1" for need in needs]
        record = dict(place, loads=loads, built_with={}, stamp=name, fingerprint=name)
        job = {
            "format": 1, "kind": "script", "place": place, "record": record, "replaces": {},
            "rebuild": False, "native": False, "keepsakes": [], "sources": [],
            "build_folder": str(self.prefix / "build" / name), "build_modules": loads,
            "steps": [], "first_install_step": "install", "module_syntax": "lua",
            "module": module_named(name + "/1", loads=loads, paths=[search_path("PATH", "bin")]),
            "sanity": {"files": [], "folders": [], "commands": []},
        }
        self.contents[f"jobs/{name}-1/job.json"] = json.dumps(dict(job, **changes))
        self.jobs[name + "-1"] = [need + "-1" for need in needs]

    def start(self, name="first", **plan):
        """`plan` is what plan.json says about the scheduler."""
        rules = ["all: " + " ".join(f"jobs/{job}/done" for job in self.jobs),
                 "jobs/%/done:\n\texec bash job.sh job $*\n\t@touch $@"]
        for job, needs in self.jobs.items():
            rules += [f"jobs/{job}/done: jobs/{need}/done" for need in needs]
        jobs = [{"id": job, "needs": needs} for job, needs in self.jobs.items()]
        plan = dict(plan or {"scheduler": "make"}, format=1, jobs=jobs, packages_at_once=2)
        texts = {**self.contents, "plan.json": json.dumps(plan), "Makefile": "\n".join(rules)}
        encoded = {path: base64.b64encode(text.encode()).decode() for path, text in texts.items()}
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", ResourceWarning)  # A run outlives its Popen.
            run = Path(runs.start(str(self.prefix / ".cairn/runs" / name), encoded)["folder"])
        self.addCleanup(self.stop, run)
        return run

    def stop(self, run):
        runs.cancel(str(run), "make")
        wait_for(lambda: not owner.is_alive(files.read_json(run / "owner.json")))

    def finish(self, run):
        """Follows the run to its end, as Cairn does. Returns the events of each job."""
        offsets = dict.fromkeys(self.jobs, 0)
        seen = {job: [] for job in self.jobs}

        def has_ended():
            answer = runs.follow(str(run), offsets, "make")
            for job, news in answer["nodes"].items():
                offsets[job] = news["offset"]
                seen[job] += news["events"]
            return not answer["running"]

        wait_for(has_ended)
        return seen

    def assert_installed(self, run, job):
        folder = run / "jobs" / job
        log = files.read(folder / "log") or files.read(run / "log")
        self.assertEqual(events.outcome(folder), "installed", log)
