"""The ways in which a job ends early."""

import signal

CANCELLING_SIGNALS = (signal.SIGTERM, signal.SIGINT, signal.SIGHUP)


class Failure(Exception):
    """Its text is one sentence for the admin."""


class Cancelled(BaseException):
    pass


class LostLock(Exception):
    """Somebody else may hold the lock now, so nothing more may be written, not even to undo."""


def ignore_cancelling() -> None:
    for number in CANCELLING_SIGNALS:
        signal.signal(number, signal.SIG_IGN)


def sentence(error: Exception) -> str:
    if not isinstance(error, OSError):
        return str(error)
    return "{}{}.".format("{}: ".format(error.filename) if error.filename else "", error.strerror)
