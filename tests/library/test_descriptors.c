#include <math.h>

#include "tests/library/support.h"

#define POWER(bits) (INT64_C(1) << (bits))

static tw_status check(tw_desc desc)
{
    return tw_desc_check(&desc, "t", &error);
}

static int64_t bytes_of(tw_desc desc)
{
    return tw_desc_bytes(&desc);
}

START_TEST(a_dense_tensor_is_row_major)
{
    const tw_desc desc = DENSE(TW_S16, 2, 3, 5);
    assert_ints(desc.strides, 15, 5, 1);
    ck_assert_int_eq(tw_desc_elements(&desc), 30);
    ck_assert_int_eq(tw_desc_bytes(&desc), 60);
    const tw_box valid = tw_desc_valid(&desc);
    assert_ints(valid.begin, 0, 0, 0);
    assert_ints(valid.end, 2, 3, 5);
}
END_TEST

START_TEST(bytes_reach_to_the_end_of_the_last_element)
{
    ck_assert_int_eq(bytes_of(laid_out(DENSE(TW_F32, 2, 3), INTS(10, 2), 7)), 88);
    ck_assert_int_eq(bytes_of(laid_out(DENSE(TW_F32, 1000, 3), INTS(0, 1), 0)), 12);
    ck_assert_int_eq(bytes_of(tw_desc_dense(TW_S64, 0, NULL)), 8);
    ck_assert_int_eq(bytes_of(laid_out(DENSE(TW_F32, 4, 0), INTS(9, 1), 5)), 0);
    ck_assert_int_eq(bytes_of(tw_desc_unset()), -1);
    ck_assert_int_eq(tw_desc_bytes(NULL), -1);
    ck_assert_int_eq(tw_desc_elements(NULL), -1);
}
END_TEST

START_TEST(sizes_stop_at_63_bits)
{
    ck_assert_int_eq(bytes_of(DENSE(TW_U8, INT64_MAX)), INT64_MAX);
    assert_ok(check(DENSE(TW_F32, POWER(61) - 1)));
    assert_invalid(check(DENSE(TW_F32, POWER(61))), "t has shape 2305843009213693952");
    assert_invalid(check(DENSE(TW_U8, POWER(32), POWER(32))), "overflows");
    assert_invalid(check(DENSE(TW_U8, 0, POWER(32), POWER(32))), "overflows");
    assert_invalid(check(laid_out(DENSE(TW_U8, 3), INTS(POWER(62)), 0)),
                   "strides 4611686018427387904");
    assert_invalid(check(laid_out(DENSE(TW_U8, 1), INTS(1), INT64_MAX)),
                   "offset 9223372036854775807");
}
END_TEST

START_TEST(a_bad_field_is_named_with_its_value)
{
    assert_invalid(tw_desc_check(NULL, NULL, &error), "tensor is NULL");
    assert_invalid(check(DENSE((tw_dtype)99, 2)), "t.dtype is 99");
    assert_invalid(check(DENSE(TW_U8, 1, 1, 1, 1, 1, 1, 1, 1, 1)), "t.rank is 9");
    assert_invalid(check(DENSE(TW_U8, 2, -3)), "t.shape[1] is -3");
    assert_invalid(check(tw_desc_dense(TW_U8, 1, NULL)), "t.shape[0]");
    assert_invalid(check(laid_out(DENSE(TW_U8, 2), INTS(-1), 1)), "t.strides[0] is -1");
    assert_invalid(check(laid_out(DENSE(TW_U8, 2), INTS(1), -4)), "t.offset is -4");

    tw_desc desc = DENSE(TW_U8, 2, 3);
    desc.has_valid = true;
    desc.valid = (tw_box){{0, 1}, {2, 4}};
    assert_invalid(check(desc), "valid region is 1:4 on axis 1");
    desc.has_valid = false;
    desc.reserved[15] = 1;
    assert_invalid(check(desc), "t.reserved");
}
END_TEST

