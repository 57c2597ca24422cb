"""Prints an expression exactly as Spack does for a package hash, on every version of Python.

`ast.unparse` does not serve. Python 3.8 lacks it, and its output changes between releases.
"""

import ast
from typing import Any, Iterable, List, Sequence, Tuple

# How tightly each kind of expression binds. An expression gets brackets if its place needs more.
(NAMED, TUPLE, YIELD, TEST, OR, AND, NOT, COMPARISON, BIT_OR, BIT_XOR, BIT_AND, SHIFT, SUM, PRODUCT,
 SIGN, POWER, AWAIT, ATOM) = range(18)

OPERATORS = {
    "Add": ("+", SUM), "Sub": ("-", SUM), "Mult": ("*", PRODUCT), "MatMult": ("@", PRODUCT),
    "Div": ("/", PRODUCT), "FloorDiv": ("//", PRODUCT), "Mod": ("%", PRODUCT), "Pow": ("**", POWER),
    "LShift": ("<<", SHIFT), "RShift": (">>", SHIFT), "BitOr": ("|", BIT_OR),
    "BitXor": ("^", BIT_XOR), "BitAnd": ("&", BIT_AND), "And": ("and", AND), "Or": ("or", OR),
    "Not": ("not ", NOT), "Invert": ("~", SIGN), "UAdd": ("+", SIGN), "USub": ("-", SIGN),
}
COMPARISONS = {
    "Eq": "==", "NotEq": "!=", "Lt": "<", "LtE": "<=", "Gt": ">", "GtE": ">=", "Is": "is",
    "IsNot": "is not", "In": "in", "NotIn": "not in",
}
QUOTES = ("'", '"', '"""', "'''")

Printed = Tuple[str, int]  # The text, and how tightly it binds.


def kind_of(node: object) -> str:
    return type(node).__name__


def newer_syntax(node: ast.AST) -> str:
    """Prints syntax that exists only in versions of Python that have `ast.unparse`."""
    return str(getattr(ast, "unparse")(node))


def escaped(text: str, quotes: Sequence[str], literal: str = "\n\t") -> Tuple[str, List[str]]:
    """Returns the inside of a string, and the quotes that can enclose it, with the best first.

    The characters in `literal` are written without an escape.
    """
    inside = "".join(
        c if c in literal or (c != "\\" and c.isprintable())
        else c.encode("unicode_escape").decode() for c in text)
    fitting = [q for q in quotes if q not in inside and (len(q) == 3 or "\n" not in inside)]
    if not fitting:
        own = repr(text)
        return own[1:-1], [next((q for q in quotes if own[0] in q), own[0])]
    fitting.sort(key=lambda quote: inside.endswith(quote[0]))
    if inside.endswith(fitting[0][0]):
        inside = inside[:-1] + "\\" + inside[-1]
    return inside, fitting


def quoted(text: str, quotes: Sequence[str] = QUOTES) -> str:
    inside, fitting = escaped(text, quotes)
    return fitting[0] + inside + fitting[0]


def quoted_together(parts: List[Tuple[str, bool]]) -> str:
    """Quotes the parts of an f-string. The flag of a part tells whether it is plain text."""
    quotes: Sequence[str] = QUOTES
    insides = []
    for text, is_plain in parts:
        inside, fitting = escaped(text, quotes, "" if is_plain else "\n\t")
        if not set(fitting) & set(quotes):
            return "'''" + "".join(repr('"' + part)[2:-1] for part, _ in parts) + "'''"
        insides.append(inside)
        quotes = fitting
    return quotes[0] + "".join(insides) + quotes[0]


