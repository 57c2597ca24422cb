# shellcheck shell=bash disable=SC2154 # build.sh sets the variables that seem to be unset.
# The steps of a job that the host's eb builds. core/easybuild/build/delegation.cpp writes its build.sh.

set -eo pipefail
job=$PWD

# A socket's path has 107 bytes. eb adds 12 to its folder, and Python's multiprocessing 32 more.
longest_temporary=63

# Sets `link` if the build's own temporary folder has to be reached by a shorter path.
shorten_temporary() {
    ((${#temporary} > longest_temporary)) || return 0
    link=$(mktemp -d /tmp/cairn-XXXXXX)/tmp
    mkdir -p "$temporary"
    ln -s "$temporary" "$link"
}

# Gives each of these modules a second, hidden name, as eb would have done.
link_hidden_twins() {
    local module file
    for module in "${hidden_twins[@]}"; do
        for file in "$module" "$module.lua"; do
            if [[ -f $file && ! -e ${file%/*}/.${file##*/} ]]; then
                ln -sf "${file##*/}" "${file%/*}/.${file##*/}"
            fi
        done
    done
}

# The job holds eb's lock already. Without --rebuild, a module in any other tree would do for eb.
run_eb() {
    local link='' recipes=$job/../../recipes
    local options=(--robot-paths="$recipes$robot_paths" --sourcepath="$source_path:$job/files"
        --rebuild --ignore-locks --trace --disable-show-progress-bar --disable-backup-modules)
    shorten_temporary
    link_hidden_twins
    if [[ -n $temporary ]]; then options+=(--tmpdir="${link:-$temporary}"); fi
    # The paths of a site's robot would come before Cairn's.
    if [[ $site_has_robot == yes ]]; then options+=(--robot="$recipes"); fi
    if [[ -d $job/easyblocks ]]; then
        options+=(--include-easyblocks="$job/easyblocks/*.py${site_easyblocks:+,$site_easyblocks}")
    fi
    echo "+ eb $*"
    site_eb "${options[@]}" "$@"
    # After a failure the link stays, since the log names files below it.
    if [[ -n $link ]]; then rm -r "${link%/*}"; fi
}

step_software() { run_eb "$job/files/$recipe"; }

# The next three go on from an install that lacks some extensions. --skip passes over what is
# there, and over the post-processing too, so that gets a pass of its own.

step_extensions() { run_eb "$job/files/$recipe" --skip --stop=extensions; }

step_finish() {
    rm -rf finishing
    cp -R files finishing
    printf '\nskipsteps = ["configure", "build", "test", "install"]\n' >>"finishing/$recipe"
    run_eb "$job/finishing/$recipe" --skip-extensions --stop=postproc
}

step_check() { run_eb "$job/files/$recipe" --skip; }

step_shell() {
    echo "This is the environment that eb was started in. To start it again: bash build.sh software"
    echo "For a command that failed, the log names a cmd.sh, which opens a shell where it ran."
    exec bash --norc
}
