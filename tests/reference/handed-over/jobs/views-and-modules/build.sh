#!/usr/bin/env bash
spack=(spack)
environment=/apps/.cairn/environments/demo
hash=''
# shellcheck shell=bash
# Runs Spack in a job's environment. `bash build.sh shell` gives the shell of the node's build.
: "${spack:?}" "${environment:?}" "${hash?}"

spack+=(--env-dir "$environment" --config-scope "$PWD/scope")
if [[ -r ../../spack/private/mirrors.yaml ]]; then
    spack+=(--config-scope "$PWD/../../spack/private")
fi
if [[ $1 != shell ]]; then
    exec "${spack[@]}" "$@"
elif [[ -n $hash ]]; then
    exec "${spack[@]}" build-env "/$hash" -- bash
fi
exec bash
