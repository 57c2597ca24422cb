"""Finds or downloads a job's sources, and checks them."""

import base64
import hashlib
import os
import shutil
import urllib.parse
import zlib
from pathlib import Path
from typing import Dict, Iterator, List, Optional

from runner import files, shell
from runner.errors import Failure
from runner.files import Json

CURL = """
    curl --disable --fail --location --silent --show-error --globoff --retry 3
    --connect-timeout 20 --speed-limit 1 --speed-time 120
    --proto =http,https,ftp,ftps,file --proto-redir =http,https,ftp,ftps
""".split()

# curl's own --retry covers time-outs and busy servers, and not a connection that breaks.
BROKEN_TRANSFERS = (16, 18, 52, 55, 56, 92)
ATTEMPTS = 3

# By curl's exit status.
FAULTS = {
    5: "the proxy's name is unknown",
    6: "the server's name is unknown",
    7: "nothing answers there",
    22: "the server refuses it",
    23: "it cannot be written here",
    28: "the server is too slow",
    60: "the server's certificate is not trusted",
}

# These say that no other file will come from the same server either.
OUT_OF_REACH = (FAULTS[5], FAULTS[6], FAULTS[7])

# gather() is called for each of thousands of sources, by a process that does nothing else.
faults_while_gathering: Dict[str, str] = {}


def blocks(path: Path) -> Iterator[bytes]:
    with open(path, "rb") as stream:
        yield from iter(lambda: stream.read(1 << 20), b"")


def checksum(path: Path, kind: str) -> str:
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


def mismatch(path: Path, source: Json) -> Optional[str]:
    for alternatives in source["checksums"]:
        found = {kind: checksum(path, kind) for kind in {kind for kind, _ in alternatives}}
        if not any(found[kind] == wanted.lower() for kind, wanted in alternatives):
            kind, wanted = alternatives[0]
            return "has the {} {}, and the recipe expects {}".format(kind, found[kind], wanted)
    return None


def fetch(url: str, path: Path) -> Optional[str]:
    """What went wrong, if anything did."""
    address = urllib.parse.quote(url, safe="%/:=&?~#+!$,;'@()*[]")
    command = [*CURL, "--output", str(path), "--url", address]
    # eb takes a proxy variable in any case, the lower one first. curl does not read HTTP_PROXY.
    proxies = {n.lower(): value for n, value in os.environ.items() if n.lower().endswith("_proxy")}
    for _ in range(ATTEMPTS):
        status = shell.run(command, path.parent, {**proxies, **os.environ})
        if status not in BROKEN_TRANSFERS:
            break
    if status != 0:
        return FAULTS.get(status, "curl ends with " + shell.describe(status))
    # --fail lets 204, 304 and a redirect to nowhere pass. Kept, that would fail every later build.
    return None if path.exists() and path.stat().st_size else "the server sends nothing"


def give_name(partial: Path, path: Path, is_program: bool) -> None:
    if is_program:
        mode = partial.stat().st_mode
        partial.chmod(mode | (mode & 0o444) >> 2)
    partial.replace(path)


def clone(source: Json, path: Path) -> Path:
    from runner import git  # It takes longer to import than a small job takes to run.

    print("Cloning", source["git"]["url"])
    partial = files.beside(path)
    try:
        git.pack(source["git"], path.name, partial)
        wrong = mismatch(partial, source)
        if wrong:
            advice = "" if git.IS_REPRODUCIBLE else " It takes Python 3.9 to make the same archive."
            raise Failure("{}, as made from git, {}.{}".format(path.name, wrong, advice))
        partial.replace(path)
    finally:
        files.remove(partial)
    return path


