"""Nodes and databases in Spack's format."""

import json

from runner import files


def hash_of(name):
    return name.ljust(32, "a")


def node(name, *needs, **changes):
    """A need is a name, or a name and the one type of its edge."""
    pairs = [(need, "link") if isinstance(need, str) else need for need in needs]
    edges = [{"name": need, "hash": hash_of(need), "parameters": {"deptypes": [kind]}}
             for need, kind in pairs]
    return dict({"name": name, "version": "1", "hash": hash_of(name), "dependencies": edges},
                **changes)


def database(*records, version="8"):
    installs = {record["spec"]["hash"]: record for record in records}
    return json.dumps({"database": {"version": version, "installs": installs}})


def write_store(root, *nodes, others=()):
    """Each of the nodes is installed. `others` are whole records."""
    records = []
    for age, spec in enumerate(nodes):
        path = root / (spec["name"] + "-1")
        path.mkdir(parents=True, exist_ok=True)
        records.append(
            {"spec": spec, "path": str(path), "installed": True, "installation_time": age})
    files.write(root / ".spack-db/index.json", database(*records, *others))
