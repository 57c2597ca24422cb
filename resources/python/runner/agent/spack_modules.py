"""The module files that Spack has written below a prefix, in spack-modules/SET/KIND."""

import os
from pathlib import Path
from typing import List, NamedTuple, Set

from runner import files
from runner.agent.catalogue import module_files_in

FOLDER = "spack-modules"
HEADING_LINES = 6
SHORT_HASH = 7


class SpackModule(NamedTuple):
    path: Path
    module_set: str
    kind: str

    @property
    def default_link(self) -> Path:
        return self.path.with_name("default")


def hashes_in(path: Path) -> Set[str]:
    """Spack names the spec, with the start of its hash, in the heading of each module."""
    heading = (files.read(path) or "").splitlines()[:HEADING_LINES]
    return {line.rpartition("/")[2] for line in heading if line.startswith(("#", "--"))}


def modules_of(prefix: str, hashes: Set[str]) -> List[SpackModule]:
    short = {key[:SHORT_HASH] for key in hashes}
    return [
        SpackModule(path, root.parent.name, root.name)
        for root in (sorted(Path(prefix, FOLDER).glob("*/*")) if hashes else [])
        for path in module_files_in(root) if short & hashes_in(path)
    ]


def default_links(prefix: str) -> List[Path]:
    walked = os.walk(os.path.join(prefix, FOLDER))
    links = (Path(folder, "default") for folder, _, names in walked if "default" in names)
    return list(filter(Path.is_symlink, links))


def defaults(prefix: str) -> Set[str]:
    """The start of the hash of each install whose module is the default."""
    return {key for link in default_links(prefix) for key in hashes_in(link)}


def remove(prefix: str, hashes: Set[str]) -> None:
    """Also removes each `default` that leads nowhere, since Spack leaves those."""
    for module in modules_of(prefix, hashes):
        module.path.unlink()
    for link in default_links(prefix):
        if not link.exists():
            link.unlink()
