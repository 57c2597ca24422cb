"""Stands in for Spack where there is none. It installs from a spack.lock, and cannot solve.

It runs no package. An install gets the source that Spack would have used, and a file `bin/NAME`.
A package whose text has `raise InstallError` fails, and one that has `sleep` never ends.
spack_facts.py holds all else that it does to what the real Spack has done.
"""

import argparse
import contextlib
import fcntl
import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
import time
from pathlib import Path

VERSION = os.environ.get("STAND_IN_VERSION", "1.3.0")
LINE = re.compile(r'( *)(?:- (.*)|("[^"]*"|[^\s"]*?):(?: (.*))?)')


def scalar(text):
    try:
        return json.loads(text)
    except ValueError:
        return text


def read_yaml(path):
    """JSON, or block mappings of scalars and of lists, as Cairn writes them."""
    with contextlib.suppress(ValueError):
        return json.loads(path.read_text())
    top = {}
    open_keys = [(-1, {"": top}, "")]
    for found in filter(None, map(LINE.fullmatch, path.read_text().splitlines())):
        indent, (item, key, value) = len(found[1]), found.groups()[1:]
        while open_keys[-1][0] >= indent + (item is not None):
            open_keys.pop()
        _, parent, name = open_keys[-1]
        if item is not None:
            parent[name] = [*parent[name], scalar(item)]
        elif isinstance(parent[name], dict):
            key = key.strip('"')
            parent[name][key] = {} if value is None else scalar(value)
            open_keys.append((indent, parent[name], key))
        else:
            open_keys.append((indent, {"": {}}, ""))
    return top


def merge(lower, higher):
    """A key that ends in a colon replaces what the lower scope has."""
    merged = {}
    for key, value in higher.items():
        below = None if key.endswith(":") else lower.get(key)
        if isinstance(value, dict):
            value = merge(below if isinstance(below, dict) else {}, value)
        merged[key.rstrip(":")] = value
    return {**merged, **{key: lower[key] for key in lower if key not in merged}}


def die(message):
    sys.exit("==> Error: " + message)


