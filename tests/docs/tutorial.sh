#!/bin/sh
# Follows docs/tutorial.md in an empty folder, as TAP: saves its files, makes its mends and runs its
# commands.
# shellcheck source=tests/docs/steps.sh
. "${srcdir:-.}/tests/docs/steps.sh"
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

cut_page docs/tutorial.md && grep -q '^run' "$work/steps" || exit 1
while read -r action step operand; do
    case $action in
    save) check "the page's $operand is the one in examples/tutorial" save "$step" "$operand" ;;
    mend) check "a mend fits $operand" mend "$step" "$operand" ;;
    run) check "$(sed 's/ *#.*//' "$work/$step.command")" run "$step" "$operand" ;;
    esac
done <"$work/steps"
finish
