"""One Slurm job for each node. A job is known by its working folder, which squeue reports, so
nothing has to be written down between submitting it and being able to find it. No sacct.
"""

import functools
import json
import os
import re
import subprocess
import sys
import time
from pathlib import Path
from typing import Dict, List, NamedTuple, Optional

from runner import events, files, lock
from runner.errors import Failure
from runner.files import Json
from runner.schedulers import Scheduler, is_cancelled

SECONDS_BETWEEN_LOOKS = 3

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

CAUSES = [
    ("TIMEOUT", "DUE TO TIME LIMIT", "It reached its time limit. Give it more time."),
    ("NODE_FAIL", "DUE TO NODE FAILURE", "Its node failed. Build again."),
    ("OUT_OF_MEMORY", "oom_kill", "It ran out of memory. Give it more."),
    ("PREEMPTED", "DUE TO PREEMPTION", "Another job took its node. Build again."),
    ("CANCELLED", "CANCELLED AT", "It was cancelled in Slurm, from outside Cairn."),
]


class Queued(NamedTuple):
    id: str
    state: str
    reason: str


Queue = Dict[str, Queued]


def call(command: List[str], script: str = "") -> str:
    variables = {
        k: v for k, v in os.environ.items() if k in SITE_SETTINGS or not k.startswith(UNWANTED)
    }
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


def answer_to(command: List[str], script: str, pattern: str) -> str:
    """A site's submit filter, prolog or epilog may print lines of its own around it."""
    found: List[str] = re.findall(pattern, call(command, script), re.MULTILINE)
    if not found:
        raise Failure("{} succeeded, but gave no answer.".format(command[0]))
    return found[-1]


def queue() -> Queue:
    """By working folder. Slurm remembers a job for a few minutes after its end."""
    lines = call(["squeue", "--all", "--noheader", "--states=all", "--format=%i\t%T\t%r\t%Z"])
    rows = (line.split("\t") for line in lines.splitlines())
    return {row[3]: Queued(*row[:3]) for row in rows if len(row) == 4}


@functools.lru_cache(maxsize=1)
def recent_queue(*_: object) -> Optional[Queue]:
    try:
        return queue()
    except Failure:
        return None


def look(run: Path, submitted: bool) -> Optional[Queue]:
    """Spares the controller, but never gives a look from before the last job was submitted."""
    return recent_queue(run, submitted, time.monotonic() // SECONDS_BETWEEN_LOOKS)


def twin_of(folder: Path, jobs: Queue) -> Optional[str]:
    """The folder of another run's job that is making this very install."""
    def identity(other: Path) -> List[object]:
        job = files.read_json(other / "job.json")
        return [job.get("place"), job.get("record", {}).get("stamp")]

    for other, queued in jobs.items():
        if Path(other).name == folder.name and queued.state not in (*ENDED, "COMPLETING"):
            if identity(Path(other)) == identity(folder):
                return other
    return None


def submit_one(folder: Path, options: List[str], needs: Dict[Path, str]) -> str:
    while True:
        # Slurm refuses a dependency on a job that it has forgotten.
        waiting = [needs[other] for other in needs if events.outcome(other) != "installed"]
        command = ["sbatch", *options, "--parsable", "--no-requeue", "--kill-on-invalid-dep=yes"]
        command += ["--chdir=" + str(folder), "--output=slurm.out", "--job-name=" + folder.name]
        command += ["--dependency=afterok:" + ":".join(waiting)] if waiting else []
        try:
            script = "#!/bin/sh\nexec bash ../../job.sh job {}\n".format(folder.name)
            return answer_to(command, script, r"^(\d+)(?:;\S+)?$")
        except Failure:
            if len(waiting) == sum(events.outcome(other) != "installed" for other in needs):
                raise


def submit_all(run: Path, plan: Json) -> None:
    """A node that another run has queued is not submitted again: this run follows that job."""
    numbers: Dict[str, str] = {}
    with lock.held(run.parent.parent / "locks" / ".submitting"):
        jobs = queue()
        for job in plan["jobs"]:
            folder = run / "jobs" / job["id"]
            if is_cancelled(run) or not set(job["needs"]) <= numbers.keys():
                continue
            twin = twin_of(folder, jobs)
            if twin:
                numbers[job["id"]] = jobs[twin].id
                if Path(twin) != folder:
                    files.remove(folder)
                    folder.symlink_to(twin)
                continue
            try:
                needs = {run / "jobs" / name: numbers[name] for name in job["needs"]}
                numbers[job["id"]] = submit_one(folder, job["sbatch"], needs)
            except Failure as refusal:
                events.emit(folder, "failed", message=str(refusal))


def cause_of_end(folder: Path, queued: Optional[Queued]) -> Optional[str]:
    output = files.read(folder / "slurm.out") or ""
    for state, mark, message in CAUSES:
        if mark in output or (queued and queued.state == state):
            return message
    return None


def explain(folder: Path, news: List[Json], jobs: Optional[Queue], submitted: bool) -> List[Json]:
    """A job's new events, with what only Slurm knows of it."""
    queued = (jobs or {}).get(str(folder.resolve()))
    last = news[-1]["event"] if news else ""
    if last in ("failed", "cancelled"):
        cause = cause_of_end(folder, queued)
        return news + [dict(news[-1], event="failed", message=cause)] if cause else news
    if last == "installed" or jobs is None:
        return news
    if queued and queued.state == "PENDING" and not events.outcome(folder):
        reason = "" if queued.reason == "None" else " ({})".format(queued.reason)
        return news + [{"event": "queued", "step": "queued as " + queued.id + reason}]
    if not submitted or (queued and (queued.state == "COMPLETED" or queued.state not in ENDED)):
        return news
    lost = "Slurm has ended the job, or lost it. See {}.".format(folder / "slurm.out")
    message = cause_of_end(folder, queued) or lost
    return news + [{"event": "failed", "message": message, "time": time.time()}]


class Slurm(Scheduler):
    def submit(self, run: Path, plan: Json) -> int:
        submit_all(run, plan)
        if is_cancelled(run):
            self.cancel(run)
        return 0

    def poll(self, run: Path, offsets: Dict[str, int], is_submitting: bool) -> Json:
        # Slurm is asked first, so that the events are complete if it says that a job is over.
        jobs = look(run, not is_submitting)
        cancelled = is_cancelled(run)
        running = is_submitting
        nodes = {}
        for node, offset in offsets.items():
            folder = run / "jobs" / node
            news, after = events.read(folder, offset)
            if cancelled:
                queued = (jobs or {}).get(str(folder))
                running |= bool(queued and queued.state not in ENDED)
                news = [dict(e, event="cancelled") if e["event"] == "failed" else e for e in news]
            else:
                news = explain(folder, news, jobs, not is_submitting)
                running |= not news or news[-1]["event"] not in events.FINAL
            if news:
                nodes[node] = {"events": news, "offset": after}
        return {"running": running, "cancelled": cancelled, "nodes": nodes}

    def cancel(self, run: Path) -> None:
        own = [q.id for folder, q in queue().items() if Path(folder).parent == run / "jobs"]
        if own:
            call(["scancel", "--quiet", *own])

    def node_facts(self, options: List[str], script: str) -> Json:
        command = ["srun", *options, "--job-name=cairn-facts", "--ntasks=1", "--time=2"]
        answer: Json = json.loads(answer_to([*command, "python3", "-"], script, r"^\{.*\}$"))
        return answer


SCHEDULER = Slurm()
