#!/bin/sh
# The command as the manual's examples get it. A run that may take minutes is cut to a few cases of
# its selection, and PoCL poses as the GPU that one asks for.
words=" $* "
case $words in
*' --device gpu '*) export LD_PRELOAD="${COMMAND%/*}/tests/faults/shim.so" TWINOP_FAULTS=ampere ;;
esac

case $words in
*' --resume '* | *' --list '*) exec "$COMMAND" "$@" ;;
' validate '* | ' bench '* | ' tune '* | ' mutate '*) ;;
*) exec "$COMMAND" "$@" ;;
esac

case $words in
*' --op '* | *' --case '*) ;;
" $1 " | " $1 --"*) set -- "$@" --op abs_diff ;;
esac
case $words in
*' --shard '* | *' --case '*) ;;
*) [ -n "${WHOLE:-}" ] || set -- "$@" --shard 1/1000000 ;;
esac
case $words in
' mutate '*) set -- "$@" --sample 1 ;;
' validate '*) set -- "$@" --shrink-time 60 ;;
esac
exec "$COMMAND" "$@"
