"""Times a solve of one of upstream's Spack stacks, and a click in it, beside `spack concretize`.

Usage: stack.py BUILD SPACK CHECKOUT PACKAGES.YAML STACK PACKAGE

BUILD, SPACK and PACKAGES.YAML are as for solving.py. CHECKOUT is a folder with spack-packages, and
STACK is the name of a folder in its `stacks`. The clicks are on the switches of PACKAGE.
"""

import shutil
import sys
import tempfile
from pathlib import Path

from measure import median_for, peer, report, seconds_for
from solving import median_click


def main(build, spack, checkout, packages, name, package):
    with tempfile.TemporaryDirectory() as top:
        # Spack writes its lock into the stack's folder, and the stack includes files from above.
        for path in Path(checkout).absolute().iterdir():
            if path.name != "stacks":
                Path(top, path.name).symlink_to(path)
        folder = shutil.copytree(Path(checkout, "stacks", name), Path(top, "stacks", name))
        stack = folder / "spack.yaml"
        solve = [f"{build}/bin/cairn", "--repo", checkout, "--packages", packages, "resolve", stack]
        seconds_for(*solve)
        ours = median_for(*solve)
        click = median_click(build, checkout, packages, stack, package)
        seconds_for(*peer(spack, "spec", "zlib"))  # It builds its indexes once.
        theirs = seconds_for(*peer(spack, "--env", folder, "concretize"))
    report(name, ours, theirs)
    report(f"A click on a variant of {package}", click, theirs)


if __name__ == "__main__":
    main(*sys.argv[1:])
