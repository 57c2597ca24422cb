"""Times Cairn beside the real Spack, and prints the ratios.

Usage: solving.py BUILD SPACK REPOSITORY PACKAGES.YAML PACKAGE SPEC...

BUILD is Cairn's build folder. SPACK is a command that runs Spack offline, on the same repository
and packages.yaml, with its concretization cache off. The clicks are on the switches of PACKAGE.
"""

import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from measure import cost_of, peer, report, seconds_for

# Spack runs a package's directives only when their results are asked for.
LOAD_ALL = ("import spack.repo; [(p.versions, p.variants, p.dependencies, p.provided, p.conflicts)"
            " for p in spack.repo.PATH.all_package_classes()]")
SLOW = 10
SOLVED_OR_REFUSED = (0, 1)


def compare_solves(cairn, spack, specs):
    pairs = []
    for spec in specs:
        commands = [*cairn, "resolve", spec], peer(spack, "spec", spec)
        cost_of(*commands[0], statuses=SOLVED_OR_REFUSED)
        pairs.append([cost_of(*command, statuses=SOLVED_OR_REFUSED) for command in commands])
        report(spec, *(cost.seconds for cost in pairs[-1]))
    ratios = [(theirs.seconds / ours.seconds, theirs.seconds) for ours, theirs in pairs]
    print(f"Median: {statistics.median(ratio for ratio, _ in ratios):.0f} times")
    if slow := [ratio for ratio, seconds in ratios if seconds > SLOW]:
        print(f"Least, of the {len(slow)} that take Spack over {SLOW} s: {min(slow):.0f} times")
    shares = [ours.megabytes / theirs.megabytes for ours, theirs in pairs]
    print(f"Memory: {statistics.median(shares):.0%} of Spack's, and {max(shares):.0%} at most")


def median_click(build, repository, packages, stack, package):
    command = [f"{build}/tests/variant_click", os.path.abspath(repository), stack, package]
    clicks = subprocess.check_output([*command, packages])
    return statistics.median(map(float, clicks.split()[1::2]))


def main(build, spack, repository, packages, package, *specs):
    cairn = [f"{build}/bin/cairn", "--repo", repository, "--packages", packages]
    seconds_for(*peer(spack, "spec", "zlib"))  # It builds its indexes once.
    with tempfile.TemporaryDirectory() as top:
        os.environ["XDG_CACHE_HOME"] = top
        report("Cold index", seconds_for(*cairn, "list"),
               seconds_for(*peer(spack, "python", "-c", LOAD_ALL)))
        compare_solves(cairn, spack, specs)
        stack = Path(top, "spack.yaml")
        stack.write_text(f"spack:\n  specs:\n  - {package}\n")
        report(f"A click on a variant of {package}",
               median_click(build, repository, packages, stack, package),
               seconds_for(*peer(spack, "spec", package)))


if __name__ == "__main__":
    main(*sys.argv[1:])
