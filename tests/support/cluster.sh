#!/usr/bin/env bash
# A cluster of one on loopback: sshd, munged, slurmctld and slurmd, with keys made for this run.
# cluster.sh FOLDER prints "ready", and serves until its input ends. FOLDER/bin/ssh knows it as
# "cluster". Everything runs unprivileged, and the login shell is a tcsh that prints a banner.
set -euo pipefail
top=$1
if ((EUID == 0)); then
    chown -R nobody: "$top"
    cp "$0" "$top/cluster.sh" # The checkout may be closed to others.
    exec setpriv --reuid nobody --regid "$(id -g nobody)" --clear-groups bash "$top/cluster.sh" "$top"
fi
PATH=$PATH:/usr/sbin
cd "$top"
mkdir -p bin home slurm
user=$(id -un)
trap 'jobs -p | xargs -r kill; wait' EXIT

read -r ssh_port control_port node_port < <(python3 -c '
import socket
servers = [socket.create_server(("127.0.0.1", 0)) for _ in range(3)]
print(*(server.getsockname()[1] for server in servers))')

for key in host_key user_key; do ssh-keygen -q -t ed25519 -N '' -f $key; done
echo "$user:x:$(id -u):$(id -g)::$top/home:$(type -P tcsh)" >passwd
echo 'echo -n "Welcome to the cluster. {No news today."' >home/.tcshrc
cat >sshd_config <<END
ListenAddress 127.0.0.1:$ssh_port
HostKey $top/host_key
AuthorizedKeysFile $top/user_key.pub
PidFile none
StrictModes no
PerSourcePenalties no
SetEnv SLURM_CONF=$top/slurm.conf
END
echo "[127.0.0.1]:$ssh_port $(cat host_key.pub)" >known_hosts
cat >ssh_config <<END
Host cluster
  HostName 127.0.0.1
  Port $ssh_port
  User $user
  IdentityFile $top/user_key
  IdentityAgent none
  UserKnownHostsFile $top/known_hosts
END
printf '#!/bin/sh\necho $$ >>%s/clients\nexec %s -F %s/ssh_config "$@"\n' \
    "$top" "$(type -P ssh)" "$top" >bin/ssh
chmod +x bin/ssh
LD_PRELOAD=libnss_wrapper.so NSS_WRAPPER_PASSWD=$top/passwd NSS_WRAPPER_GROUP=/etc/group \
    "$(type -P sshd)" -D -e -f sshd_config 2>sshd.log &

(umask 077 && head -c 256 /dev/urandom >munge.key)
munged --foreground --force --socket="$top/munge" --key-file="$top/munge.key" \
    --pid-file="$top/munge.pid" --seed-file="$top/munge.seed" 2>munge.log &
echo CgroupPlugin=disabled >cgroup.conf
cat >slurm.conf <<END
ClusterName=test
SlurmctldHost=$(uname -n | cut -d. -f1)(127.0.0.1)
SlurmctldPort=$control_port
SlurmdPort=$node_port
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=$user
SlurmdUser=$user
AuthInfo=socket=$top/munge
StateSaveLocation=$top/slurm
SlurmdSpoolDir=$top/slurm
SlurmctldPidFile=$top/slurm/control.pid
SlurmdPidFile=$top/slurm/node.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SlurmdParameters=config_overrides
SchedulerParameters=batch_sched_delay=0,sched_interval=1,sched_min_interval=0
ReturnToService=2
PrivateData=jobs
NodeName=node NodeHostname=localhost NodeAddr=127.0.0.1 CPUs=64 RealMemory=64000
PartitionName=build Nodes=node Default=YES DefMemPerCPU=100
PartitionName=closed Nodes=node State=DOWN
END
export SLURM_CONF=$top/slurm.conf
for _ in {1..100}; do [[ -S munge ]] || sleep 0.1; done
slurmctld -D 2>slurmctld.log &
slurmd -D -N node >slurmd.log 2>&1 &
for _ in {1..300}; do
    if [[ $(sinfo --noheader --partition=build --format=%T 2>/dev/null) == idle ]]; then
        echo ready
        read -r _ || true
        scancel --full --signal=KILL --user="$user" || true
        exit
    fi
    sleep 0.1
done
tail ./*.log
