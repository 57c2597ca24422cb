#!/usr/bin/env bash
# Builds symheap/0.9-GCCcore-system-demo, one step at a time: bash build.sh STEP

builddir=/apps/build/symheap-0.9-GCCcore-system-demo.d9e40e/work
create_installdir=yes
installdir=/apps/software/symheap/0.9-GCCcore-system-demo
keep_symlinks=yes
scratch=/apps/build/symheap-0.9-GCCcore-system-demo.d9e40e
start_dir=''
[[ $0 != */* ]] || cd "${0%/*}" || exit
source ./steps.sh

step_prepare() {
    set_search_flags
    set_variable CC gcc
    set_variable CXX g++
    set_variable F77 gfortran
    set_variable F90 gfortran
    set_variable FC gfortran
    set_variable OPTFLAGS '-O2 -ftree-vectorize -march=native'
    set_variable PRECFLAGS -fno-math-errno
    set_variable LIBS '-lm -lpthread'
    set_variable FLIBS -lgfortran
    set_variable CFLAGS '-O2 -ftree-vectorize -march=native -fno-math-errno'
    set_variable CXXFLAGS '-O2 -ftree-vectorize -march=native -fno-math-errno'
    set_variable FFLAGS '-O2 -ftree-vectorize -march=native -fno-math-errno'
    set_variable FCFLAGS '-O2 -ftree-vectorize -march=native -fno-math-errno'
    set_variable F90FLAGS '-O2 -ftree-vectorize -march=native -fno-math-errno'
    link_with_rpath
    work_in easybuild_obj
}

step_unpack() {
    unpack symheap-0.9.tar ''
}

step_configure() {
    set_cmake_paths
    shell 'cmake -DCMAKE_INSTALL_PREFIX=/apps/software/symheap/0.9-GCCcore-system-demo -DCMAKE_BUILD_TYPE=Release -DCMAKE_VERBOSE_MAKEFILE=ON -DCMAKE_FIND_USE_PACKAGE_REGISTRY=OFF -DCMAKE_INSTALL_LIBDIR:PATH=lib -DBUILD_SHARED_LIBS=ON @START_DIR@'
}

step_build() {
    shell 'make -j 4'
}

step_test() {
    shell 'ctest --no-tests=error --output-on-failure'
}

step_install() {
    shell 'make install'
}

step_finish() {
    link_library_folders
}

step_archive() {
    archive_recipe symheap-0.9-GCCcore-system-demo.eb easybuild-symheap-0.9
}

run_step "$1"
