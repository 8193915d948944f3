#!/bin/sh
# Runs the examples and compares what they print, as TAP.
set -u
status=0
TWINOP_CACHE_DIR=$(mktemp -d) || exit 1
export TWINOP_CACHE_DIR
trap 'rm -rf "$TWINOP_CACHE_DIR"' EXIT

expect() {
    if printed=$("examples/$1") && [ "$printed" = "$2" ]; then
        echo "ok - $1"
    else
        status=1
        echo "not ok - $1"
        echo "$printed" | sed 's/^/# /'
    fi
}

echo 1..3
if [ "$(wc -l <"$(dirname "$0")/../../examples/first.c")" -lt 40 ]; then
    echo "ok - first.c has under 40 lines"
else
    status=1
    echo "not ok - first.c has under 40 lines"
fi

expect first "(3, 4): length 5, 53 degrees
(0, 7): length 7, 90 degrees
(-5, 5): length 7, 135 degrees
(1000, -1): length 1000, 179 degrees"

# The second row is -3, -2, -1, 2, 4 around its mean, with a variance of 6.8.
expect own_queue "-0.500 -0.500 -0.500 -0.500 2.000
-1.150 -0.767 -0.383 0.767 1.534"
exit "$status"
