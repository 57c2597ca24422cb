"""Python values as JSON that keeps tuples apart from lists, and dictionaries in order.

Text, booleans and None are themselves. Anything else is an array that starts with a tag:
["n", "1.5"], ["l", item...], ["t", item...] or ["d", key, value, key, value...].
"""

from collections.abc import KeysView, ValuesView
from itertools import chain
from typing import Any, Iterable

MAX_DEPTH = 64
SEQUENCES = (tuple, list, set, frozenset, range, KeysView, ValuesView)


class TooDeep(Exception):
    pass


def encode(value: object, depth: int = MAX_DEPTH) -> Any:
    if value is None or isinstance(value, (str, bool)):
        return value
    if isinstance(value, (int, float)):
        return ["n", repr(value)]
    if depth < 0:
        raise TooDeep
    depth -= 1
    items: Iterable[object]
    if isinstance(value, dict):
        tag, items = "d", chain.from_iterable(value.items())
    elif isinstance(value, SEQUENCES):
        tag, items = "t" if isinstance(value, tuple) else "l", value
    else:
        return str(value)
    return [tag, *[item if type(item) is str else encode(item, depth) for item in items]]


def decode(encoded: Any) -> Any:
    if not isinstance(encoded, list):
        return encoded
    tag, items = encoded[0], [decode(item) for item in encoded[1:]]
    if tag == "d":
        return dict(zip(items[::2], items[1::2]))
    return tuple(items) if tag == "t" else items
