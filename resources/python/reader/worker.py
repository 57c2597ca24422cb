"""Answers one request per line, until its input ends. core/reader/worker.cpp is the other side."""

import functools
import gc
import json
import os
import signal
import sys
from typing import TYPE_CHECKING, Any, BinaryIO, Dict

from reader import conditions, easyconfig, outline, sandbox, spack_source, values

if TYPE_CHECKING:
    from reader.spack_package import Packages

# Sent before code runs that could tamper with this process. It cannot be taken back, so Cairn
# knows to trust nothing after the next answer.
IMPURE = "impure"

# These may have thousands of entries, and few questions are about one of them.
LONG_LISTS = ("crates", "exts_list")

# With Python's own threshold, collecting garbage takes a sixth of the time.
OBJECTS_BETWEEN_COLLECTIONS = 50_000

ENCODER = json.JSONEncoder(separators=(",", ":"), default=str, check_circular=False)


class Worker:
    def __init__(self, requests: BinaryIO, replies: BinaryIO) -> None:
        self.requests = requests
        self.replies = replies
        self.constants: Dict[str, Any] = {}

    def send(self, message: object) -> None:
        self.replies.write(ENCODER.encode(message).encode() + b"\n")
        self.replies.flush()

    def find_module(self, name: str) -> Any:
        self.send({"import": name})
        return json.loads(self.requests.readline())

    @functools.cached_property
    def packages(self) -> "Packages":
        from reader.spack_package import Packages  # Reading easyconfigs should not wait for it.

        return Packages(self.find_module)

    def answer(self, request: Dict[str, Any]) -> object:
        if "constants" in request:
            self.constants = values.decode(request["constants"])
            self.constants["SYS_PYTHON_VERSION"] = ".".join(map(str, sys.version_info[:3]))
        source = request["source"].encode("latin-1")
        if request["task"] in ("outline", "whole outline"):
            return outline.outline(source, LONG_LISTS if request["task"] == "outline" else ())
        if request["task"] == "survey":
            return spack_source.survey(source)
        if request["task"] == "classes":
            from reader import spack_statements

            return spack_statements.classes(source)
        if request["task"] == "canonical text":
            from reader import spack_canonical

            return spack_canonical.pieces(source)
        if request["task"] == "condition":
            if not conditions.can_only_compute(source):
                self.send(IMPURE)
            return conditions.evaluate(source, self.constants)
        return easyconfig.evaluate(source, self.constants, lambda: self.send(IMPURE))

    def serve(self, request: Dict[str, Any]) -> None:
        if request["task"] == "build":
            from reader.spack_build import Builds

            if "graph" in request:
                self.builds = Builds(request["graph"], self.find_module)
            return self.send(self.builds.evaluate(request["node"]))
        if request["task"] == "package":
            for message in self.packages.evaluate(request):
                self.send(message)
            return
        try:
            # The answer's own two levels do not count against the recipe.
            self.send({"value": values.encode(self.answer(request), values.MAX_DEPTH + 1)})
        except values.TooDeep:
            self.send({"refused": "A value is nested deeper than the limit of 64 levels."})
        except MemoryError:
            self.send({"refused": "The recipe's values need more than the limit of 1 GiB."})


def main() -> None:
    requests = sys.stdin.buffer
    worker = Worker(requests, os.fdopen(os.dup(sys.stdout.fileno()), "wb"))
    settings = json.loads(requests.readline())
    sandbox.seal(bytes.fromhex(settings["filter"]), settings["memory"])
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    worker.send("ready")
    for line in requests:
        # Cairn keeps the time. This ends a recipe that hangs after Cairn has gone.
        signal.alarm(2 * settings["seconds"])
        worker.serve(json.loads(line))
        signal.alarm(0)
