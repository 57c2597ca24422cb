"""Compiles the two programs from clean at an earlier revision and at HEAD, and compares the times.

Usage: ./dev inside python3 tests/bench/compile_time.py REVISION

It reports processor time, which other work on the machine hardly changes. The compiler's cache is
turned off.
"""

import os
import resource
import subprocess
import sys
import tempfile

from measure import sized

TARGETS = sized(["cairn", "cairn-gui"], ["launcher"])


def processor_seconds():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def seconds_to_compile(revision):
    commit = subprocess.check_output(["git", "rev-parse", "--short", revision], text=True).strip()
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", commit])
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        options = {"cwd": folder, "check": True, "stdout": subprocess.DEVNULL,
                   "env": {**os.environ, "CCACHE_DISABLE": "1"}}
        subprocess.run(["cmake", "--preset", "dev"], **options)
        start = processor_seconds()
        subprocess.run(["cmake", "--build", "build", "--parallel", "2", "--target", *TARGETS],
                       **options)
        seconds = processor_seconds() - start
    print(f"{commit}: {seconds:.0f} s of processor time", flush=True)
    return seconds


if __name__ == "__main__":
    before = seconds_to_compile(sys.argv[1])
    print(f"ratio: {seconds_to_compile('HEAD') / before:.2f}")
