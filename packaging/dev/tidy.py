"""Runs clang-tidy on every C++ file whose inputs have changed since it last passed.

Usage: tidy.py BUILD-FOLDER MEMORY-FOLDER, from the checkout, after a build.

Nearly all of clang-tidy's time goes on the headers of Qt and of the standard library, so files
that can share one translation unit are checked in one.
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
from typing import NamedTuple

CHECKOUT = Path.cwd()
INCLUDE = re.compile(rb'^#include "(.+\.h)"', re.MULTILINE)
UNITY_INCLUDE = re.compile(r'^#include "(.+\.cpp)"', re.MULTILINE)
DEFINITION = re.compile(r"^(?!namespace|using namespace)\w[^(={\n]*? (\w+)(?:[({;]| [=:{])", re.M)
MOST_IN_A_BATCH = 48


class File(NamedTuple):
    path: Path
    flags: list[str]
    stamp: Path


def flags_of(command: str) -> list[str]:
    """Without the precompiled header, which is GCC's."""
    flags = []
    words = iter(shlex.split(command)[1:])
    for word in words:
        if word in ("-o", "-c", "-include"):
            next(words)
        elif word not in ("-Winvalid-pch", "-Werror", "-mno-direct-extern-access"):
            flags.append(word)
    return [*flags, "-w"]


def sources_in(compiled: Path, build: Path) -> list[Path]:
    """The project's own files. A unity build compiles a generated file that includes them."""
    if not compiled.is_relative_to(build):
        return [compiled]
    included = map(Path, UNITY_INCLUDE.findall(compiled.read_text()))
    return [path for path in included if path.is_absolute() and not path.is_relative_to(build)]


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


def batches_of(files: list[File]) -> list[list[File]]:
    """The files of a batch have the same flags, and define no name twice."""
    batches: list[tuple[list[File], set[str]]] = []
    for file in files:
        names = set(DEFINITION.findall(file.path.read_text()))
        for batch, taken in batches:
            if len(batch) < MOST_IN_A_BATCH and batch[0].flags == file.flags and not names & taken:
                batch.append(file)
                taken |= names
                break
        else:
            batches.append(([file], names))
    return sorted((batch for batch, _ in batches), key=len, reverse=True)


def passes(batch: list[File]) -> bool:
    *others, last = batch
    included = [word for file in others for word in ("-include", str(file.path))]
    command = ["clang-tidy", "--quiet", str(last.path), "--", *last.flags, *included]
    result = subprocess.run(command, capture_output=True, text=True)
    if others and "[clang-diagnostic-error]" in result.stdout:  # They clash after all.
        half = len(batch) // 2
        return all([passes(batch[:half]), passes(batch[half:])])
    print(*(file.path.relative_to(CHECKOUT) for file in batch), sep="\n", flush=True)
    if result.returncode != 0:
        print(result.stdout or result.stderr, flush=True)
        return False
    for file in batch:
        file.stamp.touch()
    return True


def main(build: Path, memory: Path) -> int:
    memory.mkdir(parents=True, exist_ok=True)
    tool = subprocess.check_output(["dpkg-query", "--show", "clang-tidy", "qt6-base-dev", "g++"])
    tool += (CHECKOUT / ".clang-tidy").read_bytes()
    work = []
    for entry in json.loads((build / "compile_commands.json").read_text()):
        flags = flags_of(entry["command"])
        for source in sources_in(Path(entry["file"]), build):
            work.append(File(source, flags, memory / key_of(source, flags, tool)))
    changed = [file for file in work if not file.stamp.exists()]
    print(f"{len(changed)} of {len(work)} files have changed since they last passed", flush=True)
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        results = list(pool.map(passes, batches_of(changed)))
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve(), Path(sys.argv[2])))
