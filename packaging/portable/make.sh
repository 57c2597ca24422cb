#!/usr/bin/env bash
# Usage: make.sh BUILD VERSION OUTPUT. Wraps a build, with every library that it loads, as an
# archive that runs from any folder of any Linux.
set -euo pipefail
# shellcheck source=packaging/dev/licences.sh
source packaging/dev/licences.sh
name=cairn-$2-linux-$(uname -m)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
top=$work/$name
lib=$top/lib
umask 022

# None that loads OpenGL, whose drivers belong to the machine. The window does not use it.
qt_plugins=$(qmake6 -query QT_INSTALL_PLUGINS)
plugins=(
    platforms/libq{xcb,wayland-generic,offscreen}.so
    wayland-shell-integration/libxdg-shell.so wayland-decoration-client/libbradient.so
    platforminputcontexts/lib{compose,ibus}platforminputcontextplugin.so
    iconengines/libqsvgicon.so imageformats/libqsvg.so
)

cmake --install "$1" --prefix "$top" --strip >/dev/null
programs=("$top"/bin/* "$top"/libexec/cairn/*)
mapfile -t libraries < <(ldd "${programs[@]}" "${plugins[@]/#/$qt_plugins/}" |
    awk '/=>/ {print $3} /ld-linux/ {print $1}' | sort -u)

mkdir -p "$lib/programs" "$lib/plugins"
cp --dereference "${libraries[@]}" "$lib/"
(cd "$qt_plugins" && cp --parents "${plugins[@]}" "$lib/plugins/")
printf '[Paths]\nPlugins=plugins\n' >"$lib/qt.conf"

strip -o "$work/launcher" "$1/packaging/launcher"
for program in "${programs[@]}"; do
    mv "$program" "$lib/programs/"
    ln "$work/launcher" "$program"
    ln --symbolic --relative "$lib"/ld-linux* "$lib/${program##*/}"
done

mapfile -t packages < <(realpath "${libraries[@]}" "${plugins[@]/#/$qt_plugins/}" |
    xargs dpkg-query --search | sed '/^diversion/d; s/: .*//' | sort -u)
copy_licences "$top/share/doc/cairn/licences" "${packages[@]}"
cp --recursive --dereference /usr/share/common-licenses "$top/share/doc/cairn/licences/"

tar --create --file "$3/$name.tar.xz" --use-compress-program 'xz --threads=0' \
    --owner=0 --group=0 --numeric-owner --sort=name --directory "$work" "$name"
