#!/usr/bin/env bash
# Holds packaging/dev/layers.py to a small tree in which each kind of wrong direction occurs once.
set -euo pipefail
checker=$(realpath "${0%/*}/../../packaging/dev/layers.py")
tree=$(mktemp -d)
trap 'rm -rf "$tree"' EXIT
cd "$tree"
mkdir -p core/{base,spack/{spec,solve}} ui resources/python/runner/install
cat >core/CMakeLists.txt <<'END'
cairn_core_library(base)
cairn_core_library(spack USES base
    SUBFOLDERS spec solve)
END
printf '#include "%s"\n' core/base/text.h core/spack/spec/spec.h >core/spack/solve/solver.h
echo 'from runner import files' >resources/python/runner/install/job.py
python3 "$checker"

echo '#include "core/spack/solve/solver.h"' | tee core/spack/spec/spec.h core/base/text.h >ui/pane.h
echo 'from runner.agent import eb' >>resources/python/runner/install/job.py
! python3 "$checker" 2>faults || exit
diff faults - <<'END'
core/base/text.h:1: core/base must not include core/spack/solve/solver.h.
core/spack/spec/spec.h:1: core/spack/spec must not include core/spack/solve/solver.h.
ui/pane.h:1: ui must not include core/spack/solve/solver.h.
resources/python/runner/install/job.py:2: resources/python/runner/install must not import runner.agent.
END
