from spack_repo.builtin.build_systems.makefile import MakefilePackage

from spack.package import *


class Mailbox(MakefilePackage):
    """Message passing with the calls of wire, and a choice between safety and latency."""

    homepage = "https://example.org/cairn-demo"
    url = "https://example.org/cairn-demo/mailbox-3.1.tar"

    license("MIT")

    version("3.1", sha256="cf7c7e7521c9831bc98930ad2e5b43bd1b5d736578bff7011f66588b4e7ca4bc")

    provides("courier@:3")

    variant("checksums", default=True, description="Detect messages that arrive damaged")
    variant("eager", default=False, description="Send each message bare, in one write")
    variant(
        "progress",
        default="block",
        values=("block", "spin"),
        description="How a receiver waits: asleep, or on a core of its own",
    )
    variant(
        "trace",
        values=any_combination_of("sends", "receives"),
        description="The calls to report on standard error",
    )

    depends_on("c", type="build")
    depends_on("fastcopy", when="+checksums")

    conflicts("+eager", when="+checksums", msg="An eager message has no room for a checksum.")
    conflicts("trace=receives", when="progress=spin", msg="Tracing undoes what spinning gains.")

    @property
    def build_targets(self) -> List[str]:
        switches = {
            "CHECKSUMS": "+checksums",
            "EAGER": "+eager",
            "SPIN": "progress=spin",
            "TRACE_SENDS": "trace=sends",
            "TRACE_RECEIVES": "trace=receives",
        }
        return [f"{name}={self.spec.satisfies(when):d}" for name, when in switches.items()]

    @property
    def install_targets(self) -> List[str]:
        return ["install", f"prefix={self.prefix}"]
