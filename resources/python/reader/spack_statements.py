"""Where each statement of a package's class is, in bytes. Runs none of the package.

core/spack/package/package_text.h describes the answer. A statement inside a loop or a function is
left out, because it does not stand for exactly one directive.
"""

import ast
import re
from typing import Any, Dict, Iterator, List, NamedTuple, Optional, Tuple

from reader.outline import Outline, Span, assignment, changed_names
from reader.spack_source import last_name, text

Json = Dict[str, Any]

GAP = re.compile(rb"(?:[\s\\]|#[^\r\n]*)*")
UP_TO_COLON = re.compile(rb"(?:[\s\\),]|#[^\r\n]*)*")
LISTING_CALLS = ("any_combination_of", "auto_or_any_combination_of")


class Block(NamedTuple):
    """What the `with` blocks around a statement add to it."""

    conditions: List[str]
    defaults: List[Json]


def spelled(node: ast.AST) -> Optional[str]:
    """A string, a Boolean or an integer, as a spec would have it."""
    if not isinstance(node, ast.Constant) or not isinstance(node.value, (str, int)):
        return None
    return str(node.value).lower() if isinstance(node.value, bool) else str(node.value)


def is_plain_call(node: ast.Call) -> bool:
    """True if each argument can be told from the text."""
    is_unpacked = any(isinstance(one, (ast.Starred, ast.GeneratorExp)) for one in node.args)
    return not is_unpacked and all(keyword.arg for keyword in node.keywords)


def items_of(node: ast.expr) -> Optional[List[ast.expr]]:
    if isinstance(node, (ast.Tuple, ast.List)):
        return node.elts
    if isinstance(node, ast.Call) and last_name(node.func) in LISTING_CALLS and not node.keywords:
        return node.args
    return None


class Statements:
    def __init__(self, source: bytes) -> None:
        self.source = source
        self.span = Outline(source).span

    def after_gap(self, offset: int, pattern: "re.Pattern[bytes]" = GAP) -> int:
        gap = pattern.match(self.source, offset)
        return gap.end() if gap else offset

    def brackets(self, node: ast.expr) -> Span:
        begin, end = self.span(node)
        if isinstance(node, ast.Call):
            begin = self.source.index(b"(", self.after_gap(self.span(node.func)[1]))
        return begin, end

    def slots(self, brackets: Span, values: List[ast.expr]) -> Iterator[Span]:
        """All that is between the commas around each value: its keyword and its parentheses too."""
        separator = brackets[0]
        for value in values:
            begin, end = self.after_gap(separator + 1), self.span(value)[1]
            separator = self.after_gap(end)
            while separator < brackets[1] - 1 and self.source.startswith(b")", separator):
                end = separator + 1
                separator = self.after_gap(end)
            yield begin, end

    def literal(self, node: ast.expr) -> Json:
        found: Json = {"value": self.span(node), "kind": "computed"}
        single, items = spelled(node), items_of(node)
        if isinstance(node, ast.Constant) and node.value is None:
            found.update(kind="single", texts=[])
        elif single is not None:
            found.update(kind="single", texts=[single])
        elif items is not None and all(re.fullmatch("[^,]+", spelled(i) or "") for i in items):
            found.update(
                kind="tuple" if isinstance(node, ast.Tuple) else "list",
                texts=[spelled(item) for item in items],
                brackets=self.brackets(node),
                items=[self.span(item) for item in items],
            )
        return found

    def arguments(self, call: ast.Call) -> List[Json]:
        values = [*call.args, *(keyword.value for keyword in call.keywords)]
        keywords = [*("" for _ in call.args), *(keyword.arg for keyword in call.keywords)]
        slots = self.slots(self.brackets(call), values)
        return [
            {"keyword": keyword, "span": slot, **self.literal(value)}
            for keyword, slot, value in zip(keywords, slots, values)
        ]

    def inside(self, node: ast.With, block: Block) -> Optional[Block]:
        """None if the text does not tell what the block adds."""
        conditions, defaults = block
        for call in (item.context_expr for item in node.items):
            if not isinstance(call, ast.Call) or not is_plain_call(call):
                return None
            if last_name(call.func) == "default_args":
                defaults = self.arguments(call) + defaults
            elif last_name(call.func) == "when" and call.args:
                written = self.source[slice(*self.span(call.args[0]))].decode()
                conditions = [*conditions, text(call.args[0]) or written]
            else:
                return None
        return Block(conditions, defaults)

    def describe(self, node: ast.stmt, is_outermost: bool) -> Json:
        if isinstance(node, ast.FunctionDef):
            return {"kind": "method", "name": node.name}
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
            call = node.value
            if isinstance(call.func, ast.Name) and is_plain_call(call):
                return {"kind": "call", "name": call.func.id, "brackets": self.brackets(call),
                        "arguments": self.arguments(call)}
        if isinstance(node, ast.Expr) and text(node.value) is not None:
            return {"kind": "string", "arguments": [self.literal(node.value)]}
        targets, value = assignment(node)
        names = [name for target in targets for name in changed_names(target)]
        if not names or not value:
            return {"kind": "other"}
        is_plain = is_outermost and targets == names[:1] and not isinstance(node, ast.AugAssign)
        return {"kind": "attribute", "name": names[-1].id, "arguments": [
            self.literal(value) if is_plain else {"value": self.span(value), "kind": "computed"}]}

    def header(self, node: ast.stmt) -> Optional[Span]:
        """The first line of a block that can be removed along with its last statement."""
        begin = self.span(node)[0]
        if isinstance(node, ast.With):
            last = node.items[-1].optional_vars or node.items[-1].context_expr
        elif isinstance(node, ast.If) and not node.orelse and self.source.startswith(b"if", begin):
            last = node.test
        else:
            return None
        return begin, self.after_gap(self.span(last)[1], UP_TO_COLON) + 1

    def bodies(self, node: ast.stmt, block: Block) -> List[Tuple[List[ast.stmt], Block]]:
        if isinstance(node, ast.If):
            return [(node.body, block), (node.orelse, block)]
        inner = self.inside(node, block) if isinstance(node, ast.With) else None
        return [(node.body, inner)] if isinstance(node, ast.With) and inner else []

    def walk(
        self, body: List[ast.stmt], block: Block, outer: Optional[Span],
        headers: Optional[List[Span]],
    ) -> Iterator[Json]:
        """`headers` have to go if `body` becomes empty. It is None if `body` needs a statement."""
        headers = headers if len(body) == 1 else []
        for node in body:
            span = self.span(node)
            for mark in getattr(node, "decorator_list", [])[:1]:
                span = self.source.rindex(b"@", 0, self.span(mark)[0]), span[1]
            yield {**self.describe(node, not outer), **block._asdict(), "span": span,
                   "outermost": outer or span, "headers": headers}
            own = self.header(node)
            emptied = [*headers, own] if own and headers is not None else None
            for inner, inner_block in self.bodies(node, block):
                yield from self.walk(inner, inner_block, outer or span, emptied)


def classes(source: bytes) -> Dict[str, Json]:
    """Empty if the source does not parse, which evaluating it reports."""
    try:
        tree = ast.parse(source.decode("utf-8-sig"))
    except (SyntaxError, ValueError, RecursionError):
        return {}
    found = Statements(source)
    return {
        node.name: {
            "name": found.after_gap(found.span(node)[0] + len("class")),
            "statements": list(found.walk(node.body, Block([], []), None, None)),
        }
        for node in tree.body if isinstance(node, ast.ClassDef)
    }
