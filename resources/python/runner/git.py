"""Packs a git revision into the archive that eb would make of it, so that its checksum holds."""

import os
import re
import sys
import tarfile
import tempfile
from pathlib import Path
from typing import IO, Callable, List, Optional

from runner import credentials, files, shell
from runner.errors import Failure
from runner.files import Json

COMPRESSIONS = {".xz": "xz", ".txz": "xz", ".gz": "gz", ".tgz": "gz", ".bz2": "bz2", ".tar": ""}

# Older ones write the unused fields of a tar header in another way.
IS_REPRODUCIBLE = sys.version_info >= (3, 9)

COMMIT = re.compile("[0-9a-f]{7,64}")


def without_traces(member: tarfile.TarInfo) -> tarfile.TarInfo:
    """No time and no owner. Others may do what the owner may, but write."""
    shared = member.mode >> 6 & 0o5
    member.mode = member.mode & ~0o77 | shared << 3 | shared
    member.mtime = member.uid = member.gid = 0
    member.uname = member.gname = ""
    return member


def run(
    words: List[str], source: Json, folder: Path, output: Optional[IO[bytes]] = None,
    meanwhile: Optional[Callable[[], None]] = None,
) -> None:
    """A password reaches git in a private file, so it is neither on a command line nor in .git."""
    shown = credentials.without_login(source["url"])
    protocols = "file:git:http:https:ssh"
    variables = dict(os.environ, GIT_TERMINAL_PROMPT="0", GIT_ALLOW_PROTOCOL=protocols)
    with tempfile.NamedTemporaryFile("w") as settings:
        if shown != source["url"]:
            quoted = [re.sub(r'["\\]', r"\\\g<0>", url) for url in (source["url"], shown)]
            print('[url "{}"]\ninsteadOf = "{}"'.format(*quoted), file=settings, flush=True)
        command = ["git", "-c", "include.path=" + settings.name, *words]
        if shell.run(command, folder, variables, output, meanwhile) != 0:
            raise Failure("git cannot get {} from {}.".format(source["revision"], shown))


def commit_of(source: Json) -> str:
    """Asks the server what a branch or a tag stands for now."""
    revision: str = source["revision"]
    if len(revision) >= 40 and COMMIT.fullmatch(revision):
        return revision
    name = re.sub("^origin/", "refs/heads/", revision)
    names = [prefix + name for prefix in ("", "refs/tags/", "refs/heads/")]
    wanted = [name + ending for name in names for ending in ("^{}", "")]
    with tempfile.TemporaryFile() as output:
        url = credentials.without_login(source["url"])
        run(["ls-remote", "--", url, *wanted], source, Path("/"), output)
        output.seek(0)
        rows = re.findall(r"(?m)^([0-9a-f]{40,})\t(\S+)$", os.fsdecode(output.read()))
    commits = {reference: commit for commit, reference in rows}
    found = next((commits[name] for name in wanted if name in commits), None)
    if not found and not COMMIT.fullmatch(revision):
        raise Failure("{} has no branch or tag {}.".format(url, revision))
    return found or revision


def list_tags(url: str, output: IO[bytes], meanwhile: Callable[[], None]) -> None:
    words = ["ls-remote", "--tags", "--", credentials.without_login(url)]
    run(words, {"url": url, "revision": "the tags"}, Path("/"), output, meanwhile)


def check_out(source: Json, clone: Path) -> None:
    url = credentials.without_login(source["url"])
    commands = [
        ["clone", "--quiet", "--no-checkout", "--", url, "."],
        ["checkout", "--quiet", "--detach", source["revision"], "--"],
    ]
    if source["recursive"]:
        commands.append(["submodule", "update", "--init", "--recursive"])
    clone.mkdir(0o700)
    for command in commands:
        run(command, source, clone)
    clone.chmod(0o755)  # The archive has this folder's mode.


def pack(source: Json, name: str, archive: Path) -> None:
    ending = os.path.splitext(name)[1]
    if ending not in COMPRESSIONS:
        raise Failure("{} is made from git, so its name must end in .tar.xz.".format(name))
    clone = files.beside(archive)
    try:
        check_out(source, clone)
        paths = (path.relative_to(clone) for path in files.walk(clone))
        kept = (path for path in paths if source["with_history"] or ".git" not in path.parts)
        members = sorted(kept, key=sort_key)
        mode = "w:" + COMPRESSIONS[ending]
        with tarfile.open(str(archive), mode, format=tarfile.GNU_FORMAT) as tar:  # type: ignore
            for path in members:
                inside = str(source["folder"] / path)
                tar.add(str(clone / path), inside, recursive=False, filter=without_traces)
    finally:
        files.remove(clone)


def sort_key(path: Path) -> str:
    return "/".join(path.parts)
