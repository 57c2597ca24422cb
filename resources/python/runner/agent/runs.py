"""Starts, follows and cancels runs, whichever scheduler carries them out."""

import subprocess
import sys
from pathlib import Path
from typing import Dict, List

from runner import events, files, owner, schedulers
from runner.errors import Failure
from runner.files import Json

MOST_LISTED = 30


def start(folder: str, contents: Dict[str, str]) -> Json:
    """Returns at once. The run has a session of its own, and outlives whoever started it."""
    run = Path(folder)
    run.mkdir(parents=True)
    files.unpack(run, contents)
    with open(run / "log", "ab") as log:
        process = subprocess.Popen(
            [sys.executable, "-E", "-S", "-m", "runner", "run"],
            cwd=str(run),
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            start_new_session=True,
        )
    files.write_json(run / "owner.json", owner.of(process.pid))
    return {"folder": str(run.resolve())}


def is_submitting(run: Path) -> bool:
    holder = files.read_json(run / "owner.json")
    return bool(holder) and not events.outcome(run) and owner.is_alive(holder) is not False


def follow(folder: str, offsets: Dict[str, int], scheduler: str) -> Json:
    """The events of the jobs that are not yet known to be over."""
    run = Path(folder)
    # The run's process is looked at first, so that the events are complete if it has ended.
    return schedulers.named(scheduler).poll(run, offsets, is_submitting(run))


def describe(run: Path) -> Json:
    plan = files.read_json(run / "plan.json")
    plan["scheduler"] = schedulers.name_in(plan)
    offsets = {job["id"]: 0 for job in plan.get("jobs", [])}
    news = follow(str(run), offsets, plan["scheduler"])
    user = files.read_json(run / "owner.json").get("user")
    return {"id": run.name, "folder": str(run), "plan": plan, "news": news, "user": user}


def listing(prefix: str, only: str) -> Json:
    """The latest runs, newest first, or the one whose id is given."""
    owners = Path(prefix, ".cairn/runs").glob("*/owner.json")
    runs = sorted((path.parent for path in owners), reverse=True)
    chosen = [run.resolve() for run in runs if only in ("", run.name)]
    described = []
    for run in chosen[:MOST_LISTED]:
        try:
            described.append(describe(run))
        except Failure:
            # A run that is damaged, or a newer Cairn's, is reported only when it is asked for.
            if only:
                raise
    return {"runs": described}


def cancel(folder: str, scheduler: str) -> Json:
    """By a file, since the run may have been started on another login node."""
    files.write(Path(folder, "cancelled"), owner.user() + "\n")
    schedulers.named(scheduler).cancel(Path(folder))
    return {}


def node_facts(scheduler: str, options: List[str], script: str) -> Json:
    return schedulers.named(scheduler).node_facts(options, script)


def main() -> int:
    """The run's own process, in the run's folder."""
    run = Path.cwd()
    plan = files.read_json(run / "plan.json")
    try:
        status = schedulers.named(schedulers.name_in(plan)).submit(run, plan)
    except Failure as failure:
        print("error:", failure, file=sys.stderr)
        status = 1
    events.emit(run, "finished", status=status)
    return status
