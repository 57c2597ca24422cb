"""Runs the commands of a job so that none outlives it."""

import os
import signal
import subprocess
from contextlib import suppress
from pathlib import Path
from typing import Callable, Dict, List, Optional

# The pipe on standard input closes when the runner ends, even by SIGKILL. The watcher then ends
# all that the command has started, so that nothing writes into an install behind its lock.
WATCHED = '{ read -r _; pkill -9 -s 0; kill -9 0; } <&0 >/dev/null 2>&1 & exec "$@" </dev/null'


def run(
    command: List[str],
    folder: Path,
    environment: Dict[str, str],
    take_line: Optional[Callable[[str], None]] = None,
) -> int:
    """The exit status. Output goes to `take_line`, or else to the job's log."""
    with subprocess.Popen(
        ["bash", "-c", WATCHED, "bash", *command],
        cwd=str(folder),
        env=environment,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE if take_line else None,
        stderr=subprocess.STDOUT if take_line else None,
        start_new_session=True,
    ) as process:
        try:
            if take_line and process.stdout:
                for line in process.stdout:
                    take_line(line.decode("utf-8", "replace").rstrip("\n"))
            # Not reaping it yet keeps its id, which is also the group's, from being used again.
            os.waitid(os.P_PID, process.pid, os.WEXITED | os.WNOWAIT)
        finally:
            end_session(process.pid)
    return process.returncode


def end_session(leader: int) -> None:
    """Ninja and Spack give each of their workers a process group of its own."""
    os.killpg(leader, signal.SIGKILL)
    for process in map(int, filter(str.isdigit, os.listdir("/proc"))):
        with suppress(OSError):
            if os.getsid(process) == leader:
                os.killpg(os.getpgid(process), signal.SIGKILL)


def describe(status: int) -> str:
    return "exit status {}".format(status) if status >= 0 else "signal {}".format(-status)


def run_quietly(command: str) -> str:
    """For a command whose failure undoes nothing. Returns a remark if it fails."""
    status = run(["bash", "-c", command], Path("/"), dict(os.environ)) if command else 0
    return "The after_install command ended with {}.".format(describe(status)) if status else ""
