# shellcheck shell=bash
# The terms of other people's code in a package, from the Debian packages that it came from.

# copy_licences FOLDER [PACKAGE...]
copy_licences() {
    local folder=$1 package
    shift
    set -- libcadical-dev libcli11-dev "$@" # These are compiled into the programs.
    mkdir -p "$folder"
    for package; do
        cp --dereference "/usr/share/doc/${package%:*}/copyright" "$folder/${package%:*}"
    done
    {
        echo "Each is Debian 13's build. \`apt-get source SOURCE=VERSION\` brings its source."
        echo
        # shellcheck disable=SC2016 # The fields are dpkg's.
        dpkg-query --show --showformat '${Package}\t${source:Package}=${source:Version}\n' "$@"
    } >"$folder/SOURCES"
}
