"""The `when:` of a spack.yaml, which is a Python expression about the host."""

import re
from types import SimpleNamespace
from typing import Any, Dict

from reader import faults
from reader.purity import is_pure

# A condition gets these in the place of the module, whose other names lead to the interpreter.
OF_RE = "compile escape findall fullmatch match search split sub I IGNORECASE".split()


def can_only_compute(source: bytes) -> bool:
    """The answer of such a condition can be kept, and its worker can be used again."""
    try:
        return is_pure(compile(source.decode().strip(), "<string>", "eval"))
    except (SyntaxError, ValueError):
        return True


def evaluate(source: bytes, names: Dict[str, Any]) -> Dict[str, Any]:
    patterns = SimpleNamespace(**{name: getattr(re, name) for name in OF_RE})
    try:
        return {"holds": bool(eval(source.decode().strip(), {"re": patterns, **names}))}
    except Exception as error:
        return faults.describe(error, "<string>")
