#include <math.h>

#include "tests/library/support.h"

/* What `unary` and `binary` made of their output. */
static tw_desc y;

static tw_status unary(tw_opcode code, tw_desc x, tw_desc output)
{
    const tw_op op = tw_op_default(code);
    y = output;
    return tw_validate(&op, IN(&x), OUT(&y), &error);
}

static tw_status binary(tw_opcode code, tw_desc a, tw_desc b)
{
    const tw_op op = tw_op_default(code);
    y = tw_desc_unset();
    return tw_validate(&op, IN(&a, &b), OUT(&y), &error);
}

static tw_desc valid_in(tw_desc desc, tw_box box)
{
    desc.has_valid = true;
    desc.valid = box;
    return desc;
}

START_TEST(an_unset_output_gets_its_type_and_a_dense_shape)
{
    assert_ok(binary(TW_GREATER, laid_out(DENSE(TW_F32, 4, 1, 7), INTS(1, 0, 4), 3),
                     DENSE(TW_F32, 3, 7)));
    ck_assert_int_eq(y.dtype, TW_U8);
    ck_assert_int_eq(y.rank, 3);
    assert_ints(y.shape, 4, 3, 7);
    assert_ints(y.strides, 21, 7, 1);
    ck_assert_int_eq(y.offset, 0);

    assert_ok(binary(TW_LESS, DENSE(TW_U8, 1, 5), DENSE(TW_U8, 0, 1)));
    assert_ints(y.shape, 0, 5);
    assert_ok(unary(TW_MINMAX, DENSE(TW_F32, 2, 3, 4, 5, 6), tw_desc_unset()));
    ck_assert_int_eq(y.rank, 2);
    assert_ints(y.shape, 6, 2);
}
END_TEST

START_TEST(type_and_shape_are_inferred_apart)
{
    tw_desc typed = tw_desc_unset();
    typed.dtype = TW_QS16;
    typed.quant = (tw_quant){.scale = 0.25F, .zero = -9};
    assert_ok(unary(TW_QUANTIZE, DENSE(TW_F16, 5), typed));
    ck_assert(y.dtype == TW_QS16 && y.quant.scale == 0.25F && y.quant.zero == -9);
    assert_ints(y.shape, 5);

    assert_ok(
        unary(TW_DEQUANTIZE, DENSE(TW_QU8, 5), laid_out(DENSE(TW_DTYPE_UNSET, 5), INTS(3), 2)));
    ck_assert(y.dtype == TW_F32 && y.strides[0] == 3 && y.offset == 2);
}
END_TEST

START_TEST(a_set_output_is_kept_or_refused)
{
    const tw_desc x = DENSE(TW_F32, 2, 3);
    assert_ok(unary(TW_COPY, x, laid_out(x, INTS(1, 4), 9)));
    assert_ints(y.strides, 1, 4);
    ck_assert_int_eq(y.offset, 9);

    assert_invalid(unary(TW_COPY, x, DENSE(TW_F32, 3, 2)), "copy: y has shape 3x2; it must be 2x3");
    assert_invalid(unary(TW_COPY, x, DENSE(TW_F32, 1, 2, 3)), "y has shape 1x2x3");
    assert_invalid(unary(TW_COPY, x, DENSE(TW_S32, 2, 3)), "y is s32; it must be f32");
    assert_invalid(unary(TW_COPY, x, DENSE((tw_dtype)64, 2, 3)), "y.dtype is 64");
    assert_invalid(unary(TW_COPY, x, tw_desc_dense(TW_F32, -2, NULL)), "y.rank is -2");
    assert_invalid(unary(TW_COPY, x, laid_out(x, INTS(2, 1), 0)),
                   "y has shape 2x3 and strides 2,1");
    assert_invalid(unary(TW_COPY, x, laid_out(x, INTS(0, 1), 0)), "strides 0,1");
}
END_TEST

START_TEST(movement_keeps_the_quantization)
{
    tw_desc x = DENSE(TW_QU8, 2, 3);
    x.quant = (tw_quant){.scale = 0.5F, .zero = 7};
    assert_ok(unary(TW_SHIFT, x, tw_desc_unset()));
    ck_assert(y.dtype == TW_QU8 && y.quant.scale == 0.5F && y.quant.zero == 7);
    assert_invalid(unary(TW_SHIFT, x, DENSE(TW_QU8, 2, 3)), "the scale and zero point of x");

    float scales[] = {1, 2, 4};
    const int32_t zeros[] = {0, 0, 0};
    tw_desc same = x;
    x.quant = (tw_quant){.per_axis = true, 1, 3, (const float[]){1, 2, 4}, zeros};
    same.quant = (tw_quant){.per_axis = true, -1, 3, scales, zeros};
    assert_ok(unary(TW_COPY, x, same));
    scales[2] = 8;
    assert_invalid(unary(TW_COPY, x, same), "the scale and zero point of x");
    assert_invalid(unary(TW_SHIFT, x, tw_desc_unset()), "quantized along its last axis");
}
END_TEST

