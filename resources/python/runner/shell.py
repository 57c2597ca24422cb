"""Runs the commands of a job so that none outlives it."""

import os
import signal
import subprocess
import time
from contextlib import suppress
from pathlib import Path
from typing import IO, Callable, Dict, List, Optional

# The pipe on standard input closes when the runner ends, even by SIGKILL. The watcher then ends
# all that the command has started, so that nothing writes into an install behind its lock.
# If the pipe is closed already, the command does not start: it could be quicker than the watcher.
WATCHED = ('read -t 0 && exit 1; '
           '{ read -r _; pkill -9 -s 0; kill -9 0; } <&0 >/dev/null 2>&1 & exec "$@" </dev/null')
POLL_SECONDS = 0.05


def run(
    command: List[str],
    folder: Path,
    environment: Dict[str, str],
    output: Optional[IO[bytes]] = None,
    meanwhile: Optional[Callable[[], None]] = None,
) -> int:
    """The exit status. Without `output`, the command writes to the job's log.

    `meanwhile` is called again and again until the command ends.
    """
    with subprocess.Popen(
        ["bash", "-c", WATCHED, "bash", *command],
        cwd=str(folder),
        env=environment,
        stdin=subprocess.PIPE,
        stdout=output,
        stderr=output,
        start_new_session=True,
    ) as process:
        try:
            # Not reaping it yet keeps its id, which is also the group's, from being used again.
            ended = os.WEXITED | os.WNOWAIT
            while meanwhile and not os.waitid(os.P_PID, process.pid, ended | os.WNOHANG):
                meanwhile()
                time.sleep(POLL_SECONDS)
            os.waitid(os.P_PID, process.pid, ended)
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
