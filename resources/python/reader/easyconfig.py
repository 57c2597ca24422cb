"""Evaluates an easyconfig to the values of its parameters."""

import contextlib
import functools
import os
import re
from types import CodeType, FunctionType, ModuleType
from typing import Callable, List

from reader.faults import Values, describe
from reader.purity import is_pure

FILE_NAME = "<recipe>"
STATEMENT_START = re.compile(r"^(?=\w+ *\+?=)", re.MULTILINE)
ENVIRONMENT_USE = re.compile(r"""\b(?:environ(?:\.get)?|getenv)\s*[(\[.]\s*(?:['"](\w+)['"])?""")
LONG_LIST = re.compile(r"(?m)^\w+ = \[\r?\n(?:(?:[ \t#][^\r\n]*)?\r?\n){200,}\]\r?\n")


def compiled(text: str) -> CodeType:
    code: CodeType = compile(text, FILE_NAME, "exec", dont_inherit=True)
    return code


compiled_list = functools.lru_cache(maxsize=2)(compiled)


def pieces_of(text: str) -> List[CodeType]:
    """The recipe's code. A long list is compiled by itself, since most keys do not change it.

    If each piece compiles alone, then the list is a statement of its own, and means the same.
    """
    found = LONG_LIST.search(text)
    if found:
        before, lines_before = text[:found.start()], text.count("\n", 0, found.start())
        lines_to_end = lines_before + found[0].count("\n")
        with contextlib.suppress(SyntaxError):
            return [compiled(before), compiled_list("\n" * lines_before + found[0]),
                    compiled("\n" * lines_to_end + text[found.end():])]
    return [compiled(text)]


def variables_read_by(text: str) -> List[str]:
    """One that is computed has no name."""
    return ENVIRONMENT_USE.findall(text) or [""]


class Evaluation:
    def __init__(self, constants: Values, before_impure: Callable[[], None]) -> None:
        self.constants = constants
        self.before_impure = before_impure
        self.is_pure = True
        self.reads_environment = False
        self.start()

    def start(self) -> None:
        self.variables = {
            name: dict(value) if type(value) is dict else value
            for name, value in self.constants.items()
        }

    def run(self, text: str) -> None:
        pieces = pieces_of(text)
        if not all(map(is_pure, pieces)):
            self.before_impure()
            self.is_pure = False
            declared = {name[1:]: v for name, v in self.constants.items() if name.startswith("$")}
            os.environ.update(declared)
            if any({"environ", "getenv"}.intersection(code.co_names) for code in pieces):
                self.reads_environment |= not set(os.environ).issuperset(variables_read_by(text))
        for code in pieces:
            exec(code, self.variables)

    def run_without_commands(self, text: str) -> bool:
        """True if the recipe can be read although the commands that it asks are not run."""
        from reader import commands  # Few recipes need it, and its imports are slow.

        commands.stand_in()
        self.start()
        try:
            self.run(text)
        except BaseException:
            return False
        return commands.only_pass_output_on(self.parameters())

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
    asks_command = False
    try:
        evaluation.run(source.decode("utf-8-sig"))
    except BaseException as raised:
        if isinstance(raised, PermissionError):
            asks_command = evaluation.run_without_commands(source.decode("utf-8-sig"))
        error = None if asks_command else describe(raised, FILE_NAME)
    if error and evaluation.reads_environment:
        error["message"] += " It reads the environment: set recipe_variables for the host."
    if error and error["code"] != "too-large":
        evaluation.salvage(source.decode("utf-8-sig", "replace"))
    return {
        "parameters": evaluation.parameters(),
        "error": error,
        "reads_environment": evaluation.reads_environment,
        "asks_command": asks_command,
        "is_pure": evaluation.is_pure,
    }
