"""Changes to environment variables, which are collected first and made later."""

import os
import re
import subprocess
from contextlib import contextmanager
from typing import Any, Callable, Dict, Iterable, Iterator, List, MutableMapping, NamedTuple
from typing import Optional

from spack.errors import ProcessError
from spack.filesystem import dedupe, is_system_path

# A script's changes to these variables are the business of the shell and of the module tool.
OF_THE_SHELL = "_ BASH_FUNC_.* ENV OLDPWD PS1 PS2 PWD SHLVL".split()
OF_THE_MODULE_TOOL = """
    _*LMOD_.* _*MODULES_.* _LMFILES_.* _ModuleTable.* .*_modquar .*_modshare LOADEDMODULES
    MODULEPATH MODULEPATH_ROOT MODULERCFILE MODULESHOME
""".split()


class Change(NamedTuple):
    action: str
    name: str
    value: str = ""
    separator: str = ":"

    def made_to(self, old: Optional[str]) -> Optional[str]:
        if self.action in ("set", "unset"):
            return self.value if self.action == "set" else None
        items = ACTIONS[self.action](old.split(self.separator) if old else [], self.value)
        return self.separator.join(items)


def without_first(items: List[str], item: str) -> List[str]:
    index = items.index(item) if item in items else len(items)
    return items[:index] + items[index + 1:]


ACTIONS: Dict[str, Callable[[List[str], str], List[str]]] = {
    "prepend": lambda items, item: [item, *items],
    "append": lambda items, item: [*items, item],
    "remove": lambda items, item: [other for other in items if other != item],
    "remove first": lambda items, item: without_first(items, item),
    "remove last": lambda items, item: without_first(items[::-1], item)[::-1],
    "prune": lambda items, _: dedupe(filter(None, items)),
    "system last": lambda items, _: sorted(items, key=is_system_path),
}


class EnvironmentModifications:
    def __init__(self, other: Iterable[Change] = (), **_: object) -> None:
        self.env_modifications = list(other or ())

    def __iter__(self) -> Iterator[Change]:
        return iter(self.env_modifications)

    def __len__(self) -> int:
        return len(self.env_modifications)

    def add(self, action: str, name: str, value: object = "", separator: str = ":") -> None:
        self.env_modifications.append(Change(action, name, str(value), separator))

    def extend(self, other: Iterable[Change]) -> None:
        self.env_modifications += other

    def clear(self) -> None:
        self.env_modifications.clear()

    def drop(self, *names: str) -> None:
        self.env_modifications = [change for change in self if change.name not in names]

    def set(self, name: str, value: object, **_: object) -> None:
        self.add("set", name, value)

    def unset(self, name: str) -> None:
        self.add("unset", name)

    def set_path(self, name: str, elements: Iterable[object], separator: str = ":") -> None:
        self.set(name, separator.join(map(str, elements)))

    def append_flags(self, name: str, value: object, sep: str = " ") -> None:
        self.add("append", name, value, sep)

    def remove_flags(self, name: str, value: object, sep: str = " ") -> None:
        self.add("remove", name, value, sep)

    def prepend_path(self, name: str, path: Any, separator: str = ":") -> None:
        self.add("prepend", name, os.path.normpath(path), separator)

    def append_path(self, name: str, path: Any, separator: str = ":") -> None:
        self.add("append", name, os.path.normpath(path), separator)

    def remove_path(self, name: str, path: Any, separator: str = ":") -> None:
        self.add("remove", name, os.path.normpath(path), separator)

    def remove_first_path(self, name: str, path: Any, separator: str = ":") -> None:
        self.add("remove first", name, os.path.normpath(path), separator)

    def remove_last_path(self, name: str, path: Any, separator: str = ":") -> None:
        self.add("remove last", name, os.path.normpath(path), separator)

    def prune_duplicate_paths(self, name: str, separator: str = ":") -> None:
        self.add("prune", name, "", separator)

    def deprioritize_system_paths(self, name: str, separator: str = ":") -> None:
        self.add("system last", name, "", separator)

    def group_by_name(self) -> Dict[str, List[Change]]:
        groups: Dict[str, List[Change]] = {}
        for change in self:
            groups.setdefault(change.name, []).append(change)
        return groups

    def apply_modifications(self, env: Optional[MutableMapping[str, str]] = None) -> None:
        variables = os.environ if env is None else env
        for change in self:
            value = change.made_to(variables.pop(change.name, None))
            if value is not None:
                variables[change.name] = value

    @staticmethod
    def from_sourcing_file(
        filename: Any, *arguments: str, exclude: Iterable[Any] = (), include: Iterable[Any] = (),
        **_: object,
    ) -> "EnvironmentModifications":
        """`exclude` and `include` hold names and regular expressions. `include` wins."""
        unwanted = [*OF_THE_SHELL, *OF_THE_MODULE_TOOL, *exclude]
        before = variables_after(os.devnull)
        after = variables_after(str(filename), *arguments)
        changes = EnvironmentModifications()
        for name in sorted(before.keys() | after.keys()):
            is_wanted = matches_any(name, include) or not matches_any(name, unwanted)
            if is_wanted and after.get(name) != before.get(name):
                changes.extend(changes_between(name, before.get(name, ""), after.get(name)))
        return changes

    @staticmethod
    def from_settings(settings: Dict[str, Any]) -> "EnvironmentModifications":
        """The `environment:` of an external."""
        changes = EnvironmentModifications()
        for action, entries in settings.items():
            for name in entries:
                getattr(changes, action)(name, *([] if action == "unset" else [entries[name]]))
        return changes


def matches_any(name: str, patterns: Iterable[Any]) -> bool:
    return any(re.fullmatch(pattern, name) for pattern in patterns)


def separator_of(name: str, old: str, new: str) -> Optional[str]:
    """None unless the variable is a list: by its name, or because its old value is still in it."""
    if "PATH" in name:
        return ";" if ";" in new else ":"
    return next((s for s in ":; " if old and s + old + s in s + new + s), None)


def changes_between(name: str, old: str, new: Optional[str]) -> List[Change]:
    """Of a list, only the items that differ count, since another user has other items."""
    if new is None:
        return [Change("unset", name)]
    separator = separator_of(name, old, new)
    if not separator:
        return [Change("set", name, new)]
    before, after = (dedupe(filter(None, value.split(separator))) for value in (old, new))
    first_kept = next((i for i, item in enumerate(after) if item in before), len(after))
    return [
        *(Change("remove", name, item, separator) for item in before if item not in after),
        *(Change("prepend", name, item, separator) for item in reversed(after[:first_kept])),
        *(Change("append", name, item, separator)
          for item in after[first_kept:] if item not in before),
    ]


def variables_after(script: str, *arguments: str) -> Dict[str, str]:
    command = ["bash", "-c", 'source "$0" "$@" >&2 && env -0', script, *arguments]
    done = subprocess.run(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE)
    if done.returncode != 0:
        raise ProcessError(f"Sourcing {script} ended with exit status {done.returncode}.")
    pairs = (os.fsdecode(line).partition("=") for line in done.stdout.split(b"\0") if line)
    return {name: value for name, _, value in pairs}


@contextmanager
def set_env(**values: Optional[str]) -> Iterator[None]:
    def put(variables: Dict[str, Optional[str]]) -> None:
        for name, value in variables.items():
            os.environ.pop(name, None)
            os.environ.update({} if value is None else {name: value})

    before = {name: os.environ.get(name) for name in values}
    put(values)
    try:
        yield
    finally:
        put(before)
