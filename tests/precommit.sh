#!/bin/sh
# The precommit suite on this machine's device, as TAP. No device, a skipped case and a weak case
# are failures.
set -u
unset TWINOP_JOBS # it has kernels enough for every core
report=$(mktemp -d) || exit 1
trap 'rm -rf "$report"' EXIT

"$TWINOP" validate --suite precommit --no-skips --report "$report/run.tap" >"$report/console"
status=$?
cat "$report/run.tap"
sed 's/^/# /' "$report/console"
if grep -q '^WEAK' "$report/console"; then
    exit 1
fi
exit "$status"
