"""The database that lets Spack use a tree of Cairn's own builder as an upstream.

The records of the installs are the truth, and the index is derived from them after each change.
The index never lists an install that is being built or removed. It starts with a key that Spack
ignores and does not write back. So a tree is Cairn's until Spack itself writes to the database.

Spack refuses to build a node that an upstream knows and has not installed. So the build tools that
the tree lacks, such as compiler-wrapper, are kept outside the database, with the edges to them.
"""

import contextlib
import json
import os
import re
from collections import Counter
from pathlib import Path
from typing import Dict, List, Optional

from runner import files, lock
from runner.errors import Failure
from runner.files import Json
from runner.install import records
from runner.install.tree import Place

INDEX = ".spack-db/index.json"
SPEC = ".spack/spec.json"
MARK = '{"written_by":"cairn",'
DATABASE_VERSION = 8
SPEC_VERSION = 5
PACKAGE_FOLDER = re.compile(r".*/linux-[^/]+/[^/]+-([a-z2-7]{32})")


def is_cairns(root: Path) -> bool:
    with contextlib.suppress(OSError), open(root / INDEX, "rb") as index:
        return index.read(len(MARK)) == MARK.encode()
    return False


def is_spacks(root: Path) -> bool:
    """Spack makes the folder of the database before it has anything to write there."""
    return os.path.isdir((root / INDEX).parent) and not is_cairns(root)


def store_around(start: str) -> Json:
    """The nearest store, from `start` upwards, that only Spack may write to."""
    folders = [Path(start), *Path(start).parents]
    return {"folder": next(map(str, filter(is_spacks, folders)), "")}


def needs_of(node: Json) -> List[str]:
    """A spliced node also needs the node that it was built as."""
    needs = [edge["hash"] for edge in node.get("dependencies", [])]
    return needs + ([node["build_spec"]["hash"]] if "build_spec" in node else [])


def run_needs_of(node: Json) -> List[str]:
    """Before Spack 0.21, an edge had its types under `type`."""
    return [
        edge["hash"] for edge in node.get("dependencies", [])
        if {"link", "run"} & set(edge.get("parameters", {}).get("deptypes", edge.get("type", [])))
    ]


def closure_of(roots: List[str], nodes: Dict[str, Json]) -> List[str]:
    """The roots come first."""
    found = list(roots)
    seen = set(found)
    for key in found:
        for need in needs_of(nodes[key]):
            if need not in seen and need in nodes:
                seen.add(need)
                found.append(need)
    return found


def write_spec(install: Path, root: str, nodes: Dict[str, Json]) -> None:
    listed = [nodes[key] for key in closure_of([root], nodes)]
    spec = {"spec": {"_meta": {"version": SPEC_VERSION}, "nodes": listed}}
    files.write(install / SPEC, json.dumps(spec) + "\n")


def records_in(index: Json) -> Dict[str, Json]:
    """The records of any database, with what Cairn keeps outside its own."""
    installs: Dict[str, Json] = {**index["database"]["installs"], **index.get("absent_tools", {})}
    for key, edges in index.get("edges_to_absent_tools", {}).items():
        node = installs[key]["spec"]
        node["dependencies"] = sorted(node["dependencies"] + edges, key=lambda edge: edge["name"])
    return installs


def nodes_in_index(root: Path) -> Dict[str, Json]:
    """A damaged index has none, and is then made again from the installs."""
    with contextlib.suppress(Failure, KeyError, TypeError):
        installs = records_in(files.read_json(root / INDEX))
        return {key: installs[key]["spec"] for key in installs}
    return {}


def nodes_in_install(install: str) -> Dict[str, Json]:
    with contextlib.suppress(Failure, OSError, KeyError, TypeError):
        listed = files.read_json(Path(install, SPEC))["spec"]["nodes"]
        return {node["hash"]: node for node in listed}
    return {}


