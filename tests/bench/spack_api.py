"""How much of what upstream's packages use in a build Cairn's Package API has.

Usage: spack_api.py SPACK_PACKAGES

SPACK_PACKAGES is a checkout of spack/spack-packages. Its packages run here outside the sandbox.
"""

import collections
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[2] / "resources/python"))

from spack import coverage, host  # noqa: E402
from spack.builder import package_modules  # noqa: E402
from spack.imports import Imports  # noqa: E402


def finder(repos):
    def find(name):
        if name == host.MODULE:
            return {"machine": "x86_64", "os": "debian12"}
        path = repos.joinpath(*name.split("."))
        if path.with_suffix(".py").is_file():
            source = path.with_suffix(".py").read_text("latin-1")
            return {"name": name, "legacy": False, "source": source}
        return {"folder": True} if path.is_dir() else {}

    return find


def packages_in(repos):
    imports = Imports(finder(repos))
    for path in sorted(repos.glob("spack_repo/*/packages/*/package.py")):
        module = imports.module(".".join(path.relative_to(repos).with_suffix("").parts))
        yield imports.package_in(module, path.parent.name.lstrip("_").replace("_", "-"))


def main(checkout):
    users = collections.Counter()
    total = complete = 0
    for package in packages_in(Path(checkout, "repos")):
        modules = (sys.modules[name] for name in package_modules(package))
        lacking = {name for module in modules for name, _ in coverage.lacking_in(module)}
        users.update(lacking)
        total += 1
        complete += not lacking
    print(f"{complete} of {total} packages use no name that is lacking: {complete / total:.1%}")
    for name, count in users.most_common():
        print(f"{count:5} {name}")


if __name__ == "__main__":
    main(*sys.argv[1:])
