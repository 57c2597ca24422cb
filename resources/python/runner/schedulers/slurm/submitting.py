"""Gives the jobs of a run to sbatch, as fast as the site's limits allow."""

import contextlib
import re
import time
from pathlib import Path
from typing import Dict, List, Optional, Tuple

from runner import events, files, lock
from runner.errors import Failure
from runner.files import Json
from runner.schedulers import is_cancelled
from runner.schedulers.slurm import commands

# Slurm's names for its limits on submitted jobs, such as QOSMaxSubmitJobPerUserLimit.
AT_LIMIT = re.compile(r"Submit\w*(Limit|Account)|temporarily un|MaxJobCount")
# This goes with every limit, and older releases say no more.
AT_SOME_LIMIT = "job submit limit"
NO_ANSWER = re.compile(r"timed out|Unable to contact|Zero Bytes|Connection (reset|refused)")
MOST_SILENCES = 10
RECENT_RUNS = 30


def identity_of(folder: Path) -> List[object]:
    job = files.read_json(folder / "job.json")
    record = job.get("record", {})
    return [job.get("place"), job.get("sources"), record.get("fingerprint"), record.get("settings")]


class Submission:
    def __init__(self, run: Path) -> None:
        self.run = run
        self.numbers: Dict[str, str] = {}
        self.others: List[Path] = []
        self.locked_at = 0.0  # An older look at the queue may lack another run's latest jobs.

    def twin_of(self, folder: Path) -> Optional[Tuple[Path, str]]:
        """The folder and the number of another run's job that is making this very install."""
        for other in self.others:
            twin = other / "jobs" / folder.name
            with contextlib.suppress(Failure, OSError):
                if not twin.is_dir() or twin.is_symlink() or events.outcome(twin):
                    continue
                queued = (commands.look(other, self.locked_at) or {}).get(str(twin))
                is_going = queued and queued.is_active() and queued.state != "COMPLETING"
                if queued and is_going and identity_of(twin) == identity_of(folder):
                    return twin, queued.id
        return None

    def call_sbatch(self, folder: Path, job: Json) -> str:
        # Slurm refuses a dependency on a job that it has forgotten.
        waiting = [self.numbers[name] for name in self.unfinished(job)]
        command = ["sbatch", *job["sbatch"], *commands.options_to_reach(self.run), "--parsable"]
        command += ["--no-requeue", "--kill-on-invalid-dep=yes", "--chdir=" + str(folder)]
        command += ["--output=slurm.out", "--job-name=" + folder.name]
        command += ["--dependency=afterok:" + ":".join(waiting)] if waiting else []
        script = "#!/bin/sh\nexec bash ../../job.sh job {}\n".format(folder.name)
        answer = commands.answer_in(commands.call(command, script), r"^\d+(?:;\S+)?$", "sbatch")
        number, _, cluster = answer.partition(";")
        # A job can wait only for jobs of its own cluster, so the rest follow the first.
        if cluster and not commands.cluster_of(self.run):
            files.write(self.run / "cluster", cluster + "\n")
        return number

    def unfinished(self, job: Json) -> List[str]:
        outcomes = {name: events.outcome(self.run / "jobs" / name) for name in job["needs"]}
        return [name for name in outcomes if outcomes[name] != "installed"]

    def is_at_limit(self, refusal: str) -> bool:
        """True if waiting can help: a limit is reached, and jobs that count against it will end."""
        if not AT_LIMIT.search(refusal) and (AT_SOME_LIMIT not in refusal or "Limit" in refusal):
            return False
        if re.search("Grp|Account|temporarily un|MaxJobCount", refusal):
            return True  # The jobs of other users count too.
        jobs = commands.look(self.run, time.time())
        return jobs is None or any(queued.is_active() for queued in jobs.values())

    def await_queue(self) -> commands.Queue:
        while not is_cancelled(self.run):
            time.sleep(commands.SHORTEST_PAUSE)
            jobs = commands.look(self.run, time.time())
            if jobs is not None:
                return jobs
        return {}

    def taken_anyway(self, folder: Path) -> Optional[commands.Queued]:
        """A controller that did not answer may have the job, and may be slow to list it."""
        return self.await_queue().get(str(folder)) or self.await_queue().get(str(folder))

    def submit(self, job: Json) -> bool:
        """False if the job has to wait for room. A refusal for any other reason raises."""
        folder = self.run / "jobs" / job["id"]
        silences = 0
        has_tried_again = False
        while not is_cancelled(self.run):
            unfinished = self.unfinished(job)
            try:
                self.numbers[job["id"]] = self.call_sbatch(folder, job)
                break
            except Failure as failure:
                refusal = str(failure)
            if self.is_at_limit(refusal):
                return False
            if NO_ANSWER.search(refusal) and silences < MOST_SILENCES:
                silences += 1
                queued = self.taken_anyway(folder)
                if queued:
                    self.numbers[job["id"]] = queued.id
                    break
            elif AT_SOME_LIMIT in refusal and not has_tried_again:
                has_tried_again = True  # The last job in the way may have ended just now.
            elif unfinished == self.unfinished(job):
                raise Failure(refusal)
        return True

    def submit_some(self, jobs: List[Json]) -> List[Json]:
        """Returns the jobs that have to wait. Another run's job for a node is followed instead."""
        self.locked_at = time.time()
        recent = sorted(self.run.parent.iterdir())[-RECENT_RUNS:]
        self.others = [other for other in recent if other != self.run]
        for index, job in enumerate(jobs):
            folder = self.run / "jobs" / job["id"]
            outcomes = {events.outcome(self.run / "jobs" / name) for name in job["needs"]}
            is_blocked = outcomes & {"failed", "cancelled"} or set(job["needs"]) - set(self.numbers)
            if is_cancelled(self.run) or is_blocked:
                continue
            twin = self.twin_of(folder)
            if twin:
                self.follow(folder, *twin)
                continue
            try:
                if not self.submit(job):
                    return jobs[index:]
            except Failure as refusal:
                events.emit(folder, "failed", message=str(refusal))
        return []

    def follow(self, folder: Path, twin: Path, number: str) -> None:
        self.numbers[folder.name] = number
        files.remove(folder)
        folder.symlink_to(twin)


def submit_all(run: Path, plan: Json) -> None:
    clusters = {
        word for job in plan["jobs"] for word in job["sbatch"] if word.startswith("--cluster")
        and not word.startswith("--cluster-")
    }
    if len(clusters) > 1:
        raise Failure("A job cannot wait for one on another cluster. Give all one --clusters.")
    submission, left = Submission(run), plan["jobs"]
    pause: float = commands.SHORTEST_PAUSE
    while True:
        with lock.held(run.parent.parent / "locks" / ".submitting"):
            before, left = len(left), submission.submit_some(left)
        if not left:
            return
        pause = min(2 * pause, commands.LONGEST_PAUSE)
        if len(left) < before:
            pause = commands.SHORTEST_PAUSE
        deadline = time.monotonic() + pause
        while time.monotonic() < deadline and not is_cancelled(run):
            time.sleep(lock.POLL_SECONDS)
