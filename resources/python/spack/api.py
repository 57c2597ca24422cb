"""What `from spack.package import *` gives a package, but for what host.py adds."""

import functools
import getpass
import os
import platform
import shutil
import typing
from pathlib import Path
from typing import Any, Dict

from spack import builder, compilers, elf, environment, errors, executable, filesystem, filtering
from spack import finding, finishing, hooks, package_base, spec, surroundings, tty, urls, variants
from spack import version, wrappers
from spack.absent import absent
from spack.directives import DIRECTIVES

NAMES_BY_MODULE = {
    builder: """
        BaseBuilder Builder BuilderWithDefaults GenericBuilder create_builder register_builder""",
    compilers: "compiler_spec microarchitecture_flags microarchitecture_flags_from_target",
    elf: "delete_needed_from_elf delete_rpath",
    environment: "EnvironmentModifications set_env",
    errors: """
        CompilerError InstallError NoHeadersError NoLibrariesError ProcessError SkipTest
        SpackError""",
    executable: """
        Executable MakeExecutable determine_number_of_jobs get_effective_jobs which which_string""",
    filesystem: """
        LinkTree Prefix ancestor can_access copy copy_tree dedupe filter_system_paths force_remove
        force_symlink is_exe is_system_path join_path keep_modification_time mkdirp
        path_contains_subdirectory remove_directory_contents remove_linked_tree safe_remove
        set_executable set_install_permissions touch working_dir""",
    filtering: "FileFilter change_sed_delimiter filter_file",
    finding: """
        FileList HeaderList LibraryList find find_all_headers find_all_libraries find_first
        find_headers find_libraries find_system_libraries""",
    finishing: "filter_shebang has_shebang sbang_install_path sbang_shebang_line",
    hooks: "on_package_attributes run_after run_before",
    os: "makedirs mkdir readlink remove removedirs rename symlink",
    package_base: "ModuleChangePropagator Package PackageBase classproperty",
    package_base.PackageBase: "build_system_flags env_flags inject_flags",
    shutil: "move rmtree",
    spec: "Spec",
    surroundings: "get_cmake_prefix_path",
    typing: "Dict List Optional",
    urls: "join_url substitute_version_in_url",
    variants: "any_combination_of auto_or_any_combination_of conditional disjoint_sets",
    version: "Version ver",
    wrappers: "filter_compiler_wrappers",
}

# These serve Spack's own tests of an install, or another OS, or only give credit.
WITHOUT_EFFECT = """
    apply_macos_rpath_fixups cache_extra_test_sources execute_install_time_tests
    fix_darwin_install_name maintainers make_package_test_rpath
""".split()

LACKING = """
    CompilerPropertyDetector HKEY LC_ID_DYLIB MachO WindowsRegistryView check_outputs compare_output
    compare_output_file compile_c_and_execute environment_modifications_for_specs find_compilers
    find_required_file get_elf_compat get_escaped_text_output get_path_args_from_module_line
    install_test_root libc_from_dynamic_linker module_command parse_dynamic_linker spack_script
    test_part
""".split()


def completions(*folders: str) -> Any:
    return lambda root: Path(root, "share", *folders)


API: Dict[str, Any] = {
    **{name: getattr(module, name) for module, names in NAMES_BY_MODULE.items()
       for name in names.split()},
    **dict.fromkeys(WITHOUT_EFFECT, lambda *_, **__: None),
    **{name: absent(name) for name in LACKING},
    **DIRECTIVES,
    "ClassProperty": typing.List,
    "all_deptypes": spec.ALL_TYPES,
    "bash_completion_path": completions("bash-completion", "completions"),
    "cd": os.chdir,
    "env": os.environ,
    "fish_completion_path": completions("fish", "vendor_completions.d"),
    "get_user": getpass.getuser,
    "install": filesystem.copy,
    "install_tree": filesystem.copy_tree,
    "kernel_version": lambda: version.Version(platform.release().partition("-")[0]),
    "library_extensions": ["a", "la", "so", "tbd", "dylib"],
    "macos_version": lambda: version.Version("0"),
    "memoized": functools.lru_cache(maxsize=None),
    "parse_elf": elf.Elf,
    "pwd": os.getcwd,
    "shared_library_suffix": lambda _: "so",
    "static_library_suffix": lambda _: "a",
    "tty": tty,
    "windows_sfn": str,
    "zsh_completion_path": completions("zsh", "site-functions"),
}
