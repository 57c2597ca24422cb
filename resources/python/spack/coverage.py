"""Which names a package uses in a build, and this implementation lacks."""

import ast
import re
from typing import Any, Iterator, List, Set, Tuple

from spack.absent import Absent

# Methods that Spack calls to test an install, to detect an external, or to fill a view.
NOT_IN_A_BUILD = r"_?(test|check|run_.*test|determine_|filter_detected|.*_view$|setup_.*test)"
OF_OTHER_SYSTEMS = frozenset("HKEY LC_ID_DYLIB MachO WindowsRegistryView macos_version".split())
# Attributes of Spack's packages, specs and stages that packages use, and that are not here.
ATTRIBUTES = frozenset("""
    do_fetch do_install do_patch do_stage expand_archive fetcher global_license_file
    install_log_path ref_version test_suite tester
""".split())


def nodes_of_a_build(tree: ast.AST) -> Iterator[ast.AST]:
    for node in ast.iter_child_nodes(tree):
        if isinstance(node, ast.FunctionDef):
            marks = "".join(map(ast.dump, node.decorator_list))
            if "run_tests" in marks or re.match(NOT_IN_A_BUILD, node.name) and "run_" not in marks:
                continue
        yield node
        yield from nodes_of_a_build(node)


def meaning_of(node: ast.AST, module: Any) -> Any:
    """Of a global name, or of a dotted name that starts with one of Spack's own modules."""
    if isinstance(node, ast.Name):
        return vars(module).get(node.id)
    owner = meaning_of(node.value, module) if isinstance(node, ast.Attribute) else None
    return getattr(owner, getattr(node, "attr")) if hasattr(owner, "__missing__") else None


def lacking_in(module: Any) -> List[Tuple[str, int]]:
    """Each name once, with its first line."""
    tree = ast.parse(module.__source__)
    functions = [node for node in nodes_of_a_build(tree) if isinstance(node, ast.FunctionDef)]
    seen: Set[str] = set(OF_OTHER_SYSTEMS)
    found = []
    for node in (node for function in functions for node in nodes_of_a_build(function)):
        meaning = meaning_of(node, module)
        name = meaning.__name__ if isinstance(meaning, Absent) else ""
        if isinstance(node, ast.Attribute) and node.attr in ATTRIBUTES:
            name = node.attr
        if name and name not in seen:
            seen.add(name)
            found.append((name, getattr(node, "lineno")))
    return found


def import_late_imports(module: Any) -> None:
    """A host gets only the modules that have been imported here, and a method may import more."""
    statement = module.__builtins__["__import__"]
    for node in ast.walk(ast.parse(module.__source__)):
        if isinstance(node, ast.ImportFrom) and node.col_offset and (
                node.level or str(node.module).startswith("spack")):
            statement(node.module or "", vars(module), None, ["*"], node.level)
