"""Puts each input before a real event and a real error, which must both still be found."""

import sys
from pathlib import Path

from runner import events, logs

ERROR = b"main.c:1: error: no such thing"
here = Path.cwd()
for noise in Path(sys.argv[1]).read_bytes().split(b"\0"):
    (here / "events.jsonl").write_bytes(noise)
    events.emit(here, "installed", message=noise.decode("utf-8", "replace"))
    assert events.outcome(here) == "installed", noise
    assert events.read(here)[1] == (here / "events.jsonl").stat().st_size, noise

    (here / "log").write_bytes(noise + b"\n" + ERROR + b"\n" + noise)
    wanted = {"cause_offset": len(noise) + 1, "cause": ERROR.decode()}
    assert logs.first_error(here / "log", 0) == wanted, noise
    assert logs.find("log", "NO SUCH", len(noise) * 2 + 40)["offset"] == len(noise) + 1, noise
