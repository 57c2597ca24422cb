"""Times Cairn on generated input of the usual size and of ten times that, and tries each limit.

Usage: scale.py CAIRN [WORD]

Only the trials whose names have the word are run. Each command is capped in memory and in time.
"""

import gzip
import json
import os
import random
import re
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from measure import sized

MEMORY = 3 << 30
SECONDS = 300
NAMES_A_LIMIT = re.compile("too-large|over the limit|sends more than")
EASYCONFIG = """easyblock = 'Bundle'
name = 'p{}'
version = '1'
homepage = 'https://example.org'
description = 'Generated.'
toolchain = SYSTEM
dependencies = {}
"""
PACKAGE = """from spack.package import *
class P{}(BundlePackage):
    version("2")
    version("1")
    variant("extra", default=False, description="Generated.")
"""


def write(path, text):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(text)


def cap():
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))
    resource.setrlimit(resource.RLIMIT_CPU, (SECONDS, SECONDS))


def run(*arguments):
    """Seconds, megabytes, the exit status, and the line that names a limit or else the first."""
    with tempfile.TemporaryFile() as output:
        start = time.perf_counter()
        command = [CAIRN, "--repo", "repo", "--prefix", "apps", *arguments]
        child = subprocess.Popen(command, stdout=output, stderr=output, preexec_fn=cap)
        _, status, usage = os.wait4(child.pid, 0)
        output.seek(0)
        lines = output.read().decode().splitlines() or [""]
    said = next(filter(NAMES_A_LIMIT.search, lines), lines[0]).strip()
    return time.perf_counter() - start, usage.ru_maxrss / 1024, status, said


def layered(node, choice):
    """As in a real stack, most of what is needed is among a few basic libraries."""
    return sorted({int(node * choice.random() ** 4) for _ in range(5 if node else 0)})


def chained(node, _):
    return [node - 1] if node else []


def easyconfigs(count, needs_of):
    choice = random.Random(1)
    for node in range(count):
        needs = [(f"p{need}", "1") for need in needs_of(node, choice)]
        write(f"repo/{node % 26}/p{node}/p{node}-1.eb", EASYCONFIG.format(node, needs))
    write("stack.yaml", "easyconfigs:\n" + "".join(f"- p{n}-1.eb\n" for n in range(count)))


def packages(count, needs_of):
    choice = random.Random(1)
    write("repo/repo.yaml", "repo: {namespace: generated}")
    for node in range(count):
        needs = "".join(f"    depends_on('p{need}')\n" for need in needs_of(node, choice))
        write(f"repo/packages/p{node}/package.py", PACKAGE.format(node) + needs)
    write("stack.yaml", "spack:\n  specs:\n" + "".join(f"  - p{n}\n" for n in range(count)))


def misspelt(count, needs_of):
    easyconfigs(count, needs_of)
    write("stack.yaml", f"easyconfigs: {[f'p{n}-2.eb' for n in range(count)]}")


def hash_of(node):
    return f"{node}a".ljust(32, "a")


def records(count, needs_of):
    """Nodes as Spack stores them, by their hashes. All are of the package p0."""
    choice = random.Random(1)
    arch = {"platform": "linux", "platform_os": "debian13", "target": "x86_64"}
    return {hash_of(node): {
        "name": "p0", "version": "1", "arch": arch, "parameters": {"extra": False},
        "dependencies": [{"name": "p0", "hash": hash_of(need), "parameters": {"deptypes": ["run"]}}
                         for need in needs_of(node, choice)],
    } for node in range(count)}


def stack_with(**sections):
    packages(1, layered)
    write("stack.yaml", json.dumps({"spack": {"specs": ["p0"], **sections}}))


def includes(count, _):
    stack_with(include=[f"{file}.yaml" for file in range(count)])
    for file in range(count):
        entries = {f"p{file}-{n}": {"require": "@1"} for n in range(100)}
        write(f"{file}.yaml", json.dumps({"packages": entries}))


def nested_includes(count, _):
    stack_with(include=["0.yaml"])
    for file in range(count):
        write(f"{file}.yaml", f"include: [{file + 1}.yaml]" if file + 1 < count else "config: {}")


def groups(count, _):
    override = {"packages": {"p0": {"require": "@1"}}}
    stack_with(specs=[{"group": f"g{n}", "specs": ["p0"], "override": override}
                      for n in range(count)])


