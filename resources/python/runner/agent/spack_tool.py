"""Asks a Spack about itself."""

import os
import subprocess
from concurrent.futures import ThreadPoolExecutor
from typing import Dict, List

from runner import credentials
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
