"""A lock that names its owner, so that a stale one can be proved stale. Safe on NFS."""

import contextlib
import os
import signal
import time
from pathlib import Path
from typing import Callable, Dict, Iterator

from runner import files, heartbeat, owner
from runner.errors import Failure, LostLock
from runner.heartbeat import BEAT_SECONDS, SILENT_SECONDS

POLL_SECONDS = 0.2

# Tells the main thread that a lock has been lost. A process that has no handler ignores it.
LOSS_SIGNAL = signal.SIGURG

# The token in each lock that this process has taken.
tokens: Dict[Path, str] = {}


class Busy(Exception):
    pass


def refuse(holder: str) -> None:
    """For the `waiting` of one who does not wait."""
    raise Busy(holder)


def require_not_ebs(path: Path) -> None:
    if path.is_dir():
        raise Failure(
            "eb holds the lock {}. If no eb is building this, remove that folder.".format(path)
        )


def is_stale(path: Path, holder: files.Json, now: float) -> bool:
    alive = owner.is_alive(holder)
    return now - path.stat().st_mtime > SILENT_SECONDS if alive is None else not alive


def has_live_holder(path: Path) -> bool:
    with contextlib.suppress(FileNotFoundError, Failure):
        holder = files.read_json(path)
        return bool(holder) and not is_stale(path, holder, time.time())
    return False


def break_lock(path: Path, holder: files.Json, now: float) -> None:
    """Of several who find one lock stale, only the one who gets this second name removes it."""
    claim = path.with_name(".{}.broken".format(holder["token"]))
    try:
        with open(claim, "x"):
            pass
    except FileExistsError:
        if now - claim.stat().st_mtime > BEAT_SECONDS:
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
        require_not_ebs(path)
        with contextlib.suppress(FileNotFoundError):
            holder, now = files.read_json(path), ticket.stat().st_mtime
            if holder and is_stale(path, holder, now):
                break_lock(path, holder, now)
            elif holder and holder != announced:
                announced = holder
                waiting(owner.describe(holder))
        time.sleep(POLL_SECONDS)


def has_token(path: Path, token: str) -> bool:
    return path.is_file() and token in (files.read(path) or "")


def require_all(*_: object) -> None:
    """Raises unless this process still holds each lock that it has taken."""
    for path, token in list(tokens.items()):
        if not has_token(path, token):
            raise LostLock("It has lost the lock {}, so it stopped. Build again.".format(path))


def watch(path: Path, token: str) -> bool:
    if has_token(path, token):
        return True
    heartbeat.interrupt(LOSS_SIGNAL)
    return False


@contextlib.contextmanager
def held(path: Path, waiting: Callable[[str], None] = print, **details: str) -> Iterator[None]:
    """Waits for as long as a live owner holds the lock, and tells `waiting` who that is.

    The lock holds `details` too, for whoever finds it stale.
    """
    token = files.token()
    ticket = files.beside(path)
    try:
        files.write_json(ticket, dict(owner.of(os.getpid()), token=token, **details))
        acquire(path, ticket, waiting)
        ticket.unlink()
        tokens[path] = token
        with heartbeat.beating(path, lambda: watch(path, token)):
            yield
    finally:
        if tokens.get(path) == token:
            del tokens[path]
        files.remove(ticket)
        if has_token(path, token):
            path.unlink()
