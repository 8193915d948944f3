#!/bin/sh
# docs/operators.md is what the command prints, and its links lead somewhere.
docs=${srcdir:-.}/docs
echo 1..2
name='docs/operators.md is the output of "twinop ops --markdown"'
if "$TWINOP" ops --markdown | diff "$docs/operators.md" - >&2; then
    echo "ok 1 - $name"
else
    echo "not ok 1 - $name"
fi
if sed -n 's/^## .*(\(.*\))$/\1/p' "$docs/operators.md" | (cd "$docs" && xargs cat >/dev/null); then
    echo "ok 2 - each family has a page"
else
    echo "not ok 2 - each family has a page"
fi
