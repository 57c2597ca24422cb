"""Which runs are still going on, and which nodes they have yet to build or to build with."""

import contextlib
from pathlib import Path
from typing import Dict, List, Set

from runner import events, files, schedulers
from runner.agent import runs
from runner.errors import Failure
from runner.files import Json


def jobs_left(run: Path, plan: Json) -> List[Json]:
    """Those that have not ended, and are not blocked. A plan lists a job after those it needs."""
    left: List[Json] = []
    lost: Set[str] = set()
    for job in plan.get("jobs", []):
        outcome = events.outcome(run / "jobs" / job["id"])
        if outcome in ("failed", "cancelled") or not lost.isdisjoint(job.get("needs", [])):
            lost.add(job["id"])
        elif not outcome:
            left.append(job)
    return left


def going_on(prefix: str) -> Dict[str, Set[str]]:
    """The ids of those nodes, by the id of each such run."""
    active = {}
    for run in runs.runs_in(prefix):
        with contextlib.suppress(Failure, PermissionError, FileNotFoundError):
            plan = files.read_json(run / "plan.json")
            left = jobs_left(run, plan)
            offsets = {job["id"]: 0 for job in left}
            if runs.follow(str(run.resolve()), offsets, schedulers.name_in(plan))["running"]:
                active[run.name] = set(offsets).union(*(job.get("uses", []) for job in left))
    return active
