"""Checks that a value from a JSON file has the types that its reader relies on."""

from typing import Any


def fits(value: Any, shape: Any) -> bool:
    """A shape is one of these:

    - A type, or a function that tests the value.
    - A tuple of shapes, of which one must fit.
    - A list of shapes, for a list with one item for each of them.
    - A dictionary of shapes, for an object. The object may lack keys, and may have others.
    """
    if isinstance(shape, type):
        return isinstance(value, shape)
    if isinstance(shape, tuple):
        return any(fits(value, one) for one in shape)
    if isinstance(shape, list):
        return isinstance(value, list) and len(value) == len(shape) and all(map(fits, value, shape))
    if isinstance(shape, dict):
        return isinstance(value, dict) and all(
            fits(value[key], shape[key]) for key in shape if key in value)
    return bool(shape(value))


def is_path(value: object) -> bool:
    """An empty text would stand for the working folder, and no file has a NUL in its name."""
    return isinstance(value, str) and bool(value.strip("/.")) and "\0" not in value


def is_natural(value: object) -> bool:
    return isinstance(value, int) and value >= 0


NULL = type(None)
NUMBER = (int, float)
# The fields of undo.Content, or null for no file.
CONTENT = (NULL, [str, bool, (NULL, is_natural), (NULL, is_natural), (NULL, NUMBER)])
