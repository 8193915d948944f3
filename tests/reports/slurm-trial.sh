#!/bin/sh
# Tries examples/cluster/slurm.sh on a one-node Slurm of its own, with a task requeued and another
# cancelled midway. It needs root, for a network with nothing but loopback, and Debian's slurm-wlm
# and munge, so `make check` does not run it.
#
#   TWINOP=$PWD/build/twinop sh tests/reports/slurm-trial.sh
set -eu
[ "${1-}" = isolated ] || exec unshare --net --uts sh "$0" isolated
ip link set lo up
ip address add 127.0.0.2/8 dev lo # with 127.0.0.1 alone, Slurm finds no address to listen on
hostname localhost

examples=$(cd "$(dirname "$0")/../../examples/cluster" && pwd)
work=$(mktemp -d) && cd "$work"
daemons=
# shellcheck disable=SC2086 # a list of words
trap 'set +e; scancel --partition all; sleep 2; kill $daemons; wait; rm -rf "$work"' EXIT
trap 'exit 130' INT TERM

export SLURM_CONF="$work/slurm.conf"
cat >slurm.conf <<EOF
ClusterName=trial
SlurmctldHost=localhost
AuthInfo=socket=$work/munge.socket
StateSaveLocation=$work/state
SlurmdSpoolDir=$work/spool
SlurmctldPidFile=$work/slurmctld.pid
SlurmdPidFile=$work/slurmd.pid
ProctrackType=proctrack/linuxproc
SelectType=select/cons_tres
SlurmdParameters=config_overrides
MailProg=/bin/true
NodeName=localhost CPUs=2
PartitionName=all Nodes=localhost Default=YES
EOF

await() {
    deadline=$(($(date +%s) + 300))
    until "$@"; do
        [ "$(date +%s)" -lt "$deadline" ] || { echo "gave up on: $*" && tail ./*.log && exit 1; }
        sleep 0.2
    done
}
is_up() { [ "$(sinfo --noheader --format %t 2>/dev/null)" = idle ]; }
is_midway() { [ -f "run/shard-$1.jsonl" ] && [ "$(wc -l <"run/shard-$1.jsonl")" -gt 500 ]; }
is_pending() { [ "$(squeue --noheader --format %T --jobs "$1")" = PENDING ]; }
is_empty() { [ -z "$(squeue --noheader)" ]; }
has_ended() { scontrol show job "$1" | grep -o "JobState=[A-Z]*\|ExitCode=[0-9:]*" | xargs | grep "$2"; }

chmod 755 . && mkdir state spool
mungekey --create --keyfile "$work/munge.key"
munged --foreground --socket "$work/munge.socket" --key-file "$work/munge.key" \
    --pid-file "$work/munge.pid" --seed-file "$work/munge.seed" 2>munge.log &
daemons=$!
await test -S munge.socket
slurmctld -D 2>slurmctld.log &
daemons="$! $daemons"
slurmd -D 2>slurmd.log &
daemons="$! $daemons"
await is_up

printf 'format: 1\nop: copy\nsweeps: [{shape: 33, seed: 1..60000}]\n' >cases.yaml
jobs=$(sh "$examples/slurm.sh" run 3 cases.yaml --jobs 1)
array=${jobs% *} merge=${jobs#* }

await is_midway 1
scontrol requeue "${array}_1"
await is_midway 2
scancel "${array}_2"
await is_pending "${array}_1"
scontrol update "JobId=${array}_1" StartTime=now
await is_empty
grep 'interrupted after' run/shard-1.log
grep 'interrupted after' run/shard-2.log
grep 'shard-2.jsonl is cut off' run/merge.log
has_ended "$merge" 'FAILED ExitCode=2:0'
test ! -e run/run.xml

sbatch --wait --array 2 --output run/shard-%a.log "$examples/slurm-shard.sh" run 3
sbatch --wait --output run/merge.log "$examples/merge.sh" run
tail -n 1 run/merge.log
"$TWINOP" validate cases.yaml --report whole.jsonl >whole.log
grep '^{"type":"case"' whole.jsonl >expected
grep '^{"type":"case"' run/run.jsonl | cmp - expected
echo "passed: the merged cases are those of an unsharded run"
