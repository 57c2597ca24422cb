"""Keeps Lmod's spider cache current. With a stale cache, users do not see a change of the tree."""

import contextlib
import json
import os
import re
import subprocess
from pathlib import Path
from typing import List, Optional, Tuple

from runner import environment, errors, files, lock
from runner.files import Json

UPDATER = "update_lmod_system_cache_files"
NOTE = "spider-caches.json"
# The two tables of a spiderT.lua whose keys are folders of modules.
TABLE = r"(?ms)^{} = \{{$(.*?)^\}}"
FOLDER = re.compile(r'(?m)^  \["(/[^"]*)"\]')


def run(command: List[str]) -> "subprocess.CompletedProcess[bytes]":
    variables = {name: value for name, value in os.environ.items() if name != "LMOD_IGNORE_CACHE"}
    return subprocess.run(command, env=variables, stdin=subprocess.DEVNULL,
                          stdout=subprocess.PIPE, stderr=subprocess.PIPE)


def configured_caches(lmod: str) -> List[Tuple[str, str]]:
    """The folder and the timestamp file of each cache that the site's lmodrc.lua names."""
    report = run([lmod, "bash", "--config-json"]).stderr
    try:
        caches = json.loads(report.decode("utf-8", "replace")).get("cache", [])
    except ValueError:
        return []
    return [(cache[0], cache[1]) for cache in caches if len(cache) == 2]


def note_caches(run_folder: Path) -> None:
    """Lmod takes longer to answer than a small job takes to run, so a run asks once for all."""
    tool = environment.find_module_tool()
    if tool and tool.name == "Lmod":
        with contextlib.suppress(OSError):  # Each job then asks for itself.
            files.write_json(run_folder / NOTE, {"caches": configured_caches(tool.command)})


def folders_in(cache: str) -> List[str]:
    """The MODULEPATH that a cache was made for, without the levels that its modules open."""
    text = files.read(Path(cache, "spiderT.lua")) or ""
    walked, opened = (
        FOLDER.findall("".join(re.findall(TABLE.format(name), text)))
        for name in ("spiderT", "mpathMapT")
    )
    return [folder for folder in walked if folder not in opened]


def covers(folders: List[str], tree: Json) -> bool:
    roots = {Path(tree[key]).resolve() for key in ("module_root", "prefix")}
    return any(roots & {path, *path.parents} for path in (Path(f).resolve() for f in folders))


def refresh(tree: Json, run_folder: Optional[Path] = None) -> str:
    """Makes each cache of this tree again, with Lmod's own script. Returns a remark if that fails.

    Lmod reads the folders that no cache covers, so any other cache is left alone.
    """
    tool = environment.find_module_tool()
    if not tool or tool.name != "Lmod":
        return ""
    # A job of root's starts Lmod through a wrapper, which has no script beside it.
    commands = [tool.command, os.environ.get("LMOD_DIR", "") + "/lmod", *environment.USUAL_LMOD]
    scripts = [Path(command).resolve().with_name(UPDATER) for command in commands]
    script = next(filter(Path.exists, scripts), scripts[0])
    note = files.read_json(run_folder / NOTE) if run_folder else {}
    remarks = []
    for cache, timestamp in note["caches"] if note else configured_caches(tool.command):
        try:
            folders = folders_in(cache)
            if covers(folders, tree):
                update(cache, [str(script), "-d", cache, "-t", timestamp, ":".join(folders)])
        except (errors.Failure, OSError) as error:
            remarks.append("Lmod's spider cache in {} is out of date. {}".format(
                cache, errors.sentence(error)))
    return " ".join(remarks)


def update(cache: str, command: List[str]) -> None:
    """The script's temporary files have fixed names, so only one may run at a time."""
    with lock.held(Path(cache, ".cairn.lock"), lambda _: None):
        result = run(command)
    if result.returncode != 0:
        said = os.fsdecode(result.stderr or result.stdout).strip().rpartition("\n")[2]
        raise errors.Failure("{} has failed: {}".format(UPDATER, said))
