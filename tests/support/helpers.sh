# shellcheck shell=bash
# What the scripts of the tests have at hand. Scratch::run() reads this first.

# await COMMAND...: waits until the command succeeds.
await() {
    for _ in {1..900}; do
        "$@" && return
        sleep 0.1
    done
    false
}

module() {
    local code
    code=$(/usr/share/lmod/lmod/libexec/lmod bash "$@") && eval "$code"
}

# recipe NAME EASYBLOCK [LINE]...: writes NAME-1.eb, which installs with no compiler.
recipe() {
    printf '%s\n' "easyblock = '$2'" "name = '$1'" "version = '1'" \
        "homepage = 'https://example.org'" "description = 'A test.'" "toolchain = SYSTEM" \
        "sanity_check_paths = {'files': [], 'dirs': ['easybuild']}" "${@:3}" >"$1-1.eb"
}

# package NAME [LINE]...: writes a Spack package with these lines in its class.
package() {
    mkdir -p "packages/$1"
    printf 'repo: {namespace: site}\n' >repo.yaml
    {
        printf 'import os\nclass %s(Package):\n' "${1^}"
        printf '    %s\n' "${@:2}"
    } >"packages/$1/package.py"
}

# states ARGUMENT...: the action and the name of each node of a plan, on one line.
states() {
    cairn plan "$@" | sed -E 's|  +([^/ ]+)/.*| \1|' | paste -sd, -
}

# refused PATTERN COMMAND...: the command fails, and says this.
refused() {
    local said
    if said=$("${@:2}" 2>&1) || ! grep -q -- "$1" <<<"$said"; then
        echo "Not refused with '$1': $said" >&2
        return 1
    fi
}

digest() { sha256sum <"$1" | cut -c1-64; }

# serve FOLDER: serves it over HTTP on loopback until the script ends, and sets $server.
serve() {
    python3 -u -m http.server 0 --bind 127.0.0.1 --directory "$1" >server.log 2>&1 &
    # shellcheck disable=SC2064 # The id is known now.
    trap "kill $!" EXIT
    await grep -qs 'port [0-9]' server.log
    # shellcheck disable=SC2034 # It is for the caller.
    server=127.0.0.1:$(grep -oP 'port \K\d+' server.log)
    export no_proxy=127.0.0.1
}
