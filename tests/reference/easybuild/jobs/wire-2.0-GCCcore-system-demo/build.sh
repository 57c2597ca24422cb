#!/usr/bin/env bash
# Builds wire/2.0-GCCcore-system-demo, one step at a time: bash build.sh STEP

builddir=/apps/build/wire-2.0-GCCcore-system-demo.d9e40e/work
create_installdir=yes
installdir=/apps/software/wire/2.0-GCCcore-system-demo
keep_symlinks=yes
scratch=/apps/build/wire-2.0-GCCcore-system-demo.d9e40e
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
    set_variable CFLAGS '-O2 -ftree-vectorize -march=native -fno-math-errno -fPIC'
    set_variable CXXFLAGS '-O2 -ftree-vectorize -march=native -fno-math-errno -fPIC'
    set_variable FFLAGS '-O2 -ftree-vectorize -march=native -fno-math-errno -fPIC'
    set_variable FCFLAGS '-O2 -ftree-vectorize -march=native -fno-math-errno -fPIC'
    set_variable F90FLAGS '-O2 -ftree-vectorize -march=native -fno-math-errno -fPIC'
    link_with_rpath
}

step_unpack() {
    unpack wire-2.0.tar ''
}

step_patch() {
    apply_patch wire-2.0_retry-after-signal.patch unpacked '' '' ''
}

step_configure() {
    configure_strictly './configure --prefix=/apps/software/wire/2.0-GCCcore-system-demo --with-fastcopy=$EBROOTFASTCOPY'
}

step_build() {
    shell 'make -j 4'
}

step_install() {
    shell 'make install'
}

step_finish() {
    link_library_folders
}

step_archive() {
    archive_recipe wire-2.0-GCCcore-system-demo.eb easybuild-wire-2.0
}

run_step "$1"
