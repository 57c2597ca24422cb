"""Downloads sources, and keeps each under what it is and where it came from.

In a download folder, NAME is the first file of that name, which eb finds too. Any other is
`.copies/SHA256/NAME`. `.origins/NAME.json` says which of them each URL or commit has given.
"""

import contextlib
import os
import urllib.parse
from pathlib import Path
from typing import Callable, Dict, List, Optional, Sequence

from runner import checksums, credentials, files, shell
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

REFUSED = FAULTS[22]

# These say that no other file will come from the same server either.
OUT_OF_REACH = (FAULTS[5], FAULTS[6], FAULTS[7])


def notes_path(path: Path) -> Path:
    return path.parent / ".origins" / (path.name + ".json")


def notes_on(path: Path) -> Json:
    """For each origin, the `sha256` of what it gave, and for git the `commit`."""
    with contextlib.suppress(Failure, OSError):  # Without them, the file is only fetched again.
        return dict(files.read_json(notes_path(path)).get("origins", {}))
    return {}


def copies_of(path: Path) -> List[Path]:
    copies = path.parent / ".copies"
    return [folder / path.name for folder in copies.iterdir()] if os.path.isdir(copies) else []


def origin_in_git(git: Json, revision: str) -> str:
    extras = [word for word in ("recursive", "with_history") if git[word]]
    return " ".join([credentials.without_login(git["url"]), revision, git["folder"], *extras])


def origins_of(source: Json) -> List[str]:
    git = source["git"]
    if git:
        return [origin_in_git(git, git["revision"])]
    return list(map(credentials.without_login, source["urls"]))


def noted_copy(path: Path, origins: List[str]) -> Optional[Path]:
    """Of the files that `path` names, the one that has come from any of these origins."""
    notes = notes_on(path)
    for digest in (notes[origin]["sha256"] for origin in origins if origin in notes):
        for copy in (path.parent / ".copies" / digest / path.name, path):
            if os.access(copy, os.R_OK) and checksums.of(copy) == digest:
                return copy
    return None


def note_of(copy: Path, source: Json) -> Json:
    """The note that is on a file for this source's own origin, if there is one."""
    is_further_copy = copy.parent.parent.name == ".copies"
    notes = notes_on(copy.parents[2] / copy.name if is_further_copy else copy)
    own = (notes[origin] for origin in origins_of(source) if origin in notes)
    return next((dict(note) for note in own if note["sha256"] == checksums.of(copy)), {})


def keep(partial: Path, source: Json, origins: List[str], commit: str = "") -> Path:
    """Gives a whole file its name. No other file loses its own, since a build may be reading it."""
    if source["is_program"]:
        mode = partial.stat().st_mode
        partial.chmod(mode | (mode & 0o444) >> 2)
    path = named = Path(source["download_folder"], source["name"])
    digest = checksums.of(partial)
    if path.exists() and not (os.access(path, os.R_OK) and checksums.of(path) == digest):
        path = named.parent / ".copies" / digest / named.name
    path.parent.mkdir(parents=True, exist_ok=True)
    if origins:
        fresh = dict.fromkeys(origins, {"sha256": digest, "commit": commit})
        files.write_json(notes_path(named), {"origins": {**notes_on(named), **fresh}})
    partial.replace(path)
    return path


def partial_for(source: Json, url: str) -> Path:
    """What takes a password to get is for its owner alone."""
    partial = files.beside(Path(source["download_folder"], source["name"]))
    partial.touch(0o666 if url == credentials.without_login(url) else 0o600)
    return partial


def fetch(
    url: str, path: Path, options: Sequence[str] = (),
    meanwhile: Optional[Callable[[], None]] = None,
) -> Optional[str]:
    """What went wrong, if anything did. The options are curl's, and `meanwhile` is shell.run's."""
    address = urllib.parse.quote(url, safe="%/:=&?~#+!$,;'@()*[]")
    settings = files.beside(path)  # Every user can read a command line, and so its password.
    files.write(settings, 'url = "{}"\n'.format(address), 0o600)
    command = [*CURL, *options, "--output", str(path), "--config", str(settings)]
    # eb takes a proxy variable in any case, the lower one first. curl does not read HTTP_PROXY.
    proxies = {n.lower(): value for n, value in os.environ.items() if n.lower().endswith("_proxy")}
    try:
        for _ in range(ATTEMPTS):
            status = shell.run(command, path.parent, {**proxies, **os.environ}, None, meanwhile)
            if status not in BROKEN_TRANSFERS:
                break
    finally:
        files.remove(settings)
    if status != 0:
        return FAULTS.get(status, "curl ends with " + shell.describe(status))
    # --fail lets 204, 304 and a redirect to nowhere pass. Kept, that would fail every later build.
    return None if path.exists() and path.stat().st_size else "the server sends nothing"


def clone(source: Json) -> Path:
    """A branch or a tag is first resolved to its commit, which is packed only once."""
    from runner import git  # It takes longer to import than a small job takes to run.

    path = Path(source["download_folder"], source["name"])
    repository = source["git"]
    shown = credentials.without_login(repository["url"])
    commit = git.commit_of(repository)
    origins = [origin_in_git(repository, name) for name in (repository["revision"], commit)]
    known = noted_copy(path, origins[1:])
    if known and not checksums.mismatch(known, source):
        notes = notes_on(path)
        files.write_json(notes_path(path), {"origins": {**notes, origins[0]: notes[origins[1]]}})
        return known
    print("Cloning", shown, "at", commit)
    partial = partial_for(source, repository["url"])
    try:
        git.pack(dict(repository, revision=commit), path.name, partial)
        wrong = checksums.mismatch(partial, source)
        if wrong:
            advice = "" if git.IS_REPRODUCIBLE else " It takes Python 3.9 to make the same archive."
            raise Failure("{}, as made from git, {}.{}".format(path.name, wrong, advice))
        return keep(partial, source, origins, commit)
    finally:
        files.remove(partial)


def download(source: Json, out_of_reach: Optional[Dict[str, str]] = None) -> Path:
    """A file gets its real name only when it is whole, and right.

    `out_of_reach` remembers the fault of each server that is not worth another try.
    """
    out_of_reach = {} if out_of_reach is None else out_of_reach
    if source["git"]:
        return clone(source)
    causes: List[str] = []
    for url in source["urls"]:
        shown = credentials.without_login(url)
        print("Downloading", shown)
        partial = partial_for(source, url)
        server = shown.partition("://")[2].partition("/")[0]
        try:
            fault = out_of_reach.get(server) or fetch(url, partial)
            if fault in OUT_OF_REACH:
                out_of_reach[server] = str(fault)
            wrong = None if fault else checksums.mismatch(partial, source)
            if not fault and not wrong:
                return keep(partial, source, [shown])
        finally:
            files.remove(partial)
        if wrong:
            causes.insert(0, "the one at {} {}".format(shown, wrong))
        else:
            causes.append("could not be downloaded from {}: {}".format(shown, fault))
    cause = causes[0] if causes else "has no URL"
    advice = source["instructions"].strip() or "Put it in a source folder."
    raise Failure("{} is in no source folder, and {}. {}".format(source["name"], cause, advice))
