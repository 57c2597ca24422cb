"""A lock that names its owner, so that a stale one can be proved stale. Safe on NFS."""

import contextlib
import os
import threading
import time
from pathlib import Path
from typing import Callable, Iterator

from runner import files, owner
from runner.errors import Failure

HEARTBEAT_SECONDS = 15
SILENT_SECONDS = 20 * HEARTBEAT_SECONDS
POLL_SECONDS = 0.2


def is_stale(path: Path, holder: files.Json, now: float) -> bool:
    alive = owner.is_alive(holder)
    return now - path.stat().st_mtime > SILENT_SECONDS if alive is None else not alive


def break_lock(path: Path, holder: files.Json, now: float) -> None:
    """Of several who find one lock stale, only the one who gets this second name removes it."""
    claim = path.with_name(".{}.broken".format(holder["token"]))
    try:
        with open(claim, "x"):
            pass
    except FileExistsError:
        if now - claim.stat().st_mtime > HEARTBEAT_SECONDS:
            files.remove(claim)  # Its maker was killed.
        return
    try:
        if files.read_json(path).get("token") == holder["token"]:
            path.unlink()
    finally:
        files.remove(claim)


def acquire(path: Path, ticket: Path, waiting: Callable[[str], None]) -> None:
    announced = None
    while True:
        ticket.touch()  # Its time is the file server's, as a heartbeat's is.
        with contextlib.suppress(FileExistsError):
            return os.link(ticket, path)
        if ticket.stat().st_nlink > 1:
            return  # NFS made the link, lost its reply, and refused the second try.
        if path.is_dir():
            raise Failure(
                "eb holds the lock {}. If no eb is building this, remove that folder.".format(path)
            )
        with contextlib.suppress(FileNotFoundError):
            holder, now = files.read_json(path), ticket.stat().st_mtime
            if holder and is_stale(path, holder, now):
                break_lock(path, holder, now)
            elif holder and holder != announced:
                announced = holder
                waiting(owner.describe(holder))
        time.sleep(POLL_SECONDS)


def beat(path: Path, released: threading.Event) -> None:
    while not released.wait(HEARTBEAT_SECONDS):
        with contextlib.suppress(OSError):
            os.utime(path)


@contextlib.contextmanager
def held(path: Path, waiting: Callable[[str], None] = print) -> Iterator[None]:
    """Waits for as long as a live owner holds the lock, and tells `waiting` who that is."""
    token = files.token()
    ticket = files.beside(path)
    released = threading.Event()
    try:
        files.write_json(ticket, dict(owner.of(os.getpid()), token=token))
        acquire(path, ticket, waiting)
        ticket.unlink()
        threading.Thread(target=beat, args=(path, released), daemon=True).start()
        yield
    finally:
        released.set()
        files.remove(ticket)
        if path.is_file() and files.read_json(path).get("token") == token:
            path.unlink()
