"""A file of JSON lines with one writer at a time, which Cairn follows."""

import json
import time
from pathlib import Path
from typing import List, Tuple

from runner.files import Json

FINAL = ("installed", "failed", "cancelled", "finished")


def emit(folder: Path, event: str, **details: object) -> None:
    with open(folder / "events.jsonl", "a") as events:
        events.write(json.dumps(dict(event=event, time=time.time(), **details)) + "\n")


def announce(folder: Path, step: str) -> None:
    print("==", step)
    emit(folder, "step", step=step, offset=(folder / "log").stat().st_size)


def start_of_step(folder: Path) -> int:
    """Where in the log the last one began."""
    return max((event.get("offset", 0) for event in read(folder)[0]), default=0)


def read(folder: Path, offset: int = 0) -> Tuple[List[Json], int]:
    """The whole lines from an offset on, and the offset after them."""
    try:
        with open(folder / "events.jsonl", "rb") as events:
            events.seek(offset)
            text = events.read()
    except FileNotFoundError:
        return [], offset
    text = text[: text.rfind(b"\n") + 1]
    found = []
    for line in text.splitlines():
        try:
            # A full disk may have cut the line before this one short, with no line end.
            event = json.loads(line[max(0, line.rfind(b'{"event": ')):])
        except (ValueError, RecursionError):
            continue
        if isinstance(event, dict) and isinstance(event.get("event"), str):
            found.append(event)
    return found, offset + len(text)


def outcome(folder: Path) -> str:
    """The event that ended a job or a run, or nothing."""
    return next((e["event"] for e in reversed(read(folder)[0]) if e["event"] in FINAL), "")
