"""Spack's versions, as far as a package computes with them.

core/spack/spec/version.cpp has the same order. tests/core/spack/version_test.cpp holds both to it.
"""

import re
from functools import total_ordering
from typing import Any, Iterator, List, Tuple, Union

BRANCHES = ("stable", "nightly", "trunk", "head", "master", "main", "develop")
STAGES = ("alpha", "beta", "rc", "final")
PART = re.compile(r"[0-9]+|[a-zA-Z]+")

Rank = Tuple[int, Union[int, str]]


def rank(part: str) -> Rank:
    if part.isdigit():
        return 1, int(part)
    return (2, BRANCHES.index(part)) if part in BRANCHES else (0, part)


@total_ordering
class Version:
    def __init__(self, text: object) -> None:
        self.string = str(text)
        parts: List[str] = PART.findall(self.string)
        stage: Tuple[int, ...] = (STAGES.index("final"),)
        if len(parts) > 2 and parts[-2] in STAGES and parts[-1].isdigit():
            parts, stage = parts[:-2], (STAGES.index(parts[-2]), int(parts[-1]))
        elif len(parts) > 1 and parts[-1] in STAGES:
            parts, stage = parts[:-1], (STAGES.index(parts[-1]),)
        self.parts = tuple(int(part) if part.isdigit() else part for part in parts)
        self.key = (tuple(map(rank, parts)), stage)

    def __str__(self) -> str:
        return self.string

    def __repr__(self) -> str:
        return f'Version("{self.string}")'

    def __contains__(self, other: "Version") -> bool:
        return other.satisfies(self)

    def __format__(self, style: str) -> str:
        return format(self.string, style)

    def __hash__(self) -> int:
        return hash(self.key)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Version) and self.key == other.key

    def __lt__(self, other: "Version") -> bool:
        return self.key < other.key

    def __len__(self) -> int:
        return len(self.parts)

    def __iter__(self) -> Iterator[Union[int, str]]:
        return iter(self.parts)

    def __getitem__(self, index: Union[int, slice]) -> Any:
        if isinstance(index, int):
            return self.parts[index]
        found = list(PART.finditer(self.string))[: len(self)][index]
        return Version(self.string[found[0].start():found[-1].end()] if found else "")

    def up_to(self, count: int) -> Any:
        return self[:count]

    def isdevelop(self) -> bool:
        return any(part in BRANCHES for part in self.parts)

    def is_prerelease(self) -> bool:
        return self.key[1] != (STAGES.index("final"),)

    def within(self, high: "Version") -> bool:
        """A range ends just before the next number, so :1.9 takes in 1.9.5 and also 1.10rc1."""
        if high.is_prerelease():
            return self <= high
        if high.parts and isinstance(high.parts[-1], int):
            return self < Version(".".join(map(str, (*high.parts[:-1], high.parts[-1] + 1))))
        return self <= high or self.parts[: len(high)] == high.parts

    def satisfies(self, wanted: object) -> bool:
        return self in Versions(wanted)

    def separated_by(self, separator: str) -> "Version":
        return Version(re.sub("[._-]", separator, self.string))

    version = property(lambda self: (self.parts, self.key[1]))
    dotted_numeric_string = property(
        lambda self: ".".join(str(part) if isinstance(part, int) else "0" for part in self.parts))
    up_to_1 = property(lambda self: self[:1])
    up_to_2 = property(lambda self: self[:2])
    up_to_3 = property(lambda self: self[:3])
    dotted = property(lambda self: self.separated_by("."))
    dashed = property(lambda self: self.separated_by("-"))
    underscored = property(lambda self: self.separated_by("_"))
    joined = property(lambda self: self.separated_by(""))


class Versions:
    """Ranges such as 1.2:1.4,2, each of which takes in all that starts with its upper end."""

    def __init__(self, text: object) -> None:
        self.string = str(text)

    def __str__(self) -> str:
        return self.string

    def __contains__(self, version: Version) -> bool:
        for item in self.string.split(","):
            low, high = Version(item.split(":")[0]), Version(item.split(":")[-1])
            if version == low if item.startswith("=") else low <= version and version.within(high):
                return True
        return False

    def overlaps(self, other: "Versions") -> bool:
        """Two ranges that overlap have the start of one of them in common."""
        starts = (item.split(":")[0].lstrip("=") for item in f"{self},{other}".split(","))
        return any(start in self and start in other for start in map(Version, starts))


def ver(text: object) -> Union[Version, Versions]:
    return Versions(text) if {":", ","} & set(str(text)) else Version(str(text).lstrip("="))
