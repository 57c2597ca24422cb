"""The compiler wrappers of one build, and the variables that tell them what to add.

resources/spack/wrapper.sh reads those. They have Spack's names, since packages change them.
"""

import os
import shlex
from contextlib import suppress
from functools import partial
from types import FunctionType
from typing import Any, Dict, List

from spack import compilers, hooks
from spack.environment import EnvironmentModifications
from spack.errors import NoHeadersError, NoLibrariesError
from spack.executable import Executable, which_string
from spack.filesystem import dedupe, filter_system_paths, is_system_path, mkdirp
from spack.filtering import filter_file
from spack.finding import find
from spack.spec import FLAGS, LANGUAGES

# Each variable with its language, and the plain names of its wrapper.
TOOLS = {
    "CC": ("c", ["cc", "c89", "c99"]),
    "CXX": ("cxx", ["c++"]),
    "F77": ("fortran", ["f77"]),
    "FC": ("fortran", ["f90", "f95", "fc", "ftn"]),
}
OTHER_TOOLS = {"cpp": "CPP", "ld": "LD", "ld.gold": "LD", "ld.lld": "LD"}


class Wrappers:
    def __init__(self, spec: Any, folder: str) -> None:
        self.spec = spec
        self.folder = folder
        self.real: Dict[str, str] = {}
        for variable, (language, _) in TOOLS.items():
            compiler = compilers.compiler_for(spec, language)
            if compiler:
                self.real[variable] = compilers.drivers_of(compiler)[language]
        # Build systems know a compiler by its name.
        self.paths = {
            variable: os.path.join(folder, os.path.basename(path))
            for variable, path in self.real.items()
        }

    def write(self) -> None:
        script = os.path.abspath(os.path.join(os.path.dirname(__file__), "wrapper.sh"))
        tools = {name: tool for name, tool in OTHER_TOOLS.items() if which_string(name)}
        for variable, path in self.paths.items():
            tools.update(dict.fromkeys([*TOOLS[variable][1], os.path.basename(path)], variable))
        mkdirp(self.folder)
        for name, tool in tools.items():
            with open(os.path.join(self.folder, name), "w") as wrapper:
                wrapper.write(f"#!/bin/bash\ntool={tool}\nsource {shlex.quote(script)}\n")
            os.chmod(wrapper.name, 0o755)

    def set_up(self, env: EnvironmentModifications) -> None:
        for variable, path in self.paths.items():
            language = TOOLS[variable][0]
            env.set(variable, path)
            env.set(f"SPACK_{variable}", self.real[variable])
            env.set(f"SPACK_{variable}_LINKER_ARG", "-Wl,")
            env.set(f"SPACK_{variable}_RPATH_ARG", "-Wl,-rpath,")
            env.set(f"SPACK_TARGET_ARGS_{compilers.DRIVER_OF[language].upper()}",
                    compilers.microarchitecture_flags(self.spec, language))
        env.set("SPACK_COMPILER_WRAPPER_PATH", self.folder)
        env.set("SPACK_SHORT_SPEC", self.spec.short_spec)
        env.set("CAIRN_KEEP_WERROR", self.spec.package.keep_werror or "none")
        self.set_folders(env)
        self.deal_flags(env)

    def set_folders(self, env: EnvironmentModifications) -> None:
        """A dependency comes before those that need it, and externals come last."""
        spec = self.spec
        linked = list(spec.traverse(root=False, order="post", deptype="link"))
        direct = spec.dependencies(deptype="link")
        includes: List[str] = []
        libraries: List[str] = []
        rpaths = [spec.prefix.lib, spec.prefix.lib64]
        for node in sorted(linked, key=lambda node: bool(node.external)):
            if is_system_path(node.prefix):
                continue
            own = list(filter(os.path.isdir, [node.prefix.lib, node.prefix.lib64]))
            with suppress(NoLibrariesError):
                own = spec[node.name].libs.directories + own
            with suppress(NoHeadersError):
                includes += spec[node.name].headers.directories
            libraries += own
            rpaths += own if spec.package.transitive_rpaths or node in direct else []
        for compiler in spec.dependencies(virtuals=LANGUAGES):
            rpaths += compiler.extra_attributes.get("extra_rpaths", [])
            rpaths += compilers.implicit_rpaths(compiler)
        for kind, folders in (("INCLUDE", includes), ("LINK", libraries), ("RPATH", rpaths)):
            env.set_path(f"SPACK_{kind}_DIRS", dedupe(filter_system_paths(folders)))

    def deal_flags(self, env: EnvironmentModifications) -> None:
        package = self.spec.package
        handler = package.flag_handler
        if isinstance(handler, FunctionType):  # It has been set on the instance.
            handler = partial(handler, package)
        for_build_system = {}
        for name in FLAGS:
            dealt = handler(name, list(self.spec.compiler_flags[name]))
            for variable, chosen in zip((f"SPACK_{name.upper()}", name.upper()), dealt):
                if chosen:
                    env.set(variable, " ".join(chosen))
            for_build_system[name] = dealt[2] or []
        package.flags_to_build_system_args(for_build_system)


def filter_compiler_wrappers(
    *files: str, after: str = "install", relative_root: str = "", recursive: bool = False,
    **_: object,
) -> None:
    """Has installed scripts such as mpicc name the real compilers, and not the wrappers."""
    def unwrap(owner: Any) -> None:
        paths = find(os.path.join(owner.prefix, relative_root or ""), files, recursive)
        scripts = [path for path in paths if not os.path.islink(path)]
        wrappers = Wrappers(owner.spec, os.environ["SPACK_COMPILER_WRAPPER_PATH"])
        for variable, path in sorted(wrappers.paths.items(), key=lambda pair: -len(pair[1])):
            filter_file(path, wrappers.real[variable], *scripts, string=True)
        filter_file("-Wl,--enable-new-dtags", "", *scripts, string=True)

    hooks.run_after(after)(unwrap)


def static_to_shared_library(static_lib: str, shared_lib: str = "", **options: Any) -> None:
    plain = shared_lib or os.path.splitext(static_lib)[0] + ".so"
    versions = [str(options[key]) for key in ("version", "compat_version") if options.get(key)]
    names = dedupe([*(f"{plain}.{version}" for version in versions), plain])
    soname = os.path.basename(names[len(set(versions)) - 1])
    Executable(options.get("compiler", os.environ["CC"]))(
        "-shared", "-Wl,-soname," + soname, "-Wl,--whole-archive", static_lib,
        "-Wl,--no-whole-archive", *options.get("arguments", []), "-o", names[0])
    for name in names[1:]:
        os.symlink(os.path.basename(names[0]), name)
