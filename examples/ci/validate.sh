#!/bin/sh
# A CI job for your own kernels, on any CI server. It validates them, and leaves in DIR junit.xml for
# the server, report.html for people, and run.jsonl for `twinop report --against`.
#
#   validate.sh DIR DATASET|FOLDER ... [OPTION OF twinop validate ...]
#
# The exit status is twinop's, so a wrong kernel fails the job. $TWINOP names the command.
set -eu
[ $# -ge 2 ] || { echo "usage: $0 DIR DATASET|FOLDER ... [OPTION ...]" >&2 && exit 2; }
dir=$1
shift

# A run that cannot start writes no report, and an earlier one must not be published in its place.
mkdir -p "$dir"
rm -f "$dir/junit.xml" "$dir/report.html" "$dir/run.jsonl"

exec "${TWINOP:-twinop}" validate \
    --report "$dir/junit.xml" --report "$dir/report.html" --report "$dir/run.jsonl" "$@"
