"""A kind of CPU, as far as a package asks about one."""

from typing import Dict, List

# Each target's parents, which Cairn sends from resources/spack/targets.yaml.
PARENTS: Dict[str, List[str]] = {}

# What each adds to its parents.
FEATURES = {
    "x86_64": "mmx sse sse2",
    "x86_64_v2": "cx16 popcnt sse3 ssse3 sse4_1 sse4_2",
    "x86_64_v3": "avx avx2 bmi1 bmi2 f16c fma movbe",
    "x86_64_v4": "avx512 avx512bw avx512cd avx512dq avx512f avx512vl",
    "nocona": "sse3",
    "core2": "ssse3",
    "westmere": "aes pclmulqdq",
    "sandybridge": "avx",
    "ivybridge": "f16c rdrand",
    "mic_knl": "avx512 avx512cd avx512er avx512f avx512pf",
    "cascadelake": "avx512_vnni",
    "cannonlake": "avx512 avx512bw avx512cd avx512dq avx512f avx512vbmi avx512vl",
    "bulldozer": "aes avx fma4 sse4a xop",
    "piledriver": "f16c fma",
    "zen": "aes pclmulqdq sse4a",
    "zen4": "avx512_bf16 avx512_vnni avx512vbmi",
    "aarch64": "asimd neon",
    "a64fx": "sve",
    "neoverse_v1": "sve",
    "armv9.0a": "sve sve2",
    "ppc64": "altivec",
    "ppc64le": "altivec fma vsx",
    "power7": "fma vsx",
}
VENDORS = {
    "nocona": "GenuineIntel", "bulldozer": "AuthenticAMD", "k10": "AuthenticAMD",
    "zen": "AuthenticAMD", "a64fx": "Fujitsu", "power7": "IBM", "power8le": "IBM",
}


class Target:
    """Compares with names too. One is less than another if the other runs its code."""

    def __init__(self, name: object) -> None:
        self.name = str(name)

    @property
    def ancestors(self) -> List["Target"]:
        """The nearest first."""
        parents = list(map(Target, PARENTS.get(self.name, [])))
        return list(dict.fromkeys([*parents, *(a for p in parents for a in p.ancestors)]))

    @property
    def lineage(self) -> List["Target"]:
        return [self, *self.ancestors]

    @property
    def family(self) -> "Target":
        return next(target for target in self.lineage if not target.ancestors)

    @property
    def features(self) -> List[str]:
        return [word for one in self.lineage for word in FEATURES.get(one.name, "").split()]

    @property
    def vendor(self) -> str:
        return next((VENDORS[one.name] for one in self.lineage if one.name in VENDORS), "generic")

    def is_among(self, ranges: List[str]) -> bool:
        ends = ((item.split(":")[0], item.split(":")[-1]) for item in ranges)
        return any((not low or self >= low) and (not high or self <= high) for low, high in ends)

    def __contains__(self, feature: str) -> bool:
        return feature.replace(".", "_") in self.features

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
