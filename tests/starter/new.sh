#!/bin/sh
# `twinop new`, and its starters on this machine's device, as TAP.
# shellcheck source=tests/stacks/common.sh
. "${srcdir:-.}/tests/stacks/common.sh"
starters=$(cd "${srcdir:-.}/starters" && pwd) && cd "$work" || exit 1

# Lists each operator with its family and its template.
starters_are_written() {
    "$TWINOP" ops >catalogue || return
    while read -r op family _; do
        template=$(sed -n "s/^$op: \[\([a-z0-9_]*\).*/\1/p" "$starters/operators.yaml")
        [ ! -e "$starters/$op.cl" ] || template=$op
        "$TWINOP" new "$op" >printed && grep -qx "  twinop validate $op.yaml" printed || return
        echo "$op $family $template" >>written
    done <catalogue
}

# This needs no device, so it covers the starters that the sample leaves out.
starters_borrow() {
    "$TWINOP" validate ./*.yaml --list >borrowed || return
    while read -r op _; do
        [ "$(grep -c "^$op " borrowed)" -ge 10 ] || { echo "$op" && return 1; }
    done <written
}

# In one run, as a process's first build costs PoCL three times as much as its next.
starters_pass() {
    for op in ${operators:?}; do
        set -- "$@" "$op.yaml"
    done
    "$TWINOP" validate "$@" --report "$report" --shrink-time 0 >console
    status=$?
    cat console
    [ "$status" = 0 ] && ! grep '(pass it)' console
}

has_passes() {
    [ "$(grep -c " kernel=$1.yaml .*\"status\":\"pass\"" "$report")" -ge 10 ]
}

folders_are_made() {
    "$TWINOP" new copy -o "-it's/a b/" >printed &&
        eval "\"\$TWINOP\" $(sed -n 's/^  twinop //p' printed) --list" | grep '^copy '
}

# keeps KEPT OTHER
keeps() {
    mkdir "with-$1" && echo mine >"with-$1/$1" &&
        refused "with-$1/$1 exists" copy -o "with-$1" &&
        [ "$(cat "with-$1/$1")" = mine ] && [ ! -e "with-$1/$2" ]
}

link_is_not_followed() {
    mkdir linked && ln -s elsewhere linked/copy.yaml && refused exists copy -o linked &&
        [ "$(ls linked)" = copy.yaml ]
}

# The limit would also stop a message to a file.
full_disk_leaves_nothing() {
    (trap '' XFSZ && ulimit -f 0 && exec "$TWINOP" new copy -o full 2>&1) |
        grep 'cannot write full/copy.cl' && rmdir full
}

# refused PATTERN ARGUMENT...
refused() {
    pattern=$1
    shift
    exits 2 "$TWINOP" new "$@" 2>error && grep -e "$pattern" error
}

check "each operator gets its starter and the next command" starters_are_written
check "each starter borrows enough cases" starters_borrow
operators=$(awk -v all="${ALL_OPERATORS:-}" 'all || !seen[$3]++' written | choose 22)
check "starters of each family pass, and are given every parameter" starters_pass
for operator in $operators; do
    check "the starter of $operator passes enough cases" has_passes "$operator"
done
check "missing folders are made, and the next command is quoted" folders_are_made
check "an existing kernel is kept, and no dataset is written" keeps copy.cl copy.yaml
check "an existing dataset is kept, and no kernel is written" keeps copy.yaml copy.cl
check "a dangling link is not written through" link_is_not_followed
check "a failed write leaves no file" full_disk_leaves_nothing
check "a misspelt operator gets the nearest name" refused 'did you mean "greater"' graeter
check "no operator is an error" refused 'give one of the operators'
check "two operators are an error" refused 'give one of the operators' copy shift
check "an empty folder name is an error" refused 'empty' copy -o ''
check "a file is no folder" refused 'cannot write printed/copy.cl' copy -o printed
finish
