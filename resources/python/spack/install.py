"""Builds one node of a graph, in this process: its phases may leave things for each other."""

import os
import traceback
from typing import Callable, Dict, List, Optional, Tuple

from spack import cmake, finishing, meson, python
from spack.builder import create_builder, is_of_a_package, run_phase
from spack.environment import EnvironmentModifications
from spack.errors import SpackError
from spack.filesystem import mkdirp, working_dir
from spack.package_base import ModuleChangePropagator
from spack.spec import Node
from spack.stage import Stage
from spack.surroundings import Surroundings, clean_environment
from spack.wrappers import Wrappers


class Install:
    def __init__(self, node: Node, stage: Stage) -> None:
        self.node = node
        self.stage = node.package.stage = stage
        self.wrappers = Wrappers(node, os.path.join(stage.path, "wrappers"))
        self.wrappers.write()
        self.surroundings = Surroundings(node)
        self.before_build: Dict[str, str] = {}

    def enter(self, load: Callable[[List[str]], Dict[str, str]]) -> None:
        """Gives this process the build's variables, and the packages their globals.

        `load` says what the variables are once the modules of some externals are loaded.
        """
        clean_environment()
        nodes = self.surroundings.nodes
        variables = load([name for node in nodes for name in node.external_modules or []])
        os.environ.clear()
        os.environ.update(variables, SPACK_COMPILER_WRAPPER_PATH=self.wrappers.folder)
        self.before_build = dict(os.environ)
        self.surroundings.set_globals(self.wrappers)
        self.surroundings.for_build(self.wrappers).apply_modifications()
        if self.node.facts["legacy"]:
            module = ModuleChangePropagator(self.node.package)
            module.std_cmake_args = cmake.standard_arguments(self.node.package)
            module.std_meson_args = meson.standard_arguments(self.node.package)
            module.std_pip_args = python.PIP_INSTALL

    def run(self, announce: Callable[[str], None]) -> EnvironmentModifications:
        """Returns what the install's module has to do."""
        package = self.node.package
        announce("unpack")
        package.do_stage()
        own_patch = getattr(package, "patch", None)
        if self.stage.inputs["patches"] or callable(own_patch):
            announce("patch")
            self.stage.apply_patches()
        mkdirp(self.node.prefix)
        builder = create_builder(package)
        with working_dir(self.stage.source_path):
            if callable(own_patch):
                own_patch()
            for phase in builder.phases:
                announce(phase)
                run_phase(builder, phase)
        finishing.finish(self.node.prefix)
        # A sourced script is known by what it changes, and the build may have made those changes.
        os.environ.clear()
        os.environ.update(self.before_build)
        return self.surroundings.for_module()


def cause_of(error: BaseException) -> str:
    if isinstance(error, OSError) and error.filename:
        cause = f"{error.filename}: {error.strerror}"
    elif isinstance(error, (SpackError, KeyError, RuntimeError)) and error.args:
        cause = str(error.args[0])
    else:
        cause = f"{type(error).__name__}: {error}"
    return " ".join(cause.split())[:500].rstrip(".") + "."


def line_of(error: BaseException) -> Optional[Tuple[str, int]]:
    """The module and the number of the innermost line that is a package's."""
    lines = [(f.f_code.co_filename, line) for f, line in traceback.walk_tb(error.__traceback__)]
    return next((line for line in reversed(lines) if is_of_a_package(line[0])), None)
