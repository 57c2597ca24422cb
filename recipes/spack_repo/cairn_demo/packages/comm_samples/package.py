from spack_repo.builtin.build_systems.makefile import MakefilePackage

from spack.package import *


class CommSamples(MakefilePackage):
    """Sample programs that measure the latency of a courier and the bandwidth of fastcopy."""

    homepage = "https://example.org/cairn-demo"
    url = "https://example.org/cairn-demo/comm-samples-1.0.tar"

    license("MIT")

    version("1.0", sha256="9b5f48c50db63a427bd80205baa0ecc823e2337c9a61b38e5836719c0bef2e96")

    depends_on("c", type="build")
    depends_on("courier")
    depends_on("fastcopy")

    def install(self, spec: Spec, prefix: Prefix) -> None:
        mkdirp(prefix.bin)
        for program in ("pingpong", "bandwidth"):
            install(program, prefix.bin)
