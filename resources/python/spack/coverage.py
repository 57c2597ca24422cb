"""Which names a package uses in a build, and this implementation lacks."""

import ast
import functools
import re
from typing import Any, Iterator, List, Set, Tuple

from spack.absent import Absent

# Methods that Spack calls to test an install, to detect an external, or to fill a view.
NOT_IN_A_BUILD = r"_?(test|check|run_.*test|determine_|filter_detected|.*_view$|setup_.*test)"
OF_OTHER_SYSTEMS = frozenset("HKEY LC_ID_DYLIB MachO WindowsRegistryView macos_version".split())
# Attributes of Spack's packages, specs and stages that packages use, and that are not here.
ATTRIBUTES = frozenset("""
    do_fetch do_install do_patch expand_archive fetcher global_license_file
    install_log_path ref_version test_suite tester
""".split())

# Parsing is slow, and the modules of base classes are asked about for nearly every node.
once_for_each_module = functools.lru_cache(maxsize=1024)


def marks_of(function: ast.FunctionDef) -> str:
    return "".join(map(ast.dump, function.decorator_list))


def is_called_outside_builds(function: ast.FunctionDef) -> bool:
    marks = marks_of(function)
    by_name = re.match(NOT_IN_A_BUILD, function.name) is not None
    return "run_tests" in marks or by_name and "run_" not in marks


def functions_in(tree: ast.AST) -> Iterator[ast.FunctionDef]:
    """The outermost ones."""
    for node in ast.iter_child_nodes(tree):
        if isinstance(node, ast.FunctionDef):
            yield node
        else:
            yield from functions_in(node)


def functions_of_a_build(tree: ast.AST) -> List[ast.FunctionDef]:
    """Leaves out tests and the like, and the helpers that only they name."""
    mentions = {
        function: {getattr(node, "attr", getattr(node, "id", "")) for node in ast.walk(function)}
        for function in functions_in(tree)
    }

    def only_helps_others(helper: ast.FunctionDef) -> bool:
        users = [f for f, names in mentions.items() if helper.name in names and f is not helper]
        return bool(users) and "run_" not in marks_of(helper) and others.issuperset(users)

    others: Set[ast.FunctionDef] = set()
    found = set(filter(is_called_outside_builds, mentions))
    while found:
        others |= found
        found = set(filter(only_helps_others, mentions.keys() - others))
    return [function for function in mentions if function not in others]


def meaning_of(node: ast.AST, module: Any) -> Any:
    """Of a global name, or of a dotted name that starts with one of Spack's own modules."""
    if isinstance(node, ast.Name):
        return vars(module).get(node.id)
    owner = meaning_of(node.value, module) if isinstance(node, ast.Attribute) else None
    return getattr(owner, getattr(node, "attr")) if hasattr(owner, "__missing__") else None


@once_for_each_module
def lacking_in(module: Any) -> List[Tuple[str, int]]:
    """Each name once, with its first line."""
    functions = functions_of_a_build(ast.parse(module.__source__))
    nodes = (node for function in functions for node in ast.walk(function))
    uses = [node for node in nodes if isinstance(node, (ast.Name, ast.Attribute))]
    seen: Set[str] = set(OF_OTHER_SYSTEMS)
    found = []
    for node in sorted(uses, key=lambda node: node.lineno):
        meaning = meaning_of(node, module)
        name = meaning.__name__ if isinstance(meaning, Absent) else ""
        if isinstance(node, ast.Attribute) and node.attr in ATTRIBUTES:
            name = node.attr
        if name and name not in seen:
            seen.add(name)
            found.append((name, node.lineno))
    return found


@once_for_each_module
def import_late_imports(module: Any) -> None:
    """A host gets only the modules that have been imported here, and a method may import more."""
    statement = module.__builtins__["__import__"]
    for node in ast.walk(ast.parse(module.__source__)):
        if isinstance(node, ast.ImportFrom) and node.col_offset and (
                node.level or str(node.module).startswith("spack")):
            statement(node.module or "", vars(module), None, ["*"], node.level)
