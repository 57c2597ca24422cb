#!/usr/bin/env bash
# Has eb build wire/2.0-GCCcore-system-demo: bash build.sh software

recipe=wire-2.0-GCCcore-system-demo.eb
robot_paths=''
site_has_robot=no
site_easyblocks=''
source_path=/apps/sources
temporary=/apps/build/wire-2.0-GCCcore-system-demo.d9e40e/tmp
hidden_twins=()
site_eb() (
    eb \
        '--installpath=/apps' \
        '--installpath-software=/apps/software' \
        '--installpath-modules=/apps/modules' \
        '--output-style=no_color' \
        '--buildpath=/apps/build/wire-2.0-GCCcore-system-demo.d9e40e/work' \
        '--repositorypath=/apps/ebfiles_repo' \
        '--parallel=4' "$@"
)

[[ $0 != */* ]] || cd "${0%/*}" || exit
source ./eb.sh
"step_$1"
