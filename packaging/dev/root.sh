# shellcheck shell=bash
# The private Debian 13 root that ./dev compiles and tests in. KSyntaxHighlighting for Qt 6 is
# not in Debian 12, and a root of its own keeps the test servers off the user's system.

cache=${XDG_CACHE_HOME:-$HOME/.cache}/cairn-dev
root=$cache/trixie

# On the user's own system: what makes and enters the root, and what the demo stack builds with.
host_packages=(bubblewrap debootstrap debian-archive-keyring git
    cmake curl g++ gcc libc6-dev make patch python3)

root_packages=(
    ccache cmake g++ mold ninja-build patchelf pkgconf
    libcadical-dev libcli11-dev libgit2-dev libgraphviz-dev libkf6syntaxhighlighting-dev
    libseccomp-dev libsqlite3-dev libyaml-cpp-dev
    qt6-base-dev qt6-qpa-plugins qt6-svg-dev qt6-svg-plugins qt6-wayland fonts-dejavu-core
    bzip2 curl git lmod make meson patch python3 unzip xz-utils zip
    bubblewrap libnss-wrapper munge openssh-client openssh-server openssl slurm-client slurmctld
    slurmd tcsh
    appstream bash-completion desktop-file-utils dpkg-dev file groff-base shared-mime-info zsh
    libxcb1-dev xdotool xvfb
    clang clang-format clang-tidy flake8 libclang-rt-dev llvm mypy shellcheck
)

step() { printf '\n==> %s\n' "$*" >&2; }

as_root() {
    if ((EUID == 0)); then "$@"; else sudo --preserve-env=http_proxy,https_proxy "$@"; fi
}

# Installs packages, after finishing whatever an interrupted run left. $1 runs a command as root.
apt_install() {
    local run=("$1" env DEBIAN_FRONTEND=noninteractive LC_ALL=C.UTF-8)
    shift
    "${run[@]}" dpkg --configure --pending || true # what it cannot finish, apt-get mends below
    "${run[@]}" apt-get update
    "${run[@]}" apt-get install --yes --fix-broken --no-install-recommends "$@"
}

set_up_host() {
    local package missing=()
    for package in "${host_packages[@]}"; do
        [[ $(dpkg-query -Wf '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    step "Installing on this system: ${missing[*]}"
    apt_install as_root "${missing[@]}"
}

as_root_in_root() {
    as_root bwrap --bind "$root" / --dev /dev --proc /proc --die-with-parent \
        --setenv PATH /usr/sbin:/usr/bin --unsetenv TMPDIR --chdir / "$@"
}

create_root() {
    step "Creating a private Debian 13 root in $root"
    mkdir -p "$cache"
    # debootstrap cannot resume, and has mounted nothing when it runs in a namespace of its own.
    as_root rm -rf --one-file-system "$root"
    as_root unshare --mount debootstrap --variant=minbase trixie "$root"
    printf '#!/bin/sh\nexit 101\n' | as_root install -m 755 /dev/stdin "$root/usr/sbin/policy-rc.d"
    as_root touch "$root/.created"
}

fill_root() {
    step "Installing the compiler, libraries and linters in the private root"
    as_root cp --dereference --remove-destination /etc/hosts /etc/resolv.conf "$root/etc/"
    apt_install as_root_in_root "${root_packages[@]}"
    # These two name /usr/lib as their search path, which outside the root is the host's.
    # shellcheck disable=SC2016 # $ORIGIN is the loader's.
    as_root_in_root sh -c 'cd /usr/lib/*-linux-gnu && patchelf --remove-rpath libproxy/*.so &&
        patchelf --force-rpath --set-rpath \$ORIGIN/libproxy libproxy.so.1'
    echo "${root_packages[*]}" | as_root tee "$root/.packages" >/dev/null
}

# Debian's package conflicts with Lmod's, and the tests need both. So it is unpacked, not installed.
unpack_environment_modules() {
    step "Unpacking Environment Modules in the private root"
    as_root cp --dereference --remove-destination /etc/hosts /etc/resolv.conf "$root/etc/"
    as_root_in_root --perms 1777 --tmpfs /tmp sh -ec 'cd /tmp
        apt-get download environment-modules ||
            { apt-get update && apt-get download environment-modules; }
        rm -rf /usr/local/environment-modules.part
        dpkg -x environment-modules_*.deb /usr/local/environment-modules.part
        mv /usr/local/environment-modules.part /usr/local/environment-modules'
}

set_up() {
    set_up_host
    [[ -e $root/.created ]] || create_root
    [[ $(cat "$root/.packages" 2>/dev/null) == "${root_packages[*]}" ]] || fill_root
    [[ -d $root/usr/local/environment-modules ]] || unpack_environment_modules
}

# Runs a command in the root, with the checkout and the root itself at their outside paths.
inside() {
    mkdir -p "$cache/home"
    local name settings=()
    for name in "${!CAIRN_@}"; do settings+=(--setenv "$name" "${!name}"); done
    bwrap --ro-bind "$root/usr" /usr --ro-bind "$root/etc" /etc --ro-bind "$root/var" /var \
        --symlink usr/bin /bin --symlink usr/sbin /sbin \
        --symlink usr/lib /lib --symlink usr/lib64 /lib64 \
        --ro-bind /etc/passwd /etc/passwd --ro-bind /etc/group /etc/group \
        --dev /dev --proc /proc --perms 1777 --tmpfs /tmp --tmpfs /run \
        --unshare-pid --die-with-parent \
        --bind "$cache" "$cache" --ro-bind "$root" "$root" --bind "$PWD" "$PWD" --chdir "$PWD" \
        --clearenv --setenv PATH /usr/bin:/usr/sbin --setenv HOME "$cache/home" \
        --setenv LANG C.UTF-8 --setenv TERM "${TERM:-dumb}" "${settings[@]}" \
        --setenv CCACHE_BASEDIR "$PWD" --setenv CCACHE_NOHASHDIR 1 \
        --setenv CCACHE_SLOPPINESS pch_defines,time_macros,include_file_mtime,include_file_ctime \
        "$@"
}
