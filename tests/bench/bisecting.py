"""Times a bisection of upstream's Spack packages beside one solve by the real Spack.

Usage: bisecting.py BUILD SPACK CLONE PACKAGES.YAML [SPEC [COMMITS]]

BUILD, SPACK and PACKAGES.YAML are as for solving.py. CLONE has the history of spack-packages. For
each node of SPEC (hdf5) that has changed in the last COMMITS (1000), the script finds the commit.
Each search starts with the cache that one solve at the newest commit leaves.
"""

import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time

from measure import cost_of, peer, report


def answer_of(*command):
    return json.loads(subprocess.check_output([*command, "--json"]))


def main(build, spack, clone, packages, spec="hdf5", commits="1000"):
    cairn = [f"{build}/bin/cairn", "--repo", clone, "--packages", packages]
    good = f"HEAD~{commits}"
    cost_of(*peer(spack, "spec", "zlib"))  # It builds its indexes once.
    theirs = cost_of(*peer(spack, "spec", spec)).seconds
    with tempfile.TemporaryDirectory() as scratch:
        cache = os.environ["XDG_CACHE_HOME"] = f"{scratch}/cache"
        cost_of(*cairn, "resolve", spec)
        shutil.copytree(cache, f"{scratch}/after-one-solve")
        changed = answer_of(*cairn, "diff", spec, "--against", f"{clone}@{good}")["changed"]
        nodes = [spec] + [line.split()[0] for line in changed if "→" in line][:4]
        times = []
        for node in dict.fromkeys(nodes):
            shutil.rmtree(cache)
            shutil.copytree(f"{scratch}/after-one-solve", cache)
            start = time.perf_counter()
            found = answer_of(*cairn, "bisect", spec, "--good", good, "--node", node)
            times.append(time.perf_counter() - start)
            report(f"{node}, {found['solves']} solves, {found['summary']}", times[-1], theirs)
        report("Median", statistics.median(times), theirs)
        shutil.rmtree(cache)
        cold = cost_of(*cairn, "bisect", spec, "--good", good, "--node", spec)
        report("With an empty cache", cold.seconds, theirs)


if __name__ == "__main__":
    main(*sys.argv[1:])
