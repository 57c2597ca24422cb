"""The compilers of a node, and what can be asked of them."""

import os
import subprocess
from functools import lru_cache
from typing import Any, Dict, Iterator, List, Optional

from spack.query import COMPILER_PACKAGES
from spack.target import Target

LANGUAGE_OF = {"cc": "c", "cxx": "cxx", "fc": "fortran", "f77": "fortran"}
DRIVER_OF = {"c": "cc", "cxx": "cxx", "fortran": "fortran"}
USUAL_DRIVERS = {
    "gcc": {"c": "gcc", "cxx": "g++", "fortran": "gfortran"},
    "llvm": {"c": "clang", "cxx": "clang++", "fortran": "flang"},
}
CPU_NAMES = {
    "bulldozer": "bdver1", "piledriver": "bdver2", "steamroller": "bdver3", "excavator": "bdver4",
    "icelake": "icelake-client", "k10": "amdfam10", "mic_knl": "knl", "thunderx2": "thunderx2t99",
    "zen": "znver1", "power8le": "power8", "power9le": "power9", "power10le": "power10",
    "ppc64le": "powerpc64le", "aarch64": "armv8a", "armv9.0a": "armv9a",
}


def drivers_of(compiler: Any) -> Dict[str, str]:
    """The program for each language. An external that names none has them in its `bin`."""
    found = {key: getattr(compiler.package, name, None) for key, name in DRIVER_OF.items()}
    if not any(found.values()):
        usual = USUAL_DRIVERS.get(compiler.name, {})
        paths = {language: compiler.prefix.bin.join(usual[language]) for language in usual}
        found = {language: path for language, path in paths.items() if os.path.exists(path)}
    return {language: str(path) for language, path in found.items() if path}


def compiler_for(spec: Any, language: str) -> Any:
    """An older package names no languages, and has all that its C compiler speaks."""
    found = spec.dependencies(virtuals=language)
    if not found and spec.facts.get("legacy"):
        found = spec.dependencies(virtuals="c")
    return found[0] if found and language in drivers_of(found[0]) else None


def compiler_spec(spec: Any) -> Any:
    return getattr(spec, "compiler", None)


class Compilers:
    """A package's `self.compiler`, whose attributes start with their language: cxx17_flag."""

    def __init__(self, spec: Any) -> None:
        self.node = spec
        self.spec = spec.compiler
        older = {new: old for old, new in COMPILER_PACKAGES.items() if spec.facts.get("legacy")}
        self.name = older.get(self.spec.name, self.spec.name)
        self.version = self.spec.version
        self.prefix = self.spec.prefix
        self.extra_rpaths = self.spec.extra_attributes.get("extra_rpaths", [])

    def implicit_rpaths(self) -> List[str]:
        return implicit_rpaths(self.spec)

    def __getattr__(self, name: str) -> Any:
        driver, _, rest = name.partition("_")
        letters = driver.rstrip("0123456789")
        if driver in LANGUAGE_OF:
            compiler = compiler_for(self.node, LANGUAGE_OF[driver])
            if not rest:
                return compiler and drivers_of(compiler)[LANGUAGE_OF[driver]]
            return getattr((compiler or self.spec).package, rest)
        if rest == "flag" and letters in ("c", "cxx"):
            compiler = compiler_for(self.node, letters) or self.spec
            return compiler.package.standard_flag(language=letters, standard=driver[len(letters):])
        return getattr((compiler_for(self.node, "cxx") or self.spec).package, name)


def implicit_rpaths(compiler: Any) -> List[str]:
    """Where its own libraries are, unless the loader looks there anyway."""
    def folders() -> Iterator[str]:
        for driver in drivers_of(compiler).values() if compiler.prefix != "/usr" else []:
            for name in getattr(compiler.package, "implicit_rpath_libs", []) + ["libstdc++"]:
                path = answer_of(driver, f"-print-file-name={name}.so") or ""
                yield os.path.dirname(os.path.realpath(path)) if os.path.isabs(path) else "/lib"

    return [f for f in dict.fromkeys(folders()) if not f.startswith(("/lib", "/usr/lib"))]


@lru_cache(maxsize=None)
def answer_of(*command: str) -> Optional[str]:
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
    return os.fsdecode(done.stdout).strip() if done.returncode == 0 else None


def spelled_for_compilers(target: Target) -> List[str]:
    cpu = CPU_NAMES.get(target.name, target.name.replace("zen", "znver")).replace("_", "-")
    if target.family == "x86_64":
        return ["-march=" + cpu, "-mtune=" + ("generic" if cpu.startswith("x86") else cpu)]
    return ["-march=" + cpu[:-1] + "-a"] if cpu.startswith("armv") else ["-mcpu=" + cpu]


def microarchitecture_flags_from_target(target: Target, compiler: Any) -> str:
    """For the target, or else for the nearest older one that the compiler knows."""
    driver = drivers_of(compiler).get("c")
    for flags in map(spelled_for_compilers, target.lineage if driver else []):
        if answer_of(driver, *flags, "-E", "-x", "c", os.devnull) is not None:
            return " ".join(flags)
    return ""


def microarchitecture_flags(spec: Any, language: str) -> str:
    compiler = compiler_for(spec, language)
    return microarchitecture_flags_from_target(spec.target, compiler) if compiler else ""
