#!/usr/bin/env bash
# bash job.sh job|shell NODE
run=$(realpath "$0")
cd "${run%/*}" && exec "${PYTHON:-python3}" -E -S -m runner "$@"