class Expressions:
    """Each method with the name of a class of `ast` prints a node of that class."""

    def __init__(self, in_field: bool = False) -> None:
        self.in_field = in_field  # Inside the braces of an f-string, a few rules differ.

    def text(self, node: Any, place: int = TEST) -> str:
        method = getattr(self, kind_of(node), None)
        printed = method(node) if method else newer_syntax(node)
        if isinstance(printed, str):
            return printed
        return f"({printed[0]})" if printed[1] < place else str(printed[0])

    def listed(self, nodes: Iterable[Any]) -> str:
        return ", ".join([self.text(node) for node in nodes])

    def after(self, start: str, node: Any, place: int = TEST) -> str:
        return start + self.text(node, place) if node else ""

    def members(self, nodes: List[Any]) -> str:
        return self.listed(nodes) + ("," if len(nodes) == 1 else "")

    def Name(self, node: ast.Name) -> str:
        return node.id

    def Constant(self, node: ast.Constant) -> str:
        if isinstance(node.value, str) and self.in_field:
            return (node.kind or "") + quoted(node.value)
        if isinstance(node.value, (float, complex)):
            return repr(node.value).replace("inf", "1e309")
        return "..." if node.value is Ellipsis else repr(node.value)

    def JoinedStr(self, node: ast.JoinedStr) -> str:
        parts = [(self.part(value), isinstance(value, ast.Constant)) for value in node.values]
        if self.in_field:
            return "f" + quoted("".join(text for text, _ in parts))
        return "f" + quoted_together(parts)

    def part(self, node: Any, in_format: bool = False) -> str:
        """Prints a part of an f-string, or of the format after the colon in one of its fields."""
        if isinstance(node, ast.JoinedStr):
            return "".join(self.part(value, in_format) for value in node.values)
        if isinstance(node, ast.Constant):
            special = {"\\": "\\\\", "'": "\\'", '"': '\\"', "\n": "\\n"} if in_format else {}
            special.update({"{": "{{", "}": "}}"})
            return "".join(special.get(c, c) for c in str(node.value))
        field = Expressions(in_field=True).text(node.value, OR)
        conversion = "!" + chr(node.conversion) if node.conversion >= 0 else ""
        layout = ":" + self.part(node.format_spec, True) if node.format_spec else ""
        return "{" + (" " if field.startswith("{") else "") + field + conversion + layout + "}"

    def Attribute(self, node: ast.Attribute) -> str:
        is_integer = isinstance(node.value, ast.Constant) and isinstance(node.value.value, int)
        return self.text(node.value, ATOM) + (" ." if is_integer else ".") + node.attr

    def Call(self, node: ast.Call) -> str:
        return f"{self.text(node.func, ATOM)}({self.listed([*node.args, *node.keywords])})"

    def keyword(self, node: ast.keyword) -> str:
        return (node.arg + "=" if node.arg else "**") + self.text(node.value)

    def Starred(self, node: ast.Starred) -> str:
        return "*" + self.text(node.value, BIT_OR)

    def Subscript(self, node: Any) -> str:
        index = node.slice.value if kind_of(node.slice) == "Index" else node.slice  # Python 3.8
        items = index.dims if kind_of(index) == "ExtSlice" else (
            index.elts if isinstance(index, ast.Tuple) else [])
        is_bare = items and not any(isinstance(item, ast.Starred) for item in items)
        inside = self.members(items) if is_bare else self.text(index)
        return f"{self.text(node.value, ATOM)}[{inside}]"

    def Index(self, node: Any) -> str:
        return self.text(node.value)

    def Slice(self, node: ast.Slice) -> str:
        ends = f"{self.after('', node.lower)}:{self.after('', node.upper)}"
        return ends + self.after(":", node.step)

    def List(self, node: Any) -> str:
        return f"[{self.listed(node.elts)}]"

    def Tuple(self, node: Any) -> Printed:
        inside = self.members(node.elts)
        return (inside, TUPLE) if self.in_field and inside else (f"({inside})", ATOM)

    def Set(self, node: ast.Set) -> str:
        return "{" + self.listed(node.elts) + "}"

    def Dict(self, node: ast.Dict) -> str:
        return "{" + ", ".join(
            f"{self.text(key)}: {self.text(value)}" if key else "**" + self.text(value, BIT_OR)
            for key, value in zip(node.keys, node.values)) + "}"

    def loops(self, node: Any) -> str:
        return "".join(
            f"{' async' * loop.is_async} for {self.text(loop.target, TUPLE)}"
            f" in {self.text(loop.iter, OR)}"
            + "".join(" if " + self.text(test, OR) for test in loop.ifs)
            for loop in node.generators)

    def ListComp(self, node: ast.ListComp) -> str:
        return f"[{self.text(node.elt)}{self.loops(node)}]"

    def GeneratorExp(self, node: ast.GeneratorExp) -> str:
        return f"({self.text(node.elt)}{self.loops(node)})"

    def SetComp(self, node: ast.SetComp) -> str:
        return "{" + self.text(node.elt) + self.loops(node) + "}"

    def DictComp(self, node: ast.DictComp) -> str:
        return "{" + f"{self.text(node.key)}: {self.text(node.value)}{self.loops(node)}" + "}"

    def UnaryOp(self, node: ast.UnaryOp) -> Printed:
        sign, binding = OPERATORS[kind_of(node.op)]
        return sign + self.text(node.operand, binding), binding

    def BinOp(self, node: ast.BinOp) -> Printed:
        sign, binding = OPERATORS[kind_of(node.op)]
        left, right = (binding + 1, binding) if sign == "**" else (binding, binding + 1)
        return f"{self.text(node.left, left)} {sign} {self.text(node.right, right)}", binding

    def BoolOp(self, node: ast.BoolOp) -> Printed:
        """Each further operand has to bind more tightly than the operand before it."""
        word, binding = OPERATORS[kind_of(node.op)]
        operands = enumerate(node.values, binding + 1)
        return f" {word} ".join(self.text(one, min(at, ATOM)) for at, one in operands), binding

    def Compare(self, node: ast.Compare) -> Printed:
        return self.text(node.left, BIT_OR) + "".join(
            f" {COMPARISONS[kind_of(sign)]} {self.text(other, BIT_OR)}"
            for sign, other in zip(node.ops, node.comparators)), COMPARISON

    def IfExp(self, node: ast.IfExp) -> Printed:
        start = f"{self.text(node.body, OR)} if {self.text(node.test, OR)}"
        return f"{start} else {self.text(node.orelse)}", TEST

    def NamedExpr(self, node: Any) -> Printed:
        return f"{self.text(node.target)} := {self.text(node.value, ATOM)}", NAMED

    def Await(self, node: ast.Await) -> Printed:
        return "await " + self.text(node.value, ATOM), AWAIT

    def Yield(self, node: ast.Yield) -> Printed:
        return "yield" + self.after(" ", node.value, ATOM), YIELD

    def YieldFrom(self, node: ast.YieldFrom) -> Printed:
        return "yield from " + self.text(node.value, ATOM), YIELD

    def Lambda(self, node: ast.Lambda) -> Printed:
        names = self.text(node.args)
        gap = "" if self.in_field and not names else " "
        return f"lambda{gap}{names}: {self.text(node.body)}", TEST

    def arg(self, node: ast.arg) -> str:
        return node.arg + self.after(": ", node.annotation)

    def arguments(self, node: ast.arguments) -> str:
        positional = [*node.posonlyargs, *node.args]
        defaults = [*[None] * (len(positional) - len(node.defaults)), *node.defaults]
        words = [self.arg(one) + self.after("=", value) for one, value in zip(positional, defaults)]
        if node.posonlyargs:
            words.insert(len(node.posonlyargs), "/")
        if node.vararg or node.kwonlyargs:
            words.append("*" + self.after("", node.vararg))
        words += [self.arg(one) + self.after("=", value)
                  for one, value in zip(node.kwonlyargs, node.kw_defaults)]
        return ", ".join(words + (["**" + self.arg(node.kwarg)] if node.kwarg else []))

    def alias(self, node: ast.alias) -> str:
        return node.name + (" as " + node.asname if node.asname else "")

    def withitem(self, node: ast.withitem) -> str:
        return self.text(node.context_expr) + self.after(" as ", node.optional_vars)
