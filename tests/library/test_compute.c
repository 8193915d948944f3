/* The one-call form, on host arrays. */
#include "tests/library/support.h"

static tw_status copy(const tw_desc *x_desc, const void *x, tw_desc *y_desc, void *y)
{
    const tw_op op = tw_op_default(TW_COPY);
    return tw_compute(test_context(), &op, &x_desc, &x, 1, &y_desc, &y, 1, &error);
}

START_TEST(both_outputs_come_back_with_their_descriptors)
{
    const tw_op op = tw_op_default(TW_MAGNITUDE_PHASE);
    const tw_desc g = DENSE(TW_S16, 3);
    const int16_t gx[] = {0, -3, 100}, gy[] = {7, 0, 100};
    tw_desc magnitude_desc = tw_desc_unset(), phase_desc = tw_desc_unset();
    int16_t magnitude[3] = {0};
    uint8_t phase[3] = {0};
    assert_ok(tw_compute(test_context(), &op, (const tw_desc *[]){&g, &g}, (const void *[]){gx, gy},
                         2, (tw_desc *[]){&magnitude_desc, &phase_desc},
                         (void *[]){magnitude, phase}, 2, &error));
    ck_assert(magnitude[0] == 7 && magnitude[1] == 3 && magnitude[2] == 141);
    assert_same(phase, BYTES(64, 128, 32), 3);
    ck_assert(magnitude_desc.dtype == TW_S16 && phase_desc.dtype == TW_U8);
    assert_ints(phase_desc.shape, 3);
}
END_TEST

START_TEST(a_padded_output_keeps_its_padding_and_its_layout)
{
    const tw_desc x_desc = laid_out(DENSE(TW_U8, 2, 3), INTS(1, 2), 1);
    tw_desc y_desc = laid_out(x_desc, INTS(5, 1), 2);
    char y[] = "0123456789X";
    assert_ok(copy(&x_desc, "-adbecf", &y_desc, y));
    ck_assert_str_eq(y, "01abc56defX");
    assert_ints(y_desc.strides, 5, 1);
    ck_assert_int_eq(y_desc.offset, 2);
}
END_TEST

START_TEST(an_output_array_may_overlap_an_input)
{
    const tw_desc x_desc = DENSE(TW_U8, 4);
    tw_desc y_desc = x_desc;
    char both[] = "abcde";
    assert_ok(copy(&x_desc, both, &y_desc, both + 1));
    ck_assert_str_eq(both, "aabcd");
}
END_TEST

START_TEST(only_an_empty_tensor_may_lack_its_array)
{
    const tw_desc empty = DENSE(TW_U8, 2, 0), full = DENSE(TW_U8, 2);
    tw_desc y_desc = tw_desc_unset();
    char y[] = "..";
    assert_invalid(copy(&full, NULL, &y_desc, y), "copy: the array of x is NULL");
    assert_invalid(copy(&full, "ab", &y_desc, NULL), "the array of y is NULL");
    ck_assert_str_eq(y, "..");
    ck_assert_int_eq(y_desc.rank, TW_RANK_UNSET);
    assert_ok(copy(&empty, NULL, &y_desc, NULL));
    assert_ints(y_desc.shape, 2, 0);
    assert_invalid(tw_compute(NULL, NULL, NULL, NULL, 0, NULL, NULL, 0, &error), "context is NULL");
}
END_TEST

START_TEST(an_array_past_the_largest_buffer_is_unsupported)
{
    const int64_t most = (int64_t)tw_context_device(test_context())->max_buffer_bytes;
    const tw_desc x_desc = laid_out(DENSE(TW_U8, most + 1), INTS(0), 0);
    tw_desc y_desc = tw_desc_unset();
    char y = 0;
    assert_fails(copy(&x_desc, "a", &y_desc, &y), TW_UNSUPPORTED, "the device's largest buffer");
}
END_TEST

SUITE("compute", both_outputs_come_back_with_their_descriptors,
      a_padded_output_keeps_its_padding_and_its_layout, an_output_array_may_overlap_an_input,
      only_an_empty_tensor_may_lack_its_array, an_array_past_the_largest_buffer_is_unsupported)
