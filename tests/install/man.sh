#!/bin/sh
# The man page says what the command does today.
top=${srcdir:-.}
# shellcheck source=tests/stacks/common.sh
. "$top/tests/stacks/common.sh"

# The page without its markup.
sed 's/\\f[BIR]//g; s/\\-/-/g; s/\\(aq/'\''/g; s/\\(ga/`/g' twinop.1 >"$work/page" || exit 1

help_is_current() {
    sh "$top/packaging/help.sh" "$TWINOP" | diff "$top/packaging/help.txt" - ||
        { echo 'the help has changed: run "make update-help"' && false; }
}

# Both sides are read with no care for spacing, and so not as man.awk reads them.
has_each_usage_and_option_in_order() {
    grep -E '^(usage:|  --)' "$top/packaging/help.txt" | grep -v '^  --help' | sed 's/^usage://' |
        tr -s ' \n' '\n' | grep . >"$work/wanted" &&
        sed -n '/^\.SH COMMANDS/,/^\.SH/p' "$work/page" | sed '/^\.PP/,+1d; /^\./d' |
        tr -s ' \n' '\n' | diff "$work/wanted" -
}

names_each_variable_that_is_read() {
    grep -rhoE --include='*.c' 'getenv\("TWINOP_[A-Z_]*' "$top/src" "$top/validation" |
        sed 's/.*"//' | sort -u >"$work/wanted" && test -s "$work/wanted" &&
        sed -n 's/^\.B \(TWINOP_\)/\1/p' "$work/page" | sort | diff "$work/wanted" -
}

# --help comes last, so each option before it is read.
examples_are_understood() {
    sed -n '/^\.EX/,/^\.EE/s/^twinop \(.*\)/\1 --help/p' "$work/page" >"$work/examples" &&
        test -s "$work/examples" && xargs -L 1 "$TWINOP" <"$work/examples"
}

check "packaging/help.txt is the command's help" help_is_current
check "it has each usage and option, in order" has_each_usage_and_option_in_order
check "it names each TWINOP_ variable that is read" names_each_variable_that_is_read
check "its examples are understood" examples_are_understood
finish
