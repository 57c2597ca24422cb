"""Times Cairn beside the real EasyBuild, and prints the ratios.

Usage: easyconfigs.py BUILD EASYCONFIGS [RECIPE]

BUILD is Cairn's build folder, and EASYCONFIGS a folder with upstream's. eb must be on PATH, and
this Python must be able to import it. Nothing here needs the network.
"""

import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from measure import median_for, peer, report, seconds_for

SUBJECT = "R-bundle-Bioconductor-3.22-foss-2025b-R-4.5.2.eb"
READ_ALL = """
import pathlib, sys
from easybuild.tools.options import set_up_configuration
set_up_configuration(args=["--robot-paths=" + sys.argv[1], "--ignore-osdeps"], silent=True)
from easybuild.framework.easyconfig.easyconfig import process_easyconfig
for path in sorted(pathlib.Path(sys.argv[1]).rglob("*.eb")):
    try:
        process_easyconfig(str(path))
    except Exception:
        pass
"""
MAKEFILE = """
include settings
app: $(patsubst %.c,%.o,$(wildcard *.c)) ; $(CC) $^ -o $@
install: app ; mkdir -p $(PREFIX)/bin && cp app $(PREFIX)/bin
"""
CONFIGURE = '#!/bin/sh\necho "PREFIX = ${1#--prefix=}" > settings\n'
RECIPE = """
name = 'app'
version = '1'
homepage = 'https://example.org'
description = 'Thirty files of C.'
toolchain = SYSTEM
sources = ['app.tar']
sanity_check_paths = {'files': ['bin/app'], 'dirs': []}
"""
COMMANDS = "./configure --prefix={} && make -j 2 && make install"
EASYBLOCKS = {
    # With both types, eb does not download a config.guess.
    "ConfigureMake": "build_type = host_type = 'x86_64-pc-linux-gnu'",
    "Binary": f"extract_sources = True\ninstall_cmd = '{COMMANDS.format('%(installdir)s')}'",
}


def compare_overheads(cairn):
    Path("app").mkdir()
    Path("app/Makefile").write_text(MAKEFILE)
    Path("app/configure").write_text(CONFIGURE)
    Path("app/configure").chmod(0o755)
    for number in range(30):
        name = f"f{number}" if number else "main"
        Path(f"app/{name}.c").write_text(f"#include <stdio.h>\nint {name}() {{ return 0; }}")
    subprocess.run(["tar", "cf", "app.tar", "app"], check=True)
    for easyblock, lines in EASYBLOCKS.items():
        Path("app-1.eb").write_text(f"easyblock = '{easyblock}'{RECIPE}{lines}\n")
        bare, ours, theirs = (
            median_for("bash", "-ec", "prefix=$(mktemp -dp $PWD); " + command)
            for command in (
                "cd $prefix; tar xf ../app.tar; cd app; " + COMMANDS.format("$prefix"),
                f"{cairn} build app-1.eb --prefix $prefix",
                " ".join(peer("eb app-1.eb --prefix $prefix")),
            )
        )
        report(f"{easyblock}, on top of {bare:.2f} s", ours - bare, theirs - bare)


def main(build, easyconfigs, subject=SUBJECT):
    cairn = [f"{build}/bin/cairn", "--repo", easyconfigs]
    eb = peer("eb", subject, "--robot-paths=" + easyconfigs)
    cold = 'XDG_CACHE_HOME=$(mktemp -dp $PWD) "$@"'
    report("Cold index", median_for("bash", "-c", cold, "bash", *cairn, "list"),
           seconds_for(*peer(sys.executable, "-c", READ_ALL, easyconfigs)))
    seconds_for(*cairn, "list")
    report("Warm resolve", median_for(*cairn, "resolve", subject), median_for(*eb, "-Dr"))
    path = next(Path(easyconfigs).rglob(subject))
    output = subprocess.check_output([f"{build}/tests/keystroke", easyconfigs, path])
    *keys, window, helpers = output.split()
    report("A keystroke", statistics.median(map(float, keys)), median_for(*eb, "--check-conflicts"))
    print(f"The window at its peak: {int(window)} MB. Its Python processes: {int(helpers)} MB")
    compare_overheads(cairn[0])


if __name__ == "__main__":
    arguments = [os.path.abspath(argument) for argument in sys.argv[1:3]]
    with tempfile.TemporaryDirectory() as top:
        os.chdir(top)
        os.environ.update({f"XDG_{name}_HOME": f"{top}/{name}" for name in ("CACHE", "CONFIG")})
        main(*arguments, *sys.argv[3:])
