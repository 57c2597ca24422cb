"""The folder in which a package is built: its code unpacked, with its resources and patches."""

import importlib
import os
import shutil
import stat
from typing import Any, Dict, List

from spack.executable import Executable
from spack.filesystem import copy, copy_tree, mkdirp

Json = Dict[str, Any]

COMPRESSIONS = {b"\x1f\x8b": "gzip", b"BZ": "bz2", b"\xfd7": "lzma"}


def unzip(archive: str, folder: str) -> None:
    """zipfile drops permissions, and writes a link as a file."""
    import zipfile

    with zipfile.ZipFile(archive) as contents:
        made = [(contents.extract(i, folder), i.external_attr >> 16) for i in contents.infolist()]
    for path, mode in made:
        if stat.S_ISLNK(mode):
            with open(path) as link:
                target = link.read()
            os.remove(path)
            os.symlink(target, path)
        elif mode & stat.S_IXUSR:
            os.chmod(path, 0o755)


def extract(archive: str, own_name: str, folder: str) -> None:
    """Goes by the content, since a URL need not say what it leads to."""
    with open(archive, "rb") as file:
        magic = file.read(2)
    if magic == b"PK":
        return unzip(archive, folder)
    if magic in COMPRESSIONS and ".tar" not in archive + own_name:
        with importlib.import_module(COMPRESSIONS[magic]).open(archive) as content:
            if content.read(262)[257:] != b"ustar":
                content.seek(0)
                with open(os.path.join(folder, os.path.splitext(own_name)[0]), "wb") as single:
                    return shutil.copyfileobj(content, single)
    Executable("tar")("--no-same-owner", "-xf", archive, "-C", folder)


class Stage:
    def __init__(self, path: str, job: str, inputs: Json) -> None:
        """The runner has put the downloads and the patches in the job's folder."""
        self.path = path
        self.source_path = os.path.join(path, "spack-src")
        self.job = job
        self.downloads = os.path.join(job, "sources")
        self.inputs = inputs
        code = inputs["code"]
        self.archive_file = code and self.link(code)

    def link(self, download: Json) -> str:
        """pip, for one, goes by the name that a file was published with."""
        path = os.path.join(self.path, download.get("own_name", download["name"]))
        mkdirp(self.path)
        if not os.path.lexists(path):
            os.symlink(os.path.join(self.downloads, download["name"]), path)
        return path

    def unpack(self, download: Json, folder: str) -> str:
        """Returns the name of the archive's one top folder, whose contents are then in `folder`."""
        archive, own_name = os.path.join(self.downloads, download["name"]), download.get("own_name")
        scratch = folder + "-unpacking"
        mkdirp(scratch)
        if download["expand"]:
            extract(archive, own_name or "", scratch)
        else:
            copy(archive, os.path.join(scratch, str(own_name)))
        shown = [name for name in os.listdir(scratch) if not name.startswith(".")]
        top = shown[0] if len(shown) == 1 and os.path.isdir(os.path.join(scratch, shown[0])) else ""
        os.rename(os.path.join(scratch, top), folder)
        return top

    def copy_source(self, folder: str) -> None:
        """A build writes into its source, so it gets a copy. The stage may lie in that folder."""
        stage = os.path.realpath(self.path)

        def ignored(parent: str, names: List[str]) -> List[str]:
            return [name for name in names if os.path.join(parent, name) == stage]

        shutil.copytree(os.path.realpath(folder), self.source_path, symlinks=True, ignore=ignored)

    def fill(self) -> None:
        code = self.inputs["code"]
        if self.inputs.get("folder"):
            self.copy_source(self.inputs["folder"])
        elif not code:
            mkdirp(self.source_path)
        else:
            self.unpack(code, self.source_path)
        if code and not code["expand"]:
            self.archive_file = os.path.join(self.source_path, code["own_name"])
        for number, resource in enumerate(self.inputs["resources"]):
            self.place(resource, os.path.join(self.path, f"resource-{number}"))

    def place(self, resource: Json, folder: str) -> None:
        top = self.unpack(resource, folder)
        placement = resource["placement"] or top
        for part, place in (placement if isinstance(placement, dict) else {"": placement}).items():
            source = os.path.normpath(os.path.join(folder, part))
            target = os.path.join(self.source_path, resource["destination"], place)
            if place and os.path.exists(target) and not os.path.isdir(target):
                continue
            mkdirp(os.path.dirname(target))
            (copy_tree if os.path.isdir(source) else copy)(source, target)

    def file_of(self, patch: Json, folder: str) -> str:
        if "file" in patch:
            return os.path.join(self.job, str(patch["file"]))
        self.unpack(patch, folder)
        return os.path.join(folder, os.listdir(folder)[0])

    def apply_patches(self) -> None:
        patches: List[Json] = self.inputs["patches"]
        for number, patch in enumerate(patches):
            path = self.file_of(patch, os.path.join(self.path, f"patch-{number}"))
            Executable("patch")(
                "--silent", "--force", f"-p{patch['level']}", "-i", path,
                "-d", os.path.join(self.source_path, patch["working_dir"]),
                *(["--reverse"] if patch["reverse"] else []))
