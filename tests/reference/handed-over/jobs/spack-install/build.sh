#!/usr/bin/env bash
spack=(spack)
cores=4
# shellcheck shell=bash
# Has the host's own Spack install the spack.yaml that lies beside this script.
: "${spack:?}" "${cores:?}"
set -ex
case $1 in
concretize) exec "${spack[@]}" --env-dir . concretize --force ;;
install) exec "${spack[@]}" --env-dir . install --jobs "$cores" --show-log-on-error ;;
shell) exec bash ;;
esac
