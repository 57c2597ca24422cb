"""The ways in which a package lists the values of a variant."""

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


class DisjointSets:
    """Any values of one of the sets, and none of another."""

    def __init__(self, sets: Iterable[Iterable[object]], default: Optional[str]) -> None:
        self.sets = [tuple(flattened(values)) for values in sets]
        self.default = default

    def __iter__(self) -> Iterator[object]:
        return (value for values in self.sets for value in values)

    def with_default(self, default: str) -> "DisjointSets":
        self.default = default
        return self

    def with_error(self, _: str) -> "DisjointSets":
        return self

    def with_non_feature_values(self, *_: str) -> "DisjointSets":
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
