"""Evaluates an easyconfig to the values of its parameters."""

import re
from types import CodeType, FunctionType, ModuleType, TracebackType
from typing import Any, Callable, Dict, Optional

from reader.purity import is_pure

FILE_NAME = "<recipe>"
STATEMENT_START = re.compile(r"^(?=\w+ *\+?=)", re.MULTILINE)

Values = Dict[str, Any]


def failure(code: str, message: str, line: Optional[int], column: Optional[int] = None) -> Values:
    return {"code": code, "message": message, "line": line or 1, "column": column or 1}


def recipe_line(trace: Optional[TracebackType]) -> Optional[int]:
    line = None
    while trace:
        if trace.tb_frame.f_code.co_filename == FILE_NAME:
            line = trace.tb_lineno
        trace = trace.tb_next
    return line


def describe(error: BaseException) -> Values:
    line = recipe_line(error.__traceback__)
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


class Evaluation:
    def __init__(self, constants: Values, before_impure: Callable[[], None]) -> None:
        self.constants = constants
        self.before_impure = before_impure
        self.reads_environment = False
        self.start()

    def start(self) -> None:
        self.variables = {
            name: dict(value) if isinstance(value, dict) else value
            for name, value in self.constants.items()
        }

    def run(self, text: str) -> None:
        code: CodeType = compile(text, FILE_NAME, "exec", dont_inherit=True)
        if not is_pure(code):
            self.before_impure()
            self.reads_environment |= not {"environ", "getenv"}.isdisjoint(code.co_names)
        exec(code, self.variables)

    def salvage(self, text: str) -> None:
        """Runs whichever assignments work alone, so that a broken recipe keeps its graph."""
        self.start()
        for statement in STATEMENT_START.split(text):
            try:
                self.run(statement)
            except BaseException:
                continue

    def parameters(self) -> Values:
        return {
            name: value
            for name, value in self.variables.items()
            if name not in self.constants
            and len(name) > 1
            and not name.startswith(("_", "local_"))
            and not isinstance(value, (FunctionType, ModuleType, type))
        }


def evaluate(source: bytes, constants: Values, before_impure: Callable[[], None]) -> Values:
    evaluation = Evaluation(constants, before_impure)
    error = None
    try:
        evaluation.run(source.decode("utf-8-sig"))
    except BaseException as raised:
        error = describe(raised)
    if error and evaluation.reads_environment:
        error["message"] += " It reads environment variables, and Cairn shows it only HOME."
    if error and error["code"] != "too-large":
        evaluation.salvage(source.decode("utf-8-sig", "replace"))
    return {
        "parameters": evaluation.parameters(),
        "error": error,
        "reads_environment": evaluation.reads_environment,
    }
