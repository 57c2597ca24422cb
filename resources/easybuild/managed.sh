#!/usr/bin/env bash
# Starts the EasyBuild that lies in this folder, which Cairn has sent to a host that has none.

folder=$(dirname "$(realpath "$0")")
export PYTHONPATH=$folder${PYTHONPATH:+:$PYTHONPATH}

# eb expects Lmod unless it is told otherwise.
if [[ -z ${LMOD_CMD:-} && -n ${MODULES_CMD:-} ]]; then
    export EASYBUILD_MODULES_TOOL=${EASYBUILD_MODULES_TOOL:-EnvironmentModules}
    export EASYBUILD_MODULE_SYNTAX=${EASYBUILD_MODULE_SYNTAX:-Tcl}
fi
exec "$folder/eb" "$@"
