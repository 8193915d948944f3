#!/bin/sh
# Follows docs/tutorial.md in an empty folder, as TAP: saves its files, makes its mends and runs its
# commands.
# shellcheck source=tests/stacks/common.sh
. "${srcdir:-.}/tests/stacks/common.sh"
top=$(cd "${srcdir:-.}" && pwd)
mkdir "$work/bin" "$work/reader" && cd "$work/reader" || exit 1
# On a busy machine, a least case may take longer than `validate` waits for one.
cat >"$work/bin/twinop" <<'END'
#!/bin/bash
[ "$1" != validate ] || set -- "$@" --shrink-time 60
exec -a twinop "$TWINOP" "$@"
END
chmod +x "$work/bin/twinop"
PATH=$work/bin:$PATH

# save STEP FILE
save() {
    cp "$work/$1.new" "$2" && diff "$2" "$top/examples/tutorial/$2"
}

# mend STEP FILE
mend() {
    text=$(cat "$2")
    old=$(cat "$work/$1.old")
    case $text in
    *"$old"*) printf '%s\n' "${text%%"$old"*}$(cat "$work/$1.new")${text#*"$old"}" >"$2" ;;
    *) echo "$2 lacks the lines to be mended" && false ;;
    esac
}

# run STEP STATUS: each quoted line is a whole line of the output, with any text for an ellipsis.
run() {
    exits "$2" sh "$work/$1.command" >"$work/printed" 2>&1 </dev/null
    result=$?
    sed 's/[][\\.*^$]/\\&/g; s/…/.*/g' "$work/$1.quoted" >"$work/patterns"
    while IFS= read -r pattern; do
        grep -qx -e "$pattern" "$work/printed" || { echo "not printed: $pattern" && result=1; }
    done <"$work/patterns"
    tail -n 60 "$work/printed"
    return "$result"
}

awk -v folder="$work" -f "$top/tests/starter/steps.awk" "$top/docs/tutorial.md" >"$work/steps" &&
    grep -q '^run' "$work/steps" || exit 1
while read -r action step operand; do
    case $action in
    save) check "the page's $operand is the one in examples/tutorial" save "$step" "$operand" ;;
    mend) check "a mend fits $operand" mend "$step" "$operand" ;;
    run) check "$(sed 's/ *#.*//' "$work/$step.command")" run "$step" "$operand" ;;
    esac
done <"$work/steps"
finish
