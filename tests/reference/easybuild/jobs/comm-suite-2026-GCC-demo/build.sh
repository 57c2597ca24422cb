#!/usr/bin/env bash
# Builds comm-suite/2026-GCC-demo, one step at a time: bash build.sh STEP

builddir=/apps/build/comm-suite-2026-GCC-demo.d9e40e/work
create_installdir=yes
installdir=/apps/software/comm-suite/2026-GCC-demo
keep_symlinks=yes
scratch=/apps/build/comm-suite-2026-GCC-demo.d9e40e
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
}

step_finish() {
    link_library_folders
}

step_archive() {
    archive_recipe comm-suite-2026-GCC-demo.eb easybuild-comm-suite-2026
}

run_step "$1"
