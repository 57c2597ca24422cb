"""Which installs a tree has, which of them need which, and which nothing needs.

It is read once for a request, in time linear in the size of the tree.
"""

import os
from collections import defaultdict
from typing import DefaultDict, Dict, Iterable, List, Set

from runner import files
from runner.agent import activity, modulerc, spack_stores, wanted
from runner.agent.catalogue import Catalogue
from runner.files import Json
from runner.install import loads, manifest, modulefile, records
from runner.install.tree import Place, module_folders

Edges = DefaultDict[str, Set[str]]


def place_in(tree: Json, record: Json) -> Place:
    return Place(dict(tree, **{key: record.get(key, "") for key in Place.RECORDED}))


def reached_from(starts: Iterable[str], *edges: Edges) -> Set[str]:
    seen = set(starts)
    left = list(seen)
    while left:
        module = left.pop()
        for kind in edges:
            new = kind.get(module, set()) - seen
            seen |= new
            left += new
    return seen


class Usage:
    """An edge may lead to the bare name of some software, which stands for any of its versions."""

    def __init__(self, tree: Json) -> None:
        self.tree = tree
        sound, self.faults = records.all_in(tree["prefix"])
        self.records = {record["module"]: record for record in sound}
        self.places = {name: place_in(tree, record) for name, record in self.records.items()}
        listed = spack_stores.listing(tree)
        self.in_stores = {one["module"]: one for one in listed if one["module"] not in self.records}
        self.catalogue, *self.other_catalogues = map(Catalogue, module_folders(tree))
        self.links = self.catalogue.links()
        self.modules = {*self.records, *self.in_stores, *self.catalogue.modules} - set(self.links)
        self.versions: Edges = defaultdict(set)
        for module in self.modules:
            self.versions[os.path.dirname(module)].add(module)

        self.needs: Edges = defaultdict(set)
        self.users: Edges = defaultdict(set)
        self.build_tools: Edges = defaultdict(set)
        self.users_elsewhere: Edges = defaultdict(set)  # They are modules of the other trees.
        self.add_records()
        self.add_module_files()
        self.add_other_trees()

        marked = wanted.marked_in(tree["prefix"])
        self.unwanted = {name for name in self.modules if self.is_only_dependency(name, marked)}
        self.marks = {name: modulerc.marks_in(self.catalogue.root / name) for name in self.versions}

    def add(self, user: str, need: str) -> None:
        user, need = self.links.get(user, user), self.links.get(need, need)
        if user != need:
            self.needs[user].add(need)
            self.users[need].add(user)

    def add_records(self) -> None:
        """They also speak for a module that is hidden while it is being rebuilt."""
        by_id = {record["id"]: module for module, record in self.records.items()}
        packages = {module: one["spack"] for module, one in self.records.items() if "spack" in one}
        packages.update(self.in_stores)
        by_hash = {package.get("hash"): module for module, package in packages.items()}
        for module, record in self.records.items():
            for need in record["loads"]:
                self.add(module, need)
            tools = [*record.get("build_tools", {}), *record.get("built_with", {})]
            self.build_tools[module] = {by_id[tool] for tool in tools if tool in by_id}
        for module, package in packages.items():
            for key in filter(by_hash.__contains__, package["needs"]):
                self.add(module, by_hash[key])
            tools = package.get("build_tools", [])
            self.build_tools[module] |= {by_hash[tool] for tool in tools if tool in by_hash}

    def add_module_files(self) -> None:
        for need, users in self.catalogue.dependents().items():
            for user in users:
                if os.path.basename(user) != ".modulerc" or self.is_named_by_site(need, user):
                    self.add(user, need)

    def is_named_by_site(self, module: str, settings: str) -> bool:
        """Cairn's own lines of a .modulerc go with their modules, so they hold nothing back."""
        versions = self.versions.get(os.path.dirname(settings), set())
        aliases = [name for name in versions if self.records.get(name, {}).get("stands_for")]
        text = modulerc.OWN_LINE.sub("", files.read(self.catalogue.paths[settings]) or "")
        lines = [line for line in text.splitlines()
                 if not any(modulefile.is_alias(line, alias) for alias in aliases)]
        words = loads.WORD.findall(" ".join(loads.LOADING.findall("\n".join(lines))))
        return any(("/" + module).endswith("/" + word) for word in words)

    def add_other_trees(self) -> None:
        """Another tree may have a module of the same name of its own."""
        for catalogue in self.other_catalogues:
            for need, users in catalogue.dependents().items():
                has_its_own = need in catalogue.paths or need in catalogue.versions
                if not has_its_own or (need not in self.modules and need not in self.versions):
                    self.users_elsewhere[self.links.get(need, need)] |= users

    def dependents_of(self, name: str) -> Set[str]:
        return self.users.get(name, set()) | self.users_elsewhere.get(name, set())

    def id_of(self, module: str) -> str:
        return str(self.records.get(module, {}).get("id") or module.replace("/", "-"))

    def is_default(self, module: str) -> bool:
        if module in self.in_stores:
            return bool(self.in_stores[module].get("default"))
        software, version = os.path.split(module)
        return software in self.marks and self.marks[software].default == version

    def is_hidden(self, module: str) -> bool:
        software, version = os.path.split(module)
        is_marked = software in self.marks and version in self.marks[software].hidden
        return is_marked or version.startswith(".")

    def is_only_dependency(self, module: str, marked: Set[str]) -> bool:
        """False for every install for which no reason is recorded."""
        install = self.records.get(module) or self.in_stores.get(module, {})
        if not install.get("as_dependency") or self.id_of(module) in marked:
            return False
        place = self.places.get(module)  # Somebody may have built it by name with eb since.
        return not (place and manifest.has_other_log(place.manifest, place.install))

    def twins(self) -> Dict[str, List[str]]:
        """For each module that shares its files with other modules, those modules."""
        owners = {one["install_folder"]: module for module, one in self.records.items()
                  if not one.get("stands_for")}
        twins: Dict[str, List[str]] = {}
        for catalogue in [self.catalogue, *self.other_catalogues]:
            for name in catalogue.modules:
                folder = catalogue.install_of(name)
                if not folder or name in self.links:
                    continue
                first = owners.setdefault(str(folder), name)
                if first != name:
                    twins.setdefault(first, []).append(name)
                    twins.setdefault(name, []).append(first)
        return twins

    def unused(self, going: Iterable[str] = ()) -> Set[str]:
        """The installs that nobody wants, and that nothing needs once `going` has gone.

        If anything is going, they are only those that it has needed, to run or to be built.
        """
        gone = set(going)
        edges = [self.needs, self.versions] + ([self.build_tools] if gone else [])
        scope = reached_from(gone, *edges) if gone else self.modules
        free = {name for name in (scope & self.unwanted) - gone if not self.is_default(name)}
        staying = {*self.modules, *self.needs} - free - gone
        free -= reached_from([*staying, *self.users_elsewhere], *edges)
        if not free:
            return free
        twins = self.twins()
        busy = {node for nodes in activity.going_on(self.tree["prefix"]).values() for node in nodes}
        held = [name for name in free
                if self.id_of(name) in busy or not gone.issuperset(twins.get(name, []))]
        return free - reached_from(held, *edges)
