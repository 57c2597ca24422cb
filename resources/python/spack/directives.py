"""Spack's directives. Each call becomes a row, which the next class to be made takes as its own.

A row is (kind, module, line, conditions, arguments...). Specs stay text, for core/spack to parse.
"""

import sys
from contextlib import contextmanager
from functools import wraps
from typing import Any, Callable, Dict, Iterator, List, Optional, Tuple

from spack import variants
from spack.builder import BUILDERS, GenericBuilder
from spack.hooks import Alternatives, HookedType
from spack.version import Version

IS_FUNCTION = 1  # CO_OPTIMIZED, which the bodies of classes and modules lack
DEPENDENCY_TYPES = ("build", "link", "run", "test")
FETCH_OPTIONS = frozenset(
    "branch checksum commit cvs date expand extension fetch_options get_full_repo git "
    "git_sparse_paths hg md5 no_cache revision sha1 sha224 sha256 sha384 sha512 submodules "
    "submodules_delete svn tag url".split()
)


class Row(Tuple[Any, ...]):
    details: Any = None  # What only a build has a use for.

    def holds_for(self, spec: Any) -> bool:
        return all(text in spec for text in self[3])


pending: List[Row] = []
conditions: List[object] = []
defaults: List[Dict[str, Any]] = []


def record(kind: str, when: object, *arguments: object, details: Any = None) -> Optional[Row]:
    if when is False:
        return None
    whens = [str(item) for item in (*conditions, when) if item and item is not True]
    frame = sys._getframe(3)
    code = frame.f_code  # Each look at it calls the reader's audit hook.
    while code.co_flags & IS_FUNCTION and frame.f_back:
        frame = frame.f_back
        code = frame.f_code
    row = Row((kind, code.co_filename, frame.f_lineno, whens, *arguments))
    if details is not None:
        row.details = details
    pending.append(row)
    return row


def directive(function: Callable[..., Optional[Row]]) -> Callable[..., Optional[Row]]:
    @wraps(function)
    def call(*arguments: Any, **options: Any) -> Optional[Row]:
        for outer in reversed(defaults):
            options = {**outer, **options}
        return function(*arguments, **options)

    return call


class when:
    """A condition on the directives of a block, or on one body of a method."""

    def __init__(self, condition: object) -> None:
        self.condition = condition

    def __call__(self, method: Any) -> Alternatives:
        earlier = sys._getframe(1).f_locals.get(getattr(method, "__name__", ""))
        return Alternatives(earlier, self.condition, method)

    def __enter__(self) -> None:
        conditions.append(self.condition)

    def __exit__(self, *_: object) -> None:
        conditions.pop()


@contextmanager
def default_args(**options: Any) -> Iterator[None]:
    defaults.append(options)
    try:
        yield
    finally:
        defaults.pop()


@directive
def version(
    ver: object, checksum: object = None, preferred: bool = False, deprecated: bool = False,
    **fetch: object,
) -> Optional[Row]:
    if not isinstance(ver, (str, int, Version)):
        raise TypeError(f"the version {ver!r} must be written in quotes")
    unknown = sorted(fetch.keys() - FETCH_OPTIONS)
    fetch.update({"checksum": checksum} if checksum else {}, preferred=preferred,
                 deprecated=deprecated)
    return record("version", None, str(ver), bool(preferred), bool(deprecated), unknown,
                  details=fetch)


@directive
def variant(
    name: str, default: Any = None, description: object = "", values: Any = None,
    multi: object = None, validator: object = None, when: object = None, sticky: bool = False,
) -> Optional[Row]:
    if isinstance(values, variants.DisjointSets):
        default, multi = values.default, True
    if default is None or default == "":
        raise ValueError(f"the variant {name} has no default")
    text = ",".join(default) if isinstance(default, tuple) else str(default)
    chosen = [variants.spelled(item) for item in (text.split(",") if multi else [text])]
    if values is None and chosen in (["true"], ["false"]):
        values = (True, False)
    is_open = values is None or values == "*" or callable(values)
    return record("variant", when, name, chosen, " ".join(str(description).split()),
                  "int" if values is int else "any" if is_open else variants.listed(values),
                  bool(multi), bool(sticky),
                  details=variants.Definition(name, default, values, bool(multi)))


@directive
def build_system(*values: Any, default: object = None) -> Optional[Row]:
    listed = variants.listed(values)
    return record("variant", None, "build_system", [default or listed[0][0]],
                  "How the package is built", listed, False, False,
                  details=variants.Definition("build_system", default, values, False))


