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
from runner.agent.catalogue import module_files_in
from runner.errors import Failure
from runner.files import Json

SECTIONS = ("config", "mirrors", "modules")
NOT_FOUND = 127
HEADING_LINES = 6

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


def command_for(prefix: str, root: str, setting: str) -> str:
    command = setting
    if setting in ("", "managed"):
        command = "spack" if not setting and shutil.which("spack") else managed_command(prefix)
    if command in ("", "none"):
        raise Failure("Only Spack writes to {}, and the host has no Spack to use. Give the host "
                      "the setting spack.".format(root))
    return command


def uninstall_from_store(command: str, root: str, record: Json, has_packages: bool) -> None:
    """Spack finds the folder by its projections, and refuses a namespace that it does not know.

    So it gets the very folder as a projection, and an empty repository if it lacks the package.
    """
    node = record["spec"]
    folder = os.path.relpath(record["path"], root).replace("{", "\\{").replace("}", "\\}")
    tree = {"root": root, "padded_length": False, "projections:": {"all": folder}}
    with tempfile.TemporaryDirectory() as name:
        scope = Path(name)
        config: Json = {"install_tree": tree}
        if not has_packages:
            config["misc_cache"] = str(scope / "cache")
            (scope / "repo/packages").mkdir(parents=True)
            repo = {"repo": {"namespace": node["namespace"]}}
            files.write(scope / "repo/repo.yaml", json.dumps(repo))
            repos = {"repos:": {node["namespace"]: str(scope / "repo")}}
            files.write(scope / "repos.yaml", json.dumps(repos))
        files.write(scope / "config.yaml", json.dumps({"config": config}))
        options = ["--no-env", "--config-scope", name]
        require(command, [*options, "uninstall", "--yes-to-all", "/" + node["hash"]])


def remove_modules(prefix: str, node: str) -> None:
    """Spack names the spec, with the start of its hash, in the heading of each module."""
    roots = Path(prefix, "spack-modules").glob("*/*")
    for path in [path for root in roots for path in module_files_in(root)]:
        heading = (files.read(path) or "").splitlines()[:HEADING_LINES]
        if any(line.startswith(("#", "--")) and line.endswith("/" + node[:7]) for line in heading):
            path.unlink()


def uninstall_alone(prefix: str, root: str, record: Json, setting: str) -> None:
    """For an install that is in none of Cairn's environments, or no longer is.

    A managed Spack would clone upstream's packages, so it is never asked to use its own.
    """
    command = command_for(prefix, root, setting)
    has_packages = command != managed_command(prefix)
    try:
        uninstall_from_store(command, root, record, has_packages)
    except Failure as failure:
        if not has_packages or "namespace" not in str(failure):
            raise
        uninstall_from_store(command, root, record, has_packages=False)
    remove_modules(prefix, record["spec"]["hash"])


def uninstall(prefix: str, root: str, record: Json, setting: str) -> None:
    """Spack removes the modules too, and takes the install out of the views."""
    node = record["spec"]["hash"]
    environments = [folder for folder in environments_with(prefix, node) if is_for(folder, root)]
    if not environments:
        uninstall_alone(prefix, root, record, setting)
        return
    first, *others = [shlex.quote(str(folder / "spack")) for folder in environments]
    require(first, ["uninstall", "--yes-to-all", "/" + node])
    for other in others:
        require(other, ["env", "view", "regenerate"])
    for folder in environments:
        files.remove(folder / "stamp")


def withdraw(prefix: str, node: str) -> None:
    """An install of Cairn's own is gone, so it must leave the modules and the views of Spack's."""
    remove_modules(prefix, node)
    for folder in environments_with(prefix, node):
        files.remove(folder / "stamp")
        require(shlex.quote(str(folder / "spack")), ["env", "view", "regenerate"])


def is_for(environment: Path, root: str) -> bool:
    """The host may have had another store since. `root` may end in padding."""
    store = (files.read(environment / "store") or "").strip()
    return bool(store) and Path(store) in (Path(root), *Path(root).parents)
