"""Builders: the phases of a build system, and how a package's own methods take their place."""

import os
import sys
from functools import partial
from typing import Any, Callable, Dict, List, Tuple

from spack import hooks
from spack.errors import InstallError

BUILDERS: Dict[str, Any] = {}
SET_UP = ("setup_build_environment", "setup_dependent_build_environment")
OVERRIDABLE = [
    f"{age}_{kind}" for age in ("package", "legacy")
    for kind in ("methods", "long_methods", "attributes")
]


def register_builder(build_system: str) -> Callable[[Any], Any]:
    def register(cls: Any) -> Any:
        cls.build_system = build_system
        BUILDERS[build_system] = cls
        return cls

    return register


class BaseBuilder(metaclass=hooks.HookedType):
    def __init__(self, pkg: Any) -> None:
        self.pkg = pkg

    spec = property(lambda self: self.pkg.spec)
    stage = property(lambda self: self.pkg.stage)
    prefix = property(lambda self: self.pkg.prefix)

    def setup_build_environment(self, env: Any) -> None:
        self.pass_on("setup_build_environment", env)

    def setup_dependent_build_environment(self, env: Any, dependent_spec: Any) -> None:
        self.pass_on("setup_dependent_build_environment", env, dependent_spec)

    def pass_on(self, method: str, *arguments: object) -> None:
        """To a mixin that is listed after the builder."""
        if hasattr(super(), method):
            getattr(super(), method)(*arguments)


class Builder(BaseBuilder):
    phases: Tuple[str, ...] = ()
    package_methods: Tuple[str, ...] = ()
    package_long_methods: Tuple[str, ...] = ()
    package_attributes: Tuple[str, ...] = ()
    legacy_methods = legacy_long_methods = legacy_attributes = package_methods
    archive_files: List[str] = []
    build_time_test_callbacks: List[str] = []
    install_time_test_callbacks: List[str] = []


class BuilderWithDefaults(Builder):
    @hooks.run_after("install")
    def check_prefix(self) -> None:
        for paths, test in ((self.pkg.sanity_check_is_file, os.path.isfile),
                            (self.pkg.sanity_check_is_dir, os.path.isdir)):
            for path in [paths] if isinstance(paths, str) else paths:
                if not test(os.path.join(self.prefix, path)):
                    raise InstallError(f"The install has no {path}.")
        if not os.listdir(self.prefix):
            raise InstallError("Nothing was installed.")


@register_builder("generic")
class GenericBuilder(BuilderWithDefaults):
    phases = ("install",)

    def install(self, pkg: Any, spec: Any, prefix: str) -> None:
        raise InstallError(f"{pkg.name} has no install method.")


class Forward:
    """An attribute that is looked up elsewhere, until an instance sets its own."""

    def __init__(self, get: Callable[[], Any]) -> None:
        self.get = get

    def __get__(self, instance: object, _: type) -> Any:
        return self if instance is None else self.get()


def adapted(standard: Any, pkg: Any) -> Any:
    """A builder for a package that has none of its own.

    The builder asks the package for all that a package may override. The package gets a last base
    class, which answers with the standard builder's defaults, so super() reaches them too.
    """
    phases = tuple(getattr(pkg, "phases", standard.phases))

    def default(name: str) -> Any:
        found = getattr(super(adapter, builder), name)
        return partial(found, pkg) if name in standard.phases else found

    def override(name: str) -> Any:
        found = getattr(pkg, name)
        return (lambda _, *arguments: found(*arguments)) if name in phases else found

    listed = [name for key in OVERRIDABLE for name in getattr(standard, key)]
    body: Dict[str, Any] = {
        name: Forward(partial(override, name)) for name in (*phases, *SET_UP, *listed)}
    adapter: Any = type(standard)(standard.__name__, (standard,), dict(body, phases=phases))
    builder = adapter(pkg)

    cls: Any = type(pkg)
    lacking = (name for name in dir(standard) if not name.startswith("__"))
    defaults = type("Defaults", (), {name: Forward(partial(default, name)) for name in lacking})
    pkg.__class__ = type(cls)(cls.__name__, (cls, defaults), {"__module__": cls.__module__})
    adapter.hooks = [
        hook._replace(call=partial(lambda call, _: call(pkg), hook.call)) for hook in cls.hooks
    ] + standard.hooks
    return builder


def build_system_of(pkg: Any) -> str:
    return str(pkg.spec.facts["variants"].get("build_system", "generic"))


def create_builder(pkg: Any) -> Any:
    """A package has its own if its module, or that of a base, has a class of the usual name."""
    if "builder" not in vars(pkg):
        standard = BUILDERS.get(build_system_of(pkg), GenericBuilder)
        modules = (sys.modules.get(cls.__module__) for cls in type(pkg).__mro__)
        named = (getattr(module, standard.__name__, standard) for module in modules)
        own = next((cls for cls in named if is_of_a_package(cls.__module__)), None)
        pkg.builder = own(pkg) if own else adapted(standard, pkg)
    return pkg.builder


def is_of_a_package(module: str) -> bool:
    return module.startswith("spack.pkg.") or module.endswith(".package")


def package_modules(package: type) -> List[str]:
    """Its own, and those of the packages that it inherits from."""
    return list(filter(is_of_a_package, dict.fromkeys(cls.__module__ for cls in package.__mro__)))


def run_phase(builder: Any, phase: str) -> None:
    def run_hooks(moment: str) -> None:
        for hook in type(builder).hooks:
            if hook[:2] == (moment, phase) and builder.spec.satisfies(hook.when or ""):
                hook.call(builder)

    run_hooks("before")
    getattr(builder, phase)(builder.pkg, builder.spec, builder.prefix)
    run_hooks("after")
