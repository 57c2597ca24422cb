"""Meson, for repositories that bring no base classes."""

import os
from typing import Any, List

from spack.builder import register_builder
from spack.directives import build_system, depends_on, variant, when
from spack.filesystem import working_dir
from spack.makefile import TargetBuilder
from spack.package_base import PackageBase


def standard_arguments(pkg: Any) -> List[str]:
    variants = pkg.spec.facts["variants"]
    libraries = variants.get("default_library", "shared")
    settings = {
        "prefix": pkg.prefix,
        "libdir": pkg.prefix.lib,
        "buildtype": variants.get("buildtype", "release"),
        "strip": "true" if variants.get("strip") else "false",
        "default_library": "both" if "," in libraries else libraries,
        "wrap_mode": "nodownload",
    }
    return [f"-D{name}={value}" for name, value in settings.items()]


class MesonPackage(PackageBase):
    build_system("meson")
    with when("build_system=meson"):
        variant("buildtype", default="release", description="Meson's build type",
                values=("plain", "debug", "debugoptimized", "release", "minsize"))
        variant("default_library", default="shared", values=("shared", "static"), multi=True,
                description="The kinds of library to build")
        variant("strip", default=False, description="Strip what is installed")
        depends_on("meson", type="build")
        depends_on("ninja", type="build")


@register_builder("meson")
class MesonBuilder(TargetBuilder):
    phases = ("meson", "build", "install")
    package_methods = ("meson_args",)
    package_attributes = TargetBuilder.package_attributes + (
        "root_mesonlists_dir", "std_meson_args")

    root_mesonlists_dir = property(lambda self: self.stage.source_path)
    std_meson_args = property(lambda self: standard_arguments(self.pkg))

    @property
    def build_directory(self) -> Any:
        return os.path.join(self.stage.path, "spack-build-" + self.spec.dag_hash(7))

    @property
    def tool(self) -> Any:
        return self.pkg.module.ninja

    def meson_args(self) -> List[str]:
        return []

    def meson(self, pkg: Any, spec: Any, prefix: str) -> None:
        arguments = [*self.std_meson_args, *self.meson_args()]
        source = os.path.abspath(self.root_mesonlists_dir)
        with working_dir(self.build_directory, create=True):
            pkg.module.meson("setup", source, *arguments)
