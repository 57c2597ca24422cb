"""Slurm's commands, and what they say."""

import functools
import os
import re
import subprocess
import sys
import time
from pathlib import Path
from typing import Dict, List, NamedTuple, Optional, Tuple

from runner import files
from runner.errors import Failure

# The controller is asked less often as a run grows older.
SHORTEST_PAUSE = 3
LONGEST_PAUSE = 30

# squeue has many names for a job that is not over yet, and each release may add more.
ENDED = """
    BOOT_FAIL CANCELLED COMPLETED DEADLINE FAILED LAUNCH_FAILED NODE_FAIL OUT_OF_MEMORY PREEMPTED
    RECONFIG_FAIL REVOKED TIMEOUT
""".split()

# Those of a job that the admin may be sitting in, and those that change what a command does.
UNWANTED = ("SLURM_", "SQUEUE_", "SCANCEL_", "SBATCH_ARRAY_INX", "SBATCH_ERROR", "SBATCH_WAIT")
SITE_SETTINGS = """
    SLURM_ACCOUNT SLURM_CLUSTERS SLURM_CONF SLURM_CONF_SERVER SLURM_JWT SLURM_PARTITION SLURM_QOS
""".split()


class Queued(NamedTuple):
    id: str
    state: str
    reason: str

    def is_active(self) -> bool:
        return self.state not in ENDED


Queue = Dict[str, Queued]

# The latest answer about each user on each cluster, and when it was asked for.
looks: Dict[Tuple[int, str], Tuple[float, Optional[Queue]]] = {}


def call(command: List[str], script: str = "", without: Tuple[str, ...] = ()) -> str:
    kept = set(SITE_SETTINGS) - set(without)
    variables = {k: v for k, v in os.environ.items() if k in kept or not k.startswith(UNWANTED)}
    result = subprocess.run(
        command,
        input=script.encode(),
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        env=dict(variables, PYTHON=sys.executable),
    )
    if result.returncode != 0:
        raise Failure(" ".join(os.fsdecode(result.stderr).split()) or command[0] + " failed.")
    return os.fsdecode(result.stdout)


def answer_in(output: str, pattern: str, program: str) -> str:
    """A site's submit filter, prolog or epilog may print lines of its own around it."""
    found: List[str] = re.findall(pattern, output, re.MULTILINE)
    if not found:
        raise Failure("{} succeeded, but gave no answer.".format(program))
    return found[-1]


def cluster_of(run: Path) -> str:
    """Empty for the cluster that Slurm's commands reach by themselves."""
    return (files.read(run / "cluster") or "").strip()


def options_to_reach(run: Path) -> List[str]:
    cluster = cluster_of(run)
    return ["--clusters=" + cluster] if cluster else []


def queue_of(run: Path) -> Queue:
    """The jobs of the run's owner, by working folder. Slurm keeps one some minutes past its end."""
    command = ["squeue", "--user={}".format(run.stat().st_uid), *options_to_reach(run)]
    lines = call([*command, "--all", "--noheader", "--states=all", "--format=%i\t%T\t%r\t%Z"])
    rows = (line.split("\t") for line in lines.splitlines())
    return {row[3]: Queued(*row[:3]) for row in rows if len(row) == 4}


def key_of(run: Path) -> Tuple[int, str]:
    return run.stat().st_uid, cluster_of(run)


def time_of_look(run: Path) -> float:
    return looks[key_of(run)][0]


def look(run: Path, not_before: float = 0) -> Optional[Queue]:
    """A recent queue_of(), or None if the controller does not answer."""
    key, now = key_of(run), time.time()
    age = now - (run / "plan.json").stat().st_mtime
    pause = min(max(age / 20, SHORTEST_PAUSE), LONGEST_PAUSE)
    if key not in looks or looks[key][0] < max(now - pause, not_before):
        try:
            looks[key] = now, queue_of(run)
        except Failure:
            looks[key] = now, None
    return looks[key][1]


@functools.lru_cache(maxsize=None)
def hides_jobs(*options: str) -> bool:
    try:
        settings = call(["scontrol", *options, "show", "config"])
    except (Failure, OSError):
        return True
    return bool(re.search(r"(?m)^PrivateData\s*=.*\bjobs\b", settings))


def is_hidden(run: Path) -> bool:
    """True if squeue may leave out the run's jobs, because they are another user's."""
    return run.stat().st_uid != os.geteuid() and hides_jobs(*options_to_reach(run))
