#!/bin/sh
# Merges the shards in DIR. The exit status is that of the whole run.
#
#   merge.sh DIR
set -eu
exec "${TWINOP:-twinop}" report "$1"/shard-*.jsonl \
    --report "$1/run.jsonl" --report "$1/run.xml" --report "$1/run.html"
