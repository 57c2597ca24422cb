from spack_repo.builtin.build_systems.makefile import MakefilePackage

from spack.package import *


class Fastcopy(MakefilePackage):
    """A library that copies memory and checksums it in the same pass."""

    homepage = "https://example.org/cairn-demo"
    url = "https://example.org/cairn-demo/fastcopy-1.2.tar"

    license("MIT")

    version("1.2", sha256="6e7e8a93c644cdce37a88791c366d40040ea13d31d45b16bdf4ae9b5298b11a2")

    depends_on("c", type="build")

    @property
    def install_targets(self) -> List[str]:
        return ["install", f"prefix={self.prefix}"]
