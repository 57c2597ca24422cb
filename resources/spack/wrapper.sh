# shellcheck shell=bash
# The body of every compiler wrapper in a Spack package's build. `tool` is CC, CXX, F77, FC, CPP or
# LD, and resources/python/spack/wrappers.py sets the variables.
: "${tool:?}" "${SPACK_COMPILER_WRAPPER_PATH:?This compiler works only inside its build}"
set -f

# What the real tool starts must not be wrapped again.
PATH=:$PATH:
PATH=${PATH//:"$SPACK_COMPILER_WRAPPER_PATH":/:}
PATH=${PATH:1:${#PATH}-2}

case $tool in
CC) command=${SPACK_CC-} tuning=${SPACK_TARGET_ARGS_CC-} flags=${SPACK_CFLAGS-} ;;
CXX) command=${SPACK_CXX-} tuning=${SPACK_TARGET_ARGS_CXX-} flags=${SPACK_CXXFLAGS-} ;;
F77) command=${SPACK_F77-} tuning=${SPACK_TARGET_ARGS_FORTRAN-} flags=${SPACK_FFLAGS-} ;;
FC) command=${SPACK_FC-} tuning=${SPACK_TARGET_ARGS_FORTRAN-} flags=${SPACK_FFLAGS-} ;;
*) command=${0##*/} tuning='' flags='' ;;
esac

links=yes
[[ $tool == CPP ]] && links=
include=-I
own=()
of_system=() # They go last, so that the system's version of a dependency is not found first.
for word in "$@"; do
    case $word in
    -v | -V | --version | -dumpversion) exec $command "$@" ;;
    -c | -S | -E | -r) links= ;;
    -isystem*) include=-isystem ;;
    --enable-new-dtags | -Wl,--enable-new-dtags)
        [[ ${#own[@]} != 0 && ${own[-1]} == -Xlinker ]] && unset 'own[-1]'
        continue
        ;;
    -Werror) [[ ${CAIRN_KEEP_WERROR-} == all ]] || word=-Wno-error ;;
    -Werror[=-]*) [[ ${CAIRN_KEEP_WERROR-} == none ]] && word=-Wno-error=${word:8} ;;
    -[IL]/*)
        if [[ $word =~ ^-.(/usr(/local)?)?/(include|lib|lib64)/?$ ]]; then
            of_system+=("$word")
            continue
        fi
        ;;
    esac
    own+=("$word")
done

add_folders() {
    local folder IFS=:
    for folder in $2; do [[ -z $folder ]] || own+=("$1$folder"); done
}

add_words() {
    local words
    read -ra words <<<"$*"
    own+=("${words[@]}")
}

if [[ $tool != LD ]]; then
    add_folders "$include" "${SPACK_INCLUDE_DIRS-}"
    [[ -z $flags${SPACK_CPPFLAGS-} ]] || add_words "${SPACK_CPPFLAGS-}" "$flags"
fi
if [[ $links ]]; then
    to_linker=-Wl,
    [[ $tool == LD ]] && to_linker=
    add_folders -L "${SPACK_LINK_DIRS-}"
    add_folders "$to_linker-rpath=" "${SPACK_RPATH_DIRS-}"
    own+=("$to_linker--disable-new-dtags")
    [[ $tool == LD || -z ${SPACK_LDFLAGS-} ]] || add_words "$SPACK_LDFLAGS"
    [[ -z ${SPACK_LDLIBS-} ]] || add_words "$SPACK_LDLIBS"
fi
# shellcheck disable=SC2086 # Each of the two is a list of words.
exec $command $tuning "${own[@]}" "${of_system[@]}"
