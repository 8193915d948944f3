#!/bin/sh
# ci_job.sh BUNDLE: runs the steps of examples/ci/github.yml in a repository that is laid out as it
# says, with a right kernel and then with a wrong one.
top=$(cd "$(dirname "$0")/../.." && pwd)
# shellcheck source=tests/stacks/common.sh
. "$top/tests/stacks/common.sh"

workflow=$top/examples/ci/github.yml
mkdir -p "$work/repository/ci" "$work/repository/kernels" "$work/temporary" &&
    cp "$1" "$top/examples/ci/validate.sh" "$work/repository/ci" && cd "$work/repository" || exit 1
export RUNNER_TEMP="$work/temporary" GITHUB_PATH="$work/path"
unset TWINOP
junit=$(sed -n 's/^ *report_paths: //p' "$workflow")

# step NAME: runs its `run`, on one line or in a block.
step() {
    awk -v name="$1" '/^      - / { here = $0 == "      - name: " name; running = 0 }
        here && sub(/^        run: \|?/, "") { running = 1 } running' "$workflow" >"$work/step" &&
        grep . "$work/step" && bash -e "$work/step"
}

# junit_has XPATH
junit_has() {
    [ "$(xmllint --xpath "boolean($1)" "$junit")" = true ]
}

a_right_kernel_passes() {
    cp "$top"/examples/kernels/right/quantize_divide.* kernels && step Validate &&
        junit_has 'count(//testcase) > 10 and not(//failure | //error)' && test -s reports/report.html
}

a_wrong_kernel_fails() {
    rm kernels/* && cp "$top"/examples/kernels/wrong/ties_away.yaml \
        "$top"/examples/kernels/wrong/quantize.cl kernels && exits 1 step Validate &&
        junit_has '//testcase[starts-with(@name, "quantize ")]/failure'
}

a_bad_dataset_leaves_no_old_report() {
    test -e "$junit" && echo 'op: [' >kernels/bad.yaml && exits 2 step Validate && ! test -e "$junit"
}

check "it unpacks twinop" step 'Unpack twinop'
PATH=$(cat "$GITHUB_PATH"):$PATH
check "a right kernel passes, and its JUnit is where the workflow looks" a_right_kernel_passes
check "a wrong kernel fails the job, and its JUnit says so" a_wrong_kernel_fails
check "a bad dataset fails the job, and leaves no old report" a_bad_dataset_leaves_no_old_report
finish
