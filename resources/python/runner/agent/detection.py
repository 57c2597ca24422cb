"""Finds software that the host has by itself, so that a stack need not build it."""

import os
import re
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from typing import Iterator, List, Optional, Tuple

from runner.files import Json

VERSION = re.compile(r"(?<![\d.])\d+(?:\.\d+)+")
PATIENCE = 10
MOST_PROGRAMS = 5
MOST_AT_ONCE = 4

Found = Iterator[Tuple[str, str]]


def answer_of(*command: str) -> str:
    """Some programs give their version on standard error. One that fails gives nothing."""
    try:
        result = subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            timeout=PATIENCE,
        )
    except (OSError, subprocess.TimeoutExpired):
        return ""
    return os.fsdecode(result.stdout).strip() if result.returncode == 0 else ""


def from_pkg_config(name: str) -> Found:
    for module in (name, "lib" + name):
        yield (
            answer_of("pkg-config", "--modversion", "--", module),
            answer_of("pkg-config", "--variable=prefix", "--", module),
        )


def from_programs(patterns: List[str]) -> Found:
    """A pattern has to match the whole name, since the program is run."""
    wanted = re.compile("|".join("(?:{})".format(pattern) for pattern in patterns))
    for folder in filter(os.path.isdir, filter(os.path.isabs, os.get_exec_path())):
        for name in sorted(filter(wanted.fullmatch, os.listdir(folder)))[:MOST_PROGRAMS]:
            prefix = os.path.dirname(os.path.realpath(folder))
            yield answer_of(os.path.join(folder, name), "--version"), prefix


def can_stand_in(listing: str) -> bool:
    """A package that has only a library's run-time files cannot be built against."""
    return bool(re.search(r"(?m)^/usr/(?:bin|include)/", listing))


def from_system_packages(name: str) -> Found:
    query = ("dpkg-query", "--show", "--showformat=${Status} ${Version}", "--")
    for package in ("lib{}-dev".format(name), name + "-dev", name):
        if package != name or can_stand_in(answer_of("dpkg-query", "--listfiles", "--", name)):
            yield answer_of(*query, package).partition("ok installed ")[2], "/usr"
    for package in (name + "-devel", name):
        if package != name or can_stand_in(answer_of("rpm", "--query", "--list", "--", name)):
            yield answer_of("rpm", "--query", "--queryformat=%{VERSION}", "--", package), "/usr"


def copies_of(name: str, programs: Optional[List[str]]) -> List[Json]:
    """One version for each prefix, from the most reliable source that gives one."""
    name = name.lower()
    versions: Json = {}
    for source in (
        iter(()) if programs is None else from_programs(programs or [re.escape(name)]),
        from_pkg_config(name),
        from_system_packages(name),
    ):
        for words, prefix in source:
            version = VERSION.search(words)
            if version and prefix:
                versions.setdefault(prefix, version.group())
    program = shutil.which(name) if programs is None and os.sep not in name else None
    if program:
        versions.setdefault(os.path.dirname(os.path.realpath(os.path.dirname(program))), "")
    return [{"version": versions[prefix], "prefix": prefix} for prefix in versions]


def find(names: List[str], programs: Optional[List[str]] = None) -> Json:
    """The copies of each software, by its name.

    Programs are asked for their versions only if `programs` is given, since opening a stack must
    not run a program that the stack names. A program that was not asked may have no version.
    """
    with ThreadPoolExecutor(MOST_AT_ONCE) as pool:
        return dict(zip(names, pool.map(lambda name: copies_of(name, programs), names)))
