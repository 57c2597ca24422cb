#!/usr/bin/env bash
# Kills the client, the connection or the job at each step of a first install and of a rebuild.
# kills.sh SEED COUNT, in an empty folder, with cairn on PATH and the test cluster at $CLUSTER.
set -eu
RANDOM=$1
apps=$CLUSTER/home/kills
steps=(fetch unpack configure build test install finish archive "sanity check" module)
victims=(client connection job job)
signals=(KILL KILL TERM)

fail() {
    echo "Round $round ($victim, $signal, at $step, old install: $old): $*"
    cat output
    exit 1
}

recipe() {
    cat >app-1.eb <<END
easyblock = 'ConfigureMake'
name = 'app'
version = '1'
homepage = 'https://example.org'
description = 'Its two files must agree with its module.'
toolchain = SYSTEM
sources = ['nothing.sh']
configure_cmd = build_cmd = test_cmd = 'sleep 0.02; true'
install_cmd = 'cd %(installdir)s; echo $1 > a; sleep 0.02; echo $1 > b'
modextravars = {'EDITION': '$1'}
sanity_check_paths = {'files': ['a', 'b'], 'dirs': []}
END
}

# The edition that a user gets, "none" if the module is hidden, or "broken".
edition() (
    [[ -e $apps/modules/all/app/1.lua ]] || exec echo none
    eval "$(MODULEPATH=$apps/modules/all /usr/share/lmod/lmod/libexec/lmod bash load app/1)"
    [[ $(cat "$EBROOTAPP"/{a,b} | xargs) == "$EDITION $EDITION" ]] && echo "$EDITION" || echo broken
)

# PID FILE PART: signals the process only if /proc/PID/FILE shows that it is this test's own.
signal_own() {
    [[ $1 =~ ^[1-9][0-9]*$ ]] && grep -qsaF -- "$3" "/proc/$1/$2" && kill "-$signal" "$1"
}

strike() {
    local tries job
    for ((tries = 0; tries < 5000; tries++)); do
        grep -qsx "== $step" "$apps"/.cairn/runs/*/jobs/app-1/log && break
    done
    job=$(grep -so '"process": [0-9]*' "$apps/.cairn/locks/app-1.lock" | cut -d' ' -f2)
    sleep "0.00$((RANDOM % 10))"
    case $victim in
    client) signal_own $! environ "CLUSTER=$CLUSTER" ;;
    connection) signal_own "$(tail -1 "$CLUSTER/clients")" cmdline "$CLUSTER/ssh_config" ;;
    job) signal_own "$job" environ "PWD=$apps/" ;;
    esac 2>/dev/null && landed=$((landed + 1))
    return 0
}

touch nothing.sh
cairn host add far ssh=cluster "prefix=$apps" >/dev/null
landed=0
for ((round = 0; round < $2; round++)); do
    step=${steps[round % ${#steps[@]}]}
    victim=${victims[RANDOM % 4]}
    signal=${signals[RANDOM % 3]}
    old=none
    rm -rf "$apps"
    if (((round / ${#steps[@]}) % 2)); then
        old=old
        recipe old
        cairn build app-1.eb --host far 2>output || fail "the first install failed"
        rm -rf "$apps/.cairn/runs"
    fi
    recipe new
    cairn build app-1.eb --host far --rebuild 2>output &
    strike
    wait $! 2>/dev/null || true
    cairn attach last --host far 2>>output || true

    seen=$(edition)
    [[ $seen != broken ]] || fail "a visible module does not work"
    [[ $seen != none || $old == none ]] || fail "a rebuild has taken the module away"
    [[ $victim == job || $seen == new ]] || fail "the run did not go on"
    # A build that is bound to fail shows what recovery alone brings back.
    recipe new && echo "configure_cmd = 'false'" >>app-1.eb
    cairn build app-1.eb --host far 2>>output || true
    [[ $(edition) == "$old" || $(edition) == "$seen" && $seen == new ]] || fail "$old is not back"
    recipe new
    cairn build app-1.eb --host far --rebuild 2>>output || fail "the next build failed"
    [[ $(edition) == new ]] || fail "the next build left $(edition)"
done
echo "$landed of $2 kills landed, and each was survived"
