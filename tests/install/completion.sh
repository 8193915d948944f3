#!/bin/sh
# Types at an interactive bash that has the completion loaded.
top=$(cd "${srcdir:-.}" && pwd)
# shellcheck source=tests/stacks/common.sh
. "$top/tests/stacks/common.sh"

mkdir -p "$work/bin" "$work/files/folder"
ln -s "$TWINOP" "$work/bin/twinop"
cd "$work/files" || exit 1
# shellcheck disable=SC2016 # a name that must stay text
touch 'my kernel.yaml' other.yml run.jsonl x.npy plain.so notes.txt 'folder/$(touch hit).yaml'
tab=$(printf '\t')
insert_all=$(printf '\033*')

# Prints the line that these keys leave. Ctrl-T saves it, and Ctrl-U keeps it from running.
# shellcheck disable=SC2016 # for the inner shell
line_after() {
    {
        printf '%s\n' '. "$COMPLETION"; bind -x '\''"\C-t": printf "%s\n" "$READLINE_LINE" >"$LINE"'\'
        printf '%s\024\025\n' "$1"
    } | COMPLETION=$top/packaging/completion/twinop LINE=$work/line PATH=$work/bin:$PATH HOME=$work \
        INPUTRC=/dev/null TERM=dumb setsid --wait bash --norc -i >"$work/terminal" 2>&1
    cat "$work/line" && rm "$work/line"
}

# becomes TYPED LINE: after a Tab.
becomes() {
    line=$(line_after "$1$tab") && echo "it became \"$line\"" && [ "$line" = "$2" ]
}

# offers TYPED WORD...: all the completions. TYPED has two words at least, of which the last goes.
offers() {
    typed=$1
    shift
    printf '%s\n' "$@" | sort >"$work/wanted"
    line=$(line_after "$typed$insert_all") &&
        printf '%s\n' "${line#"${typed% *}"}" | xargs printf '%s\n' | sort | diff "$work/wanted" -
}

# The words that the command lists when it refuses this option's value.
choices() {
    "$TWINOP" mutate "$1" '?' 2>&1 | sed -E 's/.*(are|must be) //; s/,| or | and / /g'
}

commands=$(sed -n 's/^usage: twinop \([^ ]*\).*/\1/p' "$top/packaging/help.txt")
# shellcheck disable=SC2046,SC2086 # lists of words
{
    check "commands" offers 'twinop ' $commands help --help --version
    check "commands after help" offers 'twinop help ' $commands
    for command in $commands; do
        check "the options of $command" offers "twinop $command --" \
            $("$TWINOP" "$command" --help | awk '/^  --/ { print $1 }')
    done
    for option in --suite --judge --kind; do
        check "the values of $option" offers "twinop mutate $option " $(choices "$option")
    done
    check "operators" offers 'twinop validate --op ' \
        $("$TWINOP" ops --json | sed -n 's/^    "name": "\(.*\)",/\1/p')
}
check "datasets and folders" offers 'twinop validate ' 'my kernel.yaml' other.yml folder
check "reports" offers 'twinop report ' run.jsonl folder
check "backends" offers 'twinop devices --backend ' opencl gles plain.so folder

while IFS='|' read -r typed line; do
    check "$typed" becomes "$typed" "${line%|}"
done <<'END'
twinop val|twinop validate |
~/bin/twinop validate --su|~/bin/twinop validate --suite |
twinop validate --suite=n|twinop validate --suite=nightly |
twinop validate --suite=smoke my|twinop validate --suite=smoke my\ kernel.yaml |
twinop validate my\ k|twinop validate my\ kernel.yaml |
twinop validate --list o|twinop validate --list other.yml |
twinop validate fo|twinop validate folder/|
twinop validate folder/|twinop validate folder/\$\(touch\ hit\).yaml |
twinop validate --baseline n|twinop validate --baseline notes.txt |
twinop validate --baseline f|twinop validate --baseline folder/|
twinop validate --seed o|twinop validate --seed o|
twinop validate --device ref|twinop validate --device reference |
twinop ops mean_s|twinop ops mean_stddev_norm |
twinop new -o |twinop new -o folder/|
twinop new -o folder mean_s|twinop new -o folder mean_stddev_norm |
twinop new softmax s|twinop new softmax s|
twinop shrink mean_s|twinop shrink mean_stddev_norm |
twinop eval --in x=x.npy resize nea|twinop eval --in x=x.npy resize nearest_mode=|
twinop eval resize mode=c|twinop eval resize mode=cubic |
twinop eval resize --in x=x|twinop eval resize --in x=x.npy |
twinop unknown --|twinop unknown --|
END
check "no file's name was run" test ! -e hit
finish
