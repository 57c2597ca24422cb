"""Make, and configure scripts, for repositories that bring no base classes."""

import os
from typing import Any, Callable, Dict, List, Optional, Tuple

from spack import hooks
from spack.builder import BuilderWithDefaults, register_builder
from spack.directives import build_system
from spack.executable import Executable
from spack.filesystem import force_remove, working_dir
from spack.finding import find
from spack.package_base import PackageBase


class MakefilePackage(PackageBase):
    build_system("makefile")


class AutotoolsPackage(PackageBase):
    build_system("autotools")

    def flags_to_build_system_args(self, flags: Dict[str, List[str]]) -> None:
        named = dict(flags, fcflags=flags["fflags"], libs=flags["ldlibs"], ldlibs=[])
        self.configure_flag_args = [
            f"{name.upper()}={' '.join(words)}" for name, words in named.items() if words]


class TargetBuilder(BuilderWithDefaults):
    """Builds some targets, and then installs others, with one tool."""

    package_attributes: Tuple[str, ...] = ("build_directory", "build_targets", "install_targets")
    build_targets: List[str] = []
    install_targets = ["install"]

    @property
    def build_directory(self) -> Any:
        return self.stage.source_path

    @property
    def tool(self) -> Any:
        return self.pkg.module.make

    def build(self, pkg: Any, spec: Any, prefix: str) -> None:
        with working_dir(self.build_directory):
            self.tool(*self.build_targets)

    def install(self, pkg: Any, spec: Any, prefix: str) -> None:
        with working_dir(self.build_directory):
            self.tool(*self.install_targets)


@register_builder("makefile")
class MakefileBuilder(TargetBuilder):
    phases = ("edit", "build", "install")

    def edit(self, pkg: Any, spec: Any, prefix: str) -> None:
        """For packages whose makefile has to be told things."""


@register_builder("autotools")
class AutotoolsBuilder(TargetBuilder):
    phases = ("autoreconf", "configure", "build", "install")
    package_methods = ("configure_args",)
    package_attributes = TargetBuilder.package_attributes + (
        "autoreconf_extra_args", "configure_directory", "force_autoreconf",
        "install_libtool_archives")
    autoreconf_extra_args: List[str] = []
    force_autoreconf = install_libtool_archives = False

    configure_directory = property(lambda self: self.stage.source_path)
    configure_abs_path = property(
        lambda self: os.path.join(self.stage.source_path, self.configure_directory, "configure"))

    @property
    def build_directory(self) -> Any:
        return self.configure_directory

    def configure_args(self) -> List[str]:
        return []

    def autoreconf(self, pkg: Any, spec: Any, prefix: str) -> None:
        if os.path.exists(self.configure_abs_path) and not self.force_autoreconf:
            return
        macros = (node.prefix.share.aclocal for node in spec.dependencies(deptype="build"))
        folders = ["-I" + folder for folder in macros if os.path.isdir(folder)]
        with working_dir(self.configure_directory):
            pkg.module.autoreconf("--install", "--force", *folders, *self.autoreconf_extra_args)

    def configure(self, pkg: Any, spec: Any, prefix: str) -> None:
        script = Executable(self.configure_abs_path)
        script.add_default_env("FORCE_UNSAFE_CONFIGURE", "1")  # Some refuse to run as root.
        arguments = [*pkg.configure_flag_args, f"--prefix={prefix}", *self.configure_args()]
        with working_dir(self.build_directory, create=True):
            script(*arguments)

    @hooks.run_after("install")
    def remove_libtool_archives(self) -> None:
        if not self.install_libtool_archives:
            force_remove(*find(self.prefix, "*.la"))

    def switches(
        self, yes: str, no: str, name: str, activation_value: Any = None,
        variant: Optional[str] = None,
    ) -> List[str]:
        """One for a variant that is on or off, and else one for each of its values."""
        def spelled(word: str, is_on: bool) -> str:
            own: Optional[Callable[[bool], str]] = getattr(self.pkg, f"{yes}_or_{no}_{word}", None)
            if own:
                return own(is_on)
            if not is_on:
                return f"--{no}-{word}"
            value = self.spec[word].prefix if activation_value == "prefix" else (
                activation_value and activation_value(word))
            return f"--{yes}-{word}" + (f"={value}" if value else "")

        values = self.pkg.get_variant(variant or name).values
        chosen = self.spec.variants.get(variant or name)
        if chosen is None:
            return []
        if isinstance(chosen.value, bool):
            return [spelled(name, chosen.value)]
        return [spelled(word, word in chosen) for word in getattr(values, "feature_values", values)]

    def with_or_without(self, *arguments: Any, **options: Any) -> List[str]:
        return self.switches("with", "without", *arguments, **options)

    def enable_or_disable(self, *arguments: Any, **options: Any) -> List[str]:
        return self.switches("enable", "disable", *arguments, **options)
