"""What the other nodes do for a build, and for the users of an install: variables and globals."""

import os
from typing import Any, Dict, List

from spack.builder import create_builder
from spack.environment import EnvironmentModifications
from spack.executable import Executable, MakeExecutable, determine_number_of_jobs
from spack.filesystem import dedupe, filter_system_paths, is_system_path
from spack.package_base import ModuleChangePropagator
from spack.python import add_to_python_path
from spack.spec import STAYING, Node, breadth_first, dependents_first
from spack.wrappers import Wrappers, static_to_shared_library

# Beside those that the runner takes from any build.
DISTURBING = """
    CCC CPP CXXCPP FCLIBS FLIBS LD_LIBRARY_PATH LUA_CPATH LUA_PATH MPICC MPICXX MPIF77 MPIF90 MPIFC
    OBJC_INCLUDE_PATH R_ENVIRON R_HOME
""".split()
USUAL_FOLDERS = {
    "PATH": ["bin"],
    "MANPATH": ["man", "share/man"],
    "ACLOCAL_PATH": ["share/aclocal"],
    "PKG_CONFIG_PATH": ["lib/pkgconfig", "lib64/pkgconfig", "share/pkgconfig"],
    "CMAKE_PREFIX_PATH": [""],
}
COMPILER_GLOBALS = {"spack_cc": "CC", "spack_cxx": "CXX", "spack_f77": "F77", "spack_fc": "FC"}


def clean_environment() -> None:
    for name in [name for name in os.environ if name in DISTURBING or name.endswith("_ROOT")]:
        del os.environ[name]


def add_folders(env: EnvironmentModifications, node: Node, *variables: str) -> None:
    for variable in [] if is_system_path(node.prefix) else variables:
        for folder in filter(os.path.isdir, map(node.prefix.join, USUAL_FOLDERS[variable])):
            env.prepend_path(variable, folder)


def globals_of(node: Node, wrappers: Wrappers) -> Dict[str, Any]:
    """Dependencies put their own programs in the place of those that are found on PATH."""
    jobs = determine_number_of_jobs(node.package.parallel)
    return {
        **{name: MakeExecutable(name, jobs) for name in ("make", "ninja", "ctest")},
        **{name: Executable(name) for name in ("autoreconf", "cmake", "meson", "scons")},
        **{name: wrappers.paths.get(tool) for name, tool in COMPILER_GLOBALS.items()},
        "gmake": MakeExecutable("make", jobs),
        "python": Executable("python3"),
        "configure": Executable("./configure"),
        "dso_suffix": "so",
        "make_jobs": jobs,
        "prefix": node.prefix,
        "static_to_shared_library": static_to_shared_library,
    }


def older_hook(node: Node, name: str, *dependent: Node) -> List[EnvironmentModifications]:
    """Before Spack 0.13, one method set up both the build and the run."""
    both = [EnvironmentModifications(), EnvironmentModifications()]
    if hasattr(node.package, name):
        getattr(node.package, name)(*both, *dependent)
    return both


def for_users_of(node: Node, dependents: List[Node]) -> EnvironmentModifications:
    env = EnvironmentModifications()
    for dependent in dependents:
        env.extend(for_dependent(node, dependent))
    env.extend(older_hook(node, "setup_environment")[1])
    node.package.setup_run_environment(env)
    if node.external and node.name.startswith("py-"):  # It has no edge to a Python that would.
        add_to_python_path(env, node.prefix)
    env.extend(env.from_settings(node.extra_attributes.get("environment", {})))
    return env


def for_dependent(node: Node, dependent: Node) -> EnvironmentModifications:
    env = older_hook(node, "setup_dependent_environment", dependent)[1]
    node.package.setup_dependent_run_environment(env, dependent)
    return env


def borrowed_by(root: Node) -> List[Node]:
    """The installs of other stores that the root needs to run, unless another module has them."""
    found = [root]
    for node in found:
        needs = node.dependencies(deptype=STAYING)
        found += [need for need in needs if need.facts.get("borrowed") and need not in found]
    return found[1:]


class Surroundings:
    def __init__(self, root: Node) -> None:
        self.root = root
        tools = root.dependencies(deptype="build")
        self.running = set(breadth_first(tools, STAYING))
        self.on_path = set(tools).union(*(n.dependencies(deptype="run") for n in self.running))
        self.visible = {*tools, *breadth_first(root.dependencies(deptype="link"), "link")}
        # Later ones win, so each comes after what it needs, and after all externals.
        everything = breadth_first([root, *tools], STAYING)
        self.nodes = sorted(reversed(dependents_first(everything)), key=lambda n: not n.external)

    def users_of(self, node: Node, deptype: Any = "all") -> List[Node]:
        return [user for user in node.dependents(deptype) if user in self.nodes]

    def set_globals(self, wrappers: Wrappers) -> None:
        """Base classes are shared, so the root has the last word."""
        for node in self.nodes:
            create_builder(node.package)
            module = ModuleChangePropagator(node.package)
            for name, value in globals_of(node, wrappers).items():
                setattr(module, name, value)
            for need in sorted(node.dependencies(), key=lambda n: not n.external):
                if need in self.nodes:
                    need.package.setup_dependent_package(module, node)

    def for_build(self, wrappers: Wrappers) -> EnvironmentModifications:
        env = EnvironmentModifications()
        env.set("CONFIG_SITE", os.devnull)
        env.set("LC_ALL", "C")
        wrappers.set_up(env)
        for node in self.nodes:
            if node in self.visible:
                add_folders(env, node, "CMAKE_PREFIX_PATH", "PKG_CONFIG_PATH")
                env.extend(older_hook(node, "setup_dependent_environment", self.root)[0])
                create_builder(node.package).setup_dependent_build_environment(env, self.root)
            if node in self.on_path:
                add_folders(env, node, "PATH")
            if node in self.running:
                changes = for_users_of(node, self.users_of(node, STAYING))
                changes.drop(*COMPILER_GLOBALS.values())
                env.extend(changes)
        env.extend(older_hook(self.root, "setup_environment")[0])
        create_builder(self.root.package).setup_build_environment(env)
        env.prepend_path("PATH", wrappers.folder)
        return env

    def for_module(self) -> EnvironmentModifications:
        """An external has no module of Cairn's, so those that need it to run speak for it.

        They also speak for an install in a store of Spack's, and for all that it needs there.
        """
        env = EnvironmentModifications()
        borrowed = dependents_first(borrowed_by(self.root))[::-1]
        users = [*borrowed, self.root]
        for node in dedupe(need for user in users for need in user.dependencies(deptype="run")):
            if node.external and not node.external_modules:
                add_folders(env, node, "PATH")
                env.extend(for_users_of(node, []))
        for node in borrowed:
            add_folders(env, node, *USUAL_FOLDERS)
            for need in node.dependencies(deptype=STAYING):
                env.extend(for_dependent(need, node))
            env.extend(for_users_of(node, []))
        add_folders(env, self.root, *USUAL_FOLDERS)
        for node in self.root.dependencies(deptype=STAYING):
            env.extend(for_dependent(node, self.root))
        env.extend(for_users_of(self.root, []))
        return env


def get_cmake_prefix_path(pkg: Any) -> List[str]:
    spec = pkg.spec
    nodes = dependents_first(dedupe([
        *spec.dependencies(deptype="build"), *spec.traverse(root=False, deptype="link")]))
    nodes.sort(key=lambda node: node.external)
    return filter_system_paths(path for n in nodes for path in n.package.cmake_prefix_paths)
