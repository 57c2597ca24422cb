# What Spack does when a site says nothing.

# The providers of each virtual, the favourite first.
providers:
  armci: [armcimpi]
  awk: [gawk]
  blas: [openblas]
  c: [gcc, llvm, intel-oneapi-compilers]
  cuda-lang: [cuda]
  cxx: [gcc, llvm, intel-oneapi-compilers]
  daal: [intel-oneapi-daal]
  elf: [elfutils]
  fftw-api: [fftw, amdfftw]
  flame: [libflame, amdlibflame]
  fortran: [gcc, llvm, intel-oneapi-compilers]
  fortran-rt: [gcc-runtime, intel-oneapi-runtime]
  fuse: [libfuse]
  gl: [glx, osmesa]
  glu: [mesa-glu, openglu]
  go-or-gccgo-bootstrap: [go-bootstrap, gcc]
  golang: [go, gcc]
  hip-lang: [llvm-amdgpu]
  iconv: [libiconv]
  ipp: [intel-oneapi-ipp]
  java: [openjdk, jdk]
  jpeg: [libjpeg-turbo, libjpeg]
  lapack: [openblas]
  libc: [glibc, musl]
  libgfortran: [gcc-runtime]
  libglx: [mesa]
  libifcore: [intel-oneapi-runtime]
  libllvm: [llvm]
  lua-lang: [lua, lua-luajit-openresty, lua-luajit]
  luajit: [lua-luajit-openresty, lua-luajit]
  mariadb-client: [mariadb-c-client, mariadb]
  mkl: [intel-oneapi-mkl]
  mpe: [mpe2]
  mpi: [openmpi, mpich]
  mysql-client: [mysql, mariadb-c-client]
  onedal: [intel-oneapi-dal]
  opencl: [pocl]
  pbs: [openpbs, torque]
  pil: [py-pillow]
  pkgconfig: [pkgconf, pkg-config]
  qmake: [qt-base, qt]
  rpc: [libtirpc]
  scalapack: [netlib-scalapack, amdscalapack]
  sycl: [hipsycl]
  szip: [libaec, libszip]
  tbb: [intel-tbb]
  unwind: [libunwind]
  uuid: [util-linux-uuid, libuuid]
  wasi-sdk: [wasi-sdk-prebuilt]
  xkbdata-api: [xkeyboard-config, xkbdata]
  xxd: [xxd-standalone, vim]
  yacc: [bison, byacc]
  ziglang: [zig]
  zlib-api: [zlib-ng, zlib]

# Vendors' software, which only an external can supply.
unbuildable: [cce, cray-fftw, cray-libsci, cray-mpich, cray-mvapich2, cray-pmi, egl, essl, fj,
  fujitsu-mpi, fujitsu-ssl2, glibc, hpcx-mpi, mpt, musl, opengl, spectrum-mpi, xl]

# The packages that are compilers. Where compilers are no dependencies, the first that the host has
# builds everything.
compilers: [gcc, llvm, apple-clang, intel-oneapi-compilers, intel-oneapi-compilers-classic, nvhpc, pgi,
  aocc, cce, llvm-amdgpu, acfl, xl, fj, nag, msvc]

# Build tools that one graph may hold twice.
twice: [cmake, gcc, gmake, llvm, py-cython, py-flit-core, py-pip, py-setuptools, py-setuptools-scm,
  py-versioneer, py-wheel, python, python-venv, xcb-proto]

packages:
  iconv: {prefer: [libiconv]}
