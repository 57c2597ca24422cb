#!/usr/bin/env bash
# Stands in for the linker, and records in each binary the folders that its libraries are in.
# Wrapping the linker and not the compilers costs nothing for each file compiled.

linker=$(PATH=${PATH//"$CAIRN_LINKERS:"/} type -P "${0##*/}") || {
    echo "${0##*/}: command not found" >&2
    exit 127
}

# shellcheck disable=SC2016 # $ORIGIN is for the loader.
folders=("$CAIRN_INSTALLDIR"/lib{,64} '$ORIGIN' '$ORIGIN/../lib' '$ORIGIN/../lib64')
IFS=: read -ra searched <<<"${LIBRARY_PATH:-}"
previous=
for argument; do
    case $argument in
    -r | -static | --relocatable | --no-dynamic-linker | --version) exec "$linker" "$@" ;;
    -L?*) searched+=("${argument#-L}") ;;
    *) [[ $previous == -L ]] && searched+=("$argument") ;;
    esac
    previous=$argument
done

for folder in "${searched[@]}"; do
    folder=${folder%/}
    case $folder/ in
    # The system's own, the build's, stubs that stand for a driver, and gcc's other spellings.
    /lib/* | /lib64/* | /usr/lib/* | /usr/lib64/* | "$CAIRN_BUILDDIR"/* | */stubs/* | */../*) ;;
    /?*) [[ " ${folders[*]} " == *" $folder "* ]] || folders+=("$folder") ;;
    esac
done

# DT_RPATH, unlike DT_RUNPATH, wins over LD_LIBRARY_PATH and holds for indirect dependencies.
IFS=:
exec "$linker" "$@" --disable-new-dtags -rpath "${folders[*]}"
