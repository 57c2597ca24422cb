"""Packs a git revision into the archive that eb would make of it, so that its checksum holds."""

import os
import sys
import tarfile
from pathlib import Path

from runner import files, shell
from runner.errors import Failure
from runner.files import Json

COMPRESSIONS = {".xz": "xz", ".txz": "xz", ".gz": "gz", ".tgz": "gz", ".bz2": "bz2", ".tar": ""}

# Older ones write the unused fields of a tar header in another way.
IS_REPRODUCIBLE = sys.version_info >= (3, 9)


def without_traces(member: tarfile.TarInfo) -> tarfile.TarInfo:
    """No time and no owner. Others may do what the owner may, but write."""
    shared = member.mode >> 6 & 0o5
    member.mode = member.mode & ~0o77 | shared << 3 | shared
    member.mtime = member.uid = member.gid = 0
    member.uname = member.gname = ""
    return member


def check_out(source: Json, clone: Path) -> None:
    commands = [
        ["clone", "--quiet", "--no-checkout", "--", source["url"], "."],
        ["checkout", "--quiet", "--detach", source["revision"].lstrip("-"), "--"],
    ]
    if source["recursive"]:
        commands.append(["submodule", "update", "--init", "--recursive"])
    protocols = "file:git:http:https:ssh"
    variables = dict(os.environ, GIT_TERMINAL_PROMPT="0", GIT_ALLOW_PROTOCOL=protocols)
    clone.mkdir()
    for command in commands:
        if shell.run(["git", *command], clone, variables) != 0:
            raise Failure("git cannot get {revision} from {url}.".format(**source))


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
