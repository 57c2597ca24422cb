#!/usr/bin/env bash
# Runs tests/python on Python 3.6, the oldest version that a host may have. Needs micromamba.
set -euo pipefail
cd "$(dirname "$0")/.."

# The tests need gcc, make and Lmod from the private root, which sees the checkout but not /tmp.
environment=$PWD/build/python3.6
if [[ ! -e $environment/.created ]]; then
    rm -rf "$environment"
    micromamba create -y -p "$environment" -c conda-forge python=3.6
    touch "$environment/.created"
fi
./dev inside "$environment/bin/python" -B -m unittest discover -s tests/python -t tests
