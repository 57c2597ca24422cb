"""Tells code that can only compute from code that can reach beyond its own variables."""

from opcode import opmap
from types import CodeType

REACHING_BUILTINS = frozenset(
    "breakpoint compile delattr eval exec getattr globals hash id input locals memoryview mro "
    "open setattr vars".split()
)
# Special methods, and the attributes of generators, coroutines, tracebacks and frames.
REACHING_PREFIXES = ("__", "gi_", "cr_", "ag_", "tb_", "f_")


def is_pure(code: CodeType) -> bool:
    """Pure code gives the same result every time, and leaves the interpreter as it was."""
    return (
        opmap["IMPORT_NAME"] not in code.co_code[::2]
        and REACHING_BUILTINS.isdisjoint(code.co_names)
        and not any(name.startswith(REACHING_PREFIXES) for name in code.co_names)
        and all(is_pure(inner) for inner in code.co_consts if isinstance(inner, CodeType))
    )
