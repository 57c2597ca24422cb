#!/usr/bin/env bash
# Usage: make.sh BUILD VERSION OUTPUT. Wraps a build as a .deb for the Debian that this runs on.
set -euo pipefail
# shellcheck source=packaging/dev/licences.sh
source packaging/dev/licences.sh
version=$2 output=$(realpath "$3")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
usr=$work/debian/tmp/usr
umask 022

cmake --install "$1" --prefix "$usr" --strip >/dev/null
gzip -9n "$usr"/share/man/man1/*
mv "$usr"/share/zsh/{site-functions,vendor-completions}
cp LICENSE "$usr/share/doc/cairn/copyright"
copy_licences "$usr/share/doc/cairn/licences"

cp packaging/debian/control "$work/debian/"
cd "$work"
mkdir debian/tmp/DEBIAN
printf 'cairn (%s) trixie; urgency=low\n\n  * %s\n\n -- %s  %s\n' "$version" "Cairn $version." \
    "The Cairn contributors <cairn@localhost>" "$(date --rfc-email)" >debian/changelog
gzip -9n <debian/changelog >"$usr/share/doc/cairn/changelog.gz"
dpkg-shlibdeps --warnings=0 "$usr"/bin/* "$usr"/libexec/cairn/*
dpkg-gencontrol
(cd debian/tmp && find usr -type f -print0 | sort -z | xargs -0 md5sum >DEBIAN/md5sums)
dpkg-deb --root-owner-group --build debian/tmp "$output"
