"""What `from spack.package import *` gives a package while it is read, and not built."""

import os
import platform
import typing
from types import FunctionType
from typing import Any, Callable, Dict, Iterator, List, Optional, Tuple

from reader import spack_variants
from reader.spack_directives import DIRECTIVES, PackageType, build_system
from reader.spack_version import Version, ver

# These matter only to a build. Methods do not run here, so they need only to exist.
BUILD_NAMES = """
BaseBuilder Builder BuilderWithDefaults ClassProperty CompilerError CompilerPropertyDetector
EnvironmentModifications Executable FileFilter FileList GenericBuilder HKEY HeaderList InstallError
LibraryList LinkTree MakeExecutable ModuleChangePropagator NoHeadersError NoLibrariesError Prefix
ProcessError SkipTest SpackError Spec WindowsRegistryView apply_macos_rpath_fixups
build_system_flags env_flags execute_install_time_tests filter_compiler_wrappers inject_flags
maintainers memoized on_package_attributes register_builder run_after run_before tty
""".split()


class Inert(type):
    """Stands for any class, function, decorator or value of Spack's that reading can do without."""

    def __getattr__(cls, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return Nothing

    def __call__(cls, *arguments: Any, **_: Any) -> Any:
        decorated = len(arguments) == 1 and isinstance(arguments[0], (FunctionType, type))
        return arguments[0] if decorated else cls

    def __iter__(cls) -> Iterator[Any]:
        return iter(())

    def __getitem__(cls, _: object) -> Any:
        return cls

    def __add__(cls, other: object) -> object:
        return other

    __radd__ = __add__


class Nothing(metaclass=Inert):
    pass


def inert(name: str) -> Inert:
    """Each is a class of its own, since a package may inherit from two of them."""
    return Inert(name, (), {})


class classproperty:
    def __init__(self, getter: Callable[[Any], Any]) -> None:
        self.getter = getter

    def __get__(self, _: object, owner: type) -> Any:
        return self.getter(owner)


class PackageBase(metaclass=PackageType):
    name = ""
    has_code = True
    homepage: Optional[str] = None
    tags: Tuple[str, ...] = ()
    phases: List[str] = []
    import_modules: Tuple[str, ...] = ()
    flag_handler = build_system_flags = env_flags = inject_flags = Nothing
    auto_dispatch_options = _run_default_install_time_test_callbacks = Nothing
    sanity_check_prefix = test = Nothing


class Package(PackageBase):
    build_system("generic")


class Platform(str):
    name = "linux"
    default = platform.machine()
    default_os = ""


API: Dict[str, Any] = {
    **{name: inert(name) for name in BUILD_NAMES},
    **DIRECTIVES,
    **{name: getattr(typing, name) for name in ("Dict", "List", "Optional")},
    **{item.__name__: item for item in (
        Package, PackageBase, Version, classproperty, ver,
        spack_variants.any_combination_of, spack_variants.auto_or_any_combination_of,
        spack_variants.conditional, spack_variants.disjoint_sets)},
    "all_deptypes": ("build", "link", "run", "test"),
    "env": os.environ,
    "host_platform": lambda: Platform("linux"),
    "join_path": lambda *parts: os.path.join(*map(str, parts)),
    "kernel_version": lambda: Version(platform.release().partition("-")[0]),
    "macos_version": lambda: Version("0"),
    **dict.fromkeys(("which", "which_string"), lambda *_, **__: None),
}
