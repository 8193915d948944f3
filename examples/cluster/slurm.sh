#!/bin/sh
# Submits a validation as a Slurm job array, and a job that merges it into DIR/run.jsonl, .xml and
# .html. It prints the ids of both jobs. The second one's exit status is that of the whole run.
#
#   slurm.sh DIR SHARDS [ARGUMENT OF twinop validate ...]
#
# Ask for a partition or a GPU with sbatch's variables, such as SBATCH_PARTITION and SBATCH_GRES.
# $TWINOP names the command.
set -eu
[ $# -ge 2 ] || { echo "usage: $0 DIR SHARDS [ARGUMENT ...]" >&2 && exit 2; }
dir=$1 shards=$2 here=$(dirname "$0")

# It must be new: the tasks would resume an earlier run's shards, and test nothing.
mkdir "$dir" || exit 2

array=$(sbatch --parsable --array "1-$shards" --output "$dir/shard-%a.log" \
    "$here/slurm-shard.sh" "$@")
array=${array%%;*}

# Not afterok: a shard that finds a failure exits with 1. The merge needs no GPU.
unset SBATCH_GRES SBATCH_GPUS
merge=$(sbatch --parsable --job-name twinop-merge --dependency "afterany:$array" \
    --output "$dir/merge.log" "$here/merge.sh" "$dir")
echo "$array ${merge%%;*}"
