"""Reads Spack's databases: of the stores below a prefix, of upstreams, and of build caches."""

import contextlib
import functools
import glob
import hashlib
import os
from collections import Counter
from pathlib import Path
from typing import Callable, Dict, List, Optional, Tuple

from runner import errors, files, shapes
from runner.agent import build_caches, spack_modules
from runner.errors import Failure
from runner.files import Json
from runner.install import spack_index
from runner.install.spack_index import INDEX

# These folders of a prefix are large, and hold no store.
OF_CAIRN = ("build", "modules", "software", "sources")
# Spack's `padded_length` puts the store below folders with this name, of which the last is cut.
PADDING = "__spack_path_placeholder__"
OLDEST_VERSION = 6
# Cairn follows the edges of a node by recursion.
LONGEST_CHAIN = 1000

Installs = Dict[str, Json]
# A stamp that changes with a store, or is empty if there is none, and how to read the nodes.
Opened = Tuple[str, Callable[[], List[Json]]]


def folders_in(folder: Path, pattern: str = "*") -> List[Path]:
    return sorted(map(Path, glob.glob(os.path.join(glob.escape(str(folder)), pattern, ""))))


def without_padding(root: Path) -> Path:
    while not os.path.isdir((root / INDEX).parent):
        below = [one for one in folders_in(root, "_*") if PADDING.startswith(one.name.rstrip("_"))]
        if not below:
            break
        root = below[0]
    return root


def stores_below(tree: Json) -> List[Path]:
    """Spack's own stores: at the prefix or the software folder, or two levels below at most."""
    prefix = Path(tree["prefix"])
    first = [
        path for path in folders_in(prefix)
        if path.name not in OF_CAIRN and not path.name.startswith("linux-")
    ]
    second = [path for folder in first for path in folders_in(folder)]
    roots = map(without_padding, [prefix, Path(tree["software_root"]), *first, *second])
    return list(filter(spack_index.is_spacks, dict.fromkeys(roots)))


def stamp_of(path: Path) -> str:
    """Spack replaces a database by renaming, so each change gives another stamp."""
    status = path.stat()
    return "{} {} {}".format(status.st_ino, status.st_size, status.st_mtime_ns)


def longest_chain_in(installs: Installs) -> int:
    """Takes the graph apart level by level. Each node on or below a cycle counts as one more."""
    needs = {key: [edge["hash"] for edge in record["spec"].get("dependencies", [])]
             for key, record in installs.items()}
    dependents = Counter(need for some in needs.values() for need in some)
    level = [key for key in needs if not dependents[key]]
    depth = 0
    while level:
        depth += 1
        below = [need for key in level for need in needs.pop(key)]
        dependents.subtract(below)
        level = [need for need in set(below) if need in needs and not dependents[need]]
    return depth + len(needs)


def installs_in(document: Json, name: str) -> Installs:
    """Checks a database, which `name` stands for in messages."""
    try:
        version = int(str(document["database"]["version"]).partition(".")[0])
        installs = spack_index.records_in(document)
        if version < OLDEST_VERSION:
            raise Failure("{} is from a Spack before 0.17. Run spack reindex.".format(name))
        if version > spack_index.DATABASE_VERSION:
            raise Failure("A newer Spack wrote {}. Upgrade Cairn to read it.".format(name))
        for key, record in installs.items():
            record["spec"]["hash"] = key
            if not shapes.fits(record.get("path"), (shapes.NULL, str)):
                raise TypeError(key)
            # These raise if the record lacks what later code relies on.
            module_of(record)
            spack_index.needs_of(record["spec"])
            spack_index.run_needs_of(record["spec"])
            record["installation_time"] = float(record.get("installation_time") or 0)
        if longest_chain_in(installs) > LONGEST_CHAIN:
            raise Failure("{} has a cycle, or a chain of dependencies over the limit of {} nodes."
                          .format(name, LONGEST_CHAIN))
        return installs
    except (AttributeError, KeyError, OverflowError, TypeError, ValueError) as error:
        raise Failure("{}:1: It is not a database of Spack's.".format(name)) from error


@functools.lru_cache(maxsize=1)
def read_index(path: Path, stamp: str) -> Installs:
    """The stamp keeps the cache from giving an old answer."""
    files.require_at_most(build_caches.INDEX_MEBIBYTES, path.stat().st_size, path)
    return installs_in(files.read_json(path), str(path))


def installs_at(root: Path) -> Installs:
    path = root / INDEX
    return read_index(path, stamp_of(path)) if path.exists() else {}


