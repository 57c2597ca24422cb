"""The base classes of packages, for repositories that do not bring their own.

A dependency that is declared here is dropped if no repository has such a package. Those that can
be built have modules of their own.
"""

from typing import Any, List

from spack import cmake, makefile, meson, python
from spack.builder import Builder, register_builder
from spack.directives import (
    PackageType, build_system, conflicts, depends_on, extends, variant, when)
from spack.makefile import AutotoolsPackage
from spack.package_base import Package, PackageBase
from spack.variants import any_combination_of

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


@register_builder("bundle")
class BundleBuilder(Builder):
    pass


class CachedCMakePackage(cmake.CMakePackage):
    pass


class CompilerPackage(PackageBase):
    """It also stands for the host's compiler, where compilers are not packages."""

    rpath_arg = "-Wl,-rpath,"
    linker_arg = "-Wl,"
    pic_flag = "-fPIC"
    openmp_flag = "-fopenmp"
    stdcxx_libs = ("-lstdc++",)
    implicit_rpath_libs = ["libgcc_s", "libgfortran"]

    def driver(self, language: str) -> Any:
        return self.spec.extra_attributes.get("compilers", {}).get(language)

    cc = property(lambda self: self.driver("c"))
    cxx = property(lambda self: self.driver("cxx"))
    fortran = property(lambda self: self.driver("fortran"))

    def standard_flag(self, language: str, standard: str) -> str:
        return f"-std={language.replace('x', '+')}{standard}"


def mirrored(name: str, attribute: str, *mirrors: str) -> PackageType:
    def urls(self: Any) -> List[str]:
        return [mirror + getattr(self, attribute) for mirror in mirrors]

    return PackageType(name, (PackageBase,), {"urls": property(urls), "__module__": __name__})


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

    @staticmethod
    def cuda_flags(architectures: List[str]) -> List[str]:
        return [
            f"--generate-code arch=compute_{one},code={kind}_{one}"
            for one in architectures for kind in ("sm", "compute")
        ]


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


GNUMirrorPackage = mirrored(
    "GNUMirror", "gnu_mirror_path", "https://ftpmirror.gnu.org/", "https://ftp.gnu.org/gnu/")
SourceforgePackage = mirrored(
    "Sourceforge", "sourceforge_mirror_path", "https://downloads.sourceforge.net/")
SourcewarePackage = mirrored("Sourceware", "sourceware_mirror_path", "https://sourceware.org/pub/")
XorgPackage = mirrored("Xorg", "xorg_mirror_path", "https://www.x.org/archive/individual/")

BASES = {
    **{name: item for names in (*map(vars, (cmake, makefile, meson, python)), vars())
       for name, item in names.items() if name.endswith(("Builder", "Extension", "Package"))},
    # These say how an installer runs, and declare nothing.
    **{f"{name}Package": PackageType(name, (Package,), {"__module__": __name__}) for name in (
        "Intel", "IntelOneApi", "IntelOneApiLibrary")},
    "generator": cmake.generator,
}
