"""What the host has."""

import contextlib
import glob
import hashlib
import os
import shutil
import subprocess
from pathlib import Path
from typing import Dict, List, Optional, Sequence

from runner import checksums, environment, files
from runner.agent import external_modules
from runner.agent.catalogue import is_module_file, module_files_in
from runner.files import Json
from runner.install import records
from runner.install.tree import Place

PACKAGE_MANAGERS = ("apt-get", "dnf", "yum", "zypper")
DEFAULT_FILES = (".version", ".modulerc", ".modulerc.lua")

# By device: whether its file system can swap two folders in one step.
exchanging: Dict[int, bool] = {}


def output_of(command: List[str]) -> Optional[str]:
    if not shutil.which(command[0]):
        return None
    result = subprocess.run(
        command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    )
    return os.fsdecode(result.stdout) if result.returncode == 0 else None


def has_package(name: str) -> bool:
    """As a package of the system, or as a command."""
    status = output_of(["dpkg-query", "--show", "--showformat=${Status}", "--", name])
    return (
        "ok installed" in (status or "")
        or output_of(["rpm", "--query", "--whatprovides", "--", name]) is not None
        or shutil.which(name) is not None
    )


def nearest_existing(folder: str) -> Path:
    return next(path for path in [Path(folder), *Path(folder).parents] if os.path.exists(path))


def abilities(tools: List[str], folders: List[str]) -> Json:
    tool = environment.find_module_tool()
    return {
        "module_tool": tool.name if tool else "",
        "module_syntax": tool.syntax if tool else "lua",
        "missing_tools": [name for name in tools if not shutil.which(name)],
        "package_manager": next(filter(shutil.which, PACKAGE_MANAGERS), ""),
        "unwritable": [f for f in folders if not os.access(nearest_existing(f), os.W_OK)],
        "failed_set_up": os.environ.get("CAIRN_SET_UP_FAILED", "").splitlines(),
    }


def equipment(programs: List[str], prefix: str) -> Json:
    versions = {name: output_of([name, "--version"]) for name in programs}
    return {
        "versions": {name: text.partition("\n")[0] for name, text in versions.items() if text},
        "free_bytes": shutil.disk_usage(str(nearest_existing(prefix))).free,
    }


def versions_of(folder: Path) -> Json:
    """What `module load NAME` has to choose from, and whether the site has chosen for it."""
    shown = [path for path in folder.glob("*") if not path.name.startswith(".")]
    names = [path.name for path in shown if is_module_file(path) or any(module_files_in(path))]
    marks = "".join(files.read(folder / name) or "" for name in DEFAULT_FILES)
    return {
        "versions": [name[:-4] if name.endswith(".lua") else name for name in names],
        "pinned": folder / "default" in shown or "default" in marks or "ModulesVersion" in marks,
    }


def configurations(prefix: str, starts: Sequence[str] = ("",)) -> Json:
    """The records that say what was chosen for an install, the newest first."""
    configured = (r for r in records.all_in(prefix, tuple(starts))[0] if "makeup" in r)
    return {"records": sorted(configured, key=lambda r: -r["time"])}


def is_folder(path: str) -> Json:
    return {"is_folder": os.path.isdir(path)}


def digest_of_files(patterns: str) -> str:
    """Of the contents of the files that a list of globs with commas between them names."""
    matches = (sorted(glob.glob(pattern, recursive=True)) for pattern in patterns.split(","))
    paths = (path for found in matches for path in found)
    digests = [checksums.of(Path(path)) for path in paths if os.path.isfile(path)]
    return hashlib.sha256(" ".join(digests).encode()).hexdigest()


def can_exchange(folder: Path) -> bool:
    """Only trying tells, so it is tried once on each file system."""
    device = folder.stat().st_dev
    if device not in exchanging:
        pair = files.beside(folder / "one"), files.beside(folder / "other")
        try:
            for path in pair:
                path.mkdir()
            exchanging[device] = files.exchange(*pair)
        finally:
            for path in filter(Path.exists, pair):
                path.rmdir()
    return exchanging[device]


def survey_of(node: Place) -> Json:
    found = node.survey()
    with contextlib.suppress(OSError):  # The tree may be read-only.
        if found["state"] != "absent" and node.install.exists():
            found["can_exchange"] = can_exchange(node.install.parent)
    return found


def installs_at(places: List[Json]) -> Json:
    return {"installs": [Place(place).survey() for place in places]}


def survey(
    places: List[Json], packages: List[str], externals: List[str], prefix: str, names: List[str],
    scripts: List[str],
) -> Json:
    nodes = [Place(place) for place in places]
    folders = {node.module_file("lua").parent for node in nodes}
    entrances = nodes[0].entrances() if nodes else []
    return {
        "installs": {node.id: survey_of(node) for node in nodes},
        "modules": {folder.name: versions_of(folder) for folder in folders},
        "packages": [name for name in packages if has_package(name)],
        "missing_modules": external_modules.missing(externals, entrances),
        "configured": configurations(prefix, [name + "-" for name in names])["records"],
        "scripts": {patterns: digest_of_files(patterns) for patterns in scripts},
        "cpu": files.read_json(Path(prefix, ".cairn", "cpu.json")),
    }
