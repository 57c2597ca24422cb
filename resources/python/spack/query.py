"""The text of a spec, as a question about a concrete one.

core/spack/spec/spec_parser.cpp has the same syntax, and tests/end_to_end/spack_api_test.cpp has one
table for both.
"""

import re
from functools import lru_cache
from typing import Any, List, NamedTuple, Optional

from spack.errors import SpackError
from spack.version import Versions

COMPILER_PACKAGES = {
    "arm": "acfl",
    "clang": "llvm",
    "intel": "intel-oneapi-compilers-classic",
    "oneapi": "intel-oneapi-compilers",
    "rocmcc": "llvm-amdgpu",
}
TOKEN = r"""(?x) \s* (?:
    (?P<sigil> \^ | %%? ) \s* (?: \[ (?P<edge> [^\]]* ) \] )? \s*
        (?: (?P<virtuals> [\w,-]+ ) = (?=\w) )? (?P<dependency> \w[\w.-]* )
  | @ \s* (?P<versions> [\w.=:,-]+ )
  | (?P<sign> \+\+? | ~~? | --? ) \s* (?P<switch> \w[\w.-]* )
  | (?P<key> \w[\w.-]* ) \s* (?P<equals> :?==? ) \s*
        (?: "(?P<double>[^"]*)" | '(?P<single>[^']*)' | (?P<bare> \S+ ) )
  | (?P<name> \w[\w.-]* )
)"""


class Setting(NamedTuple):
    name: str
    values: List[str]
    exact: bool = False


class Query:
    def __init__(self, name: str = "", direct: bool = False) -> None:
        self.name = name.rpartition(".")[2]
        self.direct = direct
        self.versions: Optional[Versions] = None
        self.settings: List[Setting] = []
        self.virtuals: List[str] = []
        self.dependencies: List["Query"] = []


def dependency_in(token: Any) -> Query:
    name, direct = token["dependency"], token["sigil"] != "^"
    query = Query(COMPILER_PACKAGES.get(name, name) if direct else name, direct)
    named = re.findall(r"virtuals=([\w,-]+)", token["edge"] or "") + [token["virtuals"] or ""]
    query.virtuals = re.findall("[^,]+", ",".join(named))
    return query


def setting_in(token: Any) -> Setting:
    if token["switch"]:
        return Setting(token["switch"], ["true" if token["sign"][0] == "+" else "false"])
    text = token["bare"] or token["double"] or token["single"] or ""
    values = text.split() if token["key"].endswith(("flags", "ldlibs")) else text.split(",")
    return Setting(token["key"], values, token["equals"][0] == ":")


@lru_cache(maxsize=None)
def parse(text: str, legacy: bool = False) -> Query:
    """Before Spack 1.0, the +x of `%gcc +x` belonged to the package."""
    root = owner = node = Query()
    end = 0
    for token in re.finditer(TOKEN, text):
        if token.start() != end:
            break
        end = token.end()
        if token["sigil"]:
            node = dependency_in(token)
            (owner if node.direct else root).dependencies.append(node)
            owner = owner if node.direct else node
        elif token["versions"]:
            node.versions = Versions(token["versions"])
        elif token["name"]:
            node.name = token["name"].rpartition(".")[2]
        else:
            (owner if legacy else node).settings.append(setting_in(token))
    if text[end:].strip():
        raise SpackError(f"'{text}' is not a spec.")
    return root
