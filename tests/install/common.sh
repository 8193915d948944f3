# shellcheck shell=sh
# What the scripts that build twinop anew share. It follows tests/stacks/common.sh.

# Libtool is a script, and dash runs it faster than bash.
export CONFIG_SHELL=/bin/sh
unset MAKEFLAGS

# quietly COMMAND...: what matters in a build's log is its end.
quietly() {
    "$@" >"${work:?}/log" 2>&1 || { tail -n 60 "$work/log" && false; }
}