def spack_lock(count, needs_of):
    packages(1, layered)
    write("spack.lock", json.dumps({
        "_meta": {"lockfile-version": 6}, "roots": [{"hash": hash_of(count - 1), "spec": "p0"}],
        "concrete_specs": records(count, needs_of)}))


def database(count, needs_of):
    installs = {key: {"spec": spec, "path": "/usr", "installed": True, "in_buildcache": True}
                for key, spec in records(count, needs_of).items()}
    return json.dumps({"database": {"version": "8", "installs": installs}})


def store(count, needs_of):
    stack_with(upstreams={"site": {"install_tree": "site"}})
    write("site/.spack-db/index.json", database(count, needs_of))


def build_cache(count, needs_of):
    stack_with(mirrors={"site": "site"})
    write("site/build_cache/index.json", database(count, needs_of))


def huge_store(mebibytes, _):
    store(0, layered)
    os.truncate("site/.spack-db/index.json", mebibytes << 20)


def huge_cache(mebibytes, _):
    build_cache(0, layered)
    Path("site/build_cache/index.json").write_bytes(gzip.compress(b" " * (1 << 20)) * mebibytes)


def cran_index(count, _):
    url = f"source_urls = ['file://{os.getcwd()}/src/contrib']\nsources = ['p0_1.tar.gz']\n"
    write("repo/p0-1.eb", HEAD + url)
    write("src/contrib/PACKAGES", "".join(f"Package: p{n}\nVersion: 2\n\n" for n in range(count)))


def history(count, _):
    step = {"kind": "clean", "action": "", "module": "", "user": "ada", "final": "It is final."}
    for entry in range(count):
        write(f"apps/.cairn/history/{entry}/0.json", json.dumps(dict(step, time=entry)))


GRAPH = ["resolve stack.yaml", "graph stack.yaml --format svg", "plan stack.yaml"]
GROWTH = {
    "catalog": (11_000, easyconfigs, layered, ["list", "list p77", "impact p9-1.eb"]),
    "easystack": (500, easyconfigs, layered, ["list", *GRAPH]),
    "chain": (500, easyconfigs, chained, ["list", *GRAPH]),
    "misspelt stack": (500, misspelt, layered, ["list", "check stack.yaml"]),
    "spack.yaml": (500, packages, layered, ["list", *GRAPH]),
    "includes": (20, includes, None, ["list", "check stack.yaml"]),
    "groups": (10, groups, None, ["list", "check stack.yaml"]),
    "spack.lock": (1000, spack_lock, layered, ["list", "resolve spack.lock"]),
    "store": (5000, store, layered, ["list", "plan stack.yaml"]),
    "build cache": (5000, build_cache, layered, ["list", "plan stack.yaml"]),
    "CRAN": (20_000, cran_index, None, ["list", "updates p0-1.eb --online"]),
    "history": (1000, history, None, ["history"]),
}

# These limits take more than one file, or another command than `check`.
EXCESSES = {
    "1,000 includes": (1000, includes, None, "check stack.yaml"),
    "nested includes": (100, nested_includes, None, "check stack.yaml"),
    "10,000 groups": (10_000, groups, None, "check stack.yaml"),
    "a chain in a spack.lock": (100_000, spack_lock, chained, "check spack.lock"),
    "a spack.lock of 64 MiB": (150_000, spack_lock, layered, "check spack.lock"),
    "a chain in a store": (100_000, store, chained, "plan stack.yaml"),
    "a store of 1 GiB": (1024, huge_store, None, "plan stack.yaml"),
    "a cache that unpacks to 4 GiB": (4096, huge_cache, None, "plan stack.yaml"),
    "CRAN with 32 MiB": (1_500_000, cran_index, None, "updates p0-1.eb --online"),
    "a history of 100,000": (100_001, history, None, "history"),
}

