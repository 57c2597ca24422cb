"""A node of a concrete graph, as a package sees it."""

import re
from typing import Any, Callable, Dict, Iterable, Iterator, List, NamedTuple, Optional, Tuple

from spack import query
from spack.filesystem import Prefix
from spack.finding import default_headers, default_libraries
from spack.query import Query, Setting
from spack.target import Architecture
from spack.variants import Chosen, spelled
from spack.version import Version, Versions

LANGUAGES = ("c", "cxx", "fortran")
FLAGS = ("cflags", "cxxflags", "fflags", "ldflags", "ldlibs", "cppflags")
ALL_TYPES = ("build", "link", "run", "test")
STAYING = ("link", "run")


class Spec:
    """One that a package spells out. It can only be asked of a Node."""

    concrete = False

    def __init__(self, text: object = "") -> None:
        self.text = str(text)
        self.name = query.parse(self.text).name

    def __str__(self) -> str:
        return self.text


class Edge(NamedTuple):
    parent: "Node"
    spec: "Node"
    types: List[str]
    virtuals: List[str]


class LastQuery(NamedTuple):
    name: str
    extra_parameters: List[str]
    isvirtual: bool


def words(one_or_more: Any) -> Iterable[str]:
    if one_or_more in ("all", None):
        return ALL_TYPES
    return [one_or_more] if isinstance(one_or_more, str) else list(one_or_more)


class Node(Spec):
    concrete = True
    platform = Architecture.platform

    def __init__(self, facts: Dict[str, Any], load: Callable[["Node"], Any]) -> None:
        """`facts` come from core/spack/build/graph_file.cpp. `load` gives the package's class."""
        self.facts = facts
        self.load = load
        self.name = facts["name"]
        self.version = Version(facts["version"])
        self.versions = Versions("=" + facts["version"])
        self.architecture = Architecture(facts["os"], facts["target"])
        self.os, self.target = self.architecture.os, self.architecture.target
        self.prefix = Prefix(facts["prefix"])
        self.external = "external" in facts
        self.is_develop = "dev_path" in facts.get("source", {})
        self.external_path = facts["prefix"] if self.external else None
        self.external_modules = facts.get("external", {}).get("modules")
        self.extra_attributes = facts.get("external", {}).get("attributes", {})
        self.compiler_flags = {name: facts.get("flags", {}).get(name, [])[:] for name in FLAGS}
        self.edges: List[Edge] = []
        self.edges_in: List[Edge] = []
        self.last_query = LastQuery(self.name, [], False)
        self.node = self.build_spec = self
        self.made: Dict[str, Any] = {}

    @property
    def package(self) -> Any:
        if "package" not in self.made:
            self.made["package"] = self.load(self.node)(self.node)
        return self.made["package"]

    @property
    def variants(self) -> Dict[str, Chosen]:
        if "variants" not in self.made:
            cls = self.load(self.node)
            self.made["variants"] = {
                name: Chosen(name, value, cls.has_variant(name) and cls.defined(name, self).multi)
                for name, value in self.facts["variants"].items()
            }
        chosen: Dict[str, Chosen] = self.made["variants"]
        return chosen

    @property
    def compiler(self) -> "Node":
        compilers = self.dependencies(virtuals=LANGUAGES)
        if not compilers:
            raise AttributeError(f"{self.name} has no compiler")
        return (self.dependencies(virtuals="c") or compilers)[0]

    def edges_to_dependencies(
        self, name: Optional[str] = None, deptype: Any = "all", virtuals: Any = None
    ) -> List[Edge]:
        return [
            edge for edge in self.edges
            if name in (None, edge.spec.name) and set(edge.types) & set(words(deptype))
            if virtuals is None or set(edge.virtuals) & set(words(virtuals))
        ]

    def dependencies(self, *arguments: Any, **options: Any) -> List["Node"]:
        return [edge.spec for edge in self.edges_to_dependencies(*arguments, **options)]

    def dependents(self, deptype: Any = "all") -> List["Node"]:
        return [edge.parent for edge in self.edges_in if set(edge.types) & set(words(deptype))]

    def has_virtual_dependency(self, virtual: str) -> bool:
        return bool(self.dependencies(virtuals=virtual))

    def traverse(
        self, root: bool = True, order: str = "pre", deptype: Any = "all", **_: object
    ) -> Iterator["Node"]:
        nodes = breadth_first([self], deptype)
        if order in ("post", "topo"):
            nodes = dependents_first(nodes, deptype)[:: -1 if order == "post" else 1]
        elif order == "pre":
            nodes = depth_first(self, deptype)
        return (node for node in nodes if root or node != self)

    def edges_in_reach(self) -> List[Edge]:
        """The direct ones and all that stay. Before Spack 1.0, a package saw its whole graph."""
        if "reach" not in self.made:
            types = ALL_TYPES if self.facts.get("legacy") else STAYING
            below = breadth_first([self], types)[1:]
            self.made["reach"] = self.edges + [
                edge for node in below for edge in node.edges_to_dependencies(deptype=types)]
        edges: List[Edge] = self.made["reach"]
        return edges

    def __getitem__(self, key: str) -> "Node":
        name, _, parameters = key.partition(":")
        asked = LastQuery(name, re.findall(r"[^,\s]+", parameters), False)
        if name == self.name:
            return Asked(self, self, asked)
        for edge in self.edges_in_reach():
            if name == edge.spec.name or name in edge.virtuals:
                return Asked(edge.spec, self, asked._replace(isvirtual=name in edge.virtuals))
        raise KeyError(f"{name} is not a dependency of {self.name}")

    def __contains__(self, other: object) -> bool:
        wanted = query.parse(str(other), self.facts.get("legacy", False))
        return self.meets(wanted) if wanted.name in ("", self.name) else self.reaches(wanted)

    def satisfies(self, other: object, **_: object) -> bool:
        if isinstance(other, Node):
            return self == other
        return self.meets(query.parse(str(other), self.facts.get("legacy", False)))

    intersects = satisfies

    def meets(self, wanted: Query) -> bool:
        if wanted.name in ("", self.name):
            fits = wanted.versions is None or self.version in wanted.versions
        else:
            fits = self.package.provides(wanted.name, wanted.versions)
        return fits and all(map(self.has, wanted.settings)) and all(
            map(self.reaches, wanted.dependencies))

    def reaches(self, wanted: Query) -> bool:
        return any(
            (wanted.name == edge.spec.name or wanted.name in edge.virtuals)
            and set(wanted.virtuals) <= set(edge.virtuals) and edge.spec.meets(wanted)
            for edge in (self.edges if wanted.direct else self.edges_in_reach())
        )

    def has(self, setting: Setting) -> bool:
        if setting.name in ("platform", "os", "target", "arch", "architecture"):
            return self.architecture.has(setting.name, setting.values)
        if setting.name in FLAGS:
            return set(setting.values) <= set(self.compiler_flags[setting.name])
        if setting.name not in self.facts["variants"]:
            return False
        had = set(spelled(self.facts["variants"][setting.name]).split(","))
        wanted = set(map(spelled, setting.values))
        return wanted == had if setting.exact else wanted - {"*"} <= had

    def forwarded(self, attribute: str, default: Optional[Callable[[Any], Any]] = None) -> Any:
        """A provider may answer for each virtual apart, as with `blas_libs`."""
        special = [f"{self.last_query.name}_{attribute}"] if self.last_query.isvirtual else []
        for name in [*special, attribute]:
            value = getattr(self.package, name, NotImplemented)
            if value is None:
                break
            if value is not NotImplemented:
                return value
        if default and value is not None:
            return default(self)
        raise AttributeError(f"{self.name} has found no {attribute} in {self.prefix}")

    home = property(lambda self: self.forwarded("home"))
    command = property(lambda self: self.forwarded("command"))
    libs = property(lambda self: self.forwarded("libs", default_libraries))
    headers = property(lambda self: self.forwarded("headers", default_headers))

    def dag_hash(self, length: Optional[int] = None) -> str:
        return str(self.facts["hash"][:length])

    def format(self, pattern: str = "{name}{@version}{variants}") -> str:
        def field(match: Any) -> str:
            sigil, path, length = match.groups()
            value: Any = self
            for part in path.replace("versions", "version").split("."):
                value = self.dag_hash() if part == "hash" else (
                    value[part] if isinstance(value, dict) else getattr(value, part))
            if isinstance(value, dict):
                value = "".join(item.in_spec() for item in value.values() if path == "variants")
            return str(sigil + str(value)[: int(length or 1 << 16)]) if str(value) else ""

        return re.sub(r"\{([@%/]?)([\w.]+)(?::(\d+))?\}", field, pattern)

    short_spec = property(lambda self: self.format("{name}{@version}{variants}{/hash:7}"))

    def __str__(self) -> str:
        return self.format()

    def __hash__(self) -> int:
        return hash(self.facts["hash"])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Node) and self.facts is other.facts


