"""Prints statements exactly as Spack does for a package hash."""

import ast
from typing import Any, Dict, List, Tuple

from reader.expression_text import OPERATORS, QUOTES, YIELD, Expressions, kind_of, quoted

EXPRESSIONS = Expressions()
text, listed, after = EXPRESSIONS.text, EXPRESSIONS.listed, EXPRESSIONS.after


def is_bare_string(node: ast.AST) -> bool:
    value = node.value if isinstance(node, ast.Expr) else None
    return isinstance(value, ast.Constant) and isinstance(value.value, str)


def annotated(node: ast.AnnAssign) -> str:
    is_bracketed = isinstance(node.target, ast.Name) and not node.simple
    target = f"({text(node.target)})" if is_bracketed else text(node.target)
    return f"{target}: {text(node.annotation)}{after(' = ', node.value)}"


ONE_LINE: Dict[str, Any] = {
    "AnnAssign": annotated,
    "Assert": lambda node: f"assert {text(node.test)}{after(', ', node.msg)}",
    "Assign": lambda node: " = ".join(map(text, [*node.targets, node.value])),
    "AugAssign": lambda node: (
        f"{text(node.target)} {OPERATORS[kind_of(node.op)][0]}= {text(node.value)}"),
    "Break": lambda _: "break",
    "Continue": lambda _: "continue",
    "Delete": lambda node: "del " + listed(node.targets),
    "Expr": lambda node: text(node.value, YIELD),
    "Global": lambda node: "global " + ", ".join(node.names),
    "Import": lambda node: "import " + listed(node.names),
    "ImportFrom": lambda node: (
        f"from {'.' * node.level}{node.module or ''} import {listed(node.names)}"),
    "Nonlocal": lambda node: "nonlocal " + ", ".join(node.names),
    "Pass": lambda _: "pass",
    "Raise": lambda node: f"raise{after(' ', node.exc)}{after(' from ', node.cause)}",
    "Return": lambda node: "return" + after(" ", node.value),
}


class Statements:
    """Each method with the name of a class of `ast` prints a statement that has a body."""

    def __init__(self, module: ast.Module) -> None:
        self.lines: List[str] = []
        self.extents: Dict[ast.AST, Tuple[int, int]] = {}  # The range of each function's lines.
        self.indent = ""
        self.add_all(module.body)

    def add(self, line: str) -> None:
        self.lines.append(self.indent + line)

    def add_all(self, body: List[Any]) -> None:
        for node in body:
            kind = kind_of(node)
            if hasattr(self, kind):
                getattr(self, kind)(node)
            else:
                self.add(ONE_LINE.get(kind, text)(node))

    def block(self, head: str, body: List[Any], docstring: str = "") -> None:
        self.add(head + ":")
        self.indent += "    "
        if docstring:
            self.add(docstring)
        self.add_all(body)
        self.indent = self.indent[4:]

    def optional_block(self, head: str, body: List[Any]) -> None:
        if body:
            self.block(head, body)

    def definition(self, word: str, node: Any, signature: str) -> None:
        self.lines.append("")
        for decorator in node.decorator_list:
            self.add("@" + text(decorator))
        types = listed(getattr(node, "type_params", ()))
        head = f"{word} {node.name}{types and f'[{types}]'}{signature}"
        if node.body and is_bare_string(node.body[0]):
            self.block(head, node.body[1:], quoted(node.body[0].value.value, QUOTES[2:]))
        else:
            self.block(head, node.body)

    def ClassDef(self, node: ast.ClassDef) -> None:
        bases = listed([*node.bases, *node.keywords])
        self.definition("class", node, bases and f"({bases})")

    def FunctionDef(self, node: Any, word: str = "def") -> None:
        start = len(self.lines)
        self.definition(word, node, f"({text(node.args)}){after(' -> ', node.returns)}")
        self.extents[node] = start, len(self.lines)

    def AsyncFunctionDef(self, node: Any) -> None:
        self.FunctionDef(node, "async def")

    def If(self, node: ast.If, word: str = "if") -> None:
        self.block(f"{word} {text(node.test)}", node.body)
        if len(node.orelse) == 1 and isinstance(node.orelse[0], ast.If):
            self.If(node.orelse[0], "elif")
        else:
            self.optional_block("else", node.orelse)

    def For(self, node: Any, word: str = "for") -> None:
        self.block(f"{word} {text(node.target)} in {text(node.iter)}", node.body)
        self.optional_block("else", node.orelse)

    def AsyncFor(self, node: Any) -> None:
        self.For(node, "async for")

    def While(self, node: ast.While) -> None:
        self.block("while " + text(node.test), node.body)
        self.optional_block("else", node.orelse)

    def With(self, node: Any, word: str = "with") -> None:
        self.block(f"{word} {listed(node.items)}", node.body)

    def AsyncWith(self, node: Any) -> None:
        self.With(node, "async with")

    def Try(self, node: Any, word: str = "except") -> None:
        self.block("try", node.body)
        for handler in node.handlers:
            name = " as " + handler.name if handler.name else ""
            self.block(word + after(" ", handler.type) + name, handler.body)
        self.optional_block("else", node.orelse)
        self.optional_block("finally", node.finalbody)

    def TryStar(self, node: Any) -> None:
        self.Try(node, "except*")

    def Match(self, node: Any) -> None:
        self.block("match " + text(node.subject), node.cases)

    def match_case(self, node: Any) -> None:
        self.block(f"case {text(node.pattern)}{after(' if ', node.guard)}", node.body)
