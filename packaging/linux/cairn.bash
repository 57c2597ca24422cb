# shellcheck shell=bash
# bash-completion loads this for `cairn`. The program itself knows what may come next.

_cairn() {
    # shellcheck disable=SC2034 # _init_completion sets all four.
    local cur prev words cword
    _init_completion -n =@: || return
    mapfile -t COMPREPLY < <("$1" complete "${words[@]:1:cword}" 2>/dev/null)
}
complete -o default -o filenames -F _cairn cairn
