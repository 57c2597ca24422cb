"""A concrete graph, whose packages are loaded when they are first asked about."""

import os
from pathlib import Path
from typing import Any, Dict

from spack import target
from spack.bases import CompilerPackage
from spack.imports import Imports
from spack.package_base import Package
from spack.spec import LANGUAGES, Edge, Node


class CompilerWrapper(Package):
    """In the place of upstream's, whose script would have to be downloaded."""

    name = "compiler-wrapper"

    def bin_dir(self) -> Path:
        return Path(os.environ["SPACK_COMPILER_WRAPPER_PATH"])


class Graph:
    def __init__(self, facts: Dict[str, Any], imports: Imports) -> None:
        """`facts` are those of core/spack/build/graph_file.cpp."""
        target.TABLE.update(facts["targets"])
        self.imports = imports
        self.is_for_spack: bool = facts.get("is_for_spack", False)  # Spack builds its own wrapper.
        self.nodes = {node["hash"]: Node(node, self.class_of) for node in facts["nodes"]}
        self.host_compilers: Dict[str, Node] = {}
        for node in self.nodes.values():
            for need in node.facts["needs"]:
                self.connect(Edge(node, self.nodes[need["hash"]], need["types"], need["virtuals"]))
            if "compiler" in node.facts:
                self.connect(Edge(node, self.host_compiler(node), ["build"], list(LANGUAGES)))
            node.edges.sort(key=lambda edge: edge.spec.name)
            for compiler in node.dependencies(virtuals=LANGUAGES):
                for name, flags in compiler.extra_attributes.get("flags", {}).items():
                    node.compiler_flags[name][:0] = flags.split()

    def connect(self, edge: Edge) -> None:
        edge.parent.edges.append(edge)
        edge.spec.edges_in.append(edge)

    def host_compiler(self, user: Node) -> Node:
        """Where compilers are not packages."""
        facts = dict(user.facts["compiler"], os=user.os, target=str(user.target), variants={})
        facts["hash"] = "{name}@{version}".format(**facts)
        return self.host_compilers.setdefault(facts["hash"], Node(facts, lambda _: CompilerPackage))

    def class_of(self, node: Node) -> Any:
        if node.name == CompilerWrapper.name and not self.is_for_spack:
            return CompilerWrapper
        package = self.imports.package_in(self.imports.module(node.facts["module"]), node.name)
        for name, value in node.facts.get("package_attributes", {}).items():
            setattr(package, name, value)
        return package
