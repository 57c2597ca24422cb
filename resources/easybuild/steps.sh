# shellcheck shell=bash disable=SC2154 # build.sh sets the variables that seem to be unset.
# The commands that a build.sh is made of. core/easybuild/build/script.cpp writes those scripts.

set -eo pipefail
job=$PWD
export CAIRN_JOB=$job

fail() {
    echo "error: $*" >&2
    exit 1
}

# Runs a command that is made of the recipe's own shell fragments.
shell() {
    local command=${1//@START_DIR@/"$start_folder"}
    echo "+ $command"
    bash -c "$command"
}

# Most steps find their folders there, and starting mkdir is much of what a small one costs.
need_folder() { [[ -d $1 ]] || mkdir -p "$1"; }

# The folder that the first source was unpacked to.
unpacked_folder() {
    if [[ -e $scratch/unpacked ]]; then echo "$(<"$scratch/unpacked")"; else echo "$builddir"; fi
}

find_start_folder() {
    local top
    top=$(unpacked_folder)
    if [[ $start_dir == /* ]]; then
        start_folder=$start_dir
    elif [[ -z $start_dir || (! -e $top/$start_dir && $top == */"${start_dir%/}") ]]; then
        start_folder=$top
    else
        start_folder=$top/$start_dir
    fi
    [[ -d $start_folder ]] || fail "start_dir names $start_folder, which the sources do not have"
}

run_step() {
    need_folder "$builddir"
    need_folder "$scratch"
    cd "$builddir"
    start_folder=$builddir
    case $1 in
    unpack) [[ ! -e $scratch/unpacked ]] || rm "$scratch/unpacked" ;;
    patch) ;;
    *)
        find_start_folder
        cd "$start_folder"
        if declare -F step_prepare >/dev/null; then step_prepare; fi
        ;;
    esac
    if [[ $1 =~ ^(install|finish)$ && $create_installdir == yes ]]; then
        need_folder "$installdir"
    fi
    "step_$1"
}

step_shell() {
    echo "This is the build's own folder and environment. Its steps are in $job/build.sh."
    exec bash --norc
}

# The environment

set_variable() { export "$1=$2"; }

# NAME ROOT-VARIABLE PATH. Empty if the path does not exist.
set_path() {
    export "$1="
    if [[ -n ${!2} && -e ${!2}/$3 ]]; then export "$1=${!2}/$3"; fi
}

set_search_flags() {
    local folder folders
    IFS=: read -ra folders <<<"${CPATH:-}"
    for folder in "${folders[@]}"; do CPPFLAGS+="${CPPFLAGS:+ }-I$folder"; done
    IFS=: read -ra folders <<<"$LIBRARY_PATH"
    for folder in "${folders[@]}"; do LDFLAGS+="${LDFLAGS:+ }-L$folder"; done
    export CPPFLAGS LDFLAGS
}

# VARIABLE
search_headers_in() { CPPFLAGS+="${!1:+ -I${!1}}"; }

set_cmake_paths() { export CMAKE_INCLUDE_PATH=$CPATH CMAKE_LIBRARY_PATH=$LD_LIBRARY_PATH; }

link_with_rpath() {
    export CAIRN_LINKERS=$job/linkers CAIRN_INSTALLDIR=$installdir CAIRN_BUILDDIR=$builddir
    if [[ ! -d $CAIRN_LINKERS ]]; then
        mkdir "$CAIRN_LINKERS"
        local name
        for name in ld ld.bfd ld.gold ld.lld; do
            if type -P $name >/dev/null; then ln -s ../ld.sh "$CAIRN_LINKERS/$name"; fi
        done
    fi
    # gcc and clang look in COMPILER_PATH before their own folders.
    export PATH=$CAIRN_LINKERS:$PATH COMPILER_PATH=$CAIRN_LINKERS${COMPILER_PATH:+:$COMPILER_PATH}
}

work_in() {
    mkdir -p "$builddir/$1"
    cd "$builddir/$1"
}

# Sources and patches

