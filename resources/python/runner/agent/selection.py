"""Works out which installs an uninstall takes, why, and in which order."""

import os
import re
from collections import Counter
from typing import Dict, Iterable, List, Set

from runner.agent import installs
from runner.agent.catalogue import level_of
from runner.agent.usage import Usage, reached_from
from runner.errors import Failure

# The same rule as in core/easybuild/resolve/generation_names.cpp, for modules in place of recipes.
HALF_YEAR = re.compile(r"20\d\d(?:[ab]|\.[12])")
CORE_COMPILER = "GCCcore"


def cores_below(usage: Usage, modules: Iterable[str]) -> Set[str]:
    below = reached_from(modules, usage.needs) & usage.modules
    return {module for module in below if module.split("/")[-2:-1] == [CORE_COMPILER]}


def base_of_generation(usage: Usage, generation: str) -> str:
    """The module that all of a generation is built on, found with no recipe.

    `generation` is a version such as 2024a, or the module of one of its toolchains.
    """
    if "/" in generation:
        names = (name for name in (generation, "Core/" + generation) if name in usage.modules)
        toolchain = next(names, "")
        if not toolchain:
            raise Failure("The tree has no toolchain {}.".format(generation))
        return min(cores_below(usage, [toolchain]), default=toolchain)
    dated = [name for name in usage.modules
             if HALF_YEAR.fullmatch(os.path.basename(name)) and level_of(name) in ("", "Core")]
    cores = cores_below(usage, (name for name in dated if name.endswith("/" + generation)))
    if not cores:
        raise Failure("The tree has no toolchain of the generation {}. Name its compiler, such as "
                      "GCCcore/13.3.0.".format(generation))
    above = reached_from(cores, usage.users)
    others = sorted(name for name in dated if name in above and not name.endswith("/" + generation))
    if len(cores) > 1 or others:
        raise Failure("It is not clear what {} is, among {}. Name the compiler to remove.".format(
            generation, ", ".join([*sorted(cores), *others])))
    return cores.pop()


class Selection:
    def __init__(self, usage: Usage) -> None:
        self.usage = usage
        self.reasons: Dict[str, str] = {}
        self.unused: Set[str] = set()
        self.taken_versions: "Counter[str]" = Counter()

    def take(self, module: str, reason: str) -> None:
        if module not in self.reasons:
            self.reasons[module] = reason
            self.taken_versions[os.path.dirname(module)] += 1

    def take_named(self, name: str) -> None:
        """An install of Cairn's may also be named by its id."""
        if name not in self.usage.modules:
            name = installs.recorded(self.usage.tree, name)["module"]
        self.take(name, "It was named.")

    def names_lost_with(self, module: str) -> List[str]:
        """A bare name no longer loads once its last version has gone."""
        software = os.path.dirname(module)
        is_last = self.taken_versions[software] == len(self.usage.versions[software])
        return [module, software] if is_last else [module]

    def take_dependents(self) -> None:
        left = list(self.reasons)
        followed: Set[str] = set()
        for module in left:
            for name in set(self.names_lost_with(module)) - followed:
                followed.add(name)
                for user in sorted(self.usage.users.get(name, set()) & self.usage.modules):
                    if user not in self.reasons:
                        self.take(user, "It needs {}.".format(name))
                        left.append(user)

    def take_unused(self) -> None:
        reason = "Only what is going has needed it." if self.reasons else "Nothing wanted needs it."
        self.unused = self.usage.unused(self.reasons)
        for module in sorted(self.unused):
            self.take(module, reason)

    def require_no_users(self) -> None:
        """The other trees cannot be changed, so each of their modules stays."""
        owners = {name: module for module in self.reasons for name in self.names_lost_with(module)}
        for name, module in owners.items():
            staying = {user for user in self.usage.users.get(name, []) if user not in self.reasons}
            users = staying | self.usage.users_elsewhere.get(name, set())
            if users:
                can_go = users == staying & self.usage.modules
                raise Failure("{} is needed by {}. {}".format(
                    module, ", ".join(sorted(users)),
                    "Uninstall that first, or uninstall the dependents too." if can_go
                    else "Cairn does not change other trees, or lines that the site has written. "
                    "Take it out there first."))

    def in_order(self) -> List[str]:
        """Dependents come before what they need, so that each module works until it goes."""
        order: List[str] = []
        seen: Set[str] = set()
        left = [(module, False) for module in sorted(self.reasons, reverse=True)]
        while left:
            name, has_no_users_left = left.pop()
            if has_no_users_left:
                order.append(name)
            elif name not in seen:
                seen.add(name)
                users = [user for user in self.usage.users.get(name, []) if user in self.reasons]
                bare = [os.path.dirname(name)] if name in self.reasons else []
                left += [(name, True), *((one, False) for one in [*sorted(users), *bare])]
        return [name for name in order if name in self.reasons]
