"""The class that every package comes from."""

import os
import sys
from typing import Any, Callable, Dict, List, Optional, Tuple

from spack import query, urls
from spack.compilers import Compilers
from spack.directives import PackageType, build_system
from spack.errors import InstallError
from spack.executable import Executable
from spack.filesystem import is_exe
from spack.variants import Definition
from spack.version import Version, Versions

# A flag handler deals flags out to the wrappers, the environment and the build system.
Dealt = Tuple[Optional[List[str]], ...]


class classproperty:
    def __init__(self, getter: Callable[[Any], Any]) -> None:
        self.getter = getter

    def __get__(self, _: object, owner: type) -> Any:
        return self.getter(owner)


class PackageBase(metaclass=PackageType):
    name = ""
    homepage: Optional[str] = None
    list_url: Optional[str] = None
    license_url = ""
    tags: Tuple[str, ...] = ()
    maintainers: List[str] = []
    fetch_options: Dict[str, Any] = {}
    has_code = parallel = transitive_rpaths = True
    extendable = license_required = manual_download = run_tests = False
    keep_werror: Optional[str] = None
    sanity_check_is_file: List[str] = []
    sanity_check_is_dir: List[str] = []

    import_modules: List[str] = []
    # Older packages name these as hooks. They are tests, or checks that every builder makes.
    sanity_check_prefix = _run_default_install_time_test_callbacks = lambda self: None
    _run_default_build_time_test_callbacks = test = sanity_check_prefix

    def __init__(self, spec: Any) -> None:
        self.spec = spec
        self.stage: Any = None

    def __getitem__(self, name: str) -> Any:
        return self.spec[name].package

    module = classproperty(lambda cls: sys.modules[cls.__module__])
    package_dir = classproperty(lambda cls: os.path.dirname(cls.module.__file__))
    versions = classproperty(lambda cls: {
        Version(row[4]): row.details for row in cls.rows if row[0] == "version"})

    version = property(lambda self: self.spec.version)
    prefix = property(lambda self: self.spec.prefix)
    home = property(lambda self: self.prefix)
    metadata_dir = property(lambda self: self.prefix.join(".spack"))
    cmake_prefix_paths = property(lambda self: [self.prefix])
    compiler = property(lambda self: Compilers(self.spec))
    is_extension = property(lambda self: self.extendee_spec is not None)
    rpath_args = property(lambda self: " ".join("-Wl,-rpath," + path for path in self.rpath))

    @property
    def command(self) -> Executable:
        path = self.home.bin.join(self.spec.name)
        if not is_exe(path):
            raise InstallError(f"There is no program {path}.")
        return Executable(path)

    @property
    def rpath(self) -> List[str]:
        prefixes = [node.prefix for node in self.spec.dependencies(deptype="link")]
        theirs = (prefix.join(name) for name in ("lib", "lib64") for prefix in prefixes)
        return [self.prefix.lib, self.prefix.lib64, *filter(os.path.isdir, theirs)]

    @property
    def download_instr(self) -> str:
        return f"See {self.homepage}."

    @classmethod
    def has_variant(cls, name: str) -> bool:
        return any(row[0] == "variant" and row[4] == name for row in cls.rows)

    @classmethod
    def defined(cls, name: str, spec: Any) -> Definition:
        """Of two definitions that both hold, the later one counts."""
        rows = [row for row in cls.rows if row[0] == "variant" and row[4] == name]
        found: Definition = ([row for row in rows if row.holds_for(spec)] or rows)[-1].details
        return found

    def get_variant(self, name: str) -> Definition:
        return self.defined(name, self.spec)

    def declared(self, *kinds: str) -> List[Any]:
        """The rows of these directives that hold for this build."""
        return [row for row in type(self).rows if row[0] in kinds and row.holds_for(self.spec)]

    def provides(self, virtual: str, versions: Optional[Versions] = None) -> bool:
        rows = (row for row in type(self).rows if row[0] == "provides")
        offers = [
            offer.versions for row in rows for offer in map(query.parse, row[4])
            if offer.name == virtual and row.holds_for(self.spec)
        ]
        return bool(offers) and all(
            offer is None or versions is None or offer.overlaps(versions) for offer in offers)

    @property
    def extendee_spec(self) -> Any:
        names = [query.parse(row[4]).name for row in self.declared("extends")]
        return next((node for node in self.spec.dependencies() if node.name in names), None)

    def extends(self, spec: Any) -> bool:
        return any(query.parse(row[4]).name == spec.name for row in self.declared("extends"))

    def do_stage(self, mirror_only: bool = False) -> None:
        """Some packages extend this, to rearrange their source before it is patched."""
        if self.stage is None:
            raise InstallError(f"Cairn has the source of {self.name} only in its own build.")
        self.stage.fill()

    def url_version(self, version: Version) -> str:
        return str(version)

    def url_for_version(self, version: Version) -> Optional[str]:
        return next(iter(urls.derived(self, version)), None)

    @classmethod
    def inject_flags(cls, name: str, flags: List[str]) -> Dealt:
        return flags, None, None

    @classmethod
    def env_flags(cls, name: str, flags: List[str]) -> Dealt:
        return None, flags, None

    @classmethod
    def build_system_flags(cls, name: str, flags: List[str]) -> Dealt:
        return None, None, flags

    flag_handler = inject_flags

    def flags_to_build_system_args(self, flags: Dict[str, List[str]]) -> None:
        if any(flags.values()):
            raise InstallError(f"The build system of {self.name} takes no compiler flags.")

    def setup_run_environment(self, env: Any) -> None:
        pass

    def setup_dependent_run_environment(self, env: Any, dependent_spec: Any) -> None:
        pass

    def setup_dependent_package(self, module: Any, dependent_spec: Any) -> None:
        pass


class Package(PackageBase):
    build_system("generic")


class ModuleChangePropagator:
    """Sets globals in the modules of a package and of its bases, but for Cairn's own."""

    def __init__(self, package: PackageBase) -> None:
        modules = (sys.modules.get(cls.__module__) for cls in type(package).__mro__)
        vars(self)["modules"] = [module for module in modules if hasattr(module, "__source__")]

    def __getattr__(self, name: str) -> Any:
        return getattr(self.modules[0], name)

    def __setattr__(self, name: str, value: object) -> None:
        for module in self.modules:
            setattr(module, name, value)

    def propagate_changes_to_mro(self) -> None:
        """Each change has gone to all of them already."""