# Notes where the first source went: down through every folder that stands alone.
note_unpacked() {
    [[ ! -e $scratch/unpacked ]] || return 0
    local folder=$builddir entries
    while entries=("$folder"/*) && ((${#entries[@]} == 1)); do
        [[ -d ${entries[0]} && ! -L ${entries[0]} ]] || break
        folder=${entries[0]}
    done
    echo "$folder" >"$scratch/unpacked"
}

# NAME COMMAND, in which %s is the source.
unpack_with() {
    local source
    printf -v source %q "$job/sources/$1"
    shell "${2//%s/"$source"}"
    note_unpacked
}

# NAME OPTIONS
unpack() {
    local name=${1##*/} plain
    printf -v plain %q "./${name%.*}"
    case ${name,,} in
    *.tar | *.tar.* | *.tgz | *.gtgz | *.tb2 | *.tbz | *.tbz2 | *.txz)
        unpack_with "$1" "tar --no-same-owner -xf %s $2" ;;
    *.zip) unpack_with "$1" "unzip -qq $2 %s" ;;
    *.gz) unpack_with "$1" "gzip -dc <%s >$plain" ;;
    *.bz2) unpack_with "$1" "bzip2 -dc <%s >$plain" ;;
    *.xz) unpack_with "$1" "xz -dc <%s >$plain" ;;
    *.sh) unpack_with "$1" "cp -L %s ." ;;
    *) fail "there is no known way to unpack $1. Give the source an extract_cmd" ;;
    esac
}

copy_source() {
    install -m u+rwx,go+r "$job/sources/$1" "$builddir/"
    echo "$builddir" >"$scratch/unpacked"
}

