"""Runs clang-tidy on every C++ file whose inputs have changed since it last passed.

Usage: tidy.py BUILD-FOLDER MEMORY-FOLDER, from the checkout, after a build.
"""

import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

CHECKOUT = Path.cwd()
INCLUDE = re.compile(rb'^#include "(.+\.h)"', re.MULTILINE)


def flags_of(command: str) -> list[str]:
    """Without GCC's precompiled header, so each file must include what it uses."""
    flags = []
    words = iter(shlex.split(command)[1:])
    for word in words:
        if word in ("-o", "-c", "-include"):
            next(words)
        elif word not in ("-Winvalid-pch", "-Werror", "-mno-direct-extern-access"):
            flags.append(word)
    return [*flags, "-w"]


def inputs_of(path: Path, found: dict[Path, bytes]) -> dict[Path, bytes]:
    if path not in found:
        found[path] = path.read_bytes()
        for name in INCLUDE.findall(found[path]):
            inputs_of(CHECKOUT / name.decode(), found)
    return found


def key_of(source: Path, flags: list[str], tool: bytes) -> str:
    """The same in any checkout. System headers change only with the tool's own packages."""
    digest = hashlib.sha256(tool + " ".join(flags).replace(str(CHECKOUT), "").encode())
    for content in inputs_of(source, {}).values():
        digest.update(content)
    return digest.hexdigest()


def passes(source: Path, flags: list[str], stamp: Path) -> bool:
    command = ["clang-tidy", "--quiet", str(source), "--", *flags]
    result = subprocess.run(command, capture_output=True, text=True)
    if result.returncode == 0:
        stamp.touch()
    report = "" if result.returncode == 0 else "\n" + (result.stdout or result.stderr)
    print(f"{source.relative_to(CHECKOUT)}{report}", flush=True)
    return result.returncode == 0


def main(build: Path, memory: Path) -> int:
    memory.mkdir(parents=True, exist_ok=True)
    tool = subprocess.check_output(["dpkg-query", "--show", "clang-tidy", "qt6-base-dev", "g++"])
    tool += (CHECKOUT / ".clang-tidy").read_bytes()
    work = []
    for entry in json.loads((build / "compile_commands.json").read_text()):
        source, flags = Path(entry["file"]), flags_of(entry["command"])
        if not source.is_relative_to(build):
            work.append((source, flags, memory / key_of(source, flags, tool)))
    changed = [item for item in work if not item[2].exists()]
    print(f"{len(changed)} of {len(work)} files have changed since they last passed", flush=True)
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        results = list(pool.map(lambda item: passes(*item), changed))
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve(), Path(sys.argv[2])))
