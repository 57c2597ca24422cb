"""Names a process so that another can later prove that it has ended."""

import getpass
import os
from pathlib import Path
from typing import Optional

from runner.files import Json


def start_of(process: int) -> Optional[str]:
    """Process ids are used again, but never with the same start in the same boot."""
    try:
        fields = Path("/proc/{}/stat".format(process)).read_bytes().rpartition(b")")[2].split()
        boot = Path("/proc/sys/kernel/random/boot_id").read_text().strip()
    except OSError:
        return None
    return None if fields[0] == b"Z" else "{} {}".format(boot, int(fields[19]))


def place() -> str:
    """A container has its host's name, and process ids of its own."""
    return "{} {}".format(os.uname().nodename, os.readlink("/proc/self/ns/pid"))


def user() -> str:
    """The admin, even behind a service account."""
    try:
        return os.environ.get("CAIRN_USER") or getpass.getuser()
    except (KeyError, OSError):
        return str(os.getuid())


def of(process: int) -> Json:
    return {"place": place(), "user": user(), "process": process, "start": start_of(process)}


def is_alive(owner: Json) -> Optional[bool]:
    """None if it cannot be told from here."""
    if owner.get("place") != place():
        return None
    start = start_of(owner["process"])
    if start is None:
        try:
            os.kill(owner["process"], 0)
        except PermissionError:
            return None  # /proc hides the processes of others.
        except ProcessLookupError:
            pass
    return start is not None and start == owner["start"]


def describe(owner: Json) -> str:
    host = owner["place"].split()[0]
    return "{} (process {} on {})".format(owner["user"], owner["process"], host)
