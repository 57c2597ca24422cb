"""Evaluates a Spack package to the rows of its directives."""

import os
import sys
import warnings
from typing import Any, Callable, Dict, List, Tuple

from reader import faults
from reader.spack_fetching import with_source_ids
from spack import absent
from spack.builder import package_modules
from spack.errors import SpackError
from spack.imports import Found, Imports

READING_EVENTS = frozenset(["open", "os.listdir", "os.scandir"])
# These look only at a file's status, and raise no audit event.
UNAUDITED = ("access", "lstat", "readlink", "stat")
# Is noted as if it were an import, so that it reaches every package that uses the reading module.
SOME_FILE = "a file"
# With a path after it, this names a pseudo-module that changes when the file's status does.
STATUS_OF = "<status>"


def text_of(package: type, attribute: str) -> str:
    try:
        with absent.excused():
            return " ".join(str(getattr(package, attribute) or "").split())
    except Exception:  # A property that needs more of Spack than reading supplies.
        return ""


def is_of_python(path: object) -> bool:
    return str(path).startswith(tuple(sys.path))


class Packages:
    def __init__(self, find: Callable[[str], Found]) -> None:
        self.imports = Imports(find)
        warnings.simplefilter("ignore")  # Showing one would open the file that it names.
        sys.addaudithook(self.notice)
        vars(os).update({name: self.noticing(getattr(os, name)) for name in UNAUDITED})

    def noticing(self, function: Callable[..., Any]) -> Callable[..., Any]:
        def noticed(path: Any, *arguments: Any, **options: Any) -> Any:
            if options.get("dir_fd") or not isinstance(path, (str, os.PathLike)):
                self.notice("open", (path,))
            elif not is_of_python(path):
                self.imports.used[-1].add(STATUS_OF + os.path.join("/", path))
            return function(path, *arguments, **options)

        return noticed

    def notice(self, event: str, arguments: Tuple[Any, ...]) -> None:
        if event in READING_EVENTS and not is_of_python(arguments[0]):
            self.imports.used[-1].add(SOME_FILE)

    def imported_from_beside(self) -> List[str]:
        """The modules in a package's own folder. They are as much its recipe as its bases are."""
        used = sorted(self.imports.used[0])
        return [name for name in used if "/" in name and self.imports.modules.get(name)]

    def describe(self, request: Found) -> Dict[str, Any]:
        module = self.imports.run(request)
        try:
            package = self.imports.package_in(module, request["package"])
        except SpackError as error:
            return {"error": faults.failure("evaluation", str(error), 1)}
        programs = getattr(package, "executables", [])
        return {
            "description": text_of(package, "__doc__"),
            "homepage": text_of(package, "homepage"),
            "tags": [tag for base in package.__mro__ for tag in vars(base).get("tags", ())],
            "executables": programs if isinstance(programs, (list, tuple)) else [],
            "has_code": bool(getattr(package, "has_code")),
            "modules": package_modules(package) + self.imported_from_beside(),
            "rows": with_source_ids(package),
        }

    def evaluate(self, request: Found) -> Tuple[Dict[str, Any], Dict[str, Any]]:
        """What the answer depends on, and the answer."""
        self.imports.used = [set()]
        try:
            answer = self.describe(request)
        except BaseException as error:
            answer = {"error": faults.describe(error, request["name"])}
        sys.modules.pop(request["name"], None)
        used = self.imports.used[0]
        return {"imports": sorted(used - {SOME_FILE}), "lasting": SOME_FILE not in used}, answer
