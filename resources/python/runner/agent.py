"""Cairn's hands on a host: answers one request per line. core/host/host.cpp is the other side.

It holds no state, and a run does not depend on it.
"""

import base64
import json
import sys
from pathlib import Path
from typing import Callable, Dict, List

from runner import events, probe, schedule
from runner.files import Json
from runner.tree import Place


def survey(places: List[Json]) -> Json:
    return {place["id"]: Place(place).survey() for place in places}


def find_packages(names: List[str]) -> Json:
    return {"present": [name for name in names if probe.has_package(name)]}


def start(run: str, files: Dict[str, str]) -> Json:
    Path(run).mkdir(parents=True)
    for name, content in files.items():
        path = Path(run, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        decoded = base64.b64decode(content)
        path.touch(0o777 if decoded.startswith(b"#!") else 0o666)
        path.write_bytes(decoded)
    schedule.start(Path(run))
    return {}


def follow(run: str, offsets: Dict[str, int]) -> Json:
    # Asked first, so that the events are complete if the answer is no.
    running = schedule.is_running(Path(run))
    news = {}
    for node, offset in offsets.items():
        found, after = events.read(Path(run, "jobs", node), offset)
        if after != offset:
            news[node] = {"events": found, "offset": after}
    return {"running": running, "cancelled": Path(run, "cancelled").exists(), "nodes": news}


def read(path: str, offset: int, size: int) -> Json:
    """At most `size` bytes. A negative offset counts from the end."""
    if not Path(path).exists():
        return {"bytes": "", "offset": 0, "size": 0}
    with open(path, "rb") as stream:
        total = stream.seek(0, 2)
        offset = stream.seek(max(0, total + offset) if offset < 0 else offset)
        content = stream.read(max(0, min(size, total - offset)))
    return {"bytes": base64.b64encode(content).decode(), "offset": offset, "size": total}


def cancel(run: str) -> Json:
    schedule.cancel(Path(run))
    return {}


REQUESTS: Dict[str, Callable[..., Json]] = {
    "abilities": probe.abilities,
    "survey": survey,
    "find_packages": find_packages,
    "start": start,
    "follow": follow,
    "read": read,
    "cancel": cancel,
}


def main() -> None:
    for line in sys.stdin.buffer:
        request = json.loads(line)
        try:
            reply: Json = {"answer": REQUESTS[request["do"]](**request["with"])}
        except OSError as error:
            reply = {"error": "{}: {}.".format(error.filename, error.strerror)}
        print(json.dumps(reply), flush=True)