START_TEST(a_scale_is_normal_and_a_zero_point_fits_the_type)
{
    tw_desc desc = DENSE(TW_QS8, 2);
    const float bad_scales[] = {0, -1, 0x1p-127F, INFINITY, NAN};
    for (int i = 0; i < COUNT(bad_scales); i++) {
        desc.quant.scale = bad_scales[i];
        assert_invalid(check(desc), "t.scale is");
    }
    desc.quant = (tw_quant){.scale = 0x1p-126F, .zero = -128};
    assert_ok(check(desc));
    desc.quant.zero = 128;
    assert_invalid(check(desc), "t.zero is 128; qs8 holds -128 to 127");
    desc.dtype = TW_S8;
    assert_ok(check(desc));
}
END_TEST

START_TEST(scales_along_an_axis_match_its_length)
{
    float scales[] = {1, 2, 3};
    const int32_t zeros[] = {0, 0, 0};
    tw_desc desc = DENSE(TW_QU8, 2, 3);
    desc.quant = (tw_quant){.per_axis = true, .axis = -1, .count = 3, scales, zeros};
    assert_ok(check(desc));
    scales[2] = -3;
    assert_invalid(check(desc), "t.scale[2] is -3");
    desc.quant.zeros = NULL;
    assert_invalid(check(desc), "NULL");
    desc.quant.axis = 0;
    assert_invalid(check(desc), "3 scales and zero points, but its axis 0 has length 2");
    desc.quant.axis = -3;
    assert_invalid(check(desc), "t.axis is -3");
}
END_TEST

START_TEST(padding_becomes_strides_and_an_offset)
{
    tw_desc desc = DENSE(TW_F32, 2, 3);
    int64_t bytes = 0;
    assert_ok(tw_desc_pad(&desc, INTS(1, 2), INTS(1, 3), &bytes, &error));
    assert_ints(desc.shape, 2, 3);
    assert_ints(desc.strides, 8, 1);
    ck_assert_int_eq(desc.offset, 10);
    ck_assert_int_eq(bytes, 128);

    assert_ok(tw_desc_pad(&desc, NULL, NULL, NULL, &error));
    assert_ints(desc.strides, 3, 1);
    ck_assert_int_eq(desc.offset, 0);
}
END_TEST

START_TEST(bad_padding_changes_nothing)
{
    tw_desc desc = laid_out(DENSE(TW_F32, 2, 3), INTS(4, 1), 6);
    int64_t bytes = 7;
    assert_invalid(tw_desc_pad(&desc, INTS(0, -1), NULL, &bytes, &error), "-1 and 0 on axis 1");
    assert_invalid(tw_desc_pad(&desc, INTS(INT64_MAX, 0), NULL, &bytes, &error), "too large");
    assert_invalid(tw_desc_pad(&desc, NULL, INTS(POWER(31), POWER(31)), &bytes, &error),
                   "overflows");
    assert_invalid(tw_desc_pad(NULL, NULL, NULL, &bytes, &error), "NULL");
    assert_ints(desc.strides, 4, 1);
    ck_assert_int_eq(desc.offset, 6);
    ck_assert_int_eq(bytes, 7);
}
END_TEST

START_TEST(left_padding_joins_the_rows)
{
    tw_desc desc = laid_out(DENSE(TW_F16, 2, 3), INTS(6, 1), 8);
    desc.has_valid = true;
    desc.valid = (tw_box){{0, 1}, {2, 3}};
    assert_ok(tw_desc_take_left_padding(&desc, 2, &error));
    assert_ints(desc.shape, 2, 5);
    assert_ints(desc.strides, 6, 1);
    ck_assert_int_eq(desc.offset, 6);
    assert_ints(desc.valid.begin, 0, 3);
    assert_ints(desc.valid.end, 2, 5);
}
END_TEST

