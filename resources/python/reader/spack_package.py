"""Evaluates a Spack package to the rows of its directives."""

import re
import sys
import warnings
from typing import Any, Callable, Dict, Tuple

from reader import faults, spack_directives
from reader.spack_imports import Found, Imports

READING_EVENTS = frozenset(["open", "os.listdir", "os.scandir"])


def class_name(package: str) -> str:
    return "".join(word.capitalize() for word in re.split("[-_]+", package))


def text_of(package: type, attribute: str) -> str:
    try:
        return " ".join(str(getattr(package, attribute) or "").split())
    except Exception:  # A property that needs more of Spack than reading supplies.
        return ""


class Packages:
    def __init__(self, find: Callable[[str], Found]) -> None:
        self.imports = Imports(find)
        self.read_files = False
        warnings.simplefilter("ignore")  # Showing one would open the file that it names.
        sys.addaudithook(self.notice)

    def notice(self, event: str, arguments: Tuple[Any, ...]) -> None:
        if event in READING_EVENTS and not str(arguments[0]).startswith(tuple(sys.path)):
            self.read_files = True

    def describe(self, request: Found) -> Dict[str, Any]:
        names = vars(self.imports.run(request))
        wanted = class_name(request["package"])
        package: Any = names.get(wanted, names.get("_" + wanted))
        if not isinstance(package, spack_directives.PackageType):
            cause = f"A package in this folder must define the class {wanted}."
            return {"error": faults.failure("evaluation", cause, 1)}
        setattr(package, "name", request["package"])
        return {
            "description": text_of(package, "__doc__"),
            "homepage": text_of(package, "homepage"),
            "tags": [tag for base in package.__mro__ for tag in vars(base).get("tags", ())],
            "has_code": bool(getattr(package, "has_code")),
            "rows": package.rows,
        }

    def evaluate(self, request: Found) -> Tuple[Dict[str, Any], Dict[str, Any]]:
        """What the answer depends on, and the answer."""
        self.read_files = False
        self.imports.used = [set()]
        try:
            answer = self.describe(request)
        except BaseException as error:
            answer = {"error": faults.describe(error, request["name"])}
        lasting = not self.read_files or "error" in answer
        return {"imports": sorted(self.imports.used[0]), "lasting": lasting}, answer