def finished_records(prefix: str, root: Path) -> Dict[str, Json]:
    """By hash. An install from before Cairn had Spack's hashes is not among them."""
    pending = {path.stem for path in Path(prefix, ".cairn/pending").glob("*.json")}
    return {
        record["spack"]["hash"]: record
        for record in records.all_in(prefix)[0]
        if "spack" in record and record["id"] not in pending
        if Path(record["install_folder"]).parents[1] == root
        if os.path.isdir(record["install_folder"])
    }


def installs_of(prefix: str, root: Path) -> Dict[str, Json]:
    """The records of the database, by hash: the tree's installs, and all that they were built with.

    Of the latter, externals and the installs of other stores have their own paths.
    """
    own = finished_records(prefix, root)
    nodes = nodes_in_index(root) if is_cairns(root) else {}
    paths: Dict[str, str] = {}
    for key, record in own.items():
        if key not in nodes:
            nodes.update(nodes_in_install(record["install_folder"]))
        paths.update(record["spack"]["elsewhere"])
    paths = {key: path for key, path in paths.items() if os.path.isdir(path)}
    paths.update({key: own[key]["install_folder"] for key in own})
    listed = closure_of([key for key in own if key in nodes], nodes)
    latest = max((record["time"] for record in own.values()), default=0)
    return {
        key: {
            "spec": nodes[key],
            "path": nodes[key].get("external", {}).get("path") or paths.get(key),
            "installed": key in paths or "external" in nodes[key],
            "explicit": key in own and own[key]["spack"]["explicit"],
            "installation_time": own[key]["time"] if key in own else latest,
        }
        for key in listed
    }


def index_of(installs: Dict[str, Json]) -> Json:
    """records_in() gives the installs back."""
    running = {need for record in installs.values() for need in run_needs_of(record["spec"])}
    absent = {key: installs[key] for key in installs.keys() - running
              if not installs[key]["installed"]}
    nodes = {key: installs[key]["spec"] for key in installs if key not in absent}
    cut: Dict[str, List[Json]] = {}
    for key, node in nodes.items():
        edges = node.get("dependencies", [])
        if any(edge["hash"] in absent for edge in edges):
            cut[key] = [edge for edge in edges if edge["hash"] in absent]
            nodes[key] = dict(node, dependencies=[edge for edge in edges if edge not in cut[key]])
    users = Counter(need for node in nodes.values() for need in needs_of(node))
    listed = {key: dict(installs[key], spec=nodes[key], ref_count=users[key]) for key in nodes}
    return {
        "database": {"version": str(DATABASE_VERSION), "installs": listed},
        "absent_tools": absent,
        "edges_to_absent_tools": cut,
    }


def write_index(root: Path, installs: Dict[str, Json]) -> None:
    """The folder of the database never appears without the index, which says whose it is."""
    text = MARK + json.dumps(index_of(installs), separators=(",", ":"))[1:] + "\n"
    index = root / INDEX
    if index.exists():
        return files.write(index, text)
    partial = files.beside(index.parent)
    try:
        files.write(partial / index.name, text)
        partial.rename(index.parent)
    finally:
        files.remove(partial)


def require_unknown_to_spack(place: Place) -> None:
    """Spack has taken the install over if it has been given the tree as its own store."""
    package = PACKAGE_FOLDER.fullmatch(str(place.install))
    root = place.install.parent.parent
    if package and is_spacks(root) and package[1] in (files.read(root / INDEX) or ""):
        raise Failure("{} is now Spack's own store, so only Spack may change {}.".format(
            root, place.module))


def root_of(place: Place) -> Optional[Path]:
    """The folder whose index lists the node, if the node is a Spack package."""
    return place.install.parent.parent if PACKAGE_FOLDER.fullmatch(str(place.install)) else None


def refresh(place: Place) -> None:
    """Follows a change of one node. It does nothing unless the node is a Spack package."""
    root = root_of(place)
    if not root:
        return
    with lock.held(place.lock.with_name("spack.index"), lambda _: None):
        installs = {} if is_spacks(root) else installs_of(place.node["prefix"], root)
        if installs or is_cairns(root):
            write_index(root, installs)
