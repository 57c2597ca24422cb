"""The `when:` of a spack.yaml, which is a Python expression about the host."""

import re
from typing import Any, Dict

from reader import faults


def evaluate(source: bytes, names: Dict[str, Any]) -> Dict[str, Any]:
    try:
        return {"holds": bool(eval(source.decode().strip(), {"re": re, **names}))}
    except Exception as error:
        return faults.describe(error, "<string>")