def patches_for_dependency(patches: Any) -> Optional[List[Row]]:
    """They are the dependency's, and not those of the package that names them."""
    if not patches:
        return None
    given = [patches] if isinstance(patches, (str, Row)) else patches
    rows = list(filter(None, (patch(one) if isinstance(one, str) else one for one in given)))
    pending[:] = [row for row in pending if not any(row is theirs for theirs in rows)]
    for row in rows:  # The block's conditions are about the dependent.
        del row[3][:sum(1 for item in conditions if item and item is not True)]
    return rows


def dependency(kind: str, spec: object, when: object, type: Any, patches: Any) -> Optional[Row]:
    """Each patch is listed with the conditions on the dependency, its file, digest and level."""
    rows = patches_for_dependency(patches)
    types = list(DEPENDENCY_TYPES if type == "all" else [type] if isinstance(type, str) else type)
    for name in types:
        if name not in DEPENDENCY_TYPES:
            raise ValueError(f"'{name}' is not one of the types {', '.join(DEPENDENCY_TYPES)}")
    listed = [[row[3:] for row in rows]] if rows else []
    return record(kind, when, str(spec), types, *listed, details=rows)


@directive
def depends_on(
    spec: object, when: object = None, type: Any = ("build", "link"), patches: Any = None
) -> Optional[Row]:
    return dependency("depends_on", spec, when, type, patches)


@directive
def extends(
    spec: object, when: object = None, type: Any = ("build", "run"), patches: Any = None,
    ignore: object = None,
) -> Optional[Row]:
    return dependency("extends", spec, when, type, patches)


@directive
def conflicts(conflict_spec: object, when: object = None, msg: object = None) -> Optional[Row]:
    return record("conflicts", when, str(conflict_spec), " ".join(str(msg or "").split()))


@directive
def requires(
    *specs: str, policy: str = "one_of", when: object = None, msg: object = None
) -> Optional[Row]:
    if policy not in ("one_of", "any_of"):
        raise ValueError(f"the policy '{policy}' is neither one_of nor any_of")
    return record("requires", when, specs, " ".join(str(msg or "").split()), policy)


@directive
def provides(*specs: str, when: object = None) -> Optional[Row]:
    return record("provides", when, specs)


@directive
def patch(
    url_or_filename: str, level: int = 1, when: object = None, working_dir: str = ".",
    reverse: bool = False, sha256: Optional[str] = None, archive_sha256: Optional[str] = None,
) -> Optional[Row]:
    if "://" in url_or_filename and not sha256:
        raise ValueError("a patch from a URL needs a sha256")
    how = dict(level=level, working_dir=working_dir, reverse=reverse, archive_sha256=archive_sha256)
    return record("patch", when, url_or_filename, sha256, level, details=how)


def only_conditional(kind: str) -> Callable[..., Optional[Row]]:
    """A directive that has no part in solving. Its condition is still checked."""

    def call(*_: object, when: object = None, **options: object) -> Optional[Row]:
        return record(kind, when, details=options)

    return directive(call)


DIRECTIVES: Dict[str, object] = {
    **{call.__name__: call for call in (
        build_system, conflicts, depends_on, extends, patch, provides, requires, variant, version)},
    **{kind: only_conditional(kind) for kind in (
        "can_splice", "license", "redistribute", "resource")},
    "default_args": default_args,
    "when": when,
}


class PackageType(HookedType):
    """Inherits directives as Spack does: the last base first, so that the first base wins."""

    rows: List[Row]

    def __init__(cls, name: str, bases: Tuple[type, ...], body: Dict[str, Any]) -> None:
        super().__init__(name, bases, body)
        inherited = [base.rows for base in reversed(bases) if isinstance(base, PackageType)]
        if len(inherited) > 1:  # They may have a base in common.
            inherited = [[*{id(row): row for rows in inherited for row in rows}.values()]]
        cls.rows = sum(inherited, []) + pending
        pending.clear()

    def __getattr__(cls, name: str) -> Any:
        """Older packages add to the phases of their base."""
        if name != "phases":
            raise AttributeError(f"the class {cls.__name__} has no attribute {name}")
        systems = ["generic", *(row[5][0] for row in cls.rows if row[4:5] == ("build_system",))]
        return list(BUILDERS.get(systems[-1], GenericBuilder).phases)
