"""Shows to other machines that a process is alive, by the time of a file."""

import contextlib
import os
import signal
import threading
import time
from pathlib import Path
from typing import Callable, Iterator

BEAT_SECONDS = 15
SILENT_SECONDS = 20 * BEAT_SECONDS
WATCH_SECONDS = 1


def beat(path: Path, watch: Callable[[], bool], ended: threading.Event) -> None:
    last = time.monotonic()
    while not ended.wait(WATCH_SECONDS):
        with contextlib.suppress(OSError):  # The file server may be away for a moment.
            if not watch():
                return
            if time.monotonic() - last >= BEAT_SECONDS:
                os.utime(path)
                last = time.monotonic()


@contextlib.contextmanager
def beating(path: Path, watch: Callable[[], bool] = lambda: True) -> Iterator[None]:
    """`watch` is called every second, on another thread. The beat ends if it returns False."""
    ended = threading.Event()
    threading.Thread(target=beat, args=(path, watch, ended), daemon=True).start()
    try:
        yield
    finally:
        ended.set()


def is_recent(path: Path, seconds: int = SILENT_SECONDS) -> bool:
    try:
        return time.time() - path.stat().st_mtime < seconds
    except FileNotFoundError:
        return False


def interrupt(number: int) -> None:
    """For a watch. Only a signal to the main thread wakes that from a wait."""
    signal.pthread_kill(threading.main_thread().ident or 0, number)
