"""Has GNU make run the jobs on this machine, from the run's Makefile."""

import os
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

from runner.files import Json
from runner.schedulers import Scheduler, is_cancelled

POLL_SECONDS = 0.1


def await_cancelling(run: Path) -> None:
    while not is_cancelled(run):
        time.sleep(POLL_SECONDS)
    # Each job ends its own commands, and puts back what it moved.
    os.killpg(os.getpid(), signal.SIGTERM)


class Make(Scheduler):
    def submit(self, run: Path, plan: Json) -> int:
        if os.getpgrp() != os.getpid():
            os.setpgid(0, 0)  # Started by hand from a script, which a cancel must not reach.
        # A handler, unlike SIG_IGN, is not inherited. So make gets the signal, and waits for its
        # jobs, while this process waits for make.
        signal.signal(signal.SIGTERM, lambda *_: None)
        variables = {k: v for k, v in os.environ.items() if k not in ("MAKEFLAGS", "MAKEFILES")}
        at_once = "--jobs={}".format(plan["packages_at_once"])
        command = ["make", "--keep-going", "--no-builtin-rules", at_once]
        process = subprocess.Popen(command, env=dict(variables, PYTHON=sys.executable))
        threading.Thread(target=await_cancelling, args=(run,), daemon=True).start()
        return process.wait()


SCHEDULER = Make()
