#!/bin/sh
# The examples of docs/own-operators.md.
examples=$(dirname "$0")/../../examples/own_operators
number=0

expect() {
    wanted=$1
    name=$2
    shift 2
    output=$("$TWINOP" validate --shrink-time 0 "$@" 2>&1)
    status=$?
    number=$((number + 1))
    if [ "$status" = "$wanted" ]; then
        echo "ok $number - $name"
    else
        echo "not ok $number - $name"
        printf '%s\n' "$output" | sed 's/^/# /'
    fi
}

echo 1..2
expect 0 "the examples pass" "$examples"
expect 1 "the naive softplus fails" "$examples/softplus.yaml" --suite smoke --build-options -DNAIVE