START_TEST(left_padding_that_is_not_there_is_refused)
{
    tw_desc desc = laid_out(DENSE(TW_U8, 2, 3), INTS(5, 1), 1);
    assert_invalid(tw_desc_take_left_padding(&desc, 2, &error), "offset 1 has no 2 columns");
    assert_invalid(tw_desc_take_left_padding(&desc, -1, &error), "no -1 columns");
    assert_invalid(tw_desc_take_left_padding(&desc, INT64_MAX, &error), "columns");
    desc.offset = 20;
    assert_invalid(tw_desc_take_left_padding(&desc, 3, &error), "strides 5,1");
    assert_ints(desc.shape, 2, 3);
    ck_assert_int_eq(desc.offset, 20);

    desc.dtype = TW_QU8;
    desc.quant = (tw_quant){.per_axis = true, 1, 3, (float[]){1, 1, 1}, (int32_t[]){0, 0, 0}};
    assert_invalid(tw_desc_take_left_padding(&desc, 2, &error), "3 scales");
    desc = tw_desc_dense(TW_U8, 0, NULL);
    assert_invalid(tw_desc_take_left_padding(&desc, 0, &error), "scalar");
}
END_TEST

START_TEST(a_tensor_with_no_rows_still_has_its_left_padding)
{
    tw_desc desc = DENSE(TW_U8, 0, 3);
    assert_ok(tw_desc_pad(&desc, INTS(0, 2), NULL, NULL, &error));
    assert_ok(tw_desc_take_left_padding(&desc, 2, &error));
    assert_ints(desc.shape, 0, 5);
}
END_TEST

static const char *packed(tw_desc desc, const char *buffer)
{
    static char dense[32];
    memset(dense, 0, sizeof dense);
    tw_desc_pack(&desc, buffer, dense);
    return dense;
}

START_TEST(packing_reads_in_row_major_order)
{
    const char *const letters = "abcdefghijklmnop";
    ck_assert_str_eq(packed(laid_out(DENSE(TW_U8, 2, 3), INTS(5, 1), 1), letters), "bcdghi");
    ck_assert_str_eq(packed(laid_out(DENSE(TW_U8, 2, 3), INTS(1, 2), 0), letters), "acebdf");
    ck_assert_str_eq(packed(laid_out(DENSE(TW_U8, 2, 2), INTS(1, 0), 2), letters), "ccdd");
    ck_assert_str_eq(packed(laid_out(DENSE(TW_U16, 2, 1, 2), INTS(3, 99, 1), 1), letters),
                     "cdefijkl");
    ck_assert_str_eq(packed(laid_out(DENSE(TW_U8, 2, 2, 2), INTS(8, 3, 2), 0), letters),
                     "acdfikln");
    ck_assert_str_eq(packed(tw_desc_dense(TW_F32, 0, NULL), letters), "abcd");
    ck_assert_str_eq(packed(DENSE(TW_U8, 3, 0), NULL), "");
}
END_TEST

START_TEST(unpacking_leaves_the_padding)
{
    char buffer[] = "..............";
    const tw_desc desc = laid_out(DENSE(TW_U16, 2, 2), INTS(1, 3), 1);
    tw_desc_unpack(&desc, "aAbBcCdD", buffer);
    ck_assert_str_eq(buffer, "..aAcC..bBdD..");
}
END_TEST

SUITE("descriptors", a_dense_tensor_is_row_major, bytes_reach_to_the_end_of_the_last_element,
      sizes_stop_at_63_bits, a_bad_field_is_named_with_its_value,
      a_scale_is_normal_and_a_zero_point_fits_the_type, scales_along_an_axis_match_its_length,
      padding_becomes_strides_and_an_offset, bad_padding_changes_nothing,
      left_padding_joins_the_rows, left_padding_that_is_not_there_is_refused,
      a_tensor_with_no_rows_still_has_its_left_padding, packing_reads_in_row_major_order,
      unpacking_leaves_the_padding)
