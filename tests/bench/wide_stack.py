"""Installs wide stacks of small packages with Cairn and with eb, and prints the ratios.

Usage: wide_stack.py CAIRN [EB]. Each package compiles one C file, and none needs the network.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from measure import IS_TINY, sized

USUAL = sized(200, 1)
RECIPE = """
easyblock = 'Binary'
name = 'p{number}'
version = '1'
homepage = 'https://example.org'
description = 'A small package.'
toolchain = SYSTEM
sources = ['main.c']
install_cmd = 'mkdir -p %(installdir)s/bin && gcc main.c -o %(installdir)s/bin/%(name)s'
sanity_check_paths = {{'files': ['bin/%(name)s'], 'dirs': []}}
sanity_check_commands = [name]
"""


def seconds_for(size, command):
    with tempfile.TemporaryDirectory() as name:
        top = Path(name)
        (top / "recipes").mkdir()
        (top / "recipes/main.c").write_text("int main(void) { return 0; }\n")
        for number in range(size):
            (top / f"recipes/p{number}-1.eb").write_text(RECIPE.format(number=number))
        recipes = sorted(str(path.relative_to(top)) for path in top.glob("recipes/*.eb"))
        folders = {f"XDG_{kind}_HOME": f"{top}/{kind}" for kind in ("CONFIG", "CACHE", "DATA")}
        start = time.perf_counter()
        result = subprocess.run(
            [*command, "--prefix", f"{top}/apps", *recipes],
            cwd=top,
            env={**os.environ, **folders},
            capture_output=True,
            text=True,
        )
        elapsed = time.perf_counter() - start
        installed = len(list(top.glob("apps/modules/all/*/1.lua")))
        if installed != size:
            sys.exit(f"{command[0]} installed {installed} of {size}\n{result.stderr[-2000:]}")
        print(f"{Path(command[0]).name}, {size} packages: {elapsed:.1f} s", flush=True)
        return elapsed


def main(cairn, eb="eb"):
    build = [os.path.abspath(cairn), "build"]
    small = seconds_for(USUAL, build)
    print(f"Ten times as many cost {seconds_for(10 * USUAL, build) / small:.1f} times as much")
    if not IS_TINY:
        print(f"Cairn is {seconds_for(USUAL, [eb, '--robot']) / small:.1f} times as fast as eb")


if __name__ == "__main__":
    main(*sys.argv[1:])
