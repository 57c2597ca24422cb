# The keys of `toolchainopts`, and what they mean to the compilers that Cairn builds with.

# An option is a flag that is off by default, unless it says otherwise.
options:
  basic-block-vectorize: {help: Let Clang vectorise straight-line code.}
  cciscxx: {help: Compile C with the C++ compiler.}
  cstd: {text: true, help: The language standard.,
    values: [c99, c11, c17, gnu99, gnu11, gnu17, c++11, c++14, c++17, c++20, gnu++17]}
  cuda_gencode: {text: true, help: The GPU architectures for nvcc.}
  debug: {help: Keep debugging symbols.}
  defaultopt: {help: Optimise at the usual level.}
  defaultprec: {help: Use the usual floating-point rules.}
  dynamic: {default: true, help: Link dynamically on a Cray.}
  error-unknown-option: {help: Stop at a compiler option that is not known.}
  extra_cflags: {text: true, help: Added to CFLAGS.}
  extra_cxxflags: {text: true, help: Added to CXXFLAGS.}
  extra_f90flags: {text: true, help: Added to F90FLAGS.}
  extra_fcflags: {text: true, help: Added to FCFLAGS.}
  extra_fflags: {text: true, help: Added to FFLAGS.}
  f2c: {help: Use f2c's calling convention in Fortran.}
  i8: {help: Make Fortran's default integer 8 bytes.}
  ibm-static: {help: Link IBM's runtime statically.}
  ieee: {help: Compare floating-point numbers as IEEE 754 says.}
  intel-static: {help: Link Intel's runtime statically.}
  lld_undefined_version: {default: true, help: Let lld accept undefined symbols in version scripts.}
  loop: {help: Restructure loops.}
  loop-vectorize: {help: Let Clang vectorise loops.}
  loose: {help: Trade some floating-point accuracy for speed.}
  lowopt: {help: Optimise a little.}
  lto: {help: Optimise at link time.}
  mpich-mt: {help: Link the multi-threaded MPICH on a Cray.}
  no-icc: {help: Leave Intel's own macros undefined.}
  no_int_conversion_error: {default: true, help: Let Clang convert between pointers and integers.}
  no_unused_args: {default: true, help: Keep Clang quiet about options that it does not use.}
  noopt: {help: Do not optimise.}
  oneapi: {help: Use Intel's LLVM-based compilers for every language.}
  oneapi_c_cxx: {default: true, help: Use icx and icpx.}
  oneapi_fortran: {help: Use ifx.}
  openmp: {help: Compile with OpenMP.}
  opt: {help: Optimise as far as the compiler goes.}
  optarch: {default: true, help: Use every instruction that the build host's CPU has.}
  packed-linker-options: {help: Pass linker options as one comma-separated word.}
  pic: {help: Make position-independent code.}
  precise: {help: Avoid floating-point approximations.}
  r8: {help: Make Fortran's default real 8 bytes.}
  rpath: {default: true, help: Record the folders of libraries in each binary.}
  search-path-cpp-headers: {text: true, help: How headers are found.,
    values: [flags, cpath, include_paths]}
  search-path-linker: {text: true, help: How libraries are found., values: [flags, library_path]}
  shared: {help: Link shared objects.}
  static: {help: Link statically.}
  strict: {help: Keep to the strictest floating-point rules.}
  unroll: {help: Unroll loops.}
  usempi: {help: Compile with the MPI wrappers.}
  vectorize: {default: true, help: Vectorise loops.}
  verbose: {help: Have the compiler show its commands.}
  veryloose: {help: Trade floating-point accuracy for speed wherever possible.}

# By the `compiler` of toolchains.yaml. Of `optimisation` and of `precision`, the first option that
# is on counts, or else the last. The order of the flags is EasyBuild's.
compilers:
  GCC:
    commands: {CC: gcc, CXX: g++, F77: gfortran, F90: gfortran, FC: gfortran}
    optimisation: {noopt: -O0, lowopt: -O1, opt: -O3, defaultopt: -O2 -ftree-vectorize}
    precision:
      strict: -mieee-fp -mno-recip
      precise: -mno-recip
      loose: -fno-math-errno -mrecip -mno-ieee-fp
      veryloose: -fno-math-errno -mrecip=all -mno-ieee-fp
      defaultprec: -fno-math-errno
    native: {x86_64: -march=native, aarch64: -mcpu=native, ppc64le: -mcpu=native}
    generic: {x86_64: -march=x86-64 -mtune=generic, aarch64: -mcpu=generic, ppc64le: -mcpu=powerpc64le}
    vectorize: {"on": -ftree-vectorize, "off": -fno-tree-vectorize}
    optimising_flags: {openmp: -fopenmp}
    flags:
      debug: -g
      ieee: -mieee-fp -fno-trapping-math
      pic: -fPIC
      shared: -shared
      static: -static
      unroll: -funroll-loops
      verbose: -v
      loop: -ftree-switch-conversion -floop-interchange -floop-strip-mine -floop-block
      lto: -flto
    fortran_flags: {i8: -fdefault-integer-8, r8: -fdefault-real-8 -fdefault-double-8, f2c: -ff2c}

mpi_wrappers: {CC: mpicc, CXX: mpicxx, F77: mpifort, F90: mpifort, FC: mpifort}
