"""Answers one request per line, until its input ends. core/reader/worker.cpp is the other side."""

import json
import os
import signal
import sys
from typing import Any, BinaryIO, Dict

from reader import easyconfig, outline, sandbox, values

# Sent before code runs that could tamper with this process. It cannot be taken back, so Cairn
# knows to trust nothing after the next answer.
IMPURE = "impure"


class Worker:
    def __init__(self, replies: BinaryIO) -> None:
        self.replies = replies
        self.constants: Dict[str, Any] = {}

    def send(self, message: object) -> None:
        self.replies.write(json.dumps(message, separators=(",", ":")).encode() + b"\n")
        self.replies.flush()

    def answer(self, request: Dict[str, Any]) -> object:
        if "constants" in request:
            self.constants = values.decode(request["constants"])
            self.constants["SYS_PYTHON_VERSION"] = ".".join(map(str, sys.version_info[:3]))
        source = request["source"].encode("latin-1")
        if request["task"] == "outline":
            return outline.outline(source)
        return easyconfig.evaluate(source, self.constants, lambda: self.send(IMPURE))

    def serve(self, request: Dict[str, Any]) -> None:
        try:
            # The answer's own two levels do not count against the recipe.
            self.send({"value": values.encode(self.answer(request), values.MAX_DEPTH + 1)})
        except values.TooDeep:
            self.send({"refused": "A value is nested deeper than the limit of 64 levels."})
        except MemoryError:
            self.send({"refused": "The recipe's values need more than the limit of 1 GiB."})


def main() -> None:
    requests = sys.stdin.buffer
    worker = Worker(os.fdopen(os.dup(sys.stdout.fileno()), "wb"))
    settings = json.loads(requests.readline())
    sandbox.seal(bytes.fromhex(settings["filter"]), settings["memory"])
    worker.send("ready")
    for line in requests:
        # Cairn keeps the time. This ends a recipe that hangs after Cairn has gone.
        signal.alarm(2 * settings["seconds"])
        worker.serve(json.loads(line))
        signal.alarm(0)
