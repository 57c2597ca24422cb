"""Starts, follows and cancels runs, whichever scheduler carries them out."""

import os
import subprocess
import sys
import threading
from pathlib import Path
from typing import Dict, List, Optional

from runner import credentials, errors, events, files, heartbeat, owner, schedulers
from runner.errors import Failure
from runner.files import Json

MOST_LISTED = 30
PATIENCE_SECONDS = 1

# The answers that compute nodes have given, or None for those that are still awaited.
facts_of_nodes: Dict[str, Optional[Json]] = {}
answered = threading.Event()


def start(folder: str, contents: Dict[str, str]) -> Json:
    """Returns at once. The run has a session of its own, and outlives whoever started it."""
    run = Path(folder)
    run.mkdir(0o700, parents=True)
    files.unpack(run, contents)
    of_recipes = [name for name in contents if not name.startswith(("runner/", "spack/"))]
    credentials.close_files_with_secrets(run, [name for name in of_recipes if name != "plan.json"])
    # Colleagues follow each other's runs. Recipes and logs are no concern of other users.
    run.chmod(run.stat().st_mode | 0o070 & ~files.umask())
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


def is_submitting(run: Path) -> bool:
    holder = files.read_json(run / "owner.json")
    if not holder or events.outcome(run):
        return False
    is_alive = owner.is_alive(holder)
    return heartbeat.is_recent(run / "owner.json") if is_alive is None else is_alive


def follow(folder: str, offsets: Dict[str, int], scheduler: str) -> Json:
    """The events of the jobs that are not yet known to be over."""
    run = Path(folder)
    # The run's process is looked at first, so that the events are complete if it has ended.
    return schedulers.named(scheduler).poll(run, offsets, is_submitting(run))


def describe(run: Path) -> Json:
    plan = files.read_json(run / "plan.json")
    plan["scheduler"] = schedulers.name_in(plan)
    offsets = {job["id"]: 0 for job in plan.get("jobs", [])}
    news = follow(str(run), offsets, plan["scheduler"])
    user = files.read_json(run / "owner.json").get("user")
    return {"id": run.name, "folder": str(run), "plan": plan, "news": news, "user": user}


def runs_in(prefix: str) -> List[Path]:
    """Those that this user may read, newest first."""
    runs = Path(prefix, ".cairn/runs").glob("*")
    return sorted((run for run in runs if os.access(run / "owner.json", os.R_OK)), reverse=True)


def listing(prefix: str, only: str) -> Json:
    """The latest runs, newest first, or the one whose id is given."""
    chosen = [run.resolve() for run in runs_in(prefix) if only in ("", run.name)]
    described = []
    for run in chosen[:MOST_LISTED]:
        try:
            described.append(describe(run))
        except (Failure, PermissionError):
            # A run that is damaged, or a newer Cairn's, is reported only when it is asked for.
            if only:
                raise
    return {"runs": described, "user": owner.user()}


def tree_stamp(prefix: str) -> Json:
    """Changes with each new run, and with each new entry of the history."""
    folders = (Path(prefix, ".cairn", name) for name in ("runs", "history"))
    return {"stamp": ascii([folder.stat().st_mtime_ns for folder in folders if folder.is_dir()])}


def cancel(folder: str, scheduler: str) -> Json:
    """By a file, since the run may have been started on another login node."""
    files.write(Path(folder, "cancelled"), owner.user() + "\n")
    schedulers.named(scheduler).cancel(Path(folder))
    return {}


def node_facts(scheduler: str, options: List[str], script: str) -> Json:
    """Empty while the job is queued, so that other requests are answered meanwhile."""
    key = ascii([scheduler, options, script])

    def ask() -> None:
        try:
            facts_of_nodes[key] = schedulers.named(scheduler).node_facts(options, script)
        except (Failure, OSError, ValueError) as error:
            facts_of_nodes[key] = {"failure": errors.sentence(error)}
        finally:
            answered.set()

    if key not in facts_of_nodes:
        facts_of_nodes[key] = None
        answered.clear()
        threading.Thread(target=ask, daemon=True).start()
    answered.wait(PATIENCE_SECONDS)
    facts = facts_of_nodes[key]
    if facts:
        del facts_of_nodes[key]
    if facts and "failure" in facts:
        raise Failure(facts["failure"])
    return facts or {}


def main() -> int:
    """The run's own process, in the run's folder."""
    from runner import spider_cache  # The agent imports this module too, and has no use for it.

    run = Path.cwd()
    plan = files.read_json(run / "plan.json")
    threading.Thread(target=spider_cache.note_caches, args=(run,)).start()
    try:
        with heartbeat.beating(run / "owner.json"):
            status = schedulers.named(schedulers.name_in(plan)).submit(run, plan)
    except Failure as failure:
        print("error:", failure, file=sys.stderr, flush=True)
        status = 1
    events.emit(run, "finished", status=status)
    return status
