# What Spack does when a site says nothing.

# The packages that are compilers. Where compilers are no dependencies, the first that the host has
# builds everything.
compilers: [gcc, llvm, apple-clang, intel-oneapi-compilers, intel-oneapi-compilers-classic, nvhpc, pgi,
  aocc, cce, llvm-amdgpu, acfl, xl, fj, nag, msvc]

# The packages of the compilers that had other names before Spack 1.0.
renamed_compilers:
  arm: acfl
  clang: llvm
  intel: intel-oneapi-compilers-classic
  oneapi: intel-oneapi-compilers
  rocmcc: llvm-amdgpu

# The lowest scope.
scope:
  packages:
    all:
      providers: # The favourite comes first.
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
    iconv: {prefer: [libiconv]}

    # Vendors' software, which only an external can supply.
    cce: {buildable: false}
    cray-fftw: {buildable: false}
    cray-libsci: {buildable: false}
    cray-mpich: {buildable: false}
    cray-mvapich2: {buildable: false}
    cray-pmi: {buildable: false}
    egl: {buildable: false}
    essl: {buildable: false}
    fj: {buildable: false}
    fujitsu-mpi: {buildable: false}
    fujitsu-ssl2: {buildable: false}
    glibc: {buildable: false}
    hpcx-mpi: {buildable: false}
    mpt: {buildable: false}
    musl: {buildable: false}
    opengl: {buildable: false}
    spectrum-mpi: {buildable: false}
    xl: {buildable: false}

  concretizer:
    duplicates:
      max_dupes: # Build tools that one graph may hold twice.
        cmake: 2
        gcc: 2
        gmake: 2
        llvm: 2
        py-cython: 2
        py-flit-core: 2
        py-pip: 2
        py-setuptools: 2
        py-setuptools-scm: 2
        py-versioneer: 2
        py-wheel: 2
        python: 2
        python-venv: 2
        xcb-proto: 2

  repos:
    builtin: {git: 'https://github.com/spack/spack-packages.git'}
