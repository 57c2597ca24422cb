# shellcheck shell=bash
# Asks the question $1 in the terminal, and prints the answer. Only a user's name is echoed.
exec 3<>/dev/tty || exit
printf '%s' "$1" >&3
if [[ $1 == Username* ]]; then
    IFS= read -r -u 3 answer || exit
else
    IFS= read -rs -u 3 answer || exit
    echo >&3
fi
printf '%s\n' "$answer"
