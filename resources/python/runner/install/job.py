"""The process of one job: its log, its signals and its last event."""

import contextlib
import importlib
import os
import signal
import stat
import sys
from pathlib import Path
from typing import Any, List

from runner import credentials, environment, errors, events, files, heartbeat, lock, logs

RESERVE_BYTES = 1 << 16
KINDS = {
    "script": "installation.Installation",
    "delegated": "delegation.Delegation",
    "package": "package.PackageInstallation",
    "store": "store.StoreInstallation",
    "environment": "store.EnvironmentUpdate",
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
    signal.signal(lock.LOSS_SIGNAL, lock.require_all)
    for name in ("MAKEFLAGS", "MAKELEVEL", "MFLAGS"):  # They name the run's own job server.
        os.environ.pop(name, None)
    installation = installation_in(folder)
    try:
        events.emit(folder, "started")
        with heartbeat.beating(folder / "events.jsonl", lambda: is_wanted(folder)):
            is_wanted(folder)
            installation.reserve.write_bytes(bytes(RESERVE_BYTES))
            is_closed = installation.job["kind"] == "package" or files.umask() & stat.S_IROTH
            if os.geteuid() == 0 and is_closed:
                environment.let_root_load_closed_modules(folder)
            remark = installation.run()
        credentials.mask(folder / "log", installation.secrets)
        events.emit(folder, "installed", message=remark)
        return 0
    except errors.Cancelled:
        credentials.mask(folder / "log", installation.secrets)
        events.emit(folder, "cancelled")
    except Exception as error:
        files.remove(installation.reserve)
        report(error, folder, installation.secrets)
    finally:
        files.remove(installation.reserve)
    return 1


def is_wanted(folder: Path) -> bool:
    """The job looks for itself, since whoever cancels the run may be unable to signal it."""
    if (folder.parents[1] / "cancelled").exists():
        heartbeat.interrupt(signal.SIGTERM)
        return False
    return True


def report(error: Exception, folder: Path, secrets: List[str]) -> None:
    with contextlib.suppress(OSError):  # The failure has to be reported even on a full disk.
        credentials.mask(folder / "log", secrets)
    message = credentials.masked(errors.sentence(error), secrets)
    cause = logs.first_error(folder / "log", events.start_of_step(folder))
    events.emit(folder, "failed", message=message, **cause)
    if not isinstance(error, (errors.Failure, errors.LostLock, OSError)):
        sys.excepthook(type(error), error, error.__traceback__)
    print("error:", message)


def open_shell(node: str) -> int:
    os.chdir(Path("jobs", node))
    os.execvp("bash", ["bash", "-c", "source ./environment.sh && exec bash build.sh shell"])
