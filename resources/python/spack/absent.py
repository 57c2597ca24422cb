"""Stands in for the parts of Spack that are not here: quietly in an import, loudly in a build."""

from contextlib import contextmanager
from types import FunctionType
from typing import Any, Iterator, List

from spack.errors import InstallError

imports_under_way: List[None] = []


@contextmanager
def excused() -> Iterator[None]:
    imports_under_way.append(None)
    try:
        yield
    finally:
        imports_under_way.pop()


class Absent(type):
    """Any class, function, decorator or value. Each is a class, since it may be inherited from."""

    def used(cls) -> Any:
        if not imports_under_way:
            raise InstallError(f"Cairn has no {cls.__name__}. Have the host's Spack build this.")
        return cls

    def __getattr__(cls, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return absent(f"{cls.__name__}.{name}")

    def __call__(cls, *arguments: Any, **_: Any) -> Any:
        decorated = len(arguments) == 1 and isinstance(arguments[0], (FunctionType, type))
        return arguments[0] if cls.used() is cls and decorated else cls

    def __iter__(cls) -> Iterator[Any]:
        cls.used()
        return iter(())

    def __getitem__(cls, _: object) -> Any:
        return cls.used()

    def __add__(cls, other: object) -> object:
        cls.used()
        return other

    __radd__ = __add__


def absent(name: str) -> Absent:
    return Absent(name, (), {})
