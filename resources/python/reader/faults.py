"""What went wrong in a recipe, as a code, a sentence and a place."""

import re
from types import TracebackType
from typing import Any, Dict, Optional

Values = Dict[str, Any]


def failure(code: str, message: str, line: Optional[int], column: Optional[int] = None) -> Values:
    return {"code": code, "message": message, "line": line or 1, "column": column or 1}


def recipe_line(trace: Optional[TracebackType], file_name: str) -> Optional[int]:
    line = None
    while trace:
        if trace.tb_frame.f_code.co_filename == file_name:
            line = trace.tb_lineno
        trace = trace.tb_next
    return line


def describe(error: BaseException, file_name: str) -> Values:
    line = recipe_line(error.__traceback__, file_name)
    if isinstance(error, UnicodeDecodeError) and line is None:
        line = len(error.object[: error.start + 1].splitlines())
        return failure("syntax", "This line is not UTF-8. Save the file as UTF-8.", line)
    if isinstance(error, SyntaxError) and line is None:
        cause = f"This is not valid Python: {error.msg.rstrip('.')}."
        return failure("syntax", cause, error.lineno, error.offset)
    if isinstance(error, MemoryError):
        return failure("too-large", "The recipe needs more than the limit of 1 GiB.", line)
    undefined = re.match(r"name '(\w+)' is not defined", str(error))
    if isinstance(error, NameError) and undefined:
        name = undefined[1]
        return {**failure("undefined-name", f"{name} is not defined.", line), "name": name}
    cause = f"{type(error).__name__}: {str(error)[:500].rstrip('.')}."
    if isinstance(error, PermissionError):
        cause += " A recipe may not write files, open sockets or start processes."
    return failure("evaluation", cause, line)
