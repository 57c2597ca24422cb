#!/bin/sh
# Runs a script whose interpreter has too long a path for the kernel, and is on its second line.
line=$(sed -n '2{s/^[^!]*! *//; s/ *?>$//; p; q}' "$1")
set -f
case ${line%% *} in
# These two would read the first line again, unless they are told to look for their own.
*/perl* | */ruby*) line="$line -x" ;;
esac
# shellcheck disable=SC2086 # An interpreter and its options.
exec $line "$@"
