"""The canonical text of a package, which is the part of its source that Spack hashes.

The text has no comments, bare strings, directives or addresses. Which of a method's `@when` bodies
belong to it depends on the node, so the text is returned in pieces.
core/spack/package/canonical_text.cpp chooses among the pieces.
"""

import ast
from typing import Any, Dict, Iterator, List, Tuple

from reader.statement_text import Statements, is_bare_string

DIRECTIVES = frozenset("""
    build_system can_splice conflicts depends_on extends license maintainers patch provides
    redistribute requires resource variant version
""".split())
UNHASHED_ATTRIBUTES = frozenset("""
    cvs extendable git go gs hg homepage list_url maintainers make_jobs parallel s3 svn tags url
    urls
""".split())
BLOCKS = ("body", "handlers", "cases", "orelse", "finalbody")

# The bodies of each method. A body has one condition for each of its decorators.
Methods = Dict[str, List[Tuple[ast.FunctionDef, List[object]]]]


def blocks_of(node: ast.AST) -> Iterator[List[Any]]:
    return (getattr(node, name) for name in BLOCKS if hasattr(node, name))


def drop_strings(node: Any) -> None:
    if isinstance(node, (ast.Module, ast.ClassDef, ast.FunctionDef)):
        node.body = [child for child in node.body if not is_bare_string(child)] or [ast.Pass()]
    for block in blocks_of(node):
        for child in block:
            drop_strings(child)


def called_name(node: ast.AST) -> str:
    return getattr(node.func, "id", "") if isinstance(node, ast.Call) else ""


def drop_directives(node: Any, in_class: bool = False) -> bool:
    """Returns whether anything is left of the statement."""
    if isinstance(node, ast.Expr):
        return called_name(node.value) not in DIRECTIVES
    if isinstance(node, ast.Assign):
        return getattr(node.targets[0], "id", "") not in UNHASHED_ATTRIBUTES
    is_class = isinstance(node, ast.ClassDef)
    if isinstance(node, ast.FunctionDef) or (is_class and in_class):
        return True
    for block in blocks_of(node):
        block[:] = [child for child in block if drop_directives(child, in_class or is_class)]
    if is_class or (isinstance(node, ast.If) and node.orelse):
        node.body = node.body or [ast.Pass()]
    return not isinstance(node, (ast.For, ast.If, ast.While, ast.With)) or bool(node.body)


def is_when(decorator: Any) -> bool:
    return called_name(decorator) == "when" and len(decorator.args) == 1


def condition_of(decorator: Any) -> object:
    """Returns a spec or a Boolean. Returns None if only running the package can tell."""
    argument = decorator.args[0] if is_when(decorator) else None
    is_literal = isinstance(argument, ast.Constant) and isinstance(argument.value, (str, bool))
    return getattr(argument, "value") if is_literal else None


def find_methods(node: ast.AST, methods: Methods) -> None:
    """Spack goes by names alone, so the classes of one file share their methods."""
    if not isinstance(node, ast.FunctionDef):
        for block in blocks_of(node):
            for child in block:
                find_methods(child, methods)
        return
    if not node.decorator_list:
        methods[node.name] = []
    methods.setdefault(node.name, []).append((node, list(map(condition_of, node.decorator_list))))
    node.decorator_list = [one for one in node.decorator_list if not is_when(one)]


def drop_replaced(node: ast.AST, methods: Methods) -> bool:
    """Returns False for a function that a later function without decorators has replaced."""
    if isinstance(node, ast.FunctionDef):
        return any(body is node for body, _ in methods[node.name])
    for block in blocks_of(node):
        block[:] = [child for child in block if drop_replaced(child, methods)]
    return True


def pieces(source: bytes) -> List[List[object]]:
    """Each piece is [text], or [text, method, conditions] for one body of a method with `@when`."""
    module = ast.parse(source)
    drop_strings(module)
    drop_directives(module)
    methods: Methods = {}
    find_methods(module, methods)
    drop_replaced(module, methods)
    printed = Statements(module)
    choices = [
        (printed.extents[body], name, conditions)
        for name, bodies in methods.items()
        if any(one is not None for _, conditions in bodies for one in conditions)
        for body, conditions in bodies
    ]
    lines = [line + "\n" for line in printed.lines]
    found: List[List[object]] = []
    done = 0
    for (start, end), name, conditions in sorted(choices):
        found += [["".join(lines[done:start])], ["".join(lines[start:end]), name, conditions]]
        done = end
    return found + [["".join(lines[done:])]]
