# shellcheck shell=bash disable=SC2154 # build.sh sets the variables that seem to be unset.
# The steps of a job that the host's eb builds. core/easybuild/delegation.cpp writes its build.sh.

set -eo pipefail
job=$PWD

# The job holds eb's lock already. Without --rebuild, a module in any other tree would do for eb.
run_eb() {
    echo "+ eb $*"
    site_eb "$@" --robot-paths="$job/../../recipes$robot_paths" \
        --sourcepath="$source_path:$job/files" \
        --rebuild --ignore-locks --trace --disable-show-progress-bar --disable-backup-modules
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
