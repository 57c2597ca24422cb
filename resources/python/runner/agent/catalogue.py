"""The modules of a tree, whoever wrote them, and which of them need which."""

import functools
import hashlib
import os
import pwd
import re
from pathlib import Path
from typing import Dict, Iterator, List, Optional, Set

from runner import files
from runner.files import Json
from runner.install import deprecation, loads, modulefile

INSTALL = re.compile(r'(?m)^(?:local root =|set root) +"?(/[^"\n]*)')
LEVELS = ("Core", "Compiler", "MPI", "Toolchain")
LARGEST_RECIPE = 64 << 20

# Backups by eb and by editors, the folders of version control, and the module tools' own files.
PASSED_OVER = re.compile(
    r".*(\.bak_[\d_]+(\.lua)?|[~#]|,v)|(#|\.#|__).*|\..*\.(swp|tmp)|default(\.lua)?"
    r"|CVS|RCS|SCCS|\.(git|hg|svn|sos|lua|version|modulecache)"
)


def is_module_file(path: Path) -> bool:
    """By the rules of the module tools: a Lua file has its ending, and a Tcl file its header."""
    if PASSED_OVER.fullmatch(path.name) or not os.path.isfile(path):
        return False
    if path.suffix == ".lua" or path.name in loads.SETTINGS:
        return True
    header = modulefile.TCL_HEADER.encode()
    try:
        with open(path, "rb") as file:
            return file.read(len(header)) == header
    except PermissionError:
        return False


def module_files_in(folder: Path) -> Iterator[Path]:
    """At any depth, with the .modulerc files. Links to folders below it are not followed."""
    for path in sorted(folder.glob("*")):
        if is_module_file(path):
            yield path
        elif path.is_dir() and not path.is_symlink() and not PASSED_OVER.fullmatch(path.name):
            yield from module_files_in(path)


def is_class_link(path: Path, root: Path) -> bool:
    """With an empty suffix, the folders of the module classes are among those of the software."""
    if not path.is_symlink():
        return False
    original = root.joinpath(*path.relative_to(root).parts[1:])
    is_versioned = original.parent != root
    return is_versioned and os.path.realpath(original) == os.path.realpath(path)


def name_of(module_file: str) -> str:
    return re.sub(r"\.lua$", "", module_file)


def level_of(module: str) -> str:
    """`Compiler/GCC/13.3.0` in a hierarchy, and nothing in a flat tree."""
    parts = module.split("/")
    return "/".join(parts[:-2]) if parts[0] in LEVELS else ""


def blob_id(path: Path) -> str:
    content = path.read_bytes()
    return hashlib.sha1(b"blob %d\0" % len(content) + content).hexdigest()


@functools.lru_cache(maxsize=None)
def user_named(number: int) -> str:
    try:
        return pwd.getpwuid(number).pw_name
    except KeyError:
        return str(number)


class Catalogue:
    def __init__(self, module_folder: Path) -> None:
        self.root = module_folder
        self.paths = {
            name_of(str(path.relative_to(self.root))): path
            for path in module_files_in(self.root)
            if not is_class_link(path, self.root)
        }
        self.modules = [name for name in self.paths if os.path.basename(name) != ".modulerc"]
        self.named = {name: loads.named_in(path) for name, path in self.paths.items()}
        self.versions: Dict[str, List[str]] = {}
        for name in self.modules:
            self.versions.setdefault(name.rpartition("/")[0], []).append(name)
        self.openers: Dict[str, str] = {}
        self.opened: Dict[str, List[str]] = {}
        for name in filter(level_of, self.modules):
            self.opened[name] = loads.levels_opened_by(self.paths[name])
            self.openers.update(dict.fromkeys(self.opened[name], name))

    def levels_seen_from(self, level: str) -> List[str]:
        """Nearest first: those that the modules above it open, and the modules that they load."""
        opener = self.openers.get(level)
        if not opener or level_of(opener) == level:
            return [level, "Core"] if level else [""]
        above = self.levels_seen_from(level_of(opener))
        loaded = ("/".join([folder, name]) for name in self.named[opener] for folder in above)
        return [level, *(other for name in loaded for other in self.opened.get(name, [])), *above]

    def needs_of(self, module: str, only_versions: Dict[str, str]) -> Set[str]:
        levels = self.levels_seen_from(level_of(module))
        needs = {self.openers[levels[0]]} if levels[0] in self.openers else set()
        for word in self.named[module]:
            names = ("/".join([level, word]).lstrip("/") for level in levels)
            found = (only_versions.get(name, name) for name in names)
            known = (name for name in found if name in self.paths or name in self.versions)
            need = next(known, word)
            needs.add(need)
            levels = self.opened.get(need, []) + levels
        return needs - {module}

    def dependents(self) -> Dict[str, Set[str]]:
        """A bare name needs no version in particular, unless only one is left."""
        only = {name: versions[0] for name, versions in self.versions.items() if len(versions) == 1}
        dependents: Dict[str, Set[str]] = {}
        for name in self.paths:
            for need in self.needs_of(name, only):
                dependents.setdefault(need, set()).add(name)
        return dependents

    def links(self) -> Dict[str, str]:
        """The modules that are only links to another version of the same software."""
        links = {}
        for name in self.modules:
            path = self.paths[name]
            if path.is_symlink() and path.resolve().parent == path.parent.resolve():
                links[name] = os.path.join(os.path.dirname(name), name_of(path.resolve().name))
        return {name: target for name, target in links.items() if target in self.paths}

    def loading_order(self, module: str) -> List[str]:
        """What a user loads to get the module: first the modules that open its level."""
        level = level_of(module)
        opener = self.openers.get(level)
        before = self.loading_order(opener) if opener and level_of(opener) != level else []
        return [*before, module[len(level):].lstrip("/")]

    def install_of(self, module: str) -> Optional[Path]:
        install = INSTALL.search(files.read(self.paths[module]) or "")
        return Path(install[1]) if install else None

    def describe(self, module: str) -> Json:
        """When and by whom it was written, and the git ids of the recipe and patches it keeps."""
        status = self.paths[module].stat()
        install = self.install_of(module)
        is_open = install and os.access(install / "easybuild", os.R_OK)
        kept = install.glob("easybuild/*") if install and is_open else []
        return {
            "time": status.st_mtime,
            "user": user_named(status.st_uid),
            "deprecation": deprecation.message_in(files.read(self.paths[module]) or ""),
            "archived": {
                path.name: blob_id(path)
                for path in kept
                if path.suffix in (".eb", ".patch") and path.stat().st_size < LARGEST_RECIPE
            },
        }
