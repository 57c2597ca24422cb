"""Asks a Spack about itself, and has it remove what it has installed."""

import json
import os
import shlex
import shutil
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Dict, List

from runner import credentials, files
from runner.agent import tools
from runner.errors import Failure
from runner.files import Json

SECTIONS = ("config", "mirrors", "modules")
NOT_FOUND = 127

# Spack takes a second to answer, and the window plans after each keystroke.
known: Dict[str, Json] = {}


def call(command: str, arguments: List[str]) -> "subprocess.CompletedProcess[bytes]":
    """The command is shell text, as the host's setting gives it."""
    return subprocess.run(
        ["bash", "-c", command + ' "$@"', "bash", *arguments],
        env=dict(os.environ, SPACK_COLOR="never"),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
    )


def complaint_of(result: "subprocess.CompletedProcess[bytes]") -> str:
    lines = (result.stderr or result.stdout).decode("utf-8", "replace").strip().splitlines()
    first = max((i for i, line in enumerate(lines) if line.startswith("==> Error")), default=-1)
    words = " ".join(lines[first:][:5]).split()
    return credentials.without_login(" ".join(words)) or "nothing"


def facts(command: str) -> Json:
    """Its version, its folder, and the sections of its own configuration as YAML.

    The answer is empty if there is no such command.
    """
    if command in known:
        return known[command]
    version = call(command, ["--version"])
    if version.returncode != 0:
        return {} if version.returncode == NOT_FOUND else {"fault": complaint_of(version)}
    found = {"version": "".join(os.fsdecode(version.stdout).split()[:1])}
    questions = {name: ["--no-env", "config", "get", name] for name in SECTIONS}
    questions["folder"] = ["--no-env", "location", "--spack-root"]
    with ThreadPoolExecutor(len(questions)) as pool:
        answers = pool.map(lambda arguments: call(command, arguments), questions.values())
    for name, answer in zip(questions, answers):
        if answer.returncode != 0:
            return dict(found, fault=complaint_of(answer))
        found[name] = os.fsdecode(answer.stdout).strip()
    known[command] = found
    return found


def require(command: str, arguments: List[str]) -> None:
    result = call(command, arguments)
    if result.returncode != 0:
        raise Failure("Spack has failed. It says: " + complaint_of(result))


def environments_with(prefix: str, node: str) -> List[Path]:
    """The stacks that Cairn has had Spack install, as far as they have this node."""
    locks = sorted(Path(prefix, ".cairn", "environments").glob("*/spack.lock"))
    return [lock.parent for lock in locks if node in files.read_json(lock)["concrete_specs"]]


def managed_command(prefix: str) -> str:
    folders = (Path(prefix, ".cairn", "tools"), tools.cache())
    launchers = [path for folder in folders for path in folder.glob("spack-*/cairn-start")]
    newest = max(launchers, key=os.path.getmtime, default=None)
    return "bash " + shlex.quote(str(newest)) if newest else ""


def uninstall_from_store(prefix: str, root: str, node: str, setting: str) -> None:
    """For an install that is in none of Cairn's environments."""
    scope: Json = {"config": {"install_tree": {"root": root}}}
    command = setting
    if setting in ("", "managed"):
        command = "spack" if not setting and shutil.which("spack") else managed_command(prefix)
        if command != "spack":
            scope["repos:"] = {}  # A managed Spack would clone upstream's packages.
    if command in ("", "none"):
        raise Failure("Only Spack writes to {}, and the host has no Spack to use. Give the host "
                      "the setting spack.".format(root))
    # A padded store keeps its padding in its root.
    scope["config"]["install_tree"]["padded_length"] = False
    with tempfile.TemporaryDirectory() as folder:
        for section, value in scope.items():
            Path(folder, section.rstrip(":") + ".yaml").write_text(json.dumps({section: value}))
        options = ["--no-env", "--config-scope", folder]
        require(command, [*options, "uninstall", "--yes-to-all", "/" + node])


def uninstall(prefix: str, root: str, node: str, setting: str) -> None:
    """Spack removes the modules too, and takes the install out of the views."""
    environments = [folder for folder in environments_with(prefix, node) if is_for(folder, root)]
    if not environments:
        uninstall_from_store(prefix, root, node, setting)
        return
    first, *others = [shlex.quote(str(folder / "spack")) for folder in environments]
    require(first, ["uninstall", "--yes-to-all", "/" + node])
    for other in others:
        require(other, ["env", "view", "regenerate"])
    for folder in environments:
        files.remove(folder / "stamp")


def is_for(environment: Path, root: str) -> bool:
    """The host may have had another store since. `root` may end in padding."""
    store = (files.read(environment / "store") or "").strip()
    return bool(store) and Path(store) in (Path(root), *Path(root).parents)
