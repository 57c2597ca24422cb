#!/usr/bin/env bash
# bash job.sh job|shell NODE
run=$(realpath "$0")
[[ $1 == shell ]] || : <"${run%/*}/private/set-up.sh" || exit
source "${run%/*}/private/set-up.sh"
cd "${run%/*}" && exec "${PYTHON:-python3}" -E -S -m runner "$@"
