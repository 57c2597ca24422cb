from spack_repo.builtin.build_systems.autotools import AutotoolsPackage

from spack.package import *


class Wire(AutotoolsPackage):
    """A transport for whole, checksummed messages over pipes and sockets."""

    homepage = "https://example.org/cairn-demo"
    url = "https://example.org/cairn-demo/wire-2.0.tar"

    license("MIT")

    version("2.0", sha256="e61ea2218258c4eee2fc46483489007e3d02de27296d3806e4806abcc0a9b2fb")

    provides("courier@:2")

    depends_on("c", type="build")
    depends_on("fastcopy")

    patch("retry-after-signal.patch", when="@2.0")

    def configure_args(self) -> List[str]:
        return [f"--with-fastcopy={self.spec['fastcopy'].prefix}"]
