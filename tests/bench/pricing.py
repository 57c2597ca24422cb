"""Times the prices of all of a package's choices beside one solve of the real Spack.

Usage: pricing.py BUILD SPACK REPOSITORY PACKAGES.YAML [SPEC]

The first four arguments are those of solving.py. SPEC is hdf5 by default.
"""

import json
import os
import subprocess
import sys
import tempfile

from measure import cost_of, peer, report


def main(build, spack, repository, packages, spec="hdf5"):
    with tempfile.TemporaryDirectory() as folder:
        os.environ["XDG_CONFIG_HOME"] = folder
        options = [f"{build}/bin/cairn", "--repo", repository, "--packages", packages,
                   "--prefix", f"{folder}/apps", "options", spec, "--json"]
        # These two runs fill the caches of both programs.
        form = json.loads(subprocess.check_output(options))["options"]
        cost_of(*peer(spack, "spec", "zlib"))
        priced = sum("builds" in choice for option in form for choice in option["choices"])
        if not priced:
            sys.exit("No choice has a price.")
        ours, theirs = cost_of(*options), cost_of(*peer(spack, "spec", spec))
    report(f"The prices of {priced} choices of {spec}", ours.seconds, theirs.seconds)
    print(f"Memory: {ours.megabytes:.0f} MB, Spack {theirs.megabytes:.0f} MB")


if __name__ == "__main__":
    main(*sys.argv[1:])
