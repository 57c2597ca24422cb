"""A kind of CPU, as far as a package asks about one."""

from typing import Dict, List

# The rows of resources/spack/targets.yaml, which Cairn sends with a graph.
TABLE: Dict[str, Dict[str, List[str]]] = {}

# Packages also ask for these features, which follow from another feature or from the family.
IMPLIED = {"avx512": ["avx512f"], "neon": ["aarch64"],
           **dict.fromkeys(["altivec", "vsx", "fma"], ["ppc64", "ppc64le"])}


class Target:
    """Compares with names too. One is less than another if the other runs its code."""

    def __init__(self, name: object) -> None:
        self.name = str(name)

    def column(self, key: str) -> List[str]:
        return TABLE.get(self.name, {}).get(key, [])

    @property
    def ancestors(self) -> List["Target"]:
        """The nearest first."""
        parents = list(map(Target, self.column("parents")))
        return list(dict.fromkeys([*parents, *(a for p in parents for a in p.ancestors)]))

    @property
    def lineage(self) -> List["Target"]:
        return [self, *self.ancestors]

    @property
    def family(self) -> "Target":
        return next(target for target in self.lineage if not target.ancestors)

    @property
    def features(self) -> List[str]:
        return self.column("features")

    @property
    def vendor(self) -> str:
        return next(iter(self.column("vendor")), "generic")

    def is_among(self, ranges: List[str]) -> bool:
        ends = ((item.split(":")[0], item.split(":")[-1]) for item in ranges)
        return any((not low or self >= low) and (not high or self <= high) for low, high in ends)

    def __contains__(self, feature: str) -> bool:
        names = [feature.replace(".", "_"), *IMPLIED.get(feature, [])]
        return any(name in self.features or name == self.family for name in names)

    def __str__(self) -> str:
        return self.name

    def __hash__(self) -> int:
        return hash(self.name)

    def __eq__(self, other: object) -> bool:
        return self.name == str(other)

    def __gt__(self, other: object) -> bool:
        return other in self.ancestors

    def __ge__(self, other: object) -> bool:
        return other in self.lineage

    def __lt__(self, other: object) -> bool:
        return Target(other) > self

    def __le__(self, other: object) -> bool:
        return Target(other) >= self


class Architecture:
    platform = "linux"

    def __init__(self, os: str, target: str) -> None:
        self.os = os
        self.target = Target(target)

    def __str__(self) -> str:
        return f"{self.platform}-{self.os}-{self.target}"

    def __contains__(self, text: str) -> bool:
        return text in str(self) or text in self.target

    def has(self, key: str, values: List[str]) -> bool:
        if key == "target":
            return self.target.is_among(values)
        if key in ("platform", "os"):
            return getattr(self, key) in values
        parts = zip(("platform", "os", "target"), ",".join(values).split("-"))
        return all(part in ("", "None") or self.has(key, part.split(",")) for key, part in parts)