class Spack:
    def __init__(self, options):
        self.env = options.env_dir and Path(options.env_dir).resolve()
        self.config = {"config": {}, "mirrors": {}, "modules": {}, "upstreams": {}, "repos": {}}
        self.add_scope(os.environ.get("SPACK_USER_CONFIG_PATH", "/nonexistent"))
        self.nodes, self.roots = {}, []
        if self.env:
            self.config = merge(self.config, read_yaml(self.env / "spack.yaml")["spack"])
            lock = json.loads((self.env / "spack.lock").read_text())
            self.nodes, self.roots = lock["concrete_specs"], [r["hash"] for r in lock["roots"]]
        for folder in options.config_scope:
            self.add_scope(folder)

    def add_scope(self, folder):
        for path in sorted(Path(folder).glob("*.yaml")):
            self.config = merge(self.config, read_yaml(path))

    @property
    def root(self):
        return Path(self.config["config"]["install_tree"]["root"])

    @staticmethod
    def installs_at(root):
        index = Path(root, ".spack-db/index.json")
        return json.loads(index.read_text())["database"]["installs"] if index.exists() else {}

    @contextlib.contextmanager
    def database(self):
        (self.root / ".spack-db").mkdir(parents=True, exist_ok=True)
        with open(self.root / ".spack-db/lock", "w") as lock:
            fcntl.lockf(lock, fcntl.LOCK_EX)
            installs = self.installs_at(self.root)
            yield installs
            new = self.root / ".spack-db/new"
            new.write_text(json.dumps({"database": {"version": "8", "installs": installs}}))
            new.replace(self.root / ".spack-db/index.json")

    def path_of(self, key):
        for root in [self.root, *(u["install_tree"] for u in self.config["upstreams"].values())]:
            record = self.installs_at(root).get(key, {})
            if record.get("installed"):
                return Path(record["path"])
        return None

    def closure(self, keys, types=("build", "link", "run")):
        """Dependencies come first."""
        found = []
        for key in keys:
            edges = self.nodes[key].get("dependencies", [])
            needs = [e["hash"] for e in edges if set(types) & set(e["parameters"]["deptypes"])]
            found += [*self.closure(needs, types), key]
        return list(dict.fromkeys(found))

    def mirrors(self):
        for name, mirror in self.config["mirrors"].items():
            mirror = {"url": mirror} if isinstance(mirror, str) else mirror
            yield name, Path(re.sub("^file://", "", mirror["url"])), mirror

    def recipe_of(self, node):
        repo = self.config["repos"].get(node["namespace"], "").replace("$env", str(self.env))
        for folder in (node["name"], node["name"].replace("-", "_")):
            if Path(repo, "packages", folder, "package.py").exists():
                return Path(repo, "packages", folder, "package.py").read_text()
        die("No repository has {}.".format(node["name"]))

    def install(self, options):
        if not options.only_concrete:
            die("This would take a solver.")
        for key in [word.lstrip("/") for word in options.words] or self.roots:
            self.install_node(key, options, options.overwrite)
        self.regenerate_views()

    def install_node(self, key, options, overwrite=False):
        node = self.nodes[key]
        if self.path_of(key) and not overwrite:
            return
        target = node["arch"]["target"]
        target = target if isinstance(target, str) else target["name"]
        prefix = self.root / ("linux-" + target) / "{name}-{version}-{hash}".format(**node)
        cached = None if options.no_cache or "external" in node else self.cached(key)
        if options.cache_only and not cached and "external" not in node:
            die("No build cache has {}.".format(node["name"]))
        for edge in node.get("dependencies", []):
            if not cached or edge["parameters"]["deptypes"] != ["build"]:
                self.install_node(edge["hash"], options)
        if "external" in node:
            prefix = Path(node["external"]["path"])
        elif cached:
            shutil.copytree(cached, prefix)
        else:
            self.build(node, prefix, options.test)
        with self.database() as installs:
            installs[key] = {"spec": node, "path": str(prefix), "installed": True, "ref_count": 0,
                             "explicit": key in self.roots, "installation_time": time.time()}
        for name, _, mirror in self.mirrors():
            if mirror.get("autopush") and not cached:
                self.push(name, [key])

    def build(self, node, prefix, runs_tests):
        recipe = self.recipe_of(node)
        digest = re.search(r"sha256=['\"](\w+)", recipe)
        place = digest and "_source-cache/archive/{:.2}/{}.tar.gz".format(digest[1], digest[1])
        found = [folder / place for _, folder, _ in self.mirrors() if place]
        sources = list(filter(Path.exists, found))
        if digest and not sources:
            die("No mirror has the source of {}.".format(node["name"]))
        print("==> {}: Executing phase: 'install'".format(node["name"]), flush=True)
        if "raise InstallError" in recipe:
            sys.exit("spack.error.InstallError: No luck")
        if "sleep" in recipe:  # Spack gives each of its workers a process group of its own.
            subprocess.run(["bash", "-c", "set -m; sleep 300 & echo worker $!; wait"])
        shutil.rmtree(prefix, ignore_errors=True)
        (prefix / "bin").mkdir(parents=True)
        (prefix / "bin" / node["name"]).write_text("tested" if runs_tests else "")
        if sources:
            shutil.copy(sources[0], prefix / "source")

    def cached(self, key):
        """The stand-in has no keys, so it trusts only a mirror that is marked as unsigned."""
        for _, folder, mirror in self.mirrors():
            if (folder / "installs" / key).exists() and mirror.get("signed") is False:
                return folder / "installs" / key
        return None

    def push(self, name, keys):
        folder = next(folder for other, folder, _ in self.mirrors() if other == name)
        for key in keys:
            if "external" not in self.nodes[key] and not (folder / "installs" / key).exists():
                shutil.copytree(self.path_of(key), folder / "installs" / key)
        return folder

    def buildcache(self, options):
        types = ("link", "run") if options.without_build_dependencies else ("build", "link", "run")
        folder = self.push(options.words[1], filter(self.path_of, self.closure(self.roots, types)))
        installs = {
            key: {"spec": node, "ref_count": 0,
                  "in_buildcache": (folder / "installs" / key).exists()}
            for key, node in self.nodes.items()
        }
        index = json.dumps({"database": {"version": "8", "installs": installs}}).encode()
        digest = hashlib.sha256(index).hexdigest()
        blob = {"contentLength": len(index), "mediaType": "application/vnd.spack.db.v8+json",
                "compression": "none", "checksumAlgorithm": "sha256", "checksum": digest}
        write(folder / "blobs/sha256" / digest[:2] / digest, index.decode())
        write(folder / "v3/manifests/index/index.manifest.json",
              json.dumps({"version": 3, "data": [blob]}))

    def regenerate_views(self):
        for view in (self.config.get("view") or {}).values():
            shutil.rmtree(view["root"], ignore_errors=True)
            for path in filter(None, map(self.path_of, self.closure(self.roots, ("link", "run")))):
                for program in path.glob("bin/*") if self.root.parent in path.parents else []:
                    Path(view["root"], "bin").mkdir(parents=True, exist_ok=True)
                    Path(view["root"], "bin", program.name).symlink_to(program)

    def module_file(self, name, kind, node):
        settings = self.config["modules"][name]
        arch = node["arch"]
        target = arch["target"] if isinstance(arch["target"], str) else arch["target"]["name"]
        family = "x86_64" if kind == "lmod" else target
        folder = "linux-{}-{}".format(arch["platform_os"], family)
        module = "{name}/{version}-{hash:.7}".format(**node)
        if kind == "tcl" and "projections" not in settings.get(kind, {}):
            module = "{name}/{version}-none-none-{hash:.7}".format(**node)
        below = "Core/" + module + ".lua" if kind == "lmod" else module
        return Path(settings["roots"][kind], folder, below)

    def module(self, options):
        if options.words[1] == "setdefault":
            node = self.nodes[options.words[2].lstrip("/")]
            path = self.module_file(options.name, options.words[0], node)
            with contextlib.suppress(FileNotFoundError):
                path.with_name("default").unlink()
            return path.with_name("default").symlink_to(path)
        for key in filter(self.path_of, self.nodes):
            path = self.module_file(options.name, options.words[0], self.nodes[key])
            write(path, "#%Module\n## {name}@{version}/{hash:.7}\n".format(**self.nodes[key]))

    def verify(self, options):
        """It finds only a program that has been deleted."""
        record = self.installs_at(self.root)[options.words[1].lstrip("/")]
        program = Path(record["path"], "bin", record["spec"]["name"])
        if not program.exists():
            print(json.dumps({str(program): ["deleted"]}))
            sys.exit(1)

    def is_needed(self, key):
        return any(edge["hash"] == key and edge["parameters"]["deptypes"] != ["build"]
                   for other in self.installs_at(self.root).values()
                   for edge in other["spec"].get("dependencies", []))

    def gc(self, options):
        """The hashes come with dependents first."""
        for key in (word.lstrip("/") for word in options.words):
            if not self.is_needed(key) and not self.installs_at(self.root)[key]["explicit"]:
                self.remove(key)

    def uninstall(self, options):
        for key in (word.lstrip("/") for word in options.words):
            if self.is_needed(key):
                die("Another install needs it.")
            self.remove(key)

    def remove(self, key):
        with self.database() as installs:
            record = installs.pop(key)
            shutil.rmtree(record["path"])
        for name, settings in self.config["modules"].items():
            for kind in settings.get("enable", []):
                with contextlib.suppress(FileNotFoundError):
                    self.module_file(name, kind, record["spec"]).unlink()
        self.regenerate_views()


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def main():
    parser = argparse.ArgumentParser(allow_abbrev=False)
    parser.add_argument("--version", action="version", version=VERSION)
    parser.add_argument("--config-scope", action="append", default=[])
    for option in ("env-dir", "jobs", "name", "test"):
        parser.add_argument("--" + option)
    for flag in """allow-missing cache-only json no-cache no-env only-concrete overwrite
            spack-root update-index upstream-modules verbose without-build-dependencies
            yes-to-all""".split():
        parser.add_argument("--" + flag, action="store_true")
    options, words = parser.parse_known_args()
    options.command, *options.words = words
    if any(word.startswith("-") for word in words):
        parser.error("The stand-in does not know one of these options.")
    spack = Spack(options)
    if options.command == "config":
        print(json.dumps({options.words[1]: spack.config[options.words[1]]}))
    elif options.command == "location":
        print(Path(__file__).resolve().parents[1])
    elif options.command == "env":
        spack.regenerate_views()
    else:
        getattr(spack, options.command)(options)


main()
