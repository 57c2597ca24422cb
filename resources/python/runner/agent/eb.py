"""Asks the host's eb what it is set to, and what it makes of some recipes."""

import ast
import glob
import hashlib
import json
import os
import re
import shutil
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Dict, List

from runner import environment, files
from runner.errors import Failure
from runner.files import Json

# A value may go on over several lines.
SETTING = re.compile(r"(?ms)^([a-z][\w-]*) *\(([CDEF])\) = ?(.*?)(?=^[a-z][\w-]* *\([CDEF]\) =|\Z)")
VERSIONS = re.compile(r"This is EasyBuild (\S+)(?: \(framework: \S+, easyblocks: ([\w.+-]+)\))?")
TOOLCHAINS = re.compile(r"(?m)^toolchains: (\{.*\})$")
PLANNED = re.compile(r"(?m)^ \* \[.\] (.*?) \(module: (?:(\S+) \| )?(\S+)\)$")
INFLUENTIAL = ("EASYBUILD_", "EB_", "XDG_CONFIG_", "PYTHONPATH", "HOME", "LMOD_CMD")
# Changes whenever an answer that Cairn has kept would lack something.
ANSWER_VERSION = 2


def complaint_in(output: str) -> str:
    """eb's error may go on over several lines. A crash has its cause in the last line."""
    error = re.search(r"(?ms)^ERROR.*", output)
    return " ".join((error[0] if error else output.strip().rpartition("\n")[2]).split())[:1000]


def ask(script: str, arguments: List[str], folder: str) -> str:
    result = subprocess.run(
        ["bash", "-c", script, "bash", *arguments],
        cwd=folder,
        env=environment.with_module_tool(dict(os.environ)),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
    )
    output = os.fsdecode(result.stdout)
    if result.returncode != 0:
        complaint = complaint_in(output + os.fsdecode(result.stderr))
        raise Failure(complaint or "Its status was {}.".format(result.returncode))
    return output


def plain_value(name: str, printed: str) -> str:
    """Turns a value that eb prints as Python into the form that its command line takes."""
    printed = printed.strip()
    if printed in ("''", "None"):
        return ""
    try:
        value = ast.literal_eval(printed) if printed.startswith(("{", "(")) else printed
    except (SyntaxError, TypeError, ValueError):
        return printed
    if isinstance(value, dict):
        return ";".join("{}:{}".format(*pair) for pair in value.items())
    if isinstance(value, tuple):
        return ("|" if name.endswith("urls") else ",").join(map(str, value))
    return printed


def configuration_files() -> List[str]:
    """Every file that eb may read its settings from."""
    own = os.environ.get("XDG_CONFIG_HOME") or os.path.expanduser("~/.config")
    shared = [*os.environ.get("XDG_CONFIG_DIRS", "").split(":"), "/etc/xdg", "/etc"]
    return [
        own + "/easybuild/config.cfg",
        *(path for folder in shared for path in sorted(glob.glob(folder + "/easybuild.d/*.cfg"))),
        *os.environ.get("EASYBUILD_CONFIGFILES", "").split(","),
    ]


def stamp_of(words: List[str], own: Dict[str, str]) -> str:
    """Changes with the command, with eb's variables, and with the files that eb is set up by."""
    variables = sorted(pair for pair in os.environ.items() if pair[0].startswith(INFLUENTIAL))
    patterns = re.split(r"[\s=,]+", " ".join([*words, own.get("include-toolchains", "")]))
    named = [shutil.which(words[0]) or "", *configuration_files()]
    named += [path for pattern in patterns for path in sorted(glob.glob(pattern))]
    states = [(name, os.stat(name).st_ctime_ns) for name in named if os.path.isfile(name)]
    facts = [ANSWER_VERSION, os.geteuid(), words, variables, states]
    return hashlib.sha1(ascii(facts).encode()).hexdigest()


def versions_of(script: str) -> Json:
    """A site's wrapper around eb may not give them."""
    try:
        found = VERSIONS.search(ask(script, ["--version"], "/"))
    except Failure:
        return {}
    return {"version": found[1], "easyblocks_version": found[2]} if found else {}


def toolchains_of(script: str, options: List[str], hooks: str) -> Json:
    """Without them, Cairn still has what the toolchains' own recipes say."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "site_toolchains.py")
        files.write(path, hooks)
        more = ["--hooks={}".format(path), "--allow-use-as-root-and-accept-consequences"]
        try:
            found = TOOLCHAINS.search(ask(script, options + more, folder))
            return dict(files.load_json(found[1])) if found else {}
        except (Failure, ValueError):
            return {}


def describe(command: str, options: List[str], toolchain_hooks: str) -> Json:
    script = command + ' "$@"'
    with ThreadPoolExecutor() as pool:
        versions = pool.submit(versions_of, script)
        rows = SETTING.findall(ask(script, [*options, "--show-config"], "/"))
    if not rows:
        raise Failure("`{} --show-config` prints no settings.".format(command))
    own = {name: plain_value(name, value) for name, source, value in rows if source != "D"}
    defaults = {name: plain_value(name, value) for name, source, value in rows if source == "D"}
    answer = dict(versions.result(), own=own, defaults=defaults)
    if own.get("include-toolchains"):
        answer["toolchains"] = toolchains_of(script, options, toolchain_hooks)
    return dict(answer, stamp=stamp_of([command, *options], own))


def settings(command: str, options: List[str], toolchain_hooks: str, known: Json) -> Json:
    """Has no stamp unless there is an eb that works. `known` comes back if it cannot be stale."""
    answer: Json = {"root": os.geteuid() == 0}
    if command == "eb" and not shutil.which(command):
        return answer
    if known.get("stamp") == stamp_of([command, *options], known.get("own", {})):
        return known
    try:
        return dict(answer, **describe(command, options, toolchain_hooks))
    except Failure as failure:
        return dict(answer, fault=str(failure))


def dry_run(script: str, contents: Dict[str, str], recipes: List[str]) -> Json:
    """The module of each recipe, and the dependencies of those that the site's hooks change."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name).resolve()
        files.unpack(folder, contents)
        output, fault = "", ""
        try:
            output = ask(script, [str(folder / "recipes" / one) for one in recipes], str(folder))
        except Failure as failure:
            fault = str(failure).replace("{}/recipes/".format(folder), "")
        reports = map(json.loads, (files.read(folder / "hooked.jsonl") or "").splitlines())
    return {
        "fault": fault,
        "modules": {
            os.path.basename(path): {"level": level, "name": os.path.join(level, module)}
            for path, level, module in PLANNED.findall(output)
        },
        # eb may also have read a recipe of the same name from the site's own paths.
        "hooked": {
            Path(report["path"]).name: report["lists"]
            for report in reports
            if Path(report["path"]).parent == folder / "recipes"
        },
    }
