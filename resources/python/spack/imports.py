"""Imports for packages. Modules of repositories come from Cairn, and Spack's own are stand-ins."""

import builtins
import os
import re
import sys
from importlib.util import resolve_name
from types import ModuleType
from typing import Any, Callable, Dict, List, Optional, Sequence, Set

from spack import absent, directives, hooks, host, tty
from spack.api import API
from spack.bases import BASES
from spack.errors import SpackError

BUILD_SYSTEMS = "spack_repo.builtin.build_systems"
SUPPLIED = ("spack", "spack_repo", "llnl", "six", "archspec")
SUBMODULES = """
    llnl.util llnl.util.filesystem llnl.util.lang spack.build_systems spack.package spack.pkg
    spack.util spack.util.environment spack.util.executable spack.variant spack.version
""".split()

# Cairn's answer about a module: {"name", "legacy", "source"}, {"folder": true}, or nothing.
# On a host it has a "path" too.
Found = Dict[str, Any]


class Module(ModuleType):
    """Looks up what it lacks, so that each use of a submodule is seen."""

    def __init__(self, name: str, missing: Callable[[str], Any]) -> None:
        super().__init__(name)
        self.__missing__ = missing

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return self.__missing__(name)


class Imports:
    def __init__(self, find: Callable[[str], Found]) -> None:
        self.find = find
        self.modules: Dict[str, Optional[ModuleType]] = {}
        self.needs: Dict[str, Set[str]] = {}
        self.used: List[Set[str]] = [set()]
        self.folders: Dict[str, str] = {}
        self.api = {**API, "host_platform": lambda: host.spack_platform(self.ask_host)}
        self.stand_ins: Dict[str, Any] = {**BASES, **self.api}
        self.builtins = {**vars(builtins), "__import__": self.statement}

    def ask_host(self) -> Found:
        self.used[-1].add(host.MODULE)
        return self.find(host.MODULE)

    def run(self, found: Found) -> ModuleType:
        name: str = found["name"]
        module = ModuleType(name)
        ending = "/package.py" if found["legacy"] else ".py"
        path = found.get("path", "/" + name.replace(".", "/") + ending)
        self.folders[name] = os.path.dirname(os.path.abspath(path))
        vars(module).update(
            self.legacy_names() if found["legacy"] else {},
            __builtins__=self.builtins,
            __package__=name.rpartition(".")[0],
            __file__=path,
            __source__=found["source"].encode("latin-1").decode("utf-8-sig"),
        )
        sys.modules[name] = module  # Packages find their own through inspect.
        outer = directives.pending[:], hooks.pending[:]
        del directives.pending[:], hooks.pending[:]
        search_path = sys.path[:]
        try:
            with absent.excused():
                exec(compile(module.__source__, name, "exec", dont_inherit=True), vars(module))
        finally:
            directives.pending[:], hooks.pending[:] = outer
            if "path" not in found:  # The reader goes on to other packages.
                sys.path[:] = search_path
        return module

    def beside(self, name: str, importer: str) -> Optional[ModuleType]:
        """A module in a package's own folder, or below it, if sys.path leads there."""
        owner = importer.partition("/")[0]
        if owner not in self.folders or name in sys.modules:
            return None
        home = self.folders[owner] + "/"
        for entry in sys.path:
            folder = os.path.normpath(str(entry)) + "/"
            if folder.startswith(home):
                below = folder[len(home):] + name.replace(".", "/")
                found = self.from_repository(f"{owner}/{below}")
                if found:
                    return found
        return None

    def package_in(self, module: ModuleType, name: str) -> Any:
        wanted = "".join(word.capitalize() for word in re.split("[-_]+", name))
        package = vars(module).get(wanted, vars(module).get("_" + wanted))
        if not isinstance(package, directives.PackageType):
            raise SpackError(f"A package in this folder must define the class {wanted}.")
        setattr(package, "name", name)
        return package

    def legacy_names(self) -> Dict[str, Any]:
        """Older packages take the base classes for granted, and the oldest import nothing."""
        theirs = self.from_repository(BUILD_SYSTEMS + "._package_api_v1")
        bases = {name: getattr(theirs, name) for name in theirs.__all__} if theirs else {}
        return {**BASES, **self.api, **bases, "spack": self.module("spack")}

    def from_repository(self, name: str) -> Optional[ModuleType]:
        if name not in self.modules:
            if name in self.needs:
                raise ImportError(f"{name} imports itself")
            found = self.find(name)
            self.used.append(self.needs.setdefault(name, {name}))
            try:
                self.modules[name] = self.made_from(name, found)
            except BaseException:
                self.used[-2] |= self.needs.pop(name)
                raise
            finally:
                self.used.pop()
        self.used[-1] |= self.needs[name]
        return self.modules[name]

    def made_from(self, name: str, found: Found) -> Optional[ModuleType]:
        if "source" in found:
            return self.run(found)
        return Module(name, lambda part: self.module(f"{name}.{part}")) if found else None

    def module(self, name: str) -> ModuleType:
        if name.startswith("spack.build_systems"):
            name = name.replace("spack.build_systems", BUILD_SYSTEMS)
        if name.startswith(("spack_repo", "spack.pkg")):
            found = self.from_repository(name)
            if found:
                return found
            if not (name.startswith(BUILD_SYSTEMS) or BUILD_SYSTEMS.startswith(name)):
                raise ModuleNotFoundError(f"no repository has the module {name}")
        if name == "llnl.util.tty":
            return tty
        stand_in = Module(name, lambda part: self.stand_in(name, part))
        vars(stand_in).update(self.api, __all__=list(self.api))
        if name == "spack":  # These are modules too. An older package has the directives anyway.
            names = vars(stand_in)
            del names["variant"], names["version"]
            names["__all__"] = [name for name in self.api if name in names]
        return stand_in

    def stand_in(self, module: str, name: str) -> Any:
        full = f"{module}.{name}"
        is_folder = full in SUBMODULES
        if is_folder or module == BUILD_SYSTEMS or BUILD_SYSTEMS.startswith(full):
            return self.module(full)
        if module == "spack.package" and name.endswith("Package"):
            return self.legacy_names()[name]
        if name not in self.stand_ins:
            self.stand_ins[name] = absent.absent(name)
        return self.stand_ins[name]

    def statement(
        self, name: str, scope: Any = None, _: object = None, fromlist: Sequence[str] = (),
        level: int = 0,
    ) -> ModuleType:
        if level:
            name = resolve_name("." * level + name, scope["__package__"])
        if name == "platform":
            return host.platform_module(self.ask_host)
        top = name.partition(".")[0]
        if top not in SUPPLIED:
            is_whole = bool(fromlist) or name == top
            own = self.beside(name, scope.get("__name__", "")) if scope and is_whole else None
            return own or builtins.__import__(name, None, None, fromlist)
        module = self.module(name)
        return module if fromlist else self.module(top)
