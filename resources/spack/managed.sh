#!/usr/bin/env bash
# Starts the Spack that lies in this folder, which Cairn has sent to a host that has none.

folder=$(dirname "$(realpath "$0")")

# Spack would keep its keys in this folder, which the next revision of the tool replaces.
export SPACK_GNUPGHOME=${SPACK_GNUPGHOME:-${XDG_DATA_HOME:-$HOME/.local/share}/cairn/spack-gpg}
export SPACK_PYTHON=${SPACK_PYTHON:-${PYTHON:-python3}}
exec "$folder/bin/spack" "$@"
