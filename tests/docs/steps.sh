# shellcheck shell=sh
# Running the commands of a page.
# shellcheck source=tests/stacks/common.sh
. "${srcdir:-.}/tests/stacks/common.sh"
top=$(cd "${srcdir:-.}" && pwd)

# cut_page PAGE: lists its steps in $work/steps, as steps.awk says.
cut_page() {
    awk -v folder="$work" -f "$top/tests/docs/steps.awk" "$top/$1" >"$work/steps"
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
