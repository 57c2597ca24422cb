"""Where one node's files are in an install tree, and what state it is in."""

import os
from pathlib import Path
from typing import List

from runner import files
from runner.errors import Failure
from runner.files import Json
from runner.install import manifest, modulefile, records

USUAL_SUFFIX = "all"


def module_folders(tree: Json) -> List[Path]:
    """The folder that holds every module of the tree, and then those of the other trees.

    Another tree may be laid out as usual, whatever suffix this one has.
    """
    suffix = tree.get("module_suffix", USUAL_SUFFIX)
    folders = [Path(tree["module_root"], suffix)]
    for root in map(Path, tree["other_trees"]):
        has_suffix = bool(suffix) and os.path.isdir(root / suffix)
        is_usual = not has_suffix and os.path.isdir(root / USUAL_SUFFIX)
        folders.append(root / (USUAL_SUFFIX if is_usual else suffix))
    return folders


class Place:
    RECORDED = ("id", "module", "level", "stands_for", "install_folder")

    def __init__(self, node: Json) -> None:
        """`node` is the `place` of a job.json."""
        self.node = node
        self.id: str = node["id"]
        self.module: str = node["module"]
        self.level: str = node.get("level", "")
        self.short_name = self.module[len(self.level):].lstrip("/")
        self.other_trees = [Path(root) for root in node["other_trees"]]
        self.stands_for: str = node["stands_for"]
        self.install = Path(node["install_folder"])
        self.module_root = Path(node["module_root"])
        self.module_folder, *self.other_folders = module_folders(node)
        self.prefix: str = node["prefix"]
        self.state = Path(self.prefix, ".cairn")
        self.record = self.state.joinpath("installs", self.id + ".json")
        self.note = self.state.joinpath("pending", self.id + ".json")

    # A survey makes thousands of places and needs none of these paths, so they are made on demand.

    @property
    def aside(self) -> Path:
        return self.install.with_name(".{}.old".format(self.install.name))

    @property
    def kept(self) -> Path:
        return self.install.with_name(".{}.kept".format(self.install.name))

    @property
    def stage(self) -> Path:
        return self.install.with_name(".{}.stage".format(self.install.name))

    @property
    def manifest(self) -> Path:
        return self.state.joinpath("installs", self.id + ".files")

    @property
    def trash(self) -> Path:
        return Path(self.node["software_root"], ".trash")

    @property
    def lock(self) -> Path:
        return self.state.joinpath("locks", self.id + ".lock")

    @property
    def eb_lock(self) -> Path:
        folder = self.node.get("eb_locks_folder") or Path(self.node["software_root"], ".locks")
        return Path(folder, str(self.install).replace("/", "_") + ".lock")

    @property
    def sh_root(self) -> Path:
        return self.state / "sh"

    @property
    def sh_file(self) -> Path:
        return self.sh_root / (self.module + ".sh")

    @property
    def alias_lock(self) -> Path:
        return self.lock.with_name(self.module_file("lua").parent.name + ".aliases")

    def recorded(self) -> Json:
        return {key: self.node.get(key, "") for key in self.RECORDED}

    def entrances(self) -> List[Path]:
        """The folders that a user has on MODULEPATH."""
        below = "Core" if self.level else ""
        return [folder / below for folder in [self.module_folder, *self.other_folders]]

    def module_file(self, syntax: str) -> Path:
        return self.module_folder / (self.module + modulefile.ENDINGS[syntax])

    def class_link(self, path: Path, category: str) -> Path:
        """Where the folder of a module class has its link to a file of the module folder."""
        return self.module_root / category / path.relative_to(self.module_folder)

    def module_files(self) -> List[Path]:
        return [self.module_file(syntax) for syntax in modulefile.ENDINGS]

    def own_files(self) -> List[Path]:
        return [self.sh_file, self.manifest, self.record, *self.module_files()]

    def class_links(self) -> List[Path]:
        own = self.module_files()
        categories = [path.name for path in self.module_root.glob("*")]
        paths = [self.class_link(path, name) for name in categories for path in own]
        return [path for path in paths if path.is_symlink() and path not in own]

    def alias_file(self, syntax: str) -> Path:
        return self.module_file(syntax).with_name(".modulerc" + modulefile.ENDINGS[syntax])

    def is_visible(self) -> bool:
        return self.is_in(self.module_folder)

    def is_in(self, folder: Path) -> bool:
        endings = modulefile.ENDINGS.values()
        if not self.stands_for:
            return any((folder / (self.module + ending)).is_file() for ending in endings)
        paths = [(folder / self.module).with_name(".modulerc" + ending) for ending in endings]
        lines = (line for path in paths for line in (files.read(path) or "").splitlines())
        return any(modulefile.is_alias(line, self.module) for line in lines)

    def has_files(self) -> bool:
        # An install that is closed to this user is there all the same.
        is_closed = os.path.isdir(self.install) and not os.access(self.install, os.R_OK | os.X_OK)
        return is_closed or files.is_filled(self.install) or self.install.is_file()

    def state_of_own(self, record: Json) -> str:
        """For an install that has both its record and its module."""
        if self.stands_for:
            return "installed"
        # A Spack package may install nothing. An easyconfig always leaves its recipe and its log.
        if not (os.path.exists(self.install) if "makeup" in record else self.has_files()):
            return "deleted"
        return "replaced" if manifest.has_other_log(self.manifest, self.install) else "installed"

    def survey(self) -> Json:
        """`fault` says why the record cannot be read, if it cannot."""
        record: Json = {}
        fault = ""
        try:
            record = records.read(self.record)
        except Failure as failure:
            fault = str(failure)
        if self.note.exists():
            state = "unfinished"
        elif self.is_visible():
            state = self.state_of_own(record) if record else "foreign"
        elif not record and self.has_files():
            state = "occupied"
        else:
            state = "absent"
        for root, folder in zip(self.other_trees, self.other_folders):
            if state == "absent" and self.is_in(folder):
                return {"state": "foreign", "record": {}, "tree": str(root), "fault": ""}
        return {"state": state, "record": record, "fault": fault}
