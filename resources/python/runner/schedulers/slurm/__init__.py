"""One Slurm job for each node. A job is known by its working folder, which squeue reports, so
nothing has to be written down between submitting it and being able to find it. No sacct.
"""

import contextlib
import json
import os
import shutil
import time
from pathlib import Path
from typing import Dict, List, Optional

from runner import events, files, heartbeat
from runner.errors import Failure
from runner.files import Json
from runner.schedulers import Scheduler, is_cancelled
from runner.schedulers.slurm import commands, submitting
from runner.schedulers.slurm.commands import Queued

CAUSES = [
    ("TIMEOUT", "DUE TO TIME LIMIT", "It reached its time limit. Give it more time."),
    ("NODE_FAIL", "DUE TO NODE FAILURE", "Its node failed. Build again."),
    ("OUT_OF_MEMORY", "oom_kill", "It ran out of memory. Give it more."),
    ("PREEMPTED", "DUE TO PREEMPTION", "Another job took its node. Build again."),
    ("CANCELLED", "CANCELLED AT", "It was cancelled in Slurm, from outside Cairn."),
]

# A job that has beaten within this time is alive, even if squeue does not list it.
ALIVE_SECONDS = 4 * heartbeat.BEAT_SECONDS

# The options of sbatch that choose a node, or permit its use, and that srun has too.
FOR_SRUN = """
    --account --cluster --cluster-constraint --clusters --constraint --exclude --gpus
    --gpus-per-node --gres --mem --mem-per-cpu --nodelist --partition --prefer --qos --reservation
    --wckey
""".split()
# sbatch reads these as SBATCH_NAME. srun would read them as SLURM_NAME.
IN_ENVIRONMENT = ("account", "clusters", "constraint", "gres", "partition", "qos", "reservation")

# The time of the first look at the queue that lacked each job.
first_absences: Dict[Path, float] = {}


def cause_of_end(folder: Path, queued: Optional[Queued]) -> Optional[str]:
    output = files.read(folder / "slurm.out") or ""
    for state, mark, message in CAUSES:
        if mark in output or (queued and queued.state == state):
            return message
    return None


class Sighting:
    """What can be learnt of one job: from Slurm, and from the job's own heartbeat."""

    def __init__(self, folder: Path, submitted_at: Optional[float]) -> None:
        """`submitted_at` is None while the run is still submitting."""
        self.folder = folder.resolve()  # It may be another run's.
        self.run = self.folder.parents[1]
        self.submitted_at = submitted_at
        jobs = commands.look(self.run, submitted_at or 0)
        self.queued = (jobs or {}).get(str(self.folder))
        self.is_unknown = jobs is None

    def is_beating(self, seconds: int = ALIVE_SECONDS) -> bool:
        return heartbeat.is_recent(self.folder / "events.jsonl", seconds)

    def has_started(self) -> bool:
        return (self.folder / "events.jsonl").exists()

    def is_lost(self) -> bool:
        """True only if the job has surely ended, or will surely never start."""
        if self.queued:  # The last event of one that has completed may still be on its way.
            return not self.queued.is_active() and self.queued.state != "COMPLETED"
        if self.is_unknown or self.submitted_at is None or self.is_beating():
            return False
        if commands.is_hidden(self.run):
            return self.has_started() and not self.is_beating(heartbeat.SILENT_SECONDS)
        return self.is_absent_again()

    def is_absent_again(self) -> bool:
        """One answer of the controller's is not enough to give a job up."""
        asked_at = commands.time_of_look(self.run)
        later = first_absences.setdefault(self.folder, asked_at) + 1
        time.sleep(max(later - time.time(), 0))
        jobs = commands.look(self.run, later)
        return jobs is not None and str(self.folder) not in jobs

    def outlives_cancelling(self) -> bool:
        """A job that has not started will end as soon as it does."""
        if self.queued:
            return self.queued.is_active() and self.has_started()
        return self.is_beating()

    def explain(self, news: List[Json]) -> List[Json]:
        """The job's new events, with what only Slurm knows of it."""
        queued, folder = self.queued, self.folder
        last = news[-1]["event"] if news else ""
        if last in ("failed", "cancelled"):
            cause = cause_of_end(folder, queued)
            return news + [dict(news[-1], event="failed", message=cause)] if cause else news
        if last == "installed":
            return news
        if queued and queued.state == "PENDING" and not events.outcome(folder):
            reason = "" if queued.reason == "None" else " ({})".format(queued.reason)
            return news + [{"event": "queued", "step": "queued as " + queued.id + reason}]
        if not self.is_lost() or events.outcome(folder):
            return news
        lost = "Slurm has ended the job, or lost it. See {}.".format(folder / "slurm.out")
        message = cause_of_end(folder, queued) or lost
        return news + [{"event": "failed", "message": message, "time": time.time()}]


def options_for_srun(options: List[str]) -> List[str]:
    variables = {name: os.environ.get("SBATCH_" + name.upper()) for name in IN_ENVIRONMENT}
    chosen = ["--{}={}".format(name, value) for name, value in variables.items() if value]
    return chosen + [option for option in options if option.partition("=")[0] in FOR_SRUN]


class Slurm(Scheduler):
    def submit(self, run: Path, plan: Json) -> int:
        submitting.submit_all(run, plan)
        if is_cancelled(run):
            self.cancel(run)
        return 0

    def poll(self, run: Path, offsets: Dict[str, int], is_submitting: bool) -> Json:
        cancelled = is_cancelled(run)
        last_sign = run / ("events.jsonl" if events.outcome(run) else "owner.json")
        submitted_at = None if is_submitting else min(last_sign.stat().st_mtime, time.time())
        running = is_submitting
        nodes = {}
        for node, offset in offsets.items():
            folder = run / "jobs" / node
            # Slurm is asked first, so that the events are complete if it says that a job is over.
            outcome = events.outcome(folder)
            sighting = None if outcome == "installed" else Sighting(folder, submitted_at)
            news, after = events.read(folder, offset)
            if cancelled:
                running |= bool(sighting and not outcome and sighting.outlives_cancelling())
                news = [dict(e, event="cancelled") if e["event"] == "failed" else e for e in news]
            elif sighting:
                news = sighting.explain(news)
                running |= (news[-1]["event"] if news else outcome) not in events.FINAL
            if news:
                nodes[node] = {"events": news, "offset": after}
        return {"running": running, "cancelled": cancelled, "nodes": nodes}

    def cancel(self, run: Path) -> None:
        """Each job also ends by itself, for a colleague whom scancel refuses."""
        with contextlib.suppress(Failure):
            jobs = commands.queue_of(run)
            own = [job.id for folder, job in jobs.items() if Path(folder).parent == run / "jobs"]
            if own:
                commands.call(["scancel", *commands.options_to_reach(run), "--quiet", *own])

    def node_facts(self, options: List[str], script: str) -> Json:
        if not shutil.which("srun"):
            raise Failure("The host lacks Slurm's srun. Put it on PATH with a set-up line, or "
                          "give the host another scheduler.")
        command = ["srun", *options_for_srun(options), "--job-name=cairn-facts", "--ntasks=1"]
        of_srun_alone = ("SLURM_ACCOUNT", "SLURM_PARTITION", "SLURM_QOS")
        output = commands.call([*command, "--time=2", "python3", "-"], script, of_srun_alone)
        return dict(json.loads(commands.answer_in(output, r"^\{.*\}$", "srun")))


SCHEDULER = Slurm()
