"""The ways in which a package lists the values of a variant, and the value that it gets."""

from typing import Any, Iterable, Iterator, List, NamedTuple, Optional, Tuple


class Conditional(NamedTuple):
    value: object
    when: object


class Conditionals(List[Conditional]):
    pass


def conditional(*values: object, when: object = None) -> Conditionals:
    return Conditionals(Conditional(value, when) for value in values)


def flattened(values: Iterable[object]) -> Iterator[object]:
    for value in values:
        yield from value if isinstance(value, Conditionals) else [value]


def plain(value: object) -> object:
    return value.value if isinstance(value, Conditional) else value


class DisjointSets:
    """Any values of one of the sets, and none of another."""

    def __init__(self, sets: Iterable[Iterable[object]], default: Optional[str]) -> None:
        self.sets = [tuple(flattened(values)) for values in sets]
        self.default = default
        self.feature_values = tuple(value for value in self if value not in ("auto", "none"))

    def __iter__(self) -> Iterator[object]:
        return (plain(value) for values in self.sets for value in values)

    def with_default(self, default: str) -> "DisjointSets":
        self.default = default
        return self

    def with_error(self, _: str) -> "DisjointSets":
        return self

    def with_non_feature_values(self, *values: str) -> "DisjointSets":
        self.feature_values = tuple(value for value in self.feature_values if value not in values)
        return self

    def allow_empty_set(self) -> "DisjointSets":
        return self if ("none",) in self.sets else DisjointSets([["none"], *self.sets], None)

    def prohibit_empty_set(self) -> "DisjointSets":
        if ("none",) not in self.sets:
            return self
        return DisjointSets((values for values in self.sets if values != ("none",)), None)


def any_combination_of(*values: object) -> DisjointSets:
    return DisjointSets([["none"], values], "none")


def auto_or_any_combination_of(*values: object) -> DisjointSets:
    return DisjointSets([["auto"], values], "auto")


def disjoint_sets(*sets: Iterable[object]) -> DisjointSets:
    return DisjointSets(sets, None).allow_empty_set().with_default("none")


def spelled(value: object) -> str:
    text = str(value)
    return text.lower() if text.lower() in ("true", "false") else text


def listed(values: Any) -> List[Tuple[str, object, int]]:
    """Each value with its condition and the number of its set."""
    sets = values.sets if isinstance(values, DisjointSets) else [tuple(flattened(values))]
    return [
        (spelled(item.value), item.when, number)
        if isinstance(item, Conditional)
        else (spelled(item), None, number)
        for number, items in enumerate(sets)
        for item in items
    ]


class Definition(NamedTuple):
    name: str
    default: object
    listed: Any
    multi: bool

    @property
    def values(self) -> Any:
        is_list = isinstance(self.listed, (list, tuple, set))
        return tuple(map(plain, flattened(self.listed))) if is_list else self.listed


class Chosen:
    """`spec.variants["name"]`. Its value is a boolean, a text, or a tuple if it may be several."""

    def __init__(self, name: str, value: Any, multi: bool) -> None:
        self.name = name
        self.value = tuple(spelled(value).split(",")) if multi else value
        self.values = self.value if multi else (value,)

    def __contains__(self, value: object) -> bool:
        return value in self.values

    def __str__(self) -> str:
        if isinstance(self.value, bool):
            return ("+" if self.value else "~") + self.name
        return f"{self.name}={','.join(self.values)}"

    def in_spec(self) -> str:
        return str(self) if isinstance(self.value, bool) else f" {self}"
