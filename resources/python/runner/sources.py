"""Finds the file that a source means.

A source is its checksum. One that has none is the file that the user has put into a source folder,
or else what its URL gives today. A name alone never makes a download count as a source.
"""

import os
from pathlib import Path
from typing import Dict, List, Optional

from runner import checksums, downloads, files
from runner.errors import Failure
from runner.files import Json


def places_of(source: Json, *first: Path) -> List[Path]:
    named = [Path(folder, source["name"]) for folder in [*first, *source["folders"]]]
    return list(dict.fromkeys([*named, *map(Path, source["other_paths"])]))


def is_readable(path: Path) -> bool:
    return os.path.isfile(path) and os.access(path, os.R_OK)


def candidates(source: Json, *first: Path) -> List[Path]:
    """Each file that has the name of the source."""
    places = places_of(source, *first)
    copies = [copy for place in places for copy in downloads.copies_of(place)]
    return list(filter(is_readable, places + copies))


def is_download(path: Path, source: Json) -> bool:
    if not downloads.origins_of(source):
        return False
    digests = [note["sha256"] for note in downloads.notes_on(path).values()]
    in_own_folder = path == Path(source["download_folder"], source["name"])
    return in_own_folder or bool(digests) and checksums.of(path) in digests


def users_file(source: Json, *first: Path) -> Optional[Path]:
    places = filter(is_readable, places_of(source, *first))
    return next((path for path in places if not is_download(path, source)), None)


def earlier_download(source: Json) -> Optional[Path]:
    """The one from this source's origin, or else one whose origin nobody has noted."""
    places = places_of(source)
    noted = (downloads.noted_copy(place, downloads.origins_of(source)) for place in places)
    unnoted = (path for path in filter(is_readable, places) if not downloads.notes_on(path))
    found = [*filter(None, noted), *unnoted]
    return next((path for path in found if not checksums.mismatch(path, source)), None)


def find(source: Json, *first: Path) -> Optional[Path]:
    """The right file, if it is here. Raises if the user has supplied only a wrong one."""
    if source["checksums"]:
        for path in candidates(source, *first):
            if not checksums.mismatch(path, source):
                return path
    supplied = users_file(source, *first)
    wrong = supplied and checksums.mismatch(supplied, source)
    if wrong:
        raise Failure("{} {}. Replace the file, or update the checksum.".format(supplied, wrong))
    return supplied


def get(source: Json, *first: Path, out_of_reach: Optional[Dict[str, str]] = None) -> Path:
    """Finds the file, or downloads it. With no checksum, an earlier download is the last resort."""
    found = find(source, *first)
    if found:
        return found
    earlier = None if source["checksums"] else earlier_download(source)
    if earlier and source.get("offline"):
        return earlier
    try:
        return downloads.download(source, out_of_reach)
    except Failure:
        if not earlier:
            raise
    print(source["name"], "cannot be fetched again, so an earlier download is used.")
    return earlier


def obtain(source: Json, job: Path) -> Path:
    """Links the file into the job's `sources` folder."""
    path = get(source, job / "files")
    print("Using", path if source["checksums"] else "{}, which has no checksum".format(path))
    files.link(job / "sources" / source["name"], path)
    return path


def offer(source: Json, job: Path, out_of_reach: Dict[str, str]) -> None:
    """For eb, which goes by names alone, and looks first beside its recipe.

    A source that has a checksum and is nowhere yet is left for eb to download in its own way.
    """
    found = candidates(source, job / "files")
    if source["checksums"] and not found:
        return
    try:
        path = get(source, job / "files", out_of_reach=out_of_reach)
    except Failure:
        # eb checks a checksum by itself, and may know other URLs. It cannot tell a fork's file.
        if found and not source["checksums"]:
            raise
        return
    if path != job / "files" / source["name"]:
        files.link(job / "files" / source["name"], path)


def identities(sources: List[Json], job: Path) -> Dict[str, str]:
    """For an install's record: the SHA-256 of each file that was used, or its commit."""
    known = {}
    for source in sources:
        links = (job / folder / source["name"] for folder in ("sources", "files"))
        used = next((link.resolve() for link in links if link.exists()), None)
        path = used or next(iter(candidates(source)), None)
        if path:
            is_loose = source["git"] and not source["checksums"]
            commit = downloads.note_of(path, source).get("commit") if is_loose else ""
            known[source["name"]] = commit or checksums.of(path)
    return known
