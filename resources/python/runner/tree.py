"""Where one node's files are in an install tree, and what state it is in."""

from pathlib import Path
from typing import List

from runner import files, modulefile
from runner.files import Json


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
        self.state = Path(node["prefix"], ".cairn")

        self.aside = self.install.with_name(".{}.old".format(self.install.name))
        self.kept = self.install.with_name(".{}.kept".format(self.install.name))
        self.manifest = self.state / "installs" / (self.id + ".files")
        self.record = self.state / "installs" / (self.id + ".json")
        self.note = self.state / "pending" / (self.id + ".json")
        self.lock = self.state / "locks" / (self.id + ".lock")
        self.eb_lock = Path(
            node["software_root"], ".locks", str(self.install).replace("/", "_") + ".lock"
        )
        self.sh_root = self.state / "sh"
        self.sh_file = self.sh_root / (self.module + ".sh")

    def entrances(self) -> List[Path]:
        """The folders that a user has on MODULEPATH."""
        below = "all/Core" if self.level else "all"
        return [root / below for root in [self.module_root, *self.other_trees]]

    def module_file(self, syntax: str, category: str = "all") -> Path:
        return self.module_root / category / (self.module + modulefile.ENDINGS[syntax])

    def module_files(self) -> List[Path]:
        return [self.module_file(syntax) for syntax in modulefile.ENDINGS]

    def alias_file(self, syntax: str) -> Path:
        return self.module_file(syntax).with_name(".modulerc" + modulefile.ENDINGS[syntax])

    def is_visible(self) -> bool:
        if not self.stands_for:
            return any(path.is_file() for path in self.module_files())
        return any(
            modulefile.is_alias(line, self.module)
            for syntax in modulefile.ENDINGS
            for line in (files.read(self.alias_file(syntax)) or "").splitlines()
        )

    def survey(self) -> Json:
        record = files.read_json(self.record)
        if self.note.exists():
            state = "unfinished"
        elif self.is_visible():
            state = "installed" if record else "foreign"
        elif not record and (files.is_filled(self.install) or self.install.is_file()):
            state = "occupied"
        else:
            state = "absent"
        for root in self.other_trees if state == "absent" else []:
            if Place(dict(self.node, module_root=root)).is_visible():
                return {"state": "foreign", "record": {}, "tree": str(root)}
        return {"state": state, "record": record}
