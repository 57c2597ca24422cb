"""The process in which the phases of a Spack package run. package.py starts it."""

import os
import re
import shlex
import traceback
from functools import partial
from pathlib import Path
from typing import Any, Dict, List, Tuple

from runner import events, files
from runner.errors import Failure
from runner.files import Json
from runner.install.installation import Installation
from spack import graph, imports, install, stage
from spack.environment import Change, EnvironmentModifications
from spack.errors import SpackError


class Phases(Installation):
    def run_phases(self) -> None:
        run = files.read_json(Path("graph.json"))
        try:
            outcome: Json = {"module": module_for(self.install_from(run))}
        except Failure as error:
            outcome = {"failure": str(error)}
        except Exception as error:
            if not isinstance(error, SpackError):
                traceback.print_exc(limit=-2)
            module, line = install.line_of(error) or ("", 0)
            file = "/".join(run["modules"][module]["path"].split("/")[-2:]) if module else ""
            outcome = {"failure": (f"{file}:{line}: " if file else "") + install.cause_of(error)}
        files.write_json(self.folder / "outcome.json", outcome)

    def install_from(self, run: Json) -> EnvironmentModifications:
        inputs = files.read_json(self.folder / "inputs.json")
        nodes = graph.Graph(run, imports.Imports(partial(find_module, run, Path.cwd()))).nodes
        place = stage.Stage(str(self.build_folder), str(self.folder), inputs)
        build = install.Install(nodes[inputs["hash"]], place)
        sbang = self.place.state / "sbang"
        files.write(sbang, files.read(Path("spack/sbang.sh")) or "")
        sbang.chmod(0o755)
        build.enter(
            lambda modules: dict(self.load(modules, "environment.sh"),
                                 CAIRN_CORES=str(run["cores"]), CAIRN_SBANG=str(sbang)))
        self.leave_shell(build.stage.source_path)
        return build.run(partial(events.announce, self.folder))

    def leave_shell(self, folder: str) -> None:
        """For a person who wants to stand where the build stood."""
        names = sorted(name for name in os.environ if re.fullmatch(r"\w+", name))
        lines = (f"export {name}={shlex.quote(os.environ[name])}\n" for name in names)
        # The user's own variables are among them.
        files.write(self.folder / "environment.sh", "".join(lines), 0o600)
        files.write(self.folder / "build.sh", f"cd {shlex.quote(folder)} && exec bash\n")


def find_module(run: Json, folder: Path, name: str) -> Json:
    found: Json = dict(run["modules"].get(name, {}))
    if "path" in found:
        found["path"] = str(folder / found["path"])
        found["source"] = Path(found["path"]).read_bytes().decode("latin-1")
    return found


def edits_of_list(changes: List[Change]) -> Tuple[List[Change], List[Change]]:
    """What to take out of the user's value, and what to add to that value afterwards."""
    removed = [change for change in changes if change.action.startswith("remove")]
    added: List[Change] = []
    for change in changes:
        if change in removed:
            added = [earlier for earlier in added if earlier.value != change.value]
        elif change.action in ("prepend", "append") and change.value:
            added.append(change)
    return removed, added


def module_for(changes: EnvironmentModifications) -> Json:
    """A variable keeps the user's value, unless the package sets or unsets that variable."""
    removed: List[Change] = []
    added: List[Change] = []
    values: Dict[str, Any] = {}
    for name, group in changes.group_by_name().items():
        if not re.fullmatch(r"[A-Za-z_]\w*", name):
            raise SpackError(f"A module cannot set a variable called '{name}'.")
        if any(change.action in ("set", "unset") for change in group):
            for change in group:
                values[name] = change.made_to(values.get(name))
        else:
            edits = edits_of_list(group)
            removed += edits[0]
            added += edits[1]
    # Without an empty entry, man no longer looks in the system's own folders.
    if any(change.name == "MANPATH" for change in added):
        added.append(Change("append", "MANPATH"))
    return {
        "removed": [(change.name, change.value, change.separator) for change in removed],
        "paths": [
            {"variable": change.name, "patterns": [change.value], "needs": "as it is",
             "prepend": change.action == "prepend", "separator": change.separator}
            for change in added
        ],
        "variables": [pair for pair in values.items() if pair[1] is not None],
        "unset": [name for name in values if values[name] is None],
    }
