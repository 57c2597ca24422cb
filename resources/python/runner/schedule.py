"""Starts, watches and cancels a run, which GNU make schedules."""

import os
import signal
import subprocess
import sys
from pathlib import Path

from runner import events, files, owner


def start(run: Path) -> None:
    """Returns at once. The run has a session of its own, and outlives whoever started it."""
    with open(run / "log", "ab") as log:
        process = subprocess.Popen(
            [sys.executable, "-B", "-E", "-S", "-m", "runner", "run"],
            cwd=str(run),
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            start_new_session=True,
        )
    files.write_json(run / "owner.json", owner.of(process.pid))


def is_running(run: Path) -> bool:
    if any(event["event"] == "finished" for event in events.read(run)[0]):
        return False
    return owner.is_alive(files.read_json(run / "owner.json")) is not False


def cancel(run: Path) -> None:
    """Each job ends its own commands, and puts back what it had moved."""
    holder = files.read_json(run / "owner.json")
    if owner.is_alive(holder):
        files.write(run / "cancelled", owner.user() + "\n")
        os.killpg(holder["process"], signal.SIGTERM)


def main() -> int:
    # A handler, unlike SIG_IGN, is not inherited. make waits for its jobs, and this waits for make.
    signal.signal(signal.SIGTERM, lambda *_: None)
    at_once = files.read_json(Path("plan.json"))["packages_at_once"]
    variables = {k: v for k, v in os.environ.items() if k not in ("MAKEFLAGS", "MAKEFILES")}
    command = ["make", "--keep-going", "--no-builtin-rules", "--jobs={}".format(at_once)]
    status = subprocess.call(command, env=dict(variables, PYTHON=sys.executable))
    events.emit(Path(), "finished", status=status)
    return status
