"""Runs the jobs of a run in the order of their dependencies.

Each scheduler is one module here, or one package. It has the name of its row in
core/model/scheduler.cpp, and its SCHEDULER is an instance of a subclass of Scheduler.
"""

import importlib
from pathlib import Path
from typing import Dict, List

from runner import events
from runner.errors import Failure
from runner.files import Json


class Scheduler:
    def submit(self, run: Path, plan: Json) -> int:
        """Starts the jobs, from a process of the run's own. Returns that process's exit status."""
        raise NotImplementedError

    def poll(self, run: Path, offsets: Dict[str, int], is_submitting: bool) -> Json:
        """The events of each job after its offset, and whether the run is still going on.

        This version suits a scheduler whose submit() returns only when the jobs have ended.
        """
        cancelled = is_cancelled(run)
        nodes = {}
        for node, offset in offsets.items():
            news, after = events.read(run / "jobs" / node, offset)
            if news:
                nodes[node] = {"events": news, "offset": after}
        return {"running": is_submitting, "cancelled": cancelled, "nodes": nodes}

    def cancel(self, run: Path) -> None:
        """Called once the run is marked as cancelled, perhaps on another login node."""

    def node_facts(self, options: List[str], script: str) -> Json:
        """What `script` prints on a compute node. Only for jobs that run on other nodes."""
        raise NotImplementedError


def is_cancelled(run: Path) -> bool:
    return (run / "cancelled").exists()


def named(name: str) -> Scheduler:
    module = "runner.schedulers." + name
    try:
        scheduler: Scheduler = importlib.import_module(module).SCHEDULER
    except ModuleNotFoundError as error:
        if error.name != module:
            raise  # The scheduler is there, and one of its own imports is broken.
        raise Failure("This Cairn has no scheduler named {}. Upgrade Cairn.".format(name))
    return scheduler


def name_in(plan: Json) -> str:
    """A run of format 1 may say only whether it is in Slurm."""
    return str(plan.get("scheduler", "slurm" if plan.get("slurm") else "make"))
