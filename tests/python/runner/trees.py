"""Install trees made by real jobs, each in a fork of the test, which is much cheaper than a run."""

import json
import os
import sys
from unittest import mock

from runner import environment, events, files, owner
from runner.agent import entries, removal, rollback, space
from runner.install import installation, job  # noqa: F401 Each fork would compile the first.

from ..support import RunTest

ENDING = ".mark"


class TreeTest(RunTest):
    """The host has no module tool. Each install holds `a` and `b`, which say its edition."""

    def setUp(self):
        super().setUp()
        self.patch(environment, "find_module_tool", lambda: None)
        self.tree = self.place_of("any")
        self.runs = 0

    def patch(self, target, name, value):
        patcher = mock.patch.object(target, name, value)
        patcher.start()
        self.addCleanup(patcher.stop)

    def plan(self, edition, *names, needs=(), more="true"):
        """Writes a run that installs each name. `more` runs last, in the install."""
        self.runs += 1
        run = self.prefix / ".cairn/runs/run{:03d}".format(self.runs)
        for name in names:
            place = self.place_of(name)
            self.add_job(name, needs, steps=[{"name": "install", "key": edition,
                                              "retry_from": "install"}], rebuild=True)
            described = json.loads(self.contents["jobs/{}-1/job.json".format(name)])
            described["replaces"] = files.read_json(self.prefix / ".cairn/installs" /
                                                    (name + "-1.json"))
            described["build_folder"] += "-1" + ENDING
            described["record"].update(fingerprint=edition, commit="c-" + edition,
                                       built_with={need + "-1": "" for need in needs})
            described["module"]["help"] = edition
            folder = run / "jobs" / place["id"]
            files.write_json(folder / "job.json", described)
            script = "set -e; mkdir -p {0}; cd {0}; echo {1} >a; echo {1} >b; {2}"
            files.write(folder / "build.sh", script.format(place["install_folder"], edition, more))
        jobs = [{"id": name + "-1", "uses": [need + "-1" for need in needs]} for name in names]
        files.write_json(run / "plan.json", {"scheduler": "make", "jobs": jobs})
        files.write_json(run / "owner.json", dict(owner.of(os.getpid()), start="ended"))
        return run

    def in_fork(self, work):
        """Returns the status, as os.waitpid() gives it."""
        sys.stderr.flush()
        child = os.fork()
        if not child:
            status = 1
            try:
                work()
                status = 0
            except BaseException:
                sys.excepthook(*sys.exc_info())
            finally:
                os._exit(status)
        return os.waitpid(child, 0)[1]

    def run_job(self, run, name):
        os.chdir(run)
        job.main(name + "-1")

    def build(self, edition, *names, outcome="installed", **options):
        """Returns the id of the run."""
        run = self.plan(edition, *names, **options)
        for name in names:
            self.in_fork(lambda: self.run_job(run, name))
            folder = run / "jobs" / (name + "-1")
            self.assertEqual(events.outcome(folder), outcome, files.read(folder / "log"))
        return run.name

    def editions(self):
        """Of each visible module, whose install must be whole."""
        found = {}
        for module in self.prefix.glob("modules/all/*/1.lua"):
            folder = self.prefix / "software" / module.parent.name / "1"
            self.assertEqual((folder / "a").read_text(), (folder / "b").read_text())
            found[module.parent.name] = (folder / "a").read_text().strip()
        return found

    def history(self):
        return entries.listing(self.tree)["entries"]

    def roll_back(self, entry="", for_real=True):
        return rollback.roll_back(self.tree, entry, for_real)

    def uninstall(self, *names):
        return removal.uninstall(self.tree, [name + "/1" for name in names], True)["entry"]

    def clean(self, days=0, for_real=True):
        return space.clean(self.tree, str(self.prefix / "build"), ENDING, days, for_real)
