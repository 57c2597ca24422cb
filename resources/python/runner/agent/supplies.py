"""Cairn's questions about sources, and the files that it sends."""

import base64
import shutil
from pathlib import Path
from typing import Dict, List, Optional

from runner import checksums, downloads, files, sources
from runner.errors import Failure
from runner.files import Json

# gather() is called for each of thousands of sources, by a process that does nothing else.
faults_while_gathering: Dict[str, str] = {}


def listed_checksum(source: Json) -> Optional[str]:
    """eb looks for a checksums.json wherever it looks for sources."""
    for folder in source["folders"]:
        listed = files.read_json(Path(folder, "checksums.json")).get(source["name"])
        if isinstance(listed, str):
            return listed
    return None


def identify(unchecked: List[Json]) -> Json:
    """For sources with no checksum: the SHA-256 that a list gives, or that the user's file has."""
    def identity(source: Json) -> str:
        listed = listed_checksum(source)
        path = None if listed else sources.users_file(source)
        is_sound = path and not checksums.mismatch(path, source)
        return checksums.of(path) if path and is_sound else listed or ""

    return {"digests": list(map(identity, unchecked))}


def resolve_revisions(repositories: List[Json]) -> Json:
    from runner import git

    return {"commits": list(map(git.commit_of, repositories))}


def whereabouts(source: Json, verify: bool) -> Json:
    if source["checksums"] and not verify:
        return {"path": str(next(iter(sources.candidates(source)), ""))}
    try:
        found = sources.find(source)
    except Failure as failure:
        return {"fault": str(failure)}
    if not found and not source["checksums"]:
        found = sources.earlier_download(source)
    return {"path": str(found or "")}


def locate(wanted: List[Json], verify: List[bool]) -> Json:
    """Reading every source would make a plan slow, so Cairn says which have to be right now."""
    return {"has_git": bool(shutil.which("git")), "found": list(map(whereabouts, wanted, verify))}


def parcel_of(path: Path, source: Json) -> Json:
    """What goes with a file when it is copied or sent."""
    note = downloads.note_of(path, source)
    return {
        "path": str(path),
        "mode": path.stat().st_mode & 0o666 if note else files.readers_of(path),
        "origins": downloads.origins_of(source) if note else [],
        "commit": note.get("commit", ""),
    }


def download_all(wanted: List[Json]) -> Json:
    def parcel(source: Json) -> Json:
        try:
            return parcel_of(sources.get(source), source)
        except Failure:
            if not source["left_to_eb"]:
                raise
        supplied = sources.users_file(source)  # eb has the last word on its checksum.
        return parcel_of(supplied, source) if supplied else {}

    return {"parcels": list(map(parcel, wanted))}


def keep_copy(path: Path, source: Json) -> Path:
    parcel = parcel_of(path, source)
    partial = files.beside(Path(source["download_folder"], source["name"]))
    try:
        partial.touch(parcel["mode"])
        shutil.copyfile(path, partial)
        return downloads.keep(partial, source, parcel["origins"], parcel["commit"])
    finally:
        files.remove(partial)


def gather(source: Json, copy: bool) -> Json:
    """Finds or downloads one source, and verifies it. With `copy`, it ends up in its download
    folder even if a source folder has it.
    """
    folder = Path(source["download_folder"])
    path = sources.get(source, folder, out_of_reach=faults_while_gathering)
    return {"path": str(keep_copy(path, source) if copy and folder not in path.parents else path)}


def digests(wanted: List[Json]) -> Json:
    return {"digests": [checksums.of(sources.get(source)) for source in wanted]}


def accept(source: Json, path: str) -> Json:
    """Takes a file that the admin has fetched, if it is the right one."""
    wrong = checksums.mismatch(Path(path), source)
    if wrong:
        raise Failure("{} {}.".format(path, wrong))
    keep_copy(Path(path), source)
    return {}


def receive(pieces: List[Json], token: str) -> Json:
    """Takes parts of files from Cairn. Each gets its real name with its last part."""
    for piece in pieces:
        source, parcel = piece["source"], piece["parcel"]
        path = Path(source["download_folder"], source["name"])
        partial = path.with_name(".{}.{}.tmp".format(path.name[:100], token))
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            partial.touch(parcel["mode"] | 0o600)
            with open(partial, "ab") as stream:
                stream.write(base64.b64decode(piece["bytes"]))
        except OSError:
            files.remove(partial)
            raise
        if piece["last"]:
            downloads.keep(partial, source, parcel["origins"], parcel["commit"])
    return {}
