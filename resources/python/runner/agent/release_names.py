"""Reads versions out of the names of tags, files and folders, by the name of a known release."""

import re
from typing import Match, Optional, Tuple

ARCHIVE_ENDING = r"(?:\.tar)?\.(?:gz|bz2|xz|zst|lz|Z)|\.(?:tar|tgz|tbz2?|txz|zip)"
PATCH_LEVEL = r"[._-]?(?:p|pl|post|patch|u|update)\d+"


def is_release(version: str, known: str, separators: str = "") -> bool:
    """Only numbers and a patch level make a release, so alphas, candidates and nightlies do not.

    A last letter counts only if the known version has one, as 1.1.1w has.
    """
    allowed = re.escape("." + separators + "".join(set(known) & set("_-")))
    letter = "|[a-z]" if re.search(r"\d[a-z]$", known) else ""
    pattern = r"\d+(?:[{}]\d+)*(?:{}{})?".format(allowed, PATCH_LEVEL, letter)
    return bool(re.fullmatch(pattern, version, re.ASCII))


def numbers_in(version: str) -> Tuple[int, ...]:
    return tuple(map(int, re.findall(r"\d+", version)))


def last_place_of(spelling: str, name: str) -> Optional[Match[str]]:
    whole = r"(?<!\d)(?<!\d\.){}(?!\.?\d)".format(re.escape(spelling))
    places = list(re.finditer(whole, name))
    return places[-1] if places else None


class NamePattern:
    """How a project names its releases: `lib-1_2.tar.gz` for 1.2 means `lib-1_3.tar.xz` for 1.3."""

    def __init__(self, place: Match[str], version: str, dot: str) -> None:
        self.version = version
        self.dot = dot
        before = re.sub("v$", "", place.string[:place.start()])
        after, is_archive = re.subn("(?:%s)$" % ARCHIVE_ENDING, "", place.string[place.end():])
        ending = "(?:%s)" % ARCHIVE_ENDING if is_archive else ""
        self.names = re.compile(re.escape(before) + r"v?(\d.*?)" + re.escape(after) + ending)

    def version_in(self, name: str) -> Optional[str]:
        """None unless the name is that of a release."""
        match = self.names.fullmatch(name)
        version = match.group(1).replace(self.dot, ".") if match else ""
        if not is_release(version, self.version):
            return None
        # A tag such as 20240131 beside 1.2 is the date of a snapshot.
        digits = [len(str(numbers_in(text)[0])) for text in (version, self.version)]
        return version if digits[0] <= digits[1] + 2 else None


def pattern_of(example: str, version: str) -> Optional[NamePattern]:
    """None if the example does not spell the version."""
    for dot in "._-":
        place = last_place_of(version.replace(".", dot), example)
        if place:
            return NamePattern(place, version, dot)
    return None


def folder_pattern_of(folder: str, version: str) -> Optional[NamePattern]:
    """A folder may be named after a series of releases, as `v5.0` and `R-4` are."""
    parts = version.split(".")
    pattern = pattern_of(folder, version) or pattern_of(folder, ".".join(parts[:2]))
    is_of_major = re.fullmatch(r"(.*[_-])?v?{}(\.x)?".format(re.escape(parts[0])), folder)
    return pattern or (pattern_of(folder, parts[0]) if is_of_major else None)
