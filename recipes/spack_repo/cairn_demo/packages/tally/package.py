from spack_repo.builtin.build_systems.makefile import MakefilePackage

from spack.package import *


class Tally(MakefilePackage):
    """Counts the lines, words and bytes of files, on all cores."""

    homepage = "https://example.org/cairn-demo"
    url = "https://example.org/cairn-demo/tally-1.0.tar"

    license("MIT")

    version("1.0", sha256="c69f58f0c0d56a5b229b5a9dd8526becc6be04a8a01bf57938883a7540ea293a")

    depends_on("c", type="build")
    depends_on("courier")
    depends_on("symheap")

    def install(self, spec: Spec, prefix: Prefix) -> None:
        mkdirp(prefix.bin)
        install("tally", prefix.bin)
