"""Starts, follows and cancels a run, which GNU make or Slurm schedules."""

import contextlib
import os
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path
from typing import Dict

from runner import events, files, owner
from runner.errors import Failure
from runner.files import Json
from runner.schedulers import slurm

POLL_SECONDS = 0.1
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


def is_scheduling(run: Path) -> bool:
    holder = files.read_json(run / "owner.json")
    return bool(holder) and not events.outcome(run) and owner.is_alive(holder) is not False


def follow(folder: str, offsets: Dict[str, int], in_slurm: bool) -> Json:
    """The events of the jobs that are not yet known to be over."""
    run = Path(folder)
    # These are asked first, so that the events are complete if the answer is that it is over.
    running = scheduling = is_scheduling(run)
    jobs = slurm.look(run, not scheduling) if in_slurm else None
    cancelled = (run / "cancelled").exists()
    nodes = {}
    for node, offset in offsets.items():
        job = run / "jobs" / node
        news, after = events.read(job, offset)
        if in_slurm and cancelled:
            queued = (jobs or {}).get(str(job))
            running |= bool(queued and queued.state not in slurm.ENDED)
            news = [dict(e, event="cancelled") if e["event"] == "failed" else e for e in news]
        elif in_slurm:
            news = slurm.explain(job, news, jobs, not scheduling)
            running |= not news or news[-1]["event"] not in events.FINAL
        if news:
            nodes[node] = {"events": news, "offset": after}
    return {"running": running, "cancelled": cancelled, "nodes": nodes}


def describe(run: Path) -> Json:
    plan = files.read_json(run / "plan.json")
    offsets = {job["id"]: 0 for job in plan.get("jobs", [])}
    news = follow(str(run), offsets, plan.get("slurm", False))
    user = files.read_json(run / "owner.json").get("user")
    return {"id": run.name, "folder": str(run), "plan": plan, "news": news, "user": user}


def listing(prefix: str, only: str) -> Json:
    """The latest runs, newest first, or the one whose id is given."""
    owners = Path(prefix, ".cairn/runs").glob("*/owner.json")
    runs = sorted((path.parent for path in owners), reverse=True)
    chosen = [run.resolve() for run in runs if only in ("", run.name)]
    described = []
    for run in chosen[:MOST_LISTED]:
        # A run that is damaged, or a newer Cairn's, is reported only to one who asks for it.
        with contextlib.suppress(*[] if only else [Failure]):
            described.append(describe(run))
    return {"runs": described}


def cancel(folder: str, in_slurm: bool) -> Json:
    """By a file, since the run may have been started on another login node."""
    files.write(Path(folder, "cancelled"), owner.user() + "\n")
    if in_slurm:
        slurm.cancel(Path(folder))
    return {}


def await_cancelling(run: Path) -> None:
    while not (run / "cancelled").exists():
        time.sleep(POLL_SECONDS)
    # Each job ends its own commands, and puts back what it moved.
    os.killpg(os.getpid(), signal.SIGTERM)


def make(run: Path, at_once: int) -> int:
    if os.getpgrp() != os.getpid():
        os.setpgid(0, 0)  # Started by hand from a script, which a cancel must not reach.
    # A handler, unlike SIG_IGN, is not inherited. make waits for its jobs, and this waits for make.
    signal.signal(signal.SIGTERM, lambda *_: None)
    variables = {k: v for k, v in os.environ.items() if k not in ("MAKEFLAGS", "MAKEFILES")}
    command = ["make", "--keep-going", "--no-builtin-rules", "--jobs={}".format(at_once)]
    process = subprocess.Popen(command, env=dict(variables, PYTHON=sys.executable))
    threading.Thread(target=await_cancelling, args=(run,), daemon=True).start()
    return process.wait()


def main() -> int:
    run = Path.cwd()
    plan = files.read_json(run / "plan.json")
    status = 0
    if plan["slurm"]:
        slurm.submit(run)
        if (run / "cancelled").exists():
            slurm.cancel(run)
    else:
        status = make(run, plan["packages_at_once"])
    events.emit(run, "finished", status=status)
    return status
