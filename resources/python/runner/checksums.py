"""The checksums of files, and whether a file is the one that a recipe asks for."""

import contextlib
import functools
import hashlib
import os
import zlib
from pathlib import Path
from typing import Iterator, Optional

from runner import files
from runner.files import Json

# From this size on, a checksum is remembered for as long as the file is untouched.
LARGE_BYTES = 16 << 20


def blocks(path: Path) -> Iterator[bytes]:
    with open(path, "rb") as stream:
        yield from iter(lambda: stream.read(1 << 20), b"")


def compute(path: Path, kind: str) -> str:
    if kind == "size":
        return str(path.stat().st_size)
    if kind in ("adler32", "crc32"):
        function = getattr(zlib, kind)
        value = function(b"")
        for block in blocks(path):
            value = function(block, value)
        return hex(value)
    digest = hashlib.new(kind)
    for block in blocks(path):
        digest.update(block)
    return digest.hexdigest()


@functools.lru_cache(maxsize=None)
def of_large_file(path: Path, kind: str, state: str) -> str:
    """A plan asks again and again, and a site's largest sources take minutes to read."""
    cache = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    name = hashlib.sha1(os.fsencode(path) + kind.encode()).hexdigest()
    kept = Path(cache, "cairn/checksums", name)
    with contextlib.suppress(OSError):
        known_state, _, value = (files.read(kept) or "").partition("=")
        if known_state == state:
            return value
    value = compute(path, kind)
    with contextlib.suppress(OSError):
        files.write(kept, state + "=" + value)
    return value


def of(path: Path, kind: str = "sha256") -> str:
    status = path.stat()
    if status.st_size < LARGE_BYTES or path.name.startswith("."):  # A hidden file is a partial one.
        return compute(path, kind)
    state = "{0.st_ino} {0.st_size} {0.st_mtime_ns} {0.st_ctime_ns}".format(status)
    return of_large_file(path, kind, state)


def disguise_of(path: Path, name: str) -> Optional[str]:
    """What the file is, if it is plainly not what its name says."""
    with open(path, "rb") as file:
        start = file.read(512).lstrip(b"\xef\xbb\xbf \t\r\n").lower()
    if start.startswith(b"version https://git-lfs."):
        return "a pointer of Git LFS"
    is_page = start.startswith((b"<!doctype", b"<html", b"<head", b"<!--", b"<?xml")) and (
        b"<html" in start or b"<head" in start or b"<!doctype html" in start)
    return "a web page" if is_page and not name.endswith(("html", ".htm")) else None


def mismatch(path: Path, source: Json) -> Optional[str]:
    """The rest of a sentence about the file, if it is not the source."""
    for alternatives in source["checksums"]:
        found = {kind: of(path, kind) for kind in {kind for kind, _ in alternatives}}
        if not any(found[kind] == wanted.lower() for kind, wanted in alternatives):
            kind, wanted = alternatives[0]
            disguise = disguise_of(path, source["name"])
            return "{}has the {} {}, and the recipe expects {}".format(
                "is {}, and so ".format(disguise) if disguise else "", kind, found[kind], wanted)
    disguise = None if source["checksums"] else disguise_of(path, source["name"])
    return disguise and "is " + disguise
