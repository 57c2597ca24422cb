"""What the benchmarks share.

tiny.sh sets CAIRN_TINY. Each benchmark then runs once on a small input and without its peer, which
shows only that the benchmark still works.
"""

import os
import statistics
import subprocess
import sys
import time
from typing import NamedTuple

IS_TINY = "CAIRN_TINY" in os.environ
ROUNDS = 1 if IS_TINY else 7


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def sized(usual, tiny):
    return tiny if IS_TINY else usual


def peer(*command):
    return ["true"] if IS_TINY else command


def cost_of(*command, statuses=(0,)):
    """The memory is that of the largest process."""
    start = time.perf_counter()
    child = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    if os.waitstatus_to_exitcode(status) not in statuses:
        sys.exit(f"{command} failed")
    return Cost(time.perf_counter() - start, usage.ru_maxrss / 1024)


def seconds_for(*command):
    return cost_of(*command).seconds


def median_for(*command):
    return statistics.median(seconds_for(*command) for _ in range(ROUNDS))


def report(what, ours, theirs):
    print(f"{what}: {ours:.3f} s, beside {theirs:.2f} s: {theirs / ours:.1f} times", flush=True)
