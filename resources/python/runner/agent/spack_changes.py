"""Has Spack remove, verify and choose among the installs of its own store."""

import itertools
import json
import os
import shlex
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Dict, Iterator, List, Set, Tuple

from runner import files
from runner.agent import spack_modules, spack_stores, tools
from runner.agent.spack_tool import call, complaint_of
from runner.errors import Failure
from runner.files import Json


def require(result: "subprocess.CompletedProcess[bytes]") -> None:
    if result.returncode != 0:
        raise Failure("Spack has failed. It says: " + complaint_of(result))


def environments_by_hash(prefix: str) -> Dict[str, List[Path]]:
    """For each node, those of the stacks that Cairn has had Spack install which have that node."""
    environments: Dict[str, List[Path]] = {}
    for lock in sorted(Path(prefix, ".cairn", "environments").glob("*/spack.lock")):
        for key in files.read_json(lock)["concrete_specs"]:
            environments.setdefault(key, []).append(lock.parent)
    return environments


def is_for(environment: Path, root: str) -> bool:
    """The host may have had another store since. `root` may end in padding."""
    store = (files.read(environment / "store") or "").strip()
    return bool(store) and Path(store) in (Path(root), *Path(root).parents)


def call_in(environment: Path, arguments: List[str]) -> "subprocess.CompletedProcess[bytes]":
    return call(shlex.quote(str(environment / "spack")), arguments)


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


def call_on_store(
    command: str, root: str, record: Json, arguments: List[str], has_packages: bool
) -> "subprocess.CompletedProcess[bytes]":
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
        return call(command, ["--no-env", "--config-scope", name, *arguments])


class Store:
    """One store of Spack's. `setting` is the host's setting `spack`."""

    def __init__(self, prefix: str, root: str, setting: str) -> None:
        self.prefix, self.root, self.setting = prefix, root, setting
        self.records = spack_stores.installs_at(Path(root))
        self.environments = environments_by_hash(prefix)

    def environments_with(self, key: str) -> List[Path]:
        return [folder for folder in self.environments.get(key, []) if is_for(folder, self.root)]

    def call(self, arguments: List[str], keys: List[str]) -> "subprocess.CompletedProcess[bytes]":
        """Runs Spack on several installs of the same environments, or on one that is in none.

        A managed Spack would clone upstream's packages, so it is never asked to use its own.
        """
        arguments = [*arguments, *("/" + key for key in keys)]
        for environment in self.environments_with(keys[0]):
            return call_in(environment, arguments)
        command, record = command_for(self.prefix, self.root, self.setting), self.records[keys[0]]
        has_packages = command != managed_command(self.prefix)
        result = call_on_store(command, self.root, record, arguments, has_packages)
        if result.returncode != 0 and has_packages and "namespace" in complaint_of(result):
            return call_on_store(command, self.root, record, arguments, has_packages=False)
        return result

    def remove(self, keys: List[str], are_unused: bool) -> None:
        """Spack is given exactly the hashes of the preview, so it can take nothing else."""
        require(self.call(["gc" if are_unused else "uninstall", "--yes-to-all"], keys))
        left = spack_stores.installs_at(Path(self.root))
        for key in keys:
            if left.get(key, {}).get("installed"):
                raise Failure("Spack has kept {}, which it still has a use for.".format(
                    spack_stores.module_of(left[key])))

    def verify(self, key: str) -> Json:
        """Spack gives the faults of each path, or else fails with no JSON."""
        result = self.call(["verify", "manifest", "--json"], [key])
        found: Json = {"missing": [], "changed": [], "added": []}
        if result.returncode == 0:
            return found
        try:
            faults = json.loads(os.fsdecode(result.stdout))
        except ValueError:
            require(result)
        kinds = {"deleted": "missing", "added": "added"}
        for path in sorted(faults):
            name = os.path.relpath(path, self.records[key]["path"])
            kind = kinds.get(faults[path][0], "changed")
            if kind != "added" or not name.startswith(".spack/"):  # Spack adds its log afterwards.
                found[kind].append(name)
        return found

    def set_default(self, key: str, module: spack_modules.SpackModule) -> None:
        if not self.environments_with(key):
            raise Failure("Spack needs the stack's settings for its modules, and no stack that "
                          "Cairn has built here has this install. Build the stack first.")
        arguments = ["module", module.kind, "--name", module.module_set, "setdefault"]
        require(self.call(arguments, [key]))


def update_views(environments: Set[Path]) -> None:
    """The next build of each stack also writes its modules again."""
    for folder in sorted(environments):
        files.remove(folder / "stamp")
        require(call_in(folder, ["env", "view", "regenerate"]))


def uninstall(prefix: str, going: List[Json], unused: Set[str], setting: str) -> Iterator[str]:
    """Takes installs of the listing, dependents first. Yields each module once it has gone."""
    stores = {root: Store(prefix, root, setting) for root in {one["store"] for one in going}}

    def batch_of(install: Json) -> Tuple[str, bool, object]:
        environments = stores[install["store"]].environments_with(install["hash"])
        return install["store"], install["module"] in unused, environments or install["hash"]

    gone: Set[str] = set()
    changed: Set[Path] = set()
    try:
        for (root, are_unused, _), group in itertools.groupby(going, batch_of):
            modules = {install["hash"]: install["module"] for install in group}
            stores[root].remove(list(modules), are_unused)
            gone.update(modules)
            changed.update(*map(stores[root].environments_with, modules))
            yield from modules.values()
    finally:
        spack_modules.remove(prefix, gone)
        update_views(changed)


def withdraw(prefix: str, hashes: Set[str]) -> None:
    """Installs of Cairn's own are gone, so they must leave the modules and the views of Spack's."""
    if hashes:
        spack_modules.remove(prefix, hashes)
        environments = environments_by_hash(prefix)
        update_views({folder for key in hashes for folder in environments.get(key, [])})
