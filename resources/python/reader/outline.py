"""Where each variable is set, in bytes. Runs none of the recipe.

A statement is (name, plain, span of the name, span, expression, adds). It is plain if it is an
unconditional `name = expression`, and it adds if it is an unconditional `name += expression`.
An expression is (kind, span, text, children).
"""

import ast
import codecs
import re
from itertools import accumulate
from typing import Any, Container, Iterator, List, Optional, Sequence, Tuple

MAX_DEPTH = 24
DISPLAYS = {ast.List: "list", ast.Tuple: "tuple"}

Span = Tuple[int, int]


def changed_names(target: ast.AST) -> Iterator[ast.Name]:
    if isinstance(target, ast.Name):
        yield target
    elif isinstance(target, (ast.Subscript, ast.Attribute, ast.Starred)):
        yield from changed_names(target.value)
    elif isinstance(target, (ast.Tuple, ast.List)):
        for item in target.elts:
            yield from changed_names(item)


def assignment(node: ast.AST) -> Tuple[List[ast.expr], Optional[ast.expr]]:
    """What a statement changes, and with what."""
    if isinstance(node, ast.Assign):
        return node.targets, node.value
    if isinstance(node, (ast.AugAssign, ast.AnnAssign)):
        return [node.target], node.value
    if isinstance(node, ast.For):
        return [node.target], node.iter
    if isinstance(node, ast.Delete):
        items: List[ast.expr] = [one for one in node.targets if isinstance(one, ast.Subscript)]
        return items, items[0] if items else None
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
        if isinstance(node.value.func, ast.Attribute):
            return [node.value.func], node.value
    return [], None


class Outline:
    def __init__(self, source: bytes, passed_over: Container[str] = ()) -> None:
        self.passed_over = passed_over
        start = len(codecs.BOM_UTF8) if source.startswith(codecs.BOM_UTF8) else 0
        lines = source[start:].splitlines(keepends=True)
        self.line_starts = [0, *accumulate([start, *map(len, lines)])]

    def span(self, node: Any) -> Span:
        return (
            self.line_starts[node.lineno] + node.col_offset,
            self.line_starts[node.end_lineno] + node.end_col_offset,
        )

    def expression(self, node: ast.expr, depth: int = MAX_DEPTH) -> Tuple[Any, ...]:
        if isinstance(node, ast.Constant):
            kind = "text" if isinstance(node.value, str) else "constant"
            return kind, self.span(node), str(node.value), ()
        if isinstance(node, ast.Name):
            return "name", self.span(node), node.id, ()
        if depth == 0 or isinstance(node, ast.JoinedStr):
            return "other", self.span(node), "", ()

        kind = DISPLAYS.get(type(node), "other")
        children = [child for child in ast.iter_child_nodes(node) if isinstance(child, ast.expr)]
        if isinstance(node, ast.Dict) and None not in node.keys:
            kind = "dict"
            children = [part for pair in zip(node.keys, node.values) for part in pair if part]
        elif any(isinstance(child, ast.Starred) for child in children):
            kind = "other"
        return kind, self.span(node), "", [self.expression(child, depth - 1) for child in children]

    def statements(self, parent: ast.AST) -> Iterator[Tuple[Any, ...]]:
        for node in ast.iter_child_nodes(parent):
            targets, value = assignment(node)
            if value:
                sets = isinstance(node, ast.Assign)
                adds = isinstance(node, ast.AugAssign) and isinstance(node.op, ast.Add)
                for name in (name for target in targets for name in changed_names(target)):
                    alone = isinstance(parent, ast.Module) and targets == [name]
                    whole = self.expression(value, 0 if name.id in self.passed_over else MAX_DEPTH)
                    spans = self.span(name), self.span(node)
                    yield (name.id, alone and sets, *spans, whole, alone and adds)
            if not isinstance(node, (ast.expr, ast.FunctionDef, ast.ClassDef)):
                yield from self.statements(node)


def hollowed(text: str, names: Sequence[str]) -> str:
    """With the indented lines of these lists made empty, which saves nearly all of the parsing."""
    def hollow(found: "re.Match[str]") -> str:
        return found[1] + "\n" * found[2].count("\n")

    lists = r"(?m)^((?:%s) = \[\r?\n)((?:(?:[ \t#][^\r\n]*)?\r?\n)*)(?=\])" % "|".join(names)
    return re.sub(lists, hollow, text) if names else text


def outline(source: bytes, passed_over: Sequence[str]) -> List[Tuple[Any, ...]]:
    """Empty if what matters here does not parse, which evaluating it reports.

    The values of the variables in `passed_over` have no children.
    """
    for names in (passed_over, ()):
        try:
            tree = ast.parse(hollowed(source.decode("utf-8-sig"), names))
        except (SyntaxError, ValueError, RecursionError):
            continue
        return list(Outline(source, passed_over).statements(tree))
    return []
