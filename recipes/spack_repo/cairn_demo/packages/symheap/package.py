from spack_repo.builtin.build_systems.cmake import CMakePackage

from spack.package import *


class Symheap(CMakePackage):
    """Memory that a family of processes shares, at the same address in each."""

    homepage = "https://example.org/cairn-demo"
    url = "https://example.org/cairn-demo/symheap-0.9.tar"

    license("MIT")

    version("0.9", sha256="3b92617e4667b3dedd831fdffa7aa66497bfbdfeabbea036f04385c0eb74d53e")

    depends_on("c", type="build")
    depends_on("fastcopy")

    def cmake_args(self) -> List[str]:
        return [self.define("BUILD_SHARED_LIBS", True)]