class Asked(Node):
    """What `spec["name"]` gives: the same node, which remembers who asked, and how."""

    __slots__ = ("asker", "question")

    def __init__(self, node: Node, asker: Node, question: LastQuery) -> None:
        self.__dict__ = node.__dict__
        self.asker = asker
        self.question = self.last_query = question

    def forwarded(self, attribute: str, default: Optional[Callable[[Any], Any]] = None) -> Any:
        environments = self.asker.dependencies("python-venv")
        if attribute == "command" and self.name == "python" and environments:
            return environments[0].command
        self.last_query = self.question
        return super().forwarded(attribute, default)


def breadth_first(starts: List[Node], deptype: Any) -> List[Node]:
    nodes = list(dict.fromkeys(starts))
    seen = set(nodes)
    for node in nodes:
        fresh = [other for other in node.dependencies(deptype=deptype) if other not in seen]
        seen.update(fresh)
        nodes += fresh
    return nodes


def depth_first(start: Node, deptype: Any) -> List[Node]:
    seen: Dict[Node, None] = {}
    left = [start]
    while left:
        node = left.pop()
        if node not in seen:
            seen[node] = None
            left += reversed(node.dependencies(deptype=deptype))
    return list(seen)


def dependents_first(nodes: List[Node], deptype: Any = "all") -> List[Node]:
    """Each comes as soon as all of them that need it have come."""
    waits = dict.fromkeys(nodes, 0)
    pairs: List[Tuple[Node, List[Node]]] = [
        (node, [n for n in node.dependencies(deptype=deptype) if n in waits]) for node in nodes]
    for _, needs in pairs:
        for need in needs:
            waits[need] += 1
    below = dict(pairs)
    order = [node for node in nodes if not waits[node]]
    for node in order:
        for need in below[node]:
            waits[need] -= 1
            if not waits[need]:
                order.append(need)
    return order
