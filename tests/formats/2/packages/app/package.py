from spack.package import *


class App(Package):
    has_code = False
    version("1")
    depends_on("lib")
    depends_on("tool", type="build")

    def install(self, spec, prefix):
        touch(prefix.data)
