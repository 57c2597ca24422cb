"""Checks that includes and imports point one way. Run it from the checkout.

core/CMakeLists.txt has the order of the C++ folders, and RUNNER_ORDER has that of the runner's.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

LIBRARY = re.compile(r"^cairn_core_library\((\w+)([^)]*)\)", re.MULTILINE)
INCLUDE = re.compile(r'#include "([^"]+\.h)"')
IMPORT = re.compile(r"\s*(?:from|import) runner\b([\w.]*)(?: import (.*))?")

RUNNER = Path("resources/python/runner")
RUNNER_ORDER = ["", "schedulers", "install", "agent"]

# The front ends never ask which ecosystem a recipe belongs to.
HIDDEN_FROM_FRONT_ENDS = ("core/easybuild/", "core/spack/")


class Library(NamedTuple):
    uses: list[str]
    subfolders: list[str]


def read_libraries() -> dict[str, Library]:
    def words_after(keyword: str, arguments: str) -> list[str]:
        found = re.search(keyword + r"([a-z\s]+)", arguments)
        return found[1].split() if found else []

    return {
        name: Library(words_after("USES", arguments), words_after("SUBFOLDERS", arguments))
        for name, arguments in LIBRARY.findall(Path("core/CMakeLists.txt").read_text())
    }


def may_include(source: Path, header: Path, libraries: dict[str, Library]) -> bool:
    if source.parts[0] != "core":
        return not str(header).startswith(HIDDEN_FROM_FRONT_ENDS)
    if header.parts[0] != "core":
        return False
    library = libraries[source.parts[1]]
    if header.parts[1] != source.parts[1]:
        return header.parts[1] in library.uses
    order = [*library.subfolders, source.parts[1]]
    return order.index(header.parent.name) <= order.index(source.parent.name)


def wrong_includes() -> Iterator[str]:
    libraries = read_libraries()
    for top in ("app", "core", "ui"):
        for source in sorted([*Path(top).rglob("*.h"), *Path(top).rglob("*.cpp")]):
            for number, line in enumerate(source.read_text().splitlines(), 1):
                found = INCLUDE.match(line)
                if found and not may_include(source, Path(found[1]), libraries):
                    yield f"{source}:{number}: {source.parent} must not include {found[1]}."


def wrong_imports() -> Iterator[str]:
    for source in sorted(RUNNER.rglob("*.py")):
        if source.name == "__main__.py":
            continue
        own = "/".join(source.parent.relative_to(RUNNER).parts[:1])
        later = RUNNER_ORDER[RUNNER_ORDER.index(own) + 1:]
        for number, line in enumerate(source.read_text().splitlines(), 1):
            found = IMPORT.match(line)
            names = re.findall(r"\w+", found[1] or found[2] or "") if found else []
            for folder in filter(later.__contains__, names):
                yield f"{source}:{number}: {source.parent} must not import runner.{folder}."


if __name__ == "__main__":
    sys.exit("\n".join([*wrong_includes(), *wrong_imports()]) or 0)
