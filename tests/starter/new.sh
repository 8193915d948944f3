#!/bin/sh
# `twinop new`, and each operator's starter on this machine's device, as TAP.
# shellcheck source=tests/stacks/common.sh
. "${srcdir:-.}/tests/stacks/common.sh"
cd "$work" || exit 1

# The command that it prints is the one that is run.
starter_passes() {
    "$TWINOP" new "$1" >printed && grep -x "  twinop validate $1.yaml" printed &&
        "$TWINOP" validate "$1.yaml" --report "$report" --shrink-time 0 >console &&
        summary_has '"pass":[1-9][0-9]' && ! grep '(pass it)' console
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

operators=$("$TWINOP" ops --json | sed -n 's/^    "name": "\(.*\)",$/\1/p')
check "every operator is tried" [ "$operators" = "$("$TWINOP" ops | cut -d ' ' -f 1)" ]
for operator in $operators; do
    check "the starter of $operator passes, and is given every parameter" starter_passes "$operator"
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