def download(source: Json, out_of_reach: Optional[Dict[str, str]] = None) -> Path:
    """A file gets its real name only when it is whole, and right.

    `out_of_reach` remembers the fault of each server that is not worth another try.
    """
    out_of_reach = {} if out_of_reach is None else out_of_reach
    path = Path(source["download_folder"], source["name"])
    if source["git"]:
        return clone(source, path)
    causes: List[str] = []
    for url in source["urls"]:
        print("Downloading", url)
        partial = files.beside(path)
        server = url.partition("://")[2].partition("/")[0]
        try:
            fault = out_of_reach.get(server) or fetch(url, partial)
            if fault in OUT_OF_REACH:
                out_of_reach[server] = str(fault)
            wrong = None if fault else mismatch(partial, source)
            if not fault and not wrong:
                give_name(partial, path, source.get("is_program", False))
                return path
        finally:
            files.remove(partial)
        if wrong:
            causes.insert(0, "the one at {} {}".format(url, wrong))
        else:
            causes.append("could not be downloaded from {}: {}".format(url, fault))
    cause = causes[0] if causes else "has no URL"
    advice = source["instructions"].strip() or "Put it in a source folder."
    raise Failure("{} is in no source folder, and {}. {}".format(source["name"], cause, advice))


def find(source: Json, *first: Path) -> Optional[Path]:
    candidates = [Path(folder, source["name"]) for folder in [*first, *source["folders"]]]
    candidates += map(Path, source["other_paths"])
    return next((path for path in candidates if os.path.isfile(path)), None)


def obtain(source: Json, job: Path) -> Path:
    """Links the file into the job's `sources` folder."""
    path = find(source, job / "files")
    wrong = path and mismatch(path, source)
    if wrong:
        raise Failure("{} {}. Replace the file, or update the checksum.".format(path, wrong))
    path = path or download(source)
    print("Using", path if source["checksums"] else "{}, which has no checksum".format(path))
    files.link(job / "sources" / source["name"], path)
    return path


def locate(sources: List[Json]) -> Json:
    """For the plan. A file that had to be fetched by hand is checked before anything starts."""
    paths = [find(source) for source in sources]
    return {
        "has_git": bool(shutil.which("git")),
        "paths": [str(path or "") for path in paths],
        "faults": [
            (mismatch(path, source) or "") if path and source["instructions"] else ""
            for path, source in zip(paths, sources)
        ],
    }


def download_all(sources: List[Json]) -> Json:
    def path_of(source: Json) -> str:
        try:
            return str(find(source) or download(source))
        except Failure:
            if source["left_to_eb"]:
                return ""
            raise

    return {"paths": [path_of(source) for source in sources]}


def gather(source: Json, copy: bool) -> Json:
    """Finds or downloads one source, and verifies it. With `copy`, it ends up in its download
    folder even if a source folder has it.
    """
    destination = Path(source["download_folder"], source["name"])
    path = find(source, Path(source["download_folder"]))
    if not path:
        return {"path": os.path.normpath(download(source, faults_while_gathering))}
    wrong = mismatch(path, source)
    if wrong:
        raise Failure("{} {}. Replace the file, or update the checksum.".format(path, wrong))
    if copy and path != destination:
        partial = files.beside(destination)
        try:
            shutil.copy(path, partial)
            give_name(partial, destination, source["is_program"])
        finally:
            files.remove(partial)
    return {"path": os.path.normpath(destination if copy else path)}


def digests(sources: List[Json]) -> Json:
    return {"digests": [checksum(find(source) or download(source), "sha256") for source in sources]}


def accept(source: Json, path: str) -> Json:
    """Takes a file that the admin has fetched, if it is the right one."""
    wrong = mismatch(Path(path), source)
    if wrong:
        raise Failure("{} {}.".format(path, wrong))
    destination = Path(source["download_folder"], source["name"])
    partial = files.beside(destination)
    shutil.copyfile(path, partial)
    partial.replace(destination)
    return {}


def receive(pieces: List[Json], token: str) -> Json:
    """Takes parts of files from Cairn. Each gets its real name with its last part."""
    for piece in pieces:
        path = Path(piece["path"])
        partial = path.with_name(".{}.{}.tmp".format(path.name[:100], token))
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with open(partial, "ab") as stream:
                stream.write(base64.b64decode(piece["bytes"]))
        except OSError:
            files.remove(partial)
            raise
        if piece["last"]:
            give_name(partial, path, piece["is_program"])
    return {}
