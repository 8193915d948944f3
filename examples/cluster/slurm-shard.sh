#!/bin/sh
# One task of the job array that slurm.sh submits. If it is requeued, or submitted again, it goes on
# from its last case.
#
#   sbatch --array I slurm-shard.sh DIR SHARDS [ARGUMENT OF twinop validate ...]
#
#SBATCH --job-name=twinop
#SBATCH --requeue
#SBATCH --open-mode=append
set -eu
report=$1/shard-$SLURM_ARRAY_TASK_ID.jsonl shards=$2
shift 2
exec "${TWINOP:-twinop}" validate "$@" --shard "$SLURM_ARRAY_TASK_ID/$shards" \
    --report "$report" --resume "$report"