def module_of(record: Json) -> str:
    """The name that the node has in Cairn's graphs. A version from git is `git.REF=VERSION`."""
    node = record["spec"]
    version = node["version"].rpartition("=")[2]
    return "{}/{}-{}".format(node["name"], version, node["hash"][:spack_modules.SHORT_HASH])


def is_built(record: Json) -> bool:
    return bool(record.get("installed") and record.get("path")) and "external" not in record["spec"]


def find_install(tree: Json, module: str) -> Optional[Tuple[Path, str, Json]]:
    """The store, the hash and the record of an install that listing() names."""
    for root in stores_below(tree):
        with contextlib.suppress(Failure, OSError):  # The listing names that fault.
            for key, record in installs_at(root).items():
                if is_built(record) and module_of(record) == module:
                    return root, key, record
    return None


def listing(tree: Json) -> List[Json]:
    """What the stores below the prefix hold. `needs` has the hashes that an install needs to run.

    A store that cannot be read is listed in the place of its installs.
    """
    found: List[Json] = []
    defaults = spack_modules.defaults(tree["prefix"])
    for root in stores_below(tree):
        try:
            built = [record for record in installs_at(root).values() if is_built(record)]
        except (Failure, OSError) as error:
            found.append({"module": str(root), "needs": [], "flaw": errors.sentence(error)})
            continue
        found += (
            {"module": module_of(record), "store": str(root), "hash": record["spec"]["hash"],
             "install_folder": record["path"], "time": record["installation_time"],
             "needs": spack_index.run_needs_of(record["spec"]),
             "build_tools": spack_index.needs_of(record["spec"]),
             "as_dependency": record.get("explicit") is False,
             "default": record["spec"]["hash"][:spack_modules.SHORT_HASH] in defaults}
            for record in built
        )
    return found


def nodes_of_store(installs: Installs) -> List[Json]:
    """The newest come first. Only a node that can be used where it is has a path."""
    newest_first = sorted(installs.values(), key=lambda r: -(r.get("installation_time") or 0))
    return [
        {"spec": record["spec"],
         "path": record["path"] if is_built(record) and os.path.isdir(record["path"]) else ""}
        for record in newest_first
    ]


def own_tree(prefix: str, root: Path) -> Opened:
    """It is read from the records, since a job may have been killed before it wrote the index."""
    has_packages = bool(folders_in(root, "linux-*")) and not spack_index.is_spacks(root)
    nodes = nodes_of_store(spack_index.installs_of(prefix, root)) if has_packages else []
    summary = " ".join(node["spec"]["hash"] + node["path"] for node in nodes)
    return hashlib.sha256(os.fsencode(summary)).hexdigest() if nodes else "", lambda: nodes


def store(root: Path, is_required: bool) -> Opened:
    root = without_padding(root)
    if (root / INDEX).exists():
        return stamp_of(root / INDEX), lambda: nodes_of_store(installs_at(root))
    if is_required:
        raise Failure("There is no {}.".format(root / INDEX))
    return "", list


def build_cache(url: str, may_fetch: bool) -> Opened:
    path = build_caches.index_of(url, may_fetch)
    if not path:
        return "", list

    def nodes() -> List[Json]:
        name = build_caches.name_of(url)
        records = installs_in(build_caches.read_json(path, name), name).values()
        return [
            {"spec": record["spec"], "path": name if record.get("in_buildcache") else ""}
            for record in records
        ]

    return stamp_of(path), nodes


def read(tree: Json, sources: List[Json], known: Dict[str, str], may_fetch: bool) -> Json:
    """Each source has a `kind` and a `location`. The stores below the prefix follow the first.

    A source whose stamp is the `known` one comes without its nodes. One that is empty is left out.
    """
    readers: Dict[str, Callable[[str], Opened]] = {
        "cairn": lambda root: own_tree(tree["prefix"], Path(root)),
        "store": lambda root: store(Path(root), is_required=False),
        "upstream": lambda root: store(Path(root), is_required=True),
        "cache": lambda url: build_cache(url, may_fetch),
    }
    below = [{"kind": "store", "location": str(root)} for root in stores_below(tree)]
    answers: Dict[str, Json] = {}
    for source in [*sources[:1], *below, *sources[1:]]:
        if source["location"] in answers:
            continue
        answer = dict(source)
        try:
            answer["stamp"], nodes = readers[source["kind"]](source["location"])
            if answer["stamp"] != known.get(source["location"]):
                answer["nodes"] = nodes()
        except (Failure, OSError) as error:
            answer["stamp"] = answer["fault"] = errors.sentence(error)
        if answer["stamp"]:
            answers[source["location"]] = answer
    return {"stores": list(answers.values())}
