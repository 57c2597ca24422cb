"""Installs one package with Cairn, with the real Spack and by hand, and compares the three.

Usage: spack_builds.py CAIRN SPACK SPEC BARE OPTION...

BARE is shell that unpacks, builds and installs the package in an empty folder. The OPTIONs give
Cairn the repositories, the packages.yaml and the sources that SPACK is configured with, and a
--prefix. Dependencies are installed before any timing starts.
"""

import json
import re
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from measure import IS_TINY, ROUNDS, peer, seconds_for


def output_of(*command):
    return subprocess.run(command, capture_output=True, text=True).stdout


def contents_of(prefix):
    """Each file with its link's target and its RPATH, in which the store and hashes are masked."""
    def rpath(path):
        text = " ".join(re.findall(r"\(R\w*PATH\).*", output_of("readelf", "-d", path)))
        masked = re.sub(r"-\w{32}\b", "", text.replace(str(prefix.parent), ""))
        return tuple(dict.fromkeys(re.split(r"[:\[\]]", masked)))  # Spack may name a folder twice.

    return {
        (str(path.relative_to(prefix)), path.is_symlink() and path.readlink().name, rpath(path))
        for path in prefix.rglob("*") if not path.is_dir() and ".spack" not in path.parts
    }


def main(cairn, spack, spec, bare, *options):
    spack, = peer(spack)

    def by_hand():
        with tempfile.TemporaryDirectory() as folder:
            return seconds_for("bash", "-ec", f"cd {folder}; {bare}")

    def by_spack():
        seconds_for(spack, "uninstall", "--force", "--yes-to-all", installed)
        return seconds_for(spack, "install", installed)

    def by_cairn():
        return seconds_for(cairn, "build", "--rebuild", spec, *options)

    by_cairn()
    seconds_for(spack, "install", spec)
    with tempfile.TemporaryDirectory() as top:  # So that Spack's time has no solve in it.
        installed = f"{top}/spec.json"
        Path(installed).write_text(output_of(spack, "spec", "--json", spec))
        rounds = [(by_hand(), by_cairn(), by_spack()) for _ in range(ROUNDS)]
        theirs = Path(output_of(spack, "location", "--install-dir", installed).strip())
    least, ours, spacks = map(statistics.median, zip(*rounds))
    print(f"{spec}: {least:.2f} s bare.",
          f"Cairn adds {ours - least:.2f} s, and Spack {spacks - least:.2f} s.")

    root = json.loads(output_of(cairn, "resolve", "--json", spec, *options))["nodes"][-1]
    own, = Path(options[options.index("--prefix") + 1]).glob("linux-*/*-" + root["hash"])
    files = contents_of(own)
    differing = set() if IS_TINY else files ^ contents_of(theirs)
    print(f"{len(files)} files. These differ:", sorted(differing, key=str))


if __name__ == "__main__":
    main(*sys.argv[1:])
