"""Times Cairn with a store of 20,000 records.

Usage: spack_store.py BUILD REPOSITORY PACKAGES.YAML SPEC

The store has copies of the graph of SPEC, each with hashes of its own. So every package of that
graph has hundreds of installs, which is the worst case for reuse.
"""

import base64
import hashlib
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from measure import cost_of, sized

RECORDS = sized(20000, 20)


def copy_of(nodes, number):
    """Externals are shared, as in a real store."""
    def renamed(key):
        digest = hashlib.sha1(f"{key}{number}".encode()).digest()
        return key if "external" in nodes[key] else base64.b32encode(digest).decode().lower()

    for key, node in nodes.items():
        edges = [dict(edge, hash=renamed(edge["hash"])) for edge in node.get("dependencies", [])]
        yield dict(node, hash=renamed(key), dependencies=edges)


def write_store(root, nodes):
    installs = {}
    while len(installs) < RECORDS:
        for node in copy_of(nodes, len(installs)):
            path = root / "linux-x86_64" / "{name}-{version}-{hash}".format(**node)
            path.mkdir(parents=True, exist_ok=True)
            installs[node["hash"]] = {"spec": node, "path": str(path), "installed": True,
                                      "installation_time": len(installs)}
    index = root / ".spack-db/index.json"
    index.parent.mkdir()
    index.write_text(json.dumps({"database": {"version": "8", "installs": installs}}))
    print(f"{len(installs)} records, {index.stat().st_size >> 20} MB")


def main(build, repository, packages, spec):
    cairn = [f"{build}/bin/cairn", "--repo", repository, "--packages", packages]
    with tempfile.TemporaryDirectory() as folder:
        os.environ["XDG_CONFIG_HOME"] = folder
        stack, prefix = Path(folder, "spack.yaml"), Path(folder, "apps")
        stack.write_text(f"spack:\n  specs: [{json.dumps(spec)}]\n  view: false\n")
        subprocess.run([*cairn, "lock", "--spack", stack], check=True)
        lock = stack.with_name("spack.lock")
        nodes = json.loads(lock.read_bytes())["concrete_specs"]
        lock.unlink()
        empty = cost_of(*cairn, "plan", stack, "--prefix", prefix)
        print(f"plan, with no store: {empty.seconds:.1f} s")
        write_store(prefix / "spack", nodes)
        for words in (["installed"], ["plan", stack], ["plan", stack, "--reuse"]):
            cost = cost_of(*cairn, *words, "--prefix", prefix)
            print(words[0], *words[2:], f"{cost.seconds:.1f} s, {cost.megabytes:.0f} MB")


if __name__ == "__main__":
    main(*sys.argv[1:])
