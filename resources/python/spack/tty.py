"""What a package says to the log."""

from spack.errors import InstallError


def msg(*lines: object, **_: object) -> None:
    print("==>", "\n  ".join(map(str, lines)))


def warn(first: object, *lines: object, **_: object) -> None:
    msg(f"Warning: {first}", *lines)


def error(first: object, *lines: object, **_: object) -> None:
    msg(f"Error: {first}", *lines)


def die(*lines: object, **_: object) -> None:
    raise InstallError(" ".join(map(str, lines)))


def debug(*_: object, **__: object) -> None:
    """A build's log has no level at which this would show."""


info = msg
verbose = debug
