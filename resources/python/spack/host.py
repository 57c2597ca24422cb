"""The machine that packages are read for, which need not be the one that reads them."""

import platform
from types import ModuleType, SimpleNamespace
from typing import Callable, Dict

# A package that asks about the host depends on it as on a module. No real one has this name.
MODULE = "<host>"

Ask = Callable[[], Dict[str, str]]


class Platform(str):
    """What host_platform() returns."""

    name = "linux"
    ask: Ask

    @property
    def default(self) -> str:
        return self.ask()["machine"]

    @property
    def default_os(self) -> str:
        return self.ask()["os"]

    def default_operating_system(self) -> SimpleNamespace:
        whole = self.default_os
        name = whole.rstrip("0123456789.")
        return SimpleNamespace(name=name, version=whole[len(name):])


def spack_platform(ask: Ask) -> Platform:
    described = Platform(Platform.name)
    described.ask = ask
    return described


def platform_module(ask: Ask) -> ModuleType:
    """Python's own, by which packages choose among binaries."""
    module = ModuleType(platform.__name__)
    vars(module).update(vars(platform), machine=lambda: ask()["machine"])
    return module
