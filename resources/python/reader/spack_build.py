"""Says what building each node of a concrete graph takes, without building it."""

import sys
from typing import Any, Callable, Dict

from spack import coverage
from spack.builder import BUILDERS, build_system_of, create_builder, package_modules
from spack.graph import Graph
from spack.imports import Found, Imports
from spack.inputs import code_of, inputs_of
from spack.install import cause_of, line_of

SOURCE_ATTRIBUTES = ("cran", "git", "list_url", "pypi")


def source_of(package: Any) -> Dict[str, Any]:
    """For core/spack/build/version_source.cpp."""
    found = {name: getattr(package, name, None) for name in SOURCE_ATTRIBUTES}
    attributes = {name: str(value) for name, value in found.items() if value}
    return {"code": code_of(package), "attributes": attributes}


class Builds:
    def __init__(self, graph: Dict[str, Any], find: Callable[[str], Found]) -> None:
        self.graph = Graph(graph, Imports(find))

    def describe(self, key: str) -> Dict[str, Any]:
        node = self.graph.nodes[key]
        package = node.package
        if node.facts.get("is_source_only"):
            return source_of(package)
        modules = [sys.modules[name] for name in package_modules(type(package))]
        for module in modules:
            coverage.import_late_imports(module)
        if node.external:
            return {}
        create_builder(package)
        return {
            "has_builder": build_system_of(package) in BUILDERS,
            "lacking": [
                (module.__name__, line, name)
                for module in modules for name, line in coverage.lacking_in(module)
            ],
            "inputs": inputs_of(package),
        }

    def evaluate(self, key: str) -> Dict[str, Any]:
        try:
            return self.describe(key)
        except BaseException as error:
            return {"error": cause_of(error), "place": line_of(error)}
