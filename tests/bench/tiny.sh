#!/usr/bin/env bash
# tiny.sh BUILD runs each benchmark on the demo's recipes, so that none stops working unnoticed.
set -euo pipefail
build=$(realpath "$1")
bench=$(realpath "${0%/*}")
demo=$build/share/cairn/demo
top=$(mktemp -d)
trap 'rm -rf "$top"' EXIT
cd "$top"
export CAIRN_TINY=1 HOME=$top PYTHONDONTWRITEBYTECODE=1
export GIT_{AUTHOR,COMMITTER}_NAME=Test GIT_{AUTHOR,COMMITTER}_EMAIL=test@example.org
unset XDG_{CACHE,CONFIG,DATA,STATE}_HOME

# A checkout in the shape of Spack's, whose last commit gives wire another version.
mkdir -p spack/{repos/spack_repo,stacks/demo}
cp -rL "$demo/spack_repo/cairn_demo" spack/repos/spack_repo/
echo 'spack: {specs: [mailbox], view: false}' >spack/stacks/demo/spack.yaml
echo 'packages: {}' >packages.yaml
git -C spack init -q && git -C spack add . && git -C spack commit -qm Start
sed -i '0,/^    version(/s//    version("9", sha256="0" * 64)\n&/' \
    spack/repos/spack_repo/cairn_demo/packages/wire/package.py
git clone -q spack first && git -C spack commit -qam 'Add wire 9'
cp -rL "$demo/easyconfigs" easyconfigs

untried=$(cd "$bench" && grep -l '^if __name__' -- *.py)
try() {
    echo "== $1"
    untried=$(grep -vx "$1" <<<"$untried" || true)
    python3 "$bench/$1" "${@:2}"
}

try easyconfigs.py "$build" easyconfigs tally-1.0-GCC-demo.eb
try workbench.py "$build" easyconfigs first tally-1.0-GCC-demo.eb
try solving.py "$build" spack first "$top/packages.yaml" mailbox tally
try stack.py "$build" spack first "$top/packages.yaml" demo mailbox
try pricing.py "$build" spack first packages.yaml mailbox
try bisecting.py "$build" spack spack packages.yaml wire 1
try spack_store.py "$build" first packages.yaml tally
try spack_builds.py "$build/bin/cairn" spack fastcopy true --repo first --prefix "$top/apps" \
    --sources "$demo/sources"
try spack_api.py first
try wide_stack.py "$build/bin/cairn"
try scale.py "$build/bin/cairn"
try tree.py "$build"
(cd "$bench/../.." && python3 "$bench/compile_time.py" HEAD)
[[ $untried == compile_time.py ]] || { echo "No trial of: $untried" && false; }
