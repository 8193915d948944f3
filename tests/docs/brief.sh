#!/bin/sh
# The command as the manual's examples get it. A run that may take minutes is cut to a few cases of
# its selection, and PoCL poses as the GPU that one asks for.
words=" $* "
case $words in
*' --device gpu '* | *' --resume '*)
    export LD_PRELOAD="${COMMAND%/*}/tests/faults/shim.so" TWINOP_FAULTS=ampere
    ;;
esac

# about COUNT ARGUMENT...: the shard that has so many cases.
about() {
    count=$1
    shift
    echo "1/$(($("$COMMAND" "$@" --list 2>/dev/null | wc -l) / (count + 1) + 1))"
}

case $words in
*' --resume '* | *' --list '* | *' --case '*) ;;
' mutate '*) set -- "$@" --suite smoke --sample 1 --max-cases 5 ;;
' bench '* | ' tune '*) set -- "$@" --shard "$(about 1 "$@")" ;;
' validate '*' --op '* | ' validate '[!-]*) [ -n "${WHOLE:-}" ] || set -- "$@" --shard "$(about 5 "$@")" ;;
' validate '*' gles '*) set -- "$@" --op shift ;;
' validate '*) set -- "$@" --op abs_diff ;;
esac
# On a busy machine, a least case may take longer than `validate` waits for one.
[ "$1" != validate ] || set -- "$@" --shrink-time 60
exec "$COMMAND" "$@"
