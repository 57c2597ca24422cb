"""Reads a recipe that asks a command for some text, without running the command.

A site's recipe may do that to learn a path on the host. The answer is marked text, which the recipe
can pass on and cannot look into. So the graph is the same whatever the command would have printed.
"""

import os
import subprocess
from types import SimpleNamespace
from typing import Any, Dict

MARK = "<the output of a command>"

# Cairn acts on these parameters even where eb builds, so it has to know their real values.
DECISIVE = frozenset("""
    builddependencies checksums components crates dependencies easyblock exts_list hidden
    hiddendependencies multi_deps name osdependencies patches postinstallpatches source_urls sources
    toolchain version versionprefix versionsuffix
""".split())


class Output:
    """It can be trimmed, joined and formatted. Any other use raises an exception."""

    def itself(self, *_: object, **__: object) -> "Output":
        return self

    decode = lstrip = read = rstrip = strip = itself

    def __str__(self) -> str:
        return MARK

    __fspath__ = __repr__ = __str__

    def __add__(self, other: object) -> str:
        return MARK + str(other)

    def __radd__(self, other: object) -> str:
        return str(other) + MARK

    def __bool__(self) -> bool:
        raise TypeError("Only the host knows what the command prints.")

    def __eq__(self, other: object) -> bool:
        return bool(self)


def stand_in() -> None:
    """There is no way back, so the worker must be replaced afterwards."""
    output = Output()
    vars(subprocess).update(
        run=lambda *_, **__: SimpleNamespace(stdout=output, stderr=output),
        check_output=output.itself,
        getoutput=output.itself,
    )
    vars(os).update(popen=output.itself)


def only_pass_output_on(parameters: Dict[str, Any]) -> bool:
    """True if some parameter holds a command's output, and no decisive one does."""
    holders = {name for name, value in parameters.items() if MARK in str(value)}
    return bool(holders) and holders.isdisjoint(DECISIVE)