START_TEST(a_failed_call_leaves_every_output_alone)
{
    const tw_op op = tw_op_default(TW_MAGNITUDE_PHASE);
    const tw_desc g = DENSE(TW_S16, 4);
    tw_desc magnitude = tw_desc_unset();
    tw_desc phase = valid_in(DENSE(TW_DTYPE_UNSET, 5), (tw_box){{1}, {2}});
    assert_invalid(tw_validate(&op, IN(&g, &g), OUT(&magnitude, &phase), &error),
                   "phase has shape 5; it must be 4");
    ck_assert(magnitude.dtype == TW_DTYPE_UNSET && magnitude.rank == TW_RANK_UNSET);
    ck_assert(phase.dtype == TW_DTYPE_UNSET && phase.has_valid);
}
END_TEST

START_TEST(success_leaves_the_error_alone)
{
    error = (tw_error){TW_NO_DEVICE, "earlier"};
    assert_ok(unary(TW_COPY, DENSE(TW_U8, 1), tw_desc_unset()));
    ck_assert_int_eq(error.status, TW_NO_DEVICE);
    ck_assert_str_eq(error.message, "earlier");
}
END_TEST

START_TEST(bad_inputs_are_named_with_their_values)
{
    assert_invalid(binary(TW_GREATER, DENSE(TW_F32, 4, 3), DENSE(TW_F32, 5, 3)),
                   "greater: shapes 4x3 and 5x3 do not broadcast: axis 0 is 4 and 5");
    assert_invalid(binary(TW_EQUAL, DENSE(TW_F32, 1), DENSE(TW_F16, 1)), "a is f32 and b is f16");
    assert_invalid(binary(TW_EQUAL, DENSE(TW_F32, 1), DENSE(TW_F32, -2)), "b.shape[0] is -2");
    assert_invalid(binary(TW_EQUAL, DENSE(TW_U8, INT64_C(1) << 40, 1), DENSE(TW_U8, 1 << 30)),
                   "y has shape 1099511627776x1073741824");
    assert_invalid(binary(TW_MAGNITUDE_PHASE, DENSE(TW_S16, 2, 3), DENSE(TW_S16, 3)),
                   "gy has shape 3; it must be 2x3");
    assert_invalid(binary(TW_QUANTIZE_MINMAX, DENSE(TW_F32, 5, 1, 1, 1), DENSE(TW_F32, 1, 2)),
                   "range has shape 1x2; it must be 5x2");
    assert_invalid(unary(TW_MEAN_STDDEV_NORM, DENSE(TW_S32, 3), tw_desc_unset()),
                   "x is s32; it must be f16, bf16 or f32");
    assert_invalid(unary(TW_MINMAX, DENSE(TW_F32, 2, 3), tw_desc_unset()),
                   "x has shape 2x3; it needs rank 3 or more");
}
END_TEST

START_TEST(bad_attributes_are_named_with_their_values)
{
    const tw_desc x = DENSE(TW_F32, 3), g = DENSE(TW_S32, 3);
    y = tw_desc_unset();
    tw_op op = tw_op_default(TW_SHIFT);
    op.shift.by = -2;
    assert_invalid(tw_validate(&op, IN(&x), OUT(&y), &error), "shift: by is -2");
    op = tw_op_default(TW_MEAN_STDDEV_NORM);
    op.mean_stddev_norm.epsilon = 0;
    assert_invalid(tw_validate(&op, IN(&x), OUT(&y), &error), "epsilon is 0");
    op.mean_stddev_norm.epsilon = NAN;
    assert_invalid(tw_validate(&op, IN(&x), OUT(&y), &error), "epsilon is nan");
    op = tw_op_default(TW_MAGNITUDE_PHASE);
    op.magnitude_phase.angle = (tw_angle)2;
    assert_invalid(tw_validate(&op, IN(&g, &g), OUT(&y), &error),
                   "angle is 2; it must be signed or unsigned");
}
END_TEST

START_TEST(missing_arguments_are_refused)
{
    const tw_op op = tw_op_default(TW_EQUAL), none = tw_op_default((tw_opcode)9999);
    const tw_desc x = DENSE(TW_F32, 3);
    y = tw_desc_unset();
    assert_invalid(tw_validate(NULL, IN(&x, &x), OUT(&y), &error), "op is NULL");
    assert_invalid(tw_validate(&none, IN(&x, &x), OUT(&y), &error), "op.code is 9999");
    assert_invalid(tw_validate(&op, NULL, 2, OUT(&y), &error), "the array of inputs is NULL");
    assert_invalid(tw_validate(&op, IN(&x, &x), NULL, 1, &error), "the array of outputs is NULL");
    assert_invalid(tw_validate(&op, IN(&x), OUT(&y), &error), "b is missing");
    assert_invalid(tw_validate(&op, IN(NULL, &x), OUT(&y), &error), "a is missing");
    assert_invalid(tw_validate(&op, IN(&x, &x), NULL, 0, &error), "y is missing");
    assert_invalid(tw_validate(&op, IN(&x, &x, &x), OUT(&y), &error), "3 inputs were given");
    assert_invalid(tw_validate(&op, NULL, -1, OUT(&y), &error), "-1 inputs");
    ck_assert_int_eq(tw_validate(&op, IN(&x), OUT(&y), NULL), TW_INVALID);
}
END_TEST

