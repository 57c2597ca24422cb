#!/usr/bin/env bash
# Usage: deb.sh FILE. Unpacks the .deb, and tries it on the libraries of the private root.
set -euo pipefail
# shellcheck source=tests/packages/install.sh
source tests/packages/install.sh

dpkg-deb --extract "$1" "$work"
share=$work/usr/share
desktop-file-validate "$share/applications/cairn.desktop"
# Cairn has no home page to name.
appstreamcli validate --no-net --override url-homepage-missing=pedantic "$share"/metainfo/*
update-mime-database "$share/mime" 2>/dev/null
grep -F 'text/x-easyconfig:*.eb' "$share/mime/globs2"
dpkg-deb --field "$1" Depends | grep libgit2
try_install "$work/usr"
