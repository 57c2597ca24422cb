import importlib
import subprocess
import sys

from runner import events, files, owner, schedulers
from runner.agent import installs, runs
from runner.errors import Failure

from ..support import RunTest, wait_for

# Runs nothing, and leaves a mark of each call.
TINY_SCHEDULER = """
from runner import events
from runner.schedulers import Scheduler

class Tiny(Scheduler):
    def submit(self, run, plan):
        for job in plan["jobs"]:
            events.emit(run / "jobs" / job["id"], "installed", message="by tiny")
        return 0

    def cancel(self, run):
        (run / "told").touch()

SCHEDULER = Tiny()
"""


class Runs(RunTest):
    def add_script(self, name, build="true", program="echo hello", **changes):
        """A job that runs `build`, and then installs a program with its own name."""
        folder = self.place_of(name)["install_folder"] + "/bin"
        self.contents[f"jobs/{name}-1/build.sh"] = (
            f"set -e\nif [ $1 = build ]; then {build}; exit; fi\nmkdir -p {folder}\n"
            f"printf '#!/bin/sh\\n{program}\\n' >{folder}/{name}\nchmod +x {folder}/{name}\n")
        steps = [{"name": step, "key": step, "retry_from": step} for step in ("build", "install")]
        self.add_job(name, steps=steps, **changes)

    def output_of(self, name):
        return subprocess.check_output([str(self.prefix / "software" / name / "1/bin" / name)])

    def test_builds_in_order_with_the_modules_of_dependencies(self):
        self.add_script("top", build="base", program="base", needs=["base"],
                        sanity={"files": [["bin/top"]], "folders": [], "commands": ["top"]})
        self.add_script("base")
        run = self.start()
        seen = self.finish(run)
        self.assert_installed(run, "top-1")
        self.assertEqual([event.get("step", event["event"]) for event in seen["top-1"]],
                         ["started", "build", "install", "sanity check", "module", "installed"])
        self.assertEqual(files.read(run / "jobs/top-1/log").count("hello\n"), 2)
        self.assertEqual(events.read(run)[0][-1]["status"], 0)
        listed = installs.listing(self.place_of("top"))["installs"]
        self.assertEqual([(one["module"], one["dependents"], one["user"]) for one in listed],
                         [("base/1", ["top/1"], "ada"), ("top/1", [], "ada")])

    def test_failure_names_its_cause_and_stops_only_dependents(self):
        self.add_script("base", build="echo 'int f() { return x; }' | gcc -fsyntax-only -xc -")
        self.add_script("top", needs=["base"])
        self.add_script("other")
        run = self.start()
        seen = self.finish(run)
        self.assertEqual(seen["base-1"][-1]["message"], "The build step ended with exit status 1.")
        self.assertRegex(seen["base-1"][-1]["cause"], "^<stdin>:1:.* error: .* undeclared")
        self.assertEqual(seen["top-1"], [])
        self.assert_installed(run, "other-1")
        self.assertFalse((self.prefix / "modules/all/base/1.lua").exists())

    def test_failed_rebuild_puts_the_old_install_back(self):
        self.add_script("wire", program="echo old")
        self.finish(self.start())
        self.add_script("wire", program="echo new", rebuild=True,
                        replaces=files.read_json(self.prefix / ".cairn/installs/wire-1.json"),
                        sanity={"files": [["lib/absent"]], "folders": [], "commands": []})
        seen = self.finish(self.start("second"))
        self.assertIn("no file lib/absent", seen["wire-1"][-1]["message"])
        self.assertEqual(self.output_of("wire"), b"old\n")
        self.assertTrue((self.prefix / "modules/all/wire/1.lua").is_file())

    def test_cancel_ends_the_commands_and_frees_the_lock(self):
        self.add_script("slow", build="echo $$ >tmp; mv tmp process; sleep 600")
        run = self.start()
        mark = run / "jobs/slow-1/process"
        wait_for(mark.exists)
        command = owner.of(int(mark.read_text()))
        self.assertTrue(runs.follow(str(run), {}, "make")["running"])
        runs.cancel(str(run), "make")
        self.assertEqual(self.finish(run)["slow-1"][-1]["event"], "cancelled")
        self.assertTrue(runs.follow(str(run), {}, "make")["cancelled"])
        self.assertFalse(owner.is_alive(command))
        self.assertEqual(list(self.prefix.glob(".cairn/locks/*")), [])

    def test_plan_with_only_the_slurm_key_runs_and_is_listed(self):
        self.add_script("wire")
        run = self.start(slurm=False)
        self.finish(run)
        self.assert_installed(run, "wire-1")
        (listed,) = runs.listing(str(self.prefix), "")["runs"]
        self.assertEqual(listed["plan"]["scheduler"], "make")
        self.assertEqual(listed["news"]["nodes"]["wire-1"]["events"][-1]["event"], "installed")

    def test_scheduler_key_wins_over_the_slurm_key(self):
        self.assertEqual(schedulers.name_in({"slurm": True}), "slurm")
        self.assertEqual(schedulers.name_in({"slurm": True, "scheduler": "pbs"}), "pbs")

    def test_unknown_scheduler_is_named_and_hides_no_other_run(self):
        run = self.start(scheduler="pbs")
        self.finish(run)
        message = "This Cairn has no scheduler named pbs. Upgrade Cairn."
        self.assertEqual(files.read(run / "log"), f"error: {message}\n")
        self.assertEqual(events.read(run)[0][-1]["status"], 1)
        self.assertEqual(runs.listing(str(self.prefix), "")["runs"], [])
        with self.assertRaisesRegex(Failure, message):
            runs.listing(str(self.prefix), run.name)

    def add_scheduler(self, name, text):
        folder = str(self.write(f"more/{name}.py", text).parent)
        schedulers.__path__.append(folder)
        self.addCleanup(schedulers.__path__.remove, folder)
        self.addCleanup(sys.modules.pop, "runner.schedulers." + name, None)
        importlib.invalidate_caches()
        self.contents[f"runner/schedulers/{name}.py"] = text

    def test_new_scheduler_is_one_module(self):
        self.add_scheduler("tiny", TINY_SCHEDULER)
        self.add_job("wire")
        run = self.start(scheduler="tiny")
        wait_for(lambda: not runs.follow(str(run), {}, "tiny")["running"])
        news = runs.describe(run)["news"]["nodes"]["wire-1"]
        self.assertEqual(news["events"][0]["message"], "by tiny")
        runs.cancel(str(run), "tiny")
        self.assertTrue((run / "told").exists())

    def test_broken_scheduler_is_not_reported_as_unknown(self):
        self.add_scheduler("broken", "import runner.moved_away")
        with self.assertRaisesRegex(ImportError, "moved_away"):
            schedulers.named("broken")
