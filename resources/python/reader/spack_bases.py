"""The base classes of packages, for repositories that do not bring their own.

A dependency that is declared here is dropped if no repository has such a package.
"""

from reader.spack_api import Package, PackageBase
from reader.spack_directives import (
    PackageType, build_system, conflicts, depends_on, extends, variant, when)
from reader.spack_variants import any_combination_of

CUDA_ARCHITECTURES = tuple(
    "10 11 12 13 20 21 30 32 35 37 50 52 53 60 61 62 70 72 75 80 86 87 89 90 90a 100 120".split()
)
AMD_TARGETS = tuple(
    "gfx" + number
    for number in "701 801 802 803 900 906 908 90a 940 942 950 1010 1011 1012 1030 1100".split()
)


class BundlePackage(PackageBase):
    has_code = False
    build_system("bundle")


class MakefilePackage(PackageBase):
    build_system("makefile")


class AutotoolsPackage(PackageBase):
    build_system("autotools")


def generator(*names: str, default: str = "") -> None:
    variant("generator", default=default or names[0], values=names, when="build_system=cmake",
            description="What CMake writes its rules for")


class CMakePackage(PackageBase):
    build_system("cmake")
    with when("build_system=cmake"):
        variant("build_type", default="Release", description="CMake's build type",
                values=("Debug", "Release", "RelWithDebInfo", "MinSizeRel"))
        variant("ipo", default=False, description="Optimise across procedures")
        depends_on("cmake", type="build")
    generator("make", "ninja")
    depends_on("ninja", type="build", when="generator=ninja")


class CachedCMakePackage(CMakePackage):
    pass


class MesonPackage(PackageBase):
    build_system("meson")
    with when("build_system=meson"):
        variant("buildtype", default="release", description="Meson's build type",
                values=("plain", "debug", "debugoptimized", "release", "minsize"))
        variant("default_library", default="shared", values=("shared", "static"), multi=True,
                description="The kinds of library to build")
        variant("strip", default=False, description="Strip what is installed")
        depends_on("meson", type="build")
        depends_on("ninja", type="build")


class PythonExtension(PackageBase):
    pass


class PythonPackage(PythonExtension):
    build_system("python_pip")
    extends("python", when="build_system=python_pip")


class PerlPackage(PackageBase):
    build_system("perl")
    extends("perl", when="build_system=perl")


class RPackage(Package):
    extends("r")


class RubyPackage(PackageBase):
    build_system("ruby")
    extends("ruby", when="build_system=ruby")


class OctavePackage(PackageBase):
    build_system("octave")
    extends("octave", when="build_system=octave")


class LuaPackage(PackageBase):
    build_system("lua")
    depends_on("lua-lang", when="build_system=lua")


class AspellDictPackage(AutotoolsPackage):
    extends("aspell")


class SIPPackage(PackageBase):
    build_system("sip")
    extends("python", when="build_system=sip")
    depends_on("py-sip", type="build", when="build_system=sip")


class MavenPackage(PackageBase):
    build_system("maven")
    depends_on("java", type=("build", "run"), when="build_system=maven")
    depends_on("maven", type="build", when="build_system=maven")


class QMakePackage(PackageBase):
    build_system("qmake")
    depends_on("qt", type="build", when="build_system=qmake")


class SConsPackage(PackageBase):
    build_system("scons")
    depends_on("scons", type="build", when="build_system=scons")


class WafPackage(PackageBase):
    build_system("waf")
    depends_on("python", type="build", when="build_system=waf")


class CargoPackage(PackageBase):
    build_system("cargo")
    depends_on("rust", type="build", when="build_system=cargo")


class GoPackage(PackageBase):
    build_system("go")
    depends_on("go", type="build", when="build_system=go")


class NMakePackage(PackageBase):
    build_system("nmake")
    conflicts("platform=linux", when="build_system=nmake")


class MSBuildPackage(PackageBase):
    build_system("msbuild")
    conflicts("platform=linux", when="build_system=msbuild")


class CudaPackage(PackageBase):
    cuda_arch_values = CUDA_ARCHITECTURES
    variant("cuda", default=False, description="Build with CUDA")
    variant("cuda_arch", values=any_combination_of(*CUDA_ARCHITECTURES), when="+cuda",
            sticky=True, description="The NVIDIA GPUs to build for")
    depends_on("cuda", when="+cuda")


class ROCmPackage(PackageBase):
    amdgpu_targets = AMD_TARGETS
    variant("rocm", default=False, description="Build with ROCm")
    variant("amdgpu_target", values=any_combination_of(*AMD_TARGETS), when="+rocm", sticky=True,
            description="The AMD GPUs to build for")
    with when("+rocm"):
        depends_on("hip")
        depends_on("hsa-rocr-dev")
        depends_on("llvm-amdgpu", type="build")
        conflicts("amdgpu_target=none", msg="A build with ROCm needs an amdgpu_target")


BASES = {
    **{name: item for name, item in vars().items() if name.endswith(("Package", "Extension"))},
    # These say where sources are or how an installer runs, and declare nothing.
    **{f"{name}Package": PackageType(name, (PackageBase,), {}) for name in (
        "Compiler", "GNUMirror", "Sourceforge", "Sourceware", "Xorg")},
    **{f"{name}Package": PackageType(name, (Package,), {}) for name in (
        "Intel", "IntelOneApi", "IntelOneApiLibrary")},
    "generator": generator,
}