HEAD = EASYCONFIG.format(0, [])
LIMITS = {
    "a recipe of 8 MiB": ("x.eb", HEAD + "#" * (8 << 20)),
    "a recipe just under it": ("p0-1.eb", HEAD + "# text\n" * ((8 << 20) // 7 - 99)),
    "a stack of 8 MiB": ("x.yaml", "easyconfigs:\n" + "#" * (8 << 20)),
    "800,000 entries": ("x.yaml", "easyconfigs:\n" + "- p0-1.eb\n" * 800_000),
    "20,000 entries": ("x.yaml", "easyconfigs: [" + "p0-1.eb, " * 20_000 + "]"),
    "10 s": ("x.eb", "while True: pass"),
    "1 GiB": ("x.eb", "x = [0] * 2**28"),
    "nested Python": ("x.eb", HEAD + "sources = " + "[" * 70 + "]" * 70),
    "nested YAML": ("x.yaml", "easyconfigs: " + "[" * 100_000),
    "a long spec": ("spack.yaml", "spack: {specs: ['a" + " ^b %c" * 100_000 + "']}"),
    "a spec just under it": ("spack.yaml", "spack: {specs: ['a" + " ^b %c" * 10_000 + "']}"),
    "YAML aliases": ("x.yaml", "a0: &a0 [x]\n" + "".join(
        f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40))),
    "200,000 settings": ("spack.yaml", "spack: {config: {build_stage: [" + "a, " * 200_000 + "]}}"),
    "50,000 wrong specs": ("spack.yaml", "spack: {specs: [" + "'@@', " * 50_000 + "]}"),
    "a matrix": ("spack.yaml", "spack: {specs: [matrix: [" + "[a, b, c, d], " * 30 + "]]}"),
}


def enter(folder):
    os.makedirs(f"{TOP}/{folder}/repo")
    os.chdir(f"{TOP}/{folder}")
    os.environ.update({f"XDG_{name}_HOME": os.path.abspath(name) for name in ("CACHE", "CONFIG")})


def grow(name, usual, generate, needs_of, commands):
    costs = []
    for count in (usual, 10 * usual):
        enter(f"{name}-{count}")
        generate(count, needs_of)
        costs.append([run(*command.split()) for command in commands])
    for command, small, large in zip(commands, *costs):
        failure = f" FAILED: {large[3][:200]}" if large[2] != small[2] else ""
        print(f"{name} of {10 * usual}, {command}: {large[0]:.2f} s, {large[0] / small[0]:.1f} "
              f"times; {large[1]:.0f} MB, {large[1] / small[1]:.1f} times{failure}", flush=True)


def clash(unify):
    """Roots that share a few libraries, of which two roots want different versions."""
    seconds = []
    for count in sized((150, 600), (8, 10)):
        enter(f"{unify}-{count}")
        packages(count, lambda node, _: [node % 5] if node >= 5 else [])
        specs = [f"p{node}" for node in range(7, count)] + ["p0@1", "p0@2", "p5 ^p0@1", "p6"]
        write("stack.yaml", f"spack: {{concretizer: {{unify: {unify}}}, specs: {specs}}}")
        runs = [run("resolve", "stack.yaml") for _ in range(sized(4, 1))]
        assert not any(status for _, _, status, _ in runs), runs[0][3]
        seconds.append(min(taken for taken, *_ in runs))
    print(f"unify: {unify}, 600 roots with a clash: {seconds[1]:.2f} s, "
          f"{seconds[1] / seconds[0]:.1f} times as long as 150", flush=True)


def try_limit(name, file, text):
    enter(name)
    write("repo/p0-1.eb", HEAD)
    write(file, text)
    report(name, "check", file)


def try_excess(name, count, generate, needs_of, command):
    enter(name)
    generate(count, needs_of)
    report(name, *command.split())


def report(name, *arguments):
    seconds, megabytes, status, said = run(*arguments)
    print(f"{name}: {seconds:.2f} s, {megabytes:.0f} MB, status {status:x}. {said[:250]}")


if __name__ == "__main__":
    CAIRN, word = os.path.abspath(sys.argv[1]), "".join(sys.argv[2:])
    with tempfile.TemporaryDirectory() as TOP:
        for name, trial in sized(LIMITS, {"a matrix": LIMITS["a matrix"]}).items():
            if word in "limit: " + name:
                try_limit(name, *trial)
        for name, (count, *trial) in EXCESSES.items():
            if word in "limit: " + name:
                try_excess(name, sized(count, 1), *trial)
        for name, (usual, *trial) in GROWTH.items():
            if word in name:
                grow(name, sized(usual, 1), *trial)
        for unify in ("when_possible", "false"):
            if word in "unify: " + unify:
                clash(unify)