# unpacked|installed FOLDER. The folder may repeat the last part of the base.
patch_folder() {
    local base=$installdir
    if [[ $1 == unpacked ]]; then base=$(unpacked_folder); fi
    if [[ $2 == /* ]]; then
        folder=$2
    elif [[ ! -e $base/$2 && ${2%%/*} == "${base##*/}" ]]; then
        folder=${base%/*}/$2
    else
        folder=$base/$2
    fi
    local real
    real=$(realpath -m "$folder")/
    [[ $real == "$(realpath -m "$builddir")"/* || $real == "$(realpath -m "$installdir")"/* ]] ||
        fail "a patch may not write to $real, which is outside the build and the install"
}

# NAME BASE FOLDER
add_file() {
    local folder
    patch_folder "$2" "$3"
    echo "+ cp $1 $folder"
    mkdir -p "$(dirname "$folder")"
    cp -L "$job/sources/$1" "$folder"
}

patch_text() {
    case $1 in
    *.gz) gzip -dc ;;
    *.bz2) bzip2 -dc ;;
    *.xz) xz -dc ;;
    *) cat ;;
    esac <"$job/sources/$1"
}

# The first level at which a file that the patch changes exists here.
guess_level() {
    local path level
    while read -r _ path _; do
        path=${path%$'\r'}
        for ((level = 0; ; level++)); do
            if [[ $path != /* && -f $path ]]; then
                echo $level
                return
            fi
            [[ $path == */* ]] || break
            path=${path#*/}
        done
    done < <(patch_text "$1" | grep -a '^+++ ')
    fail "none of the files that $1 changes is in $PWD. Give the patch a level or a folder"
}

# NAME BASE FOLDER LEVEL OPTIONS
apply_patch() (
    patch_folder "$2" "$3"
    cd "$folder"
    level=${4:-$(guess_level "$1")}
    echo "+ patch -p$level <$1"
    patch_text "$1" | bash -c "patch --batch --forward -p \"\$0\" $5" "$level"
)

# Building and installing

configure_strictly() {
    shell "$1" 2>&1 | tee "$job/configure-output"
    local options
    options=$(sed -n 's/^configure: WARNING: unrecognized options: //p' "$job/configure-output")
    [[ -z $options ]] || fail "configure does not know ${options%%$'\n'*}. Remove that from" \
        "configopts, or set unrecognized_configure_options = 'warn'"
}

copy() {
    if [[ $keep_symlinks == yes ]]; then cp -RHp "$@"; else cp -RLp "$@"; fi
}

# FOLDER below the install
copy_tree() {
    echo "+ cp -R $start_folder $installdir/$1"
    mkdir -p "$installdir/$1"
    copy "$start_folder/." "$installdir/$1"
}

start_here() { start_folder=$PWD; }

# All that was unpacked: the files, and what the folders hold.
copy_unpacked() {
    local entry
    for entry in "$builddir"/* "$builddir"/.[!.]*; do
        if [[ -d $entry ]]; then
            start_folder=$entry copy_tree ""
        elif [[ -e $entry ]]; then
            copy "$entry" "$installdir/"
        fi
    done
}

# The recipe's commands run beside what was unpacked, and loose files are installed as they are.
leave_for_commands() {
    cd "$builddir"
    find . -maxdepth 1 -type f -exec cp -p -t "$installdir" {} +
}

# Sets `matches` to the paths below a folder that a pattern matches.
match_below() {
    local pattern=$2
    [[ $pattern == /* ]] || pattern=$1/$pattern
    mapfile -t matches < <(compgen -G "$pattern")
}

# PATTERN FOLDER NEW-NAME
copy_files() {
    local matches
    match_below "$start_folder" "$1"
    ((${#matches[@]})) || match_below "$(unpacked_folder)" "$1"
    ((${#matches[@]})) || fail "files_to_copy names $1, which matches nothing in $start_folder"
    [[ -z $3 || ${#matches[@]} == 1 ]] || fail "$1 matches several files, and only one can be $3"
    echo "+ cp $1 $installdir/$2/$3"
    mkdir -p "$installdir/$2/$(dirname "./$3")"
    copy "${matches[@]}" "$installdir/$2/$3"
}

# The runner gives the module this value in place of the one in job.json.
set_module_variable() { printf '%s=%s\0' "$1" "$2" >>"$scratch/module-variables"; }

copy_module_variable() {
    [[ -n ${!2} ]] || fail "$2 is not set. altroot and altversion must name a dependency"
    set_module_variable "$1" "${!2}"
}

# VARIABLE-ENDING VERSION
adopt_system_gcc() {
    local gcc version
    gcc=$(type -P gcc) || fail "there is no gcc on PATH. Install the system's C compiler"
    gcc=$(realpath "$gcc")
    version=$(gcc -dumpfullversion -dumpversion)
    [[ $2 == system || $2 == "$version" ]] ||
        fail "the system's gcc is $version, and not $2. Set version = 'system' to accept any"
    echo "Using gcc $version at $gcc"
    set_module_variable "EBROOT$1" "${gcc%/*/*}"
    set_module_variable "EBVERSION$1" "$version"
}

# Finishing

link_library_folders() {
    if [[ -d $installdir/lib && ! -e $installdir/lib64 ]]; then ln -s lib "$installdir/lib64"; fi
    if [[ -d $installdir/lib64 && ! -e $installdir/lib ]]; then ln -s lib64 "$installdir/lib"; fi
}

# LANGUAGE PATTERN
fix_shebangs() {
    local file matches
    match_below "$installdir" "$2"
    for file in "${matches[@]}"; do
        if [[ -f $file ]] && grep -qI . "$file"; then
            sed --follow-symlinks -i -e "1{/^#!/!i#!/usr/bin/env $1" \
                -e "s|^#!.*[/ ]$1.*|#!/usr/bin/env $1|}" "$file"
        fi
    done
}

# RECIPE LOG. Keeps the recipe, its patches and the log so far where eb does.
archive_recipe() {
    mkdir -p "$installdir/easybuild"
    cp "$job/recipe.eb" "$installdir/easybuild/$1"
    if [[ -d $job/files ]]; then cp -R "$job/files/." "$installdir/easybuild/"; fi
    printf -v now '%(%Y%m%d.%H%M%S)T'
    if [[ -f $job/log ]]; then cp "$job/log" "$installdir/easybuild/$2-$now.log"; fi
}
