"""Concrete graphs of inline packages, in the format of graph.json."""

import json
import os
import textwrap

from spack.graph import Graph
from spack.imports import Imports

from ..support import REFERENCE

TARGETS = json.loads((REFERENCE / "spack/graph.json").read_bytes())["targets"]


def module_of(name):
    return f"spack_repo.test.packages.{name}.package"


def recipe(name, body, system="generic"):
    base = {"generic": "", "cmake": "CMake"}.get(system, system.capitalize()) + "Package"
    return (f"from spack_repo.builtin.build_systems.{system} import {base}\n"
            f"from spack.package import *\nclass {name.capitalize()}({base}):\n"
            + textwrap.indent(textwrap.dedent(body).strip(), "    ") + "\n")


def edge(name, types=("build", "link"), virtuals=()):
    return {"hash": name, "types": list(types), "virtuals": list(virtuals)}


def facts(name, **changes):
    """The hash of a node is its name."""
    node = {
        "name": name, "hash": name, "module": module_of(name), "version": "1.2.3", "needs": [],
        "variants": {}, "legacy": False, "os": "debian13", "target": os.uname().machine,
        "prefix": "/apps/" + name,
    }
    return dict(node, **changes)


def nodes_of(recipes, *nodes):
    modules = {module_of(name): {"name": module_of(name), "legacy": False, "source": text}
               for name, text in recipes.items()}
    imports = Imports(lambda name: modules.get(name, {}))
    return Graph({"targets": TARGETS, "nodes": nodes}, imports).nodes


def package_of(body, system="generic", **variants):
    node = facts("top", variants=dict(variants, build_system=system))
    return nodes_of({"top": recipe("top", body, system)}, node)["top"].package
