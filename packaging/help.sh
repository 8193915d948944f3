#!/bin/sh
# help.sh TWINOP: prints the help of each of its commands. packaging/help.txt is a copy.
set -eu
commands=$("$1" --help)
for command in $(printf '%s\n' "$commands" | sed -n 's/^  \([a-z][a-z-]*\) .*/\1/p'); do
    "$1" "$command" --help
done
