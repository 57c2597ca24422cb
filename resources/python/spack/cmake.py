"""CMake, for repositories that bring no base classes."""

import os
from typing import Any, Dict, List, Optional

from spack.builder import register_builder
from spack.directives import build_system, depends_on, variant, when
from spack.filesystem import working_dir
from spack.makefile import TargetBuilder
from spack.package_base import PackageBase
from spack.surroundings import get_cmake_prefix_path

FLAG_VARIABLES = {
    "cflags": ["C_FLAGS"],
    "cxxflags": ["CXX_FLAGS"],
    "fflags": ["Fortran_FLAGS"],
    "cppflags": ["C_FLAGS", "CXX_FLAGS", "Fortran_FLAGS"],
    "ldflags": ["EXE_LINKER_FLAGS", "MODULE_LINKER_FLAGS", "SHARED_LINKER_FLAGS"],
    "ldlibs": ["C_STANDARD_LIBRARIES", "CXX_STANDARD_LIBRARIES", "Fortran_STANDARD_LIBRARIES"],
}


def generator(*names: str, default: str = "") -> None:
    variant("generator", default=default or names[0], values=names, when="build_system=cmake",
            description="What CMake writes its rules for")


def define(name: str, value: object) -> str:
    if isinstance(value, bool):
        return f"-D{name}:BOOL={'ON' if value else 'OFF'}"
    items = value if isinstance(value, (list, tuple)) else [value]
    return f"-D{name}:STRING={';'.join(map(str, items))}"


def standard_arguments(pkg: Any) -> List[str]:
    variants = pkg.spec.facts["variants"]
    settings = {
        "INSTALL_PREFIX": pkg.prefix,
        "BUILD_TYPE": variants.get("build_type", "RelWithDebInfo"),
        "INTERPROCEDURAL_OPTIMIZATION": variants.get("ipo", False),
        "INSTALL_RPATH": [pkg.prefix.lib, pkg.prefix.lib64],
        "INSTALL_RPATH_USE_LINK_PATH": True,
        "PREFIX_PATH": get_cmake_prefix_path(pkg),
        "VERBOSE_MAKEFILE": True,
        **getattr(pkg, "cmake_flags", {}),
    }
    rules = "Ninja" if variants.get("generator") == "ninja" else "Unix Makefiles"
    return ["-G", rules, *(define("CMAKE_" + name, value) for name, value in settings.items())]


class CMakePackage(PackageBase):
    build_system("cmake")
    with when("build_system=cmake"):
        variant("build_type", default="Release", description="CMake's build type",
                values=("Debug", "Release", "RelWithDebInfo", "MinSizeRel"))
        variant("ipo", default=False, description="Optimise across procedures")
        depends_on("cmake", type="build")
    generator("make", "ninja")
    depends_on("ninja", type="build", when="generator=ninja")

    define = staticmethod(define)

    def flags_to_build_system_args(self, flags: Dict[str, List[str]]) -> None:
        self.cmake_flags: Dict[str, str] = {}
        for kind, words in flags.items():
            for name in FLAG_VARIABLES[kind] if words else []:
                self.cmake_flags[name] = " ".join([self.cmake_flags.get(name, ""), *words]).strip()


@register_builder("cmake")
class CMakeBuilder(TargetBuilder):
    phases = ("cmake", "build", "install")
    package_methods = ("cmake_args",)
    package_attributes = TargetBuilder.package_attributes + (
        "root_cmakelists_dir", "std_cmake_args")

    define = staticmethod(define)
    root_cmakelists_dir = property(lambda self: self.stage.source_path)
    std_cmake_args = property(lambda self: standard_arguments(self.pkg))

    @property
    def build_directory(self) -> Any:
        return os.path.join(self.stage.path, "spack-build-" + self.spec.dag_hash(7))

    @property
    def tool(self) -> Any:
        return self.pkg.module.ninja if "generator=ninja" in self.spec else self.pkg.module.make

    def define_from_variant(self, name: str, variant: Optional[str] = None) -> str:
        chosen = self.spec.variants.get(self.pkg.get_variant(variant or name.lower()).name)
        return "" if chosen is None else define(name, chosen.value)

    def cmake_args(self) -> List[str]:
        return []

    def cmake(self, pkg: Any, spec: Any, prefix: str) -> None:
        arguments = [*self.std_cmake_args, *self.cmake_args()]
        source = os.path.abspath(self.root_cmakelists_dir)
        with working_dir(self.build_directory, create=True):
            pkg.module.cmake(*filter(None, arguments), source)
