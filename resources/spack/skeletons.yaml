# What a new package starts as, and where the base classes of packages are.

# %1 is the class, and %2 is its base. Package API v1 supplies the base classes. A package of API v2
# also imports its base, from one of the `modules` below.
head: |
  from spack.package import *


  class %1(%2):
      homepage = ""

# The names are those of `spack create --template`. The first is the usual one. A template's
# `source` takes the place of `url = ""`. Its `body` follows the version.
templates:
  cmake:
    base: CMakePackage
    body: |
      depends_on("c", type="build")
      depends_on("cxx", type="build")

      def cmake_args(self):
          return []
  autotools:
    base: AutotoolsPackage
    body: |
      depends_on("c", type="build")

      def configure_args(self):
          return []
  makefile:
    base: MakefilePackage
    body: |
      depends_on("c", type="build")

      @property
      def install_targets(self):
          return ["install", f"PREFIX={self.prefix}", f"prefix={self.prefix}"]
  meson:
    base: MesonPackage
    body: |
      depends_on("c", type="build")

      def meson_args(self):
          return []
  python:
    base: PythonPackage
    source: pypi = ""
    body: |
      depends_on("py-setuptools", type="build")
  r: {base: RPackage, source: cran = ""}
  perlmake: {base: PerlPackage}
  cargo: {base: CargoPackage}
  go: {base: GoPackage}
  bundle: {base: BundlePackage, source: ''}
  generic:
    base: Package
    body: |
      def install(self, spec, prefix):
          install_tree(".", prefix)

# The modules of spack_repo.builtin.build_systems, each with the classes that packages take from it.
modules:
  aspell_dict: [AspellDictPackage]
  autotools: [AutotoolsPackage]
  bundle: [BundlePackage]
  cached_cmake: [CachedCMakePackage, cmake_cache_option, cmake_cache_path, cmake_cache_string]
  cargo: [CargoPackage]
  cmake: [CMakePackage, generator]
  compiler: [CompilerPackage]
  cuda: [CudaPackage]
  generic: [Package]
  gnu: [GNUMirrorPackage]
  go: [GoPackage]
  lua: [LuaPackage]
  makefile: [MakefilePackage]
  maven: [MavenPackage]
  meson: [MesonPackage]
  octave: [OctavePackage]
  oneapi: [IntelOneApiLibraryPackage, IntelOneApiPackage]
  perl: [PerlPackage]
  python: [PythonExtension, PythonPackage]
  qmake: [QMakePackage]
  r: [RPackage]
  racket: [RacketPackage]
  rocm: [ROCmPackage]
  ruby: [RubyPackage]
  scons: [SConsPackage]
  sip: [SIPPackage]
  sourceforge: [SourceforgePackage]
  sourceware: [SourcewarePackage]
  waf: [WafPackage]
  xorg: [XorgPackage]
