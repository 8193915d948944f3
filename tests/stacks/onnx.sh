#!/bin/sh
# ONNX's node tests, as Debian has them, on both twins; and the other Python tools.
. tests/stacks/common.sh
device='Portable Computing Language'
node_tests=/usr/share/libonnx-testdata/data/node

on_stack() {
    OCL_ICD_VENDORS=libpocl.so.2 "$@"
}

# import FOLDER TESTS
import() {
    PYTHONPATH=python /usr/bin/python3 -B -m twinop.from_onnx.node_tests "$1" --tests "$2" \
        --twinop "$TWINOP"
}

all_pass() {
    import "$work/all" "$node_tests" && validate "$work/all" --no-skips && summary_has '"total":511,'
}

# Any other cause would be an operator of ours that falls short of ONNX's.
causes_are_known() {
    [ -s "$work/all/left_out.tsv" ] &&
        ! grep -vE 'has no (operator|type|sequences)|several nodes|truncates to BFLOAT16' \
            "$work/all/left_out.tsv"
}

# These are of opset 6, with weights as initializers. Only the reference runs, which needs no build.
older_models_pass_or_are_left_out() {
    import "$work/older" "$node_tests/../pytorch-converted" &&
        "$TWINOP" validate "$work/older" --device reference | grep '62 pass, 0 fail' &&
        grep -q '"name": "test_Embedding"' "$work/older/gather.yaml" &&
        grep 'test_PReLU_2d_multiparam.*older meaning' "$work/older/left_out.tsv"
}

unusual_models_pass() {
    /usr/bin/python3 -B tests/stacks/onnx_models.py "$work/models" &&
        import "$work/unusual" "$work/models" &&
        "$TWINOP" validate "$work/unusual" --device reference | grep '2 pass, 0 fail'
}

# copy_test NAME: a folder of tests with this one in it, which the caller spoils.
copy_test() {
    rm -rf "$work/tests" "$work/one" && mkdir "$work/tests" && cp -R "$node_tests/$1" "$work/tests"
}

a_wrong_expectation_fails() {
    copy_test test_greater &&
        cp "$node_tests/test_less/test_data_set_0/output_0.pb" "$work/tests/test_greater/test_data_set_0" &&
        import "$work/one" "$work/tests" && exits 1 validate "$work/one" &&
        grep 'the reference differs from y.expect' "$report"
}

every_data_set_counts() {
    sets=$work/tests/test_greater/test_data_set
    copy_test test_greater && cp -R "${sets}_0" "${sets}_1" &&
        cp "$node_tests/test_less/test_data_set_0/output_0.pb" "${sets}_1" &&
        import "$work/one" "$work/tests" &&
        exits 1 "$TWINOP" validate "$work/one" --device reference >"$work/console" &&
        grep '1 pass, 1 fail' "$work/console"
}

# refused REASON FOLDER TESTS
refused() {
    exits 2 import "$2" "$3" 2>"$work/error" && grep "$1" "$work/error"
}

# spoilt FILE TEXT REASON
spoilt() {
    copy_test test_greater && printf %s "$2" >"$work/tests/test_greater/$1" &&
        refused "$1 $3" "$work/one" "$work/tests"
}

bad_input_is_named() {
    spoilt model.onnx 'not a model' 'is not an ONNX model' &&
        spoilt model.onnx '' 'is not an ONNX model' &&
        spoilt test_data_set_0/input_1.pb '' 'is not an ONNX tensor' &&
        spoilt data.json '{"rtol": "loose"}' 'is not a JSON object with numbers' &&
        spoilt data.json '{"rtol": Infinity}' 'has rtol inf' &&
        copy_test test_greater &&
        cp "$node_tests/test_add/test_data_set_0/output_0.pb" "$work/tests/test_greater/test_data_set_0" &&
        refused 'holds FLOAT, but the model says BOOL' "$work/one" "$work/tests" &&
        refused 'has no test' "$work/one" "$work/nowhere" && [ ! -e "$work/one" ] &&
        refused 'is not empty' "$work/all" "$node_tests"
}

models_become_datasets() {
    on_stack env TWINOP="$TWINOP" PYTHONPATH=python /usr/bin/python3 -B python/tests/test_model.py
}

# neg is exact, and exp is not always the nearest.
errors_are_tabulated() {
    validate --case 'exp shape=65536' --case 'neg shape=64' &&
        PYTHONPATH=python /usr/bin/python3 -B -m twinop.accuracy "$report" --twinop "$TWINOP" >"$work/table" &&
        grep -E '^[|] .exp. [|] 3[^|]* [|] (0[.][5-9]|[12][.][0-9])[0-9] [|]$' "$work/table" &&
        grep -E '^[|] .neg. [|] .* [|] 0[.]5 [|]$' "$work/table"
}

check "every node test that twinop can express passes" all_pass
check "the rest lack an operator or a type, are graphs, or are outdated" causes_are_known
check "older models pass, or are left out" older_models_pass_or_are_left_out
check "an output may go unused, and an initializer be overridden" unusual_models_pass
check "a wrong expectation fails" a_wrong_expectation_fails
check "every data set of a test counts" every_data_set_counts
check "bad input is named, and nothing is overwritten" bad_input_is_named
check "a model becomes a dataset of its layers" models_become_datasets
check "the worst errors of a run are tabulated" errors_are_tabulated
finish
