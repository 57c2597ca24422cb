"""Puts a Spack through the commands that Cairn uses, and says what it has done.

spack_facts.json is the answer of Spack 1.3. To record it again:

    python3 tests/support/spack_facts.py SPACK PACKAGES/repos/spack_repo/builtin \
        > tests/support/spack_facts.json
"""

import hashlib
import io
import json
import os
import re
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

FLINT, WALL, CRACK = (letter * 32 for letter in "fwc")
FLAGS = ("cflags", "cppflags", "cxxflags", "fflags", "ldflags", "ldlibs")
RECIPE = """from spack.package import *
class {}(Package):
    {}
    def install(self, spec, prefix):
        mkdirp(prefix.bin)
        with open(join_path(prefix.bin, self.name), "w") as program:
            program.write("tested" if self.run_tests else "")
        {}
"""


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(content if isinstance(content, str) else json.dumps(content))


def node(name, key, *needs):
    edges = [
        {"name": "flint", "hash": need, "parameters": {"deptypes": ["run"], "virtuals": []}}
        for need in needs
    ]
    return {
        "name": name, "version": "1", "namespace": "site", "hash": key, "dependencies": edges,
        "arch": {"platform": "linux", "platform_os": "debian12", "target": "x86_64_v2"},
        "parameters": dict({flags: [] for flags in FLAGS}, build_system="generic"),
        "package_hash": "a" * 52 + "====", "annotations": {"original_specfile_version": 5},
    }


class Trial:
    def __init__(self, folder, command, builtin):
        self.folder, self.command, self.builtin = folder, command, builtin
        self.facts = {}
        archive = io.BytesIO()
        with tarfile.open(fileobj=archive, mode="w:gz") as packed:
            packed.addfile(tarfile.TarInfo("flint-1/file"))
        digest = hashlib.sha256(archive.getvalue()).hexdigest()
        source = folder / "sources/_source-cache/archive" / digest[:2] / (digest + ".tar.gz")
        source.parent.mkdir(parents=True)
        source.write_bytes(archive.getvalue())
        no_code = "has_code = False; version('1')"
        url = "url = 'file:///nowhere/flint-1.tar.gz'; version('1', sha256='%s')" % digest
        write(folder / "site/repo.yaml", {"repo": {"namespace": "site"}})
        for name, lines in (
            ("flint", (url, "")),
            ("wall", (no_code + "; depends_on('flint', type='run')", "")),
            ("crack", (no_code, "raise InstallError('No luck')")),
        ):
            write(folder / "site/packages" / name / "package.py",
                  RECIPE.format(name.title(), *lines))
        write(folder / "scope/mirrors.yaml", {"mirrors": {"own": str(folder / "sources")}})

    def environment(self, name, nodes, **mirror):
        """The last of the nodes is the root."""
        top = self.folder / name
        roots = {kind: str(top / "modules" / kind) for kind in ("tcl", "lmod")}
        lmod = {"core_compilers": ["gcc"], "core_specs": ["flint", "wall"]}
        write(top / "env/spack.yaml", {"spack": {
            "specs": [nodes[-1]["name"]],
            "repos:": {"site": str(self.folder / "site"), "builtin": self.builtin},
            "mirrors:": {"cache": dict(mirror, url=str(self.folder / "cache"))},
            "bootstrap": {"enable": True, "sources:": []},
            "view": {"default": {"root": str(top / "view")}},
            "modules": {"default": {"enable": list(roots), "roots": roots, "lmod": lmod}},
            "config": {"install_tree": {"root": str(top / "store")}},
        }})
        write(top / "env/spack.lock", {
            "_meta": {"file-type": "spack-lockfile", "lockfile-version": 6, "specfile-version": 5},
            "roots": [{"hash": nodes[-1]["hash"], "spec": nodes[-1]["name"]}],
            "concrete_specs": {one["hash"]: one for one in nodes},
        })
        return top

    def run(self, title, top, words, *looks):
        """Notes whether the command succeeds, its phases, and the files that match `looks`."""
        own = {"SPACK_USER_CONFIG_PATH": "user", "SPACK_USER_CACHE_PATH": "user",
               "SPACK_SYSTEM_CONFIG_PATH": "system", "SPACK_GNUPGHOME": "keys"}
        result = subprocess.run(
            [*self.command, "--env-dir", str(top / "env"), *words.split()],
            env=dict(os.environ, **{name: str(self.folder / own[name]) for name in own}),
            cwd=str(self.folder), stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
            universal_newlines=True)
        found = sorted(path for look in looks for path in top.glob(look))
        self.facts[title] = {
            "succeeds": result.returncode == 0,
            "phases": sorted(set(re.findall(r"==> .*?(\w+): Executing phase: '(\w+)'",
                                            result.stdout))),
            "files": [str(path.relative_to(top)) for path in found],
            "tested": [path.name for path in found if path.read_text() == "tested"],
        }
        return result.stdout

    def all(self):
        stack = [node("flint", FLINT), node("wall", WALL, FLINT)]
        install = "install --only-concrete --verbose --jobs 1 "
        sourced = "--config-scope scope " + install
        programs, modules = "store/*/*/bin/*", ("modules/tcl/*/*/*", "modules/lmod/*/*/*/*")
        top = self.environment("first", stack, signed=False)
        self.run("no mirror has the source", top, install + "/" + FLINT, programs)
        self.run("one node", top, sourced + "/" + FLINT, programs)
        self.run("tests", top, install + "--test root /" + WALL, programs)
        self.run("again", top, sourced + "--overwrite --yes-to-all --no-cache /" + WALL, programs)
        self.run("views", top, install, "view/bin/*")
        for kind, files in zip(("tcl", "lmod"), modules):
            self.run(kind, top, "module %s --name default refresh --yes-to-all" % kind, files)
        self.run("push", top, "buildcache push --update-index --allow-missing cache",
                 "../cache/v3/manifests/index/index.manifest.json")
        database = json.loads((top / "store/.spack-db/index.json").read_text())["database"]
        self.facts["explicit"] = {key: one["explicit"] for key, one in database["installs"].items()}
        self.run("default", top, "module tcl --name default setdefault /" + WALL,
                 "modules/tcl/*/*/default")
        next(top.glob("store/*/*/bin/wall")).unlink()
        faults = json.loads(self.run("verify", top, "verify manifest --json /" + WALL))
        self.facts["deleted"] = [Path(path).name for path in faults if faults[path] == ["deleted"]]
        next(top.glob("modules/tcl/*/*/default")).unlink()
        self.run("gc of what is needed", top, "gc --yes-to-all /" + FLINT, programs)
        self.run("uninstall what is needed", top, "uninstall --yes-to-all /" + FLINT, programs)
        self.run("uninstall", top, "uninstall --yes-to-all /" + WALL, programs, "view/bin/wall",
                 *modules)
        self.run("gc", top, "gc --yes-to-all /" + FLINT, programs)
        for name, mirror in (("unsigned", {"signed": False}), ("signed", {})):
            self.run("from a cache that is " + name, self.environment(name, stack, **mirror),
                     install + "--cache-only /" + WALL, programs)
        self.run("failure", self.environment("failure", [node("crack", CRACK)]), install, programs)
        return json.loads(json.dumps(self.facts))


def facts_of(command, builtin):
    with tempfile.TemporaryDirectory() as folder:
        return Trial(Path(folder), command, builtin).all()


if __name__ == "__main__":
    print(json.dumps(facts_of(sys.argv[1:2], os.path.abspath(sys.argv[2])), indent=1))
