"""Reads and searches logs of any size, without holding them in memory."""

import base64
import re
from functools import partial
from pathlib import Path
from typing import Callable, Optional, Tuple

from runner.files import Json

LONGEST_LINE = 400
BLOCK_BYTES = 1 << 20

# A full disk makes all kinds of other errors, so it is looked for first.
FULL_DISK = [b"No space left on device", b"Disk quota exceeded", b"Read-only file system"]
PLAIN_ERRORS = [
    b"undefined reference to",
    b"cannot find -l",
    b": command not found",
    b"No rule to make target",
]
ERROR = re.compile(
    rb"(?m): (fatal )?error[: ]|^(fatal )?error: |^(Fatal )?Error: |^ERROR: |^CMake Error"
    rb"|^spack\.[\w.]+Error: |^==> Error: "
)
COMMAND = re.compile(rb"(?m)^\+ .*")


def search(path: Path, place_in: Callable[[bytes], int], start: int) -> Optional[Tuple[int, str]]:
    """The offset and the text of the first line from `start` on in which `place_in` finds a place.

    It is given whole lines, unless one is longer than a block.
    """
    with open(path, "rb") as log:
        log.seek(start)
        for block in iter(lambda: log.read(BLOCK_BYTES) + log.readline(BLOCK_BYTES), b""):
            place = place_in(block)
            if place >= 0:
                least = max(0, place - LONGEST_LINE // 2)
                begin = max(least, block.rfind(b"\n", least, place) + 1)
                line = block[begin:begin + LONGEST_LINE].partition(b"\n")[0]
                return start + begin, line.decode("utf-8", "replace").strip()
            start += len(block)
    return None


def earliest(*places: int) -> int:
    return min((place for place in places if place >= 0), default=-1)


def place_of_error(block: bytes) -> int:
    # The pattern is far slower than a search for plain text.
    match = ERROR.search(block) if b"error" in block.lower() else None
    return earliest(match.start() if match else -1, *map(block.find, PLAIN_ERRORS))


def place_of_full_disk(block: bytes) -> int:
    return earliest(*map(block.find, FULL_DISK))


def place_in_output(place_in: Callable[[bytes], int], block: bytes) -> int:
    """The log also has each command, which may spell out an error that it never prints."""
    if place_in(block) < 0:
        return -1
    return place_in(COMMAND.sub(lambda command: b" " * len(command.group()), block))


def first_error(path: Path, start: int) -> Json:
    for place_in in (place_of_full_disk, place_of_error):
        found = search(path, partial(place_in_output, place_in), start)
        if found:
            return {"cause_offset": found[0], "cause": found[1]}
    return {}


def find(path: str, text: str, start: int) -> Json:
    """Ignores case, and goes round to the top if there is nothing below."""
    wanted = text.encode().lower()
    for offset in (start, 0) if start else (0,):
        found = search(Path(path), lambda block: block.lower().find(wanted), offset)
        if found:
            return {"offset": found[0]}
    return {"offset": -1}


def read(path: str, offset: int, size: int) -> Json:
    """At most `size` bytes. A negative offset counts from the end."""
    if not Path(path).exists():
        return {"bytes": "", "offset": 0, "size": 0}
    with open(path, "rb") as stream:
        total = stream.seek(0, 2)
        offset = stream.seek(max(0, total + offset) if offset < 0 else offset)
        content = stream.read(max(0, min(size, total - offset)))
    return {"bytes": base64.b64encode(content).decode(), "offset": offset, "size": total}
