"""Runs packages that arrive on standard input, so that nothing has to be installed.

The first line after its greeting holds the sources and the module whose main() to call.
Works on Python 3.6.
"""

import importlib
import json
import sys
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any, Dict, Optional


class SentPackage:
    """A finder and loader for sys.meta_path. importlib.abc is too slow to import."""

    def __init__(self, sources: Dict[str, str]) -> None:
        self.sources = sources

    def path_of(self, name: str) -> str:
        stem = name.replace(".", "/")
        return stem + ".py" if stem + ".py" in self.sources else stem + "/__init__.py"

    def find_spec(self: Any, name: str, *_: object) -> Optional[ModuleSpec]:
        path = self.path_of(name)
        if path not in self.sources:
            return None
        return ModuleSpec(name, self, is_package=path.endswith("/__init__.py"))

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        path = self.path_of(module.__name__)
        exec(compile(self.sources[path], path, "exec"), vars(module))


if __name__ == "__main__":
    print("\ncairn is listening", flush=True)  # A login may have printed anything before this.
    request = json.loads(sys.stdin.buffer.readline())
    sys.meta_path.insert(0, SentPackage(request["sources"]))
    importlib.import_module(request["module"]).main()
