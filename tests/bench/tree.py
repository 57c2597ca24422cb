"""Times listing, the unused list and a rollback, on trees of 2,000 and of 20,000 modules.

Usage: tree.py BUILD
       tree.py --generate PREFIX MODULES

It fails if the larger tree takes more than twelve times as long. Each module loads up to three
others, and half are there only as dependencies. The last run has rebuilt a tenth of the tree.
"""

import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from measure import IS_TINY, sized

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "resources/python"))

from runner import files  # noqa: E402
from runner.install import exchange, history  # noqa: E402
from runner.install.tree import Place  # noqa: E402

SIZES = sized((2000, 20000), (20, 40))
LIMIT = 12
VERSIONS = 4
COMMANDS = (["installed"], ["uninstall", "--unused", "--dry-run"], ["history"], ["rollback"])


def place_of(prefix, number):
    name, version = f"p{number // VERSIONS}", str(number % VERSIONS)
    return Place({
        "id": f"{name}-{version}", "module": f"{name}/{version}", "stands_for": "",
        "prefix": str(prefix), "software_root": f"{prefix}/software", "other_trees": [],
        "module_root": f"{prefix}/modules", "install_folder": f"{prefix}/software/{name}/{version}",
    })


def install(prefix, number, run):
    place = place_of(prefix, number)
    note = exchange.note_on(place) if place.record.exists() else {}
    if note:
        entry = place.trash / note["entry"]
        files.write_json(entry / "entry.json", exchange.entry_from(note, replaced=True))
        place.install.rename(entry / "install")
    needs = [place_of(prefix, need) for need in sorted({number // 2, number // 3, 0} - {number})]
    record = dict(place.recorded(), loads=[need.module for need in needs], stamp=run, size=4,
                  time=time.time(), user="admin", module_syntax="lua", as_dependency=number % 2 > 0)
    lines = [f'depends_on("{need.module}")' for need in needs] + [f'local root = "{place.install}"']
    files.write(place.install / "data", run)
    files.write(place.module_file("lua"), "\n".join(lines))
    files.link(place.class_link(place.module_file("lua"), "tools"), place.module_file("lua"))
    files.write_json(place.manifest, {"files": {}})
    files.write_json(place.record, record)
    files.write_json(history.folder_in(place.prefix) / run / (place.id + ".json"),
                     history.install_step("build", note, record))


def generate(prefix, size):
    for number in range(size):
        install(prefix, number, f"run{number // 100}")
    for number in range(0, size, 10):
        install(prefix, number, "last")


def seconds_of(*command):
    """The CPU time of Cairn and of its agent, which a busy machine disturbs least."""
    def used():
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = used()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    return used() - before


def main(build):
    seconds = []
    for size in SIZES:
        with tempfile.TemporaryDirectory() as folder:
            os.environ["XDG_CONFIG_HOME"] = folder
            generate(Path(folder, "apps"), size)
            cairn = [f"{build}/bin/cairn", "--prefix", f"{folder}/apps"]
            seconds.append([seconds_of(*cairn, *words) for words in COMMANDS])
    for words, small, large in zip(COMMANDS, *seconds):
        print(*words, f"{small:.1f} s, {large:.1f} s, {large / small:.1f} times")
    return not IS_TINY and any(large > LIMIT * small for small, large in zip(*seconds))


if __name__ == "__main__":
    if sys.argv[1] == "--generate":
        generate(Path(sys.argv[2]), int(sys.argv[3]))
    else:
        sys.exit(main(*sys.argv[1:]))
