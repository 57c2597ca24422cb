"""What can be seen in a package's source without running it. Spans are in bytes."""

import ast
import re
from typing import Any, Dict, Iterator, List, Optional, Tuple

from reader.outline import Outline

Guard = Tuple[str, bool]  # A spec, and whether the package satisfies it.


def text(node: Optional[ast.AST]) -> Optional[str]:
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else None


def last_name(node: ast.AST) -> str:
    return node.attr if isinstance(node, ast.Attribute) else getattr(node, "id", "")


def is_own_spec(node: ast.AST) -> bool:
    owner = last_name(node.value) if isinstance(node, ast.Attribute) else "self"
    return last_name(node) == "spec" and owner == "self"


def tested_spec(test: ast.expr) -> Optional[str]:
    """The spec of `"+x" in spec` or `spec.satisfies("+x")`."""
    if isinstance(test, ast.Compare) and isinstance(test.ops[0], ast.In):
        return text(test.left) if is_own_spec(test.comparators[0]) else None
    if isinstance(test, ast.Call) and isinstance(test.func, ast.Attribute) and test.args:
        if test.func.attr == "satisfies" and is_own_spec(test.func.value):
            return text(test.args[0])
    return None


def guarded_reads(body: List[ast.stmt], guards: List[Guard]) -> Iterator[Tuple[Any, ...]]:
    """Each spec["name"] that is reached whenever its guards hold, as far as that is plain."""
    for statement in body:
        inside = list(ast.walk(statement))
        if isinstance(statement, ast.If):
            spec = tested_spec(statement.test)
            if spec:
                yield from guarded_reads(statement.body, [*guards, (spec, True)])
                yield from guarded_reads(statement.orelse, [*guards, (spec, False)])
        elif any(holds for _, holds in guards) and not any(
            isinstance(node, (ast.stmt, ast.IfExp, ast.BoolOp, ast.Lambda)) for node in inside[1:]
        ):
            for node in inside:
                if isinstance(node, ast.Subscript) and is_own_spec(node.value):
                    name = text(getattr(node.slice, "value") if type(node.slice).__name__ == "Index"
                                else node.slice)  # Python 3.8 wraps it.
                    if name:
                        yield node, name.partition(":")[0], guards
        if any(isinstance(node, (ast.Return, ast.Raise)) for node in inside):
            return


def appended_lists(function: ast.AST) -> Iterator[ast.Attribute]:
    """Each append of a list to something that is elsewhere given plain text."""
    calls = [
        (node.func, node.args[0])
        for node in ast.walk(function)
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute)
        if node.func.attr == "append" and len(node.args) == 1
    ]
    flat = {last_name(method.value) for method, argument in calls if text(argument)} - {""}
    return (
        method for method, argument in calls
        if isinstance(argument, ast.List) and last_name(method.value) in flat
    )


def unused_variants(tree: ast.AST, calls: List[ast.Call]) -> Iterator[ast.expr]:
    declared = [call for call in calls if last_name(call.func) == "variant" and call.args]
    prose = {id(item.value) for call in declared for item in call.keywords
             if item.arg == "description"}
    prose |= {id(node.value) for node in ast.walk(tree) if isinstance(node, ast.Expr)}
    prose |= {id(call.args[0]) for call in declared}
    words = " ".join(text(node) or "" for node in ast.walk(tree) if id(node) not in prose).lower()
    for node in ast.walk(tree):  # A package that walks over its variants uses them all.
        if isinstance(node, (ast.For, ast.comprehension)) and "'variants'" in ast.dump(node.iter):
            return
    for call in declared:
        name = text(call.args[0])
        if name and not any(part in words for part in re.split("[-_]", name.lower())):
            yield call.args[0]


def survey(source: bytes) -> Dict[str, Any]:
    """Empty if the source does not parse, which evaluating it reports."""
    try:
        tree = ast.parse(source.decode("utf-8-sig"))
    except (SyntaxError, ValueError, RecursionError):
        return {}
    span = Outline(source).span
    classes = [node for node in tree.body if isinstance(node, ast.ClassDef)]
    methods = [n for c in classes for n in c.body if isinstance(n, ast.FunctionDef)]
    calls = [n.value for c in classes for n in c.body
             if isinstance(n, ast.Expr) and isinstance(n.value, ast.Call)]
    names = [node for node in ast.walk(tree) if isinstance(node, ast.Name)]
    return {
        "names": sorted({node.id for node in names}),
        "class_uses": [span(node) for node in names if any(node.id == c.name for c in classes)],
        "appended_lists": [span(node) for method in methods for node in appended_lists(method)],
        "unused_variants": [(text(node), span(node)) for node in unused_variants(tree, calls)],
        "reads": [
            (name, span(node), guards)
            for method in methods if not any(
                last_name(getattr(mark, "func", mark)) == "when" for mark in method.decorator_list)
            for node, name, guards in guarded_reads(method.body, [])
        ],
    }
