case "${CAIRN_LOADED:-}" in *:wire/2.0-GCCcore-system-demo:*) return 0 ;; esac
. /apps/.cairn/sh/GCCcore/system-demo.sh
. /apps/.cairn/sh/fastcopy/1.2-GCCcore-system-demo.sh
CMAKE_PREFIX_PATH=/apps/software/wire/2.0-GCCcore-system-demo${CMAKE_PREFIX_PATH:+:"$CMAKE_PREFIX_PATH"}; export CMAKE_PREFIX_PATH
CPATH=/apps/software/wire/2.0-GCCcore-system-demo/include${CPATH:+:"$CPATH"}; export CPATH
LD_LIBRARY_PATH=/apps/software/wire/2.0-GCCcore-system-demo/lib${LD_LIBRARY_PATH:+:"$LD_LIBRARY_PATH"}; export LD_LIBRARY_PATH
LIBRARY_PATH=/apps/software/wire/2.0-GCCcore-system-demo/lib${LIBRARY_PATH:+:"$LIBRARY_PATH"}; export LIBRARY_PATH
export EBROOTWIRE=/apps/software/wire/2.0-GCCcore-system-demo
export EBVERSIONWIRE=2.0
export CAIRN_LOADED="${CAIRN_LOADED:-}":wire/2.0-GCCcore-system-demo:
