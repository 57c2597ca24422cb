"""The process of one job: its log, its signals and its last event."""

import importlib
import os
import signal
import sys
from pathlib import Path
from typing import Any

from runner import errors, events, files, logs

RESERVE_BYTES = 1 << 16
KINDS = {
    "script": "installation.Installation",
    "delegated": "delegation.Delegation",
    "package": "package.PackageInstallation",
    "whole stack": "hand_over.HandOver",
}


def cancel(*_: object) -> None:
    errors.ignore_cancelling()
    raise errors.Cancelled


def log_to(path: Path) -> None:
    log = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o666)
    os.dup2(log, 1)
    os.dup2(log, 2)
    sys.stdout = sys.stderr = open(log, "w", buffering=1, encoding="utf-8", errors="replace")


def installation_in(folder: Path) -> Any:
    """A job imports only its own kind."""
    module, name = KINDS[files.read_json(folder / "job.json")["kind"]].split(".")
    return getattr(importlib.import_module("runner.install." + module), name)(folder)


def run_phases(node: str) -> int:
    from runner.install.phases import Phases  # Only a run of Spack packages has what this imports.

    folder = Path("jobs", node).resolve()
    log_to(folder / "log")
    Phases(folder).run_phases()
    return 0


def main(node: str) -> int:
    folder = Path("jobs", node).resolve()
    log_to(folder / "log")
    for number in errors.CANCELLING_SIGNALS:
        signal.signal(number, cancel)
    for name in ("MAKEFLAGS", "MAKELEVEL", "MFLAGS"):  # They name the run's own job server.
        os.environ.pop(name, None)
    installation = installation_in(folder)
    try:
        events.emit(folder, "started")
        installation.reserve.write_bytes(bytes(RESERVE_BYTES))
        events.emit(folder, "installed", message=installation.run())
        return 0
    except errors.Cancelled:
        events.emit(folder, "cancelled")
    except Exception as error:
        files.remove(installation.reserve)
        cause = logs.first_error(folder / "log", events.start_of_step(folder))
        events.emit(folder, "failed", message=errors.sentence(error), **cause)
        if not isinstance(error, (errors.Failure, OSError)):
            sys.excepthook(type(error), error, error.__traceback__)
        print("error:", errors.sentence(error))
    finally:
        files.remove(installation.reserve)
    return 1


def open_shell(node: str) -> int:
    os.chdir(Path("jobs", node))
    os.execvp("bash", ["bash", "-c", "source ./environment.sh && exec bash build.sh shell"])