START_TEST(either_optional_output_may_go_but_not_both)
{
    const tw_op op = tw_op_default(TW_MAGNITUDE_PHASE);
    const tw_desc g = DENSE(TW_S32, 4);
    tw_desc magnitude = tw_desc_unset(), phase = tw_desc_unset();
    assert_ok(tw_validate(&op, IN(&g, &g), OUT(&magnitude), &error));
    assert_ok(tw_validate(&op, IN(&g, &g), OUT(NULL, &phase), &error));
    ck_assert(magnitude.dtype == TW_S32 && phase.dtype == TW_U8);
    assert_invalid(tw_validate(&op, IN(&g, &g), OUT(NULL, NULL), &error), "every output");
}
END_TEST

START_TEST(valid_regions_intersect)
{
    const tw_desc a = valid_in(DENSE(TW_U8, 4, 9), (tw_box){{1, 0}, {4, 6}});
    assert_ok(binary(TW_EQUAL, a, valid_in(DENSE(TW_U8, 9), (tw_box){{2}, {8}})));
    ck_assert(y.has_valid);
    assert_ints(y.valid.begin, 1, 2);
    assert_ints(y.valid.end, 4, 6);

    assert_ok(binary(TW_EQUAL, a, valid_in(DENSE(TW_U8, 9), (tw_box){{7}, {9}})));
    ck_assert_int_eq(y.valid.end[1] - y.valid.begin[1], 0);
}
END_TEST

START_TEST(a_broadcast_axis_is_valid_all_along)
{
    assert_ok(binary(TW_EQUAL, DENSE(TW_U8, 4, 9),
                     valid_in(DENSE(TW_U8, 4, 1), (tw_box){{0, 0}, {3, 1}})));
    assert_ints(y.valid.begin, 0, 0);
    assert_ints(y.valid.end, 3, 9);
}
END_TEST

START_TEST(an_earlier_valid_region_of_an_output_is_replaced)
{
    const tw_desc whole = DENSE(TW_F32, 5), partial = valid_in(whole, (tw_box){{1}, {3}});
    assert_ok(unary(TW_COPY, whole, partial));
    ck_assert(!y.has_valid);
    assert_ok(unary(TW_MEAN_STDDEV_NORM, partial, partial));
    ck_assert(!y.has_valid);
}
END_TEST

static tw_status check_run(tw_opcode code, tw_desc x, tw_desc output, const tw_box *window,
                           int in_place)
{
    const tw_op op = tw_op_default(code);
    return tw_validate_run(&op, IN(&x), IN(&output), window, in_place, &error);
}

START_TEST(a_run_is_checked_without_a_device)
{
    const tw_desc x = DENSE(TW_F32, 1, 4, 6), u8 = DENSE(TW_U8, 1, 4, 6);
    const tw_box rows = {{0, 1, 0}, {1, 3, 6}}, columns = {{0, 0, 2}, {1, 4, 6}};
    assert_ok(check_run(TW_SHIFT, x, x, &columns, TW_NOT_IN_PLACE));
    assert_ok(check_run(TW_SHIFT, x, x, &rows, 0));
    assert_invalid(check_run(TW_SHIFT, x, x, &columns, 0), "2:6 on axis 2");
    assert_invalid(check_run(TW_SHIFT, x, x, NULL, 1), "no input 1");
    assert_invalid(check_run(TW_COPY, x, laid_out(x, x.strides, 1), NULL, 0), "to overwrite x");
    assert_invalid(check_run(TW_QUANTIZE_MINMAX, x, u8, NULL, 0), "y may not overwrite x");
}
END_TEST

START_TEST(a_range_is_derived_from_the_data)
{
    const tw_op op = tw_op_default(TW_QUANTIZE_MINMAX);
    tw_desc x = DENSE(TW_F32, 2, 3, 4, 5, 6), range = tw_desc_unset();
    tw_derive_inputs(&op, OUT(&x, &range));
    ck_assert(range.dtype == TW_F32 && range.rank == 2);
    assert_ints(range.shape, 6, 2);
    range = DENSE(TW_F16, 7);
    tw_derive_inputs(&op, OUT(&x, &range));
    ck_assert(range.dtype == TW_F16 && range.rank == 1);
}
END_TEST

SUITE("validate", an_unset_output_gets_its_type_and_a_dense_shape,
      type_and_shape_are_inferred_apart, a_set_output_is_kept_or_refused,
      movement_keeps_the_quantization, a_failed_call_leaves_every_output_alone,
      success_leaves_the_error_alone, bad_inputs_are_named_with_their_values,
      bad_attributes_are_named_with_their_values, missing_arguments_are_refused,
      either_optional_output_may_go_but_not_both, valid_regions_intersect,
      a_broadcast_axis_is_valid_all_along, an_earlier_valid_region_of_an_output_is_replaced,
      a_run_is_checked_without_a_device, a_range_is_derived_from_the_data)
