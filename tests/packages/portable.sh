#!/usr/bin/env bash
# Usage: portable.sh FILE. Unpacks the archive in an awkward folder, and tries it on this system.
set -euo pipefail
# shellcheck source=tests/packages/install.sh
source tests/packages/install.sh

top="$work/Mes outils: été"
mkdir "$top" "$work/modules"
tar --extract --file "$1" --strip-components 1 --directory "$top"

# A module that the user has loaded may bring its own idea of a library.
touch "$work/modules/libQt6Core.so.6"
export LD_LIBRARY_PATH=$work/modules
try_install "$top"

ln --symbolic "$top/bin/cairn-gui" link
LD_DEBUG=libs QT_QPA_PLATFORM=offscreen ./link --version 2>&1 | grep 'calling init' >loaded
grep --count --fixed-strings "$top/" loaded
if grep --invert-match --fixed-strings "$top/" loaded; then
    echo "Those libraries are not the archive's." && false
fi
