# shellcheck shell=bash
# What must hold of any install. It runs with an empty home, outside the checkout.

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export HOME=$work/home
unset "${!XDG_@}" DISPLAY WAYLAND_DISPLAY

# try_install PREFIX
try_install() {
    local file demo=$1/share/cairn/demo
    for file in applications/cairn.desktop icons/hicolor/scalable/apps/cairn.svg \
        metainfo/org.cairn.cairn.metainfo.xml mime/packages/cairn.xml 'man/man1/cairn.1*' \
        bash-completion/completions/cairn 'zsh/*/_cairn' doc/cairn/licences/libcadical-dev; do
        (cd "$1/share" && compgen -G "$file" >/dev/null) || { echo "No $file" && false; }
    done
    cd "$work" || return
    "$1/bin/cairn" build "$demo/demo-stack.yaml" --prefix apps
    apps/software/tally/1.0-GCC-demo/bin/tally "$demo/demo-stack.yaml"
    "$1/bin/cairn" graph "$demo/demo-stack.yaml" --format svg | grep -c tally
    "$1/bin/cairn" resolve "$demo/spack.yaml"
    QT_QPA_PLATFORM=offscreen "$1/bin/cairn-gui" --version
}
