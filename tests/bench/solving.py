"""Times Cairn beside the real Spack, and prints the ratios.

Usage: solving.py BUILD SPACK REPOSITORY PACKAGES.YAML SPEC...

BUILD is Cairn's build folder. SPACK is a command that runs Spack offline, on the same repository
and packages.yaml, with its concretization cache off.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from typing import NamedTuple

# Spack runs a package's directives only when their results are asked for.
LOAD_ALL = ("import spack.repo; [(p.versions, p.variants, p.dependencies, p.provided, p.conflicts)"
            " for p in spack.repo.PATH.all_package_classes()]")
SLOW = 10


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def cost_of(*command):
    """The memory is that of the largest process."""
    start = time.perf_counter()
    child = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    if os.waitstatus_to_exitcode(status) not in (0, 1):
        sys.exit(f"{command} failed")
    return Cost(time.perf_counter() - start, usage.ru_maxrss / 1024)


def report(what, ours, theirs):
    print(f"{what}: {ours:.2f} s, Spack {theirs:.2f} s, {theirs / ours:.1f} times", flush=True)


def compare_solves(cairn, spack, specs):
    pairs = []
    for spec in specs:
        cost_of(*cairn, "resolve", spec)
        pairs.append((cost_of(*cairn, "resolve", spec), cost_of(spack, "spec", spec)))
        report(spec, *(cost.seconds for cost in pairs[-1]))
    ratios = [(theirs.seconds / ours.seconds, theirs.seconds) for ours, theirs in pairs]
    print(f"Median: {statistics.median(ratio for ratio, _ in ratios):.0f} times")
    if slow := [ratio for ratio, seconds in ratios if seconds > SLOW]:
        print(f"Least, of the {len(slow)} that take Spack over {SLOW} s: {min(slow):.0f} times")
    shares = [ours.megabytes / theirs.megabytes for ours, theirs in pairs]
    print(f"Memory: {statistics.median(shares):.0%} of Spack's, and {max(shares):.0%} at most")


def main(build, spack, repository, packages, *specs):
    cairn = [f"{build}/bin/cairn", "--repo", repository, "--packages", packages]
    cost_of(spack, "spec", "zlib")  # It builds its indexes once.
    with tempfile.TemporaryDirectory() as os.environ["XDG_CACHE_HOME"]:
        report("Cold index", cost_of(*cairn, "list").seconds,
               cost_of(spack, "python", "-c", LOAD_ALL).seconds)
        compare_solves(cairn, spack, specs)
    clicks = subprocess.check_output([f"{build}/tests/variant_click", repository, "hdf5", packages])
    report("A click on a variant of hdf5", statistics.median(map(float, clicks.split()[1::2])),
           cost_of(spack, "spec", "hdf5").seconds)


if __name__ == "__main__":
    main(*sys.argv[1:])
