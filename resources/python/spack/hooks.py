"""Methods that run around a phase, and methods that have a body for each kind of spec."""

from functools import partial, wraps
from typing import Any, Callable, Dict, List, NamedTuple, Optional, Tuple

Method = Callable[..., Any]


class Hook(NamedTuple):
    moment: str
    phase: str
    when: Optional[str]
    call: Method


pending: List[Hook] = []


def hook(moment: str, phase: str, when: Optional[str] = None) -> Callable[[Method], Method]:
    def register(method: Method) -> Method:
        pending.append(Hook(moment, phase, when, method))
        return method

    return register


run_before = partial(hook, "before")
run_after = partial(hook, "after")


class HookedType(type):
    """A class takes the hooks that its body has made. They run before those of its bases."""

    hooks: List[Hook]

    def __init__(cls, name: str, bases: Tuple[type, ...], body: Dict[str, Any]) -> None:
        super().__init__(name, bases, body)
        inherited = (one for base in bases if isinstance(base, HookedType) for one in base.hooks)
        cls.hooks = [*pending, *dict.fromkeys(inherited)]
        pending.clear()


def on_package_attributes(**wanted: object) -> Callable[[Method], Method]:
    def guard(method: Method) -> Method:
        @wraps(method)
        def call(owner: Any, *arguments: Any, **options: Any) -> Any:
            holds = all(getattr(owner, name, None) == wanted[name] for name in wanted)
            return method(owner, *arguments, **options) if holds else None

        return call

    return guard


class Alternatives:
    """The first body whose condition holds, or else the plain one, or else that of a base."""

    def __init__(self, earlier: Any, condition: object, body: Any) -> None:
        self.__name__: str = getattr(body, "__name__", "")
        extends = isinstance(earlier, Alternatives)
        self.plain: Any = earlier.plain if extends else earlier
        self.bodies: List[Tuple[object, Any]] = earlier.bodies[:] if extends else []
        if condition is not False:
            self.bodies.append(("" if condition is True else condition, body))

    def __get__(self, owner: Any, _: type) -> Any:
        return self if owner is None else partial(self, owner)

    def __call__(self, owner: Any, *arguments: Any, **options: Any) -> Any:
        fitting = (body for condition, body in self.bodies if owner.spec.satisfies(condition))
        body = next(fitting, self.plain)
        if body:
            return body(owner, *arguments, **options)
        for cls in type(owner).__mro__:
            if vars(cls).get(self.__name__) is self and hasattr(super(cls, owner), self.__name__):
                return getattr(super(cls, owner), self.__name__)(*arguments, **options)
        return None
