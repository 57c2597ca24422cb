"""Finds the index of a Spack build cache, in a folder or on a web server."""

import gzip
import hashlib
import os
import re
import time
import urllib.parse
import zlib
from pathlib import Path
from typing import Dict, NamedTuple, Optional

from runner import checksums, credentials, downloads, errors, files
from runner.errors import Failure
from runner.files import Json

MANIFEST = "v3/manifests/index/index.manifest.json"
OLD_INDEX = "build_cache/index.json"  # Spack wrote this layout before 1.0.
GZIP_MAGIC = b"\x1f\x8b"
# Also for a store. The nodes go to Cairn in one reply, which may have 256 MiB.
INDEX_MEBIBYTES = 200
FRESH_SECONDS = 600
IMPATIENT = ("--retry", "0", "--connect-timeout", "5")


class Fetched(NamedTuple):
    time: float
    path: Optional[Path] = None
    fault: str = ""


# What each server has said to this process, so that a plan does not ask it every time.
fetched: Dict[str, Fetched] = {}


def name_of(url: str) -> str:
    return credentials.without_login(url)


def require_within_limit(size: int, name: str) -> None:
    files.require_at_most(INDEX_MEBIBYTES, size, "The index of " + name)


def read_json(path: Path, name: str) -> Json:
    try:
        require_within_limit(path.stat().st_size, name)
        content = path.read_bytes()
        if content.startswith(GZIP_MAGIC):
            with gzip.open(str(path)) as unpacked:
                content = unpacked.read((INDEX_MEBIBYTES << 20) + 1)
            require_within_limit(len(content), name)
        return dict(files.load_json(content))
    except (EOFError, OSError, RecursionError, TypeError, ValueError, zlib.error) as error:
        if isinstance(error, OSError) and error.filename:
            raise
        raise damaged(name) from error


def damaged(name: str) -> Failure:
    return Failure("The index of {} is damaged. Run spack buildcache update-index.".format(name))


def blob_in(manifest: Json, name: str) -> Path:
    """The path of the index from the root of the cache. Its name is its SHA-256."""
    try:
        checksum = next(
            blob["checksum"] for blob in manifest["data"] if ".spack.db." in blob["mediaType"])
        if re.fullmatch(r"[0-9a-f]{64}", checksum):
            return Path("blobs/sha256", checksum[:2], checksum)
    except (KeyError, StopIteration, TypeError):
        pass
    raise damaged(name)


def index_in_folder(folder: Path) -> Optional[Path]:
    if (folder / MANIFEST).exists():
        return folder / blob_in(read_json(folder / MANIFEST, str(folder)), str(folder))
    return folder / OLD_INDEX if (folder / OLD_INDEX).exists() else None


def download(url: str, below: str, path: Path) -> bool:
    """False if the server has no such file."""
    partial = files.beside(path)

    def check_size() -> None:
        require_within_limit(partial.stat().st_size if partial.exists() else 0, name_of(url))

    try:
        address = "{}/{}".format(url.rstrip("/"), below)
        fault = downloads.fetch(address, partial, IMPATIENT, check_size)
        if not fault:
            partial.replace(path)
        elif fault != downloads.REFUSED:
            raise Failure("{} cannot be reached: {}.".format(name_of(url), fault))
        return not fault
    finally:
        files.remove(partial)


def index_from_server(url: str) -> Optional[Path]:
    """The index is kept in the user's cache, and is downloaded again only when it has changed."""
    cache = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    folder = Path(cache, "cairn/indexes", hashlib.sha1(name_of(url).encode()).hexdigest())
    folder.mkdir(0o700, parents=True, exist_ok=True)
    index, manifest = folder / "index", folder / "manifest"
    if not download(url, MANIFEST, manifest):
        return index if download(url, OLD_INDEX, index) else None
    blob = blob_in(read_json(manifest, name_of(url)), name_of(url))
    if index.exists() and checksums.of(index) == blob.name:
        return index
    if not download(url, str(blob), index) or checksums.of(index) != blob.name:
        raise damaged(name_of(url))
    return index


def index_of(url: str, may_fetch: bool) -> Optional[Path]:
    """None for a mirror that has no index, such as one that holds only sources."""
    scheme, is_url, rest = url.partition("://")
    if not is_url or scheme == "file":
        return index_in_folder(Path(urllib.parse.unquote(rest) if is_url else url))
    if scheme not in ("http", "https"):
        raise Failure("Cairn reads an index from a folder or by HTTP, not by {}.".format(scheme))
    if may_fetch and (url not in fetched or time.monotonic() - fetched[url].time > FRESH_SECONDS):
        try:
            fetched[url] = Fetched(time.monotonic(), index_from_server(url))
        except (Failure, OSError) as error:
            fetched[url] = Fetched(time.monotonic(), fault=errors.sentence(error))
    last = fetched.get(url, Fetched(0))
    if last.fault:
        raise Failure(last.fault)
    return last.path
