#!/bin/sh
# Runs a validation in shards under GNU parallel, and merges them into DIR/run.jsonl, .xml and .html.
#
#   parallel.sh DIR SHARDS [ARGUMENT OF twinop validate ...]
#
# $PARALLEL holds GNU parallel's own options, such as the machines to use. $TWINOP names the command.
set -eu
[ $# -ge 2 ] || { echo "usage: $0 DIR SHARDS [ARGUMENT ...]" >&2 && exit 2; }
dir=$1 shards=$2
shift 2

# It must be new: an earlier run's shard could stand in for one that did not run.
mkdir "$dir" || exit 2

# The merge gives the verdict, and names any shard that is missing or cut off. GNU parallel fills
# the cores, so each shard has one worker.
seq "$shards" | parallel --quote --joblog "$dir/jobs.log" \
    "${TWINOP:-twinop}" validate --jobs 1 "$@" --shard "{}/$shards" --report "$dir/shard-{}.jsonl" \
    >"$dir/shards.log" || true

exec sh "$(dirname "$0")/merge.sh" "$dir"
