from spack.package import *


class Lib(Package):
    has_code = False
    version("1")
    variant("fast", default=False)

    def install(self, spec, prefix):
        touch(prefix.data)
