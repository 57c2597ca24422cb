"""Times the window with both upstream repositories open, beside the real eb and dot.

Usage: workbench.py BUILD EASYCONFIGS SPACK_PACKAGES [RECIPE...]

EASYCONFIGS is a folder with upstream's, and SPACK_PACKAGES a folder or DIR@REV. eb, dot and git
must be on PATH. The RECIPEs make up the smaller stack. Nothing here needs the network.
"""

import json
import os
import subprocess
import sys
import tempfile
from itertools import islice
from pathlib import Path

from measure import median_for, peer, seconds_for, sized

LARGE = ["R-bundle-Bioconductor-3.22-foss-2025b-R-4.5.2.eb", "GROMACS-2025.4-foss-2025b.eb",
         "ParaView-6.0.1-foss-2025b.eb", "OpenCV-4.12.0-foss-2025b-CUDA-12.9.1-contrib.eb",
         "JupyterLab-4.4.9-GCCcore-14.3.0.eb", "Octave-11.1.0-foss-2025b.eb",
         "LAMMPS-22Jul2025_update4-foss-2025b-kokkos.eb"]
GENERATIONS = sized(("2023a", "2023b", "2024a", "2025a", "2025b"), ("demo",))
CHANGED = 10
ENTRIES = 5000
SET_UP = """
cp -r "$1" author; cd author; git init -q; git config gc.auto 0
git add .; git commit -qm Start; git gc -q
"$2" repo add --name easybuild "file://$PWD"; "$2" repo add --name spack "$3"
"""


def stack_of(name, recipes):
    Path("stacks").mkdir(exist_ok=True)
    path = Path("stacks", name).absolute()
    path.write_text("easyconfigs:\n" + "".join(f"  - {recipe}\n" for recipe in recipes))
    return path


def main(build, easyconfigs, packages, *targets):
    cairn, window = f"{build}/bin/cairn", f"{build}/tests/workbench"
    seconds_for("bash", "-ec", SET_UP, "bash", easyconfigs, cairn, packages)
    recipes = sorted(Path("author").rglob("*.eb"))
    large = stack_of("large.yaml", targets or LARGE)
    huge = stack_of("huge.yaml", (r.name for r in recipes if any(g in r.name for g in GENERATIONS)))
    current = (recipe.name for recipe in recipes if "__archive__" not in recipe.parts)
    table = stack_of("table.yaml", islice(current, ENTRIES))
    print("Cold:", subprocess.check_output([window], text=True))
    search = median_for(*peer("eb", "--search", "PyTorch", "--robot-paths=" + easyconfigs))
    start = median_for(window)
    print(f"Warm start: {start:.2f} s, eb --search {search:.2f} s", flush=True)

    for recipe in recipes[:CHANGED]:
        recipe.write_text(recipe.read_text() + "# Changed\n")
    seconds_for("git", "-C", "author", "commit", "-qam", "Change")
    figures = json.loads(subprocess.check_output([window, large, huge, table]))
    print(json.dumps(figures, indent=1))
    print(f"A search keystroke: {search / figures['search']['median']:.0f} times as fast")
    print(f"{sum(figures['read'])} recipes read after a fetch of {CHANGED}")
    Path("all.dot").write_bytes(subprocess.check_output([cairn, "graph", large]))
    dot = seconds_for(*peer("dot", "-Tplain", "all.dot"))
    print(f"dot on all edges: {dot:.1f} s, {dot / figures['large']['layout']:.0f} times as long")


if __name__ == "__main__":
    arguments = [os.path.abspath(argument) for argument in sys.argv[1:4]]
    with tempfile.TemporaryDirectory() as top:
        os.chdir(top)
        for kind in ("CACHE", "CONFIG", "DATA", "STATE"):
            os.environ[f"XDG_{kind}_HOME"] = f"{top}/{kind}"
        for role in ("AUTHOR", "COMMITTER"):
            os.environ.update({f"GIT_{role}_NAME": "Test", f"GIT_{role}_EMAIL": "t@example.org"})
        main(*arguments, *sys.argv[4:])
