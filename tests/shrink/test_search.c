/* Planted faults whose least case can be worked out by hand. */
#include <stdlib.h>

#include "tests/shrink/planted.h"
#include "validation/support/memory.h"
#include "validation/support/npy.h"

#define FAULT(name, condition)                                        \
    static bool name(const struct test_case *c, const ref_call *data) \
    {                                                                 \
        const ref_tensor *x = &data->in[0];                           \
        (void)c, (void)x;                                             \
        return condition;                                             \
    }

/* It holds for some element `i` of the first output. */
#define ELEMENT_FAULT(name, condition)                                 \
    static bool name(const struct test_case *c, const ref_call *data)  \
    {                                                                  \
        const ref_tensor *x = &data->in[0], *y = &data->out[0].tensor; \
        (void)c;                                                       \
        for (int64_t i = 0; i < ref_count(y); i++)                     \
            if (condition)                                             \
                return true;                                           \
        return false;                                                  \
    }

static void assert_least(planted_fault *fault, const char *line, const char *least)
{
    const struct shrunk shrunk = shrink_planted(line, fault, 0);
    char *whole = formatted("%s%s gen=1", least, strstr(least, "seed=") ? "" : " seed=0");
    ck_assert_str_eq(shrunk.line, whole);
    ck_assert(shrunk.least);
    free(whole);
}

static double operand(const ref_call *data, int input, int64_t index)
{
    const ref_tensor *in = &data->in[input];
    return value_at(in, ref_source_index(in, &data->out[0].tensor, index));
}

static bool has_between(const ref_tensor *x, double least, double most)
{
    bool found = false;
    for (int64_t i = 0; i < ref_count(x); i++)
        found |= value_at(x, i) > least && value_at(x, i) < most;
    return found;
}

FAULT(always, true)

START_TEST(fault_that_needs_nothing_keeps_only_types_and_the_variant)
{
    assert_least(always,
                 "greater dtype=qu8 a.shape=4x1x7 b.shape=3x7 a.scale=0.5 a.zero=10 y.dtype=bool "
                 "y.shape=4x3x7 a.valid=0:2,0:1,1:5 layout=padded fill=edges window=1:2,0:3,2:5 "
                 "variant=all workarounds=off needs=strict seed=12",
                 "greater dtype=qu8 y.dtype=bool shape=scalar a.values=0 b.values=0 variant=gpu");
    assert_least(always, "quantize_minmax shape=2x3x4x5 range=auto",
                 "quantize_minmax dtype=f32 shape=1x1x1 x.values=0");
    assert_least(always, "shift by=3 dtype=s16 x.values=1,2,3,4 y.expect=0,0,0,1 inplace=x",
                 "shift dtype=s16 x.values=0");
    assert_least(always, "copy shape=5x0x3", "copy dtype=f32 shape=0");
}

FAULT(wide_with_tail, width_of(x) > 64 && width_of(x) % 8 == 3)
FAULT(very_wide_with_tail, width_of(x) > 5000 && width_of(x) % 8 == 3)
FAULT(many_rows, ref_count(x) / width_of(x) > 20)
FAULT(many_rows_with_tail, many_rows(c, data) && width_of(x) > 8 && width_of(x) % 8)
FAULT(many_elements, ref_count(x) > 1000)
FAULT(square, x->rank == 2 && x->shape[0] == x->shape[1] && x->shape[0] > 4)
FAULT(many_batches, data->out[0].tensor.shape[0] > 17 && c->window.count > 0)

START_TEST(sizes_come_down_to_the_first_that_fails)
{
    assert_least(wide_with_tail, "copy shape=3x5x1003 layout=strided", "copy dtype=f32 shape=67");
    assert_least(very_wide_with_tail, "copy shape=70003", "copy dtype=f32 shape=5003");
    assert_least(many_rows, "mean_stddev_norm shape=4x5x6x70",
                 "mean_stddev_norm dtype=f32 shape=21x1");
    assert_least(many_rows_with_tail, "copy shape=6x7x77", "copy dtype=f32 shape=21x9");
    assert_least(many_elements, "minmax shape=3x10x11x12", "minmax dtype=f32 shape=1x1x1001");
    assert_least(square, "copy shape=40x40", "copy dtype=f32 shape=5x5");
    assert_least(many_batches, "minmax shape=50x2x3x4 window=40:45,0:2",
                 "minmax dtype=f32 shape=18x1x1x1 window=0:18,0:2");
}

/* Each may cost a worker, or a timeout. */
START_TEST(common_faults_take_few_failing_candidates)
{
    const char *line = "copy shape=3x5x1003 layout=padded fill=wide variant=all seed=99";
    ck_assert_int_eq(shrink_planted(line, always, 0).failures, 1);
    ck_assert_int_le(shrink_planted(line, wide_with_tail, 0).failures, 2);
}

FAULT(misaligned_output, c->tensors[1].desc.offset % 4 == 3)
FAULT(gathering, x->rank &&width_of(x) > 1 && c->tensors[0].desc.strides[x->rank - 1] > 1)
FAULT(broadcasting, ref_count(&data->in[1]) < ref_count(x) && ref_count(x) > 20)
FAULT(long_output, ref_count(&data->out[0].tensor) > 20)

START_TEST(layouts_and_broadcasts_stay_only_where_they_matter)
{
    int found = 0;
    for (int seed = 100; seed < 110; seed++) {
        char *line = formatted("copy shape=9x31 layout=offset seed=%d", seed);
        const char *least = line_fails(line, misaligned_output)
                                ? shrink_planted(line, misaligned_output, 0).line
                                : NULL;
        if (least)
            assert_contains(least, "copy dtype=f32 shape=scalar y.layout=offset x.values=0 seed=");
        found += least != NULL;
        free(line);
    }
    ck_assert_int_gt(found, 1);
    assert_least(gathering, "copy shape=9x31 layout=transposed",
                 "copy dtype=f32 x.layout=strided x.values=0,0");
    assert_least(broadcasting, "less a.shape=4x9x31 b.shape=9x1",
                 "less dtype=f32 a.shape=21 b.shape=scalar");
    assert_least(long_output, "less a.shape=4x1 b.shape=1x9", "less dtype=f32 shape=21");
}

FAULT(late_window, c->window.count > 0 && c->window.box.begin[x->rank - 1] >= 2 &&
                       c->window.box.end[x->rank - 1] > c->window.box.begin[x->rank - 1])
FAULT(far_shift_in_place, c->op.shift.by > 16 && c->op.shift.by < width_of(x) && !c->in_place)
FAULT(tiny_epsilon, c->op.mean_stddev_norm.epsilon < 3e-20F)
FAULT(unsigned_phase, data->out[1].tensor.type && c->op.magnitude_phase.angle)

START_TEST(settings_stay_only_where_they_matter)
{
    assert_least(late_window, "copy shape=9x90 window=3:5,70:80",
                 "copy dtype=f32 x.values=0,0,0 window=2:3");
    assert_least(far_shift_in_place, "shift by=700 shape=3x900 inplace=x layout=padded",
                 "shift by=17 dtype=f32 shape=18 inplace=x");
    assert_least(tiny_epsilon, "mean_stddev_norm epsilon=1.2345e-30 shape=3x9",
                 "mean_stddev_norm epsilon=1e-20 dtype=f32 x.values=0");
    assert_least(unsigned_phase, "magnitude_phase norm=l1 angle=unsigned dtype=s16 shape=3x9",
                 "magnitude_phase angle=unsigned magnitude=none dtype=s16 shape=scalar gx.values=0 "
                 "gy.values=0");
}

FAULT(rare_value, has_between(x, 3.5, 3.5002))
FAULT(far_pair, has_between(x, 3.999F, 4) && has_between(x, -4, -3.999F) && x->rank)
ELEMENT_FAULT(large_integer, value_at(x, i) < -1000000)
ELEMENT_FAULT(nan_in_a_tail,
              isnan(value_at(x, i)) && width_of(x) > 16 && i % width_of(x) >= width_of(x) / 16 * 16)

START_TEST(rare_values_are_found_in_large_tensors_and_made_plain)
{
    assert_least(rare_value, "copy shape=300x300 seed=3",
                 "copy dtype=f32 shape=scalar x.values=3.5001");
    assert_least(large_integer, "copy dtype=s32 shape=7x9",
                 "copy dtype=s32 shape=scalar x.values=-1000001");
    assert_least(nan_in_a_tail, "copy dtype=f16 shape=50x77 fill=edges",
                 "copy dtype=f16 x.values=0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,nan");
    const char *line = shrink_planted("copy shape=20000 seed=1", far_pair, 0).line;
    ck_assert_msg(strstr(line, "x.values=3.9991,-3.9991 ") ||
                      strstr(line, "x.values=-3.9991,3.9991 "),
                  "%.900s", line);
}

ELEMENT_FAULT(equal_pair,
              operand(data, 0, i) == operand(data, 1, i) && operand(data, 0, i) > 100 && x->type)
ELEMENT_FAULT(neighbours, operand(data, 0, i) + 1 == operand(data, 1, i) &&
                              operand(data, 0, i) > 100 && x->type)
ELEMENT_FAULT(value_with_scale,
              value_at(x, i) == 77 && ref_scale_at(x, i) == 0.25F && ref_zero_at(x, i) > 2)
ELEMENT_FAULT(value_with_range,
              data->in[1].type &&value_at(x, i) == 6 &&
                  value_at(&data->in[1], i / (ref_count(x) / data->in[1].shape[0]) * 2 + 1) == 30)

START_TEST(operands_scales_and_ranges_are_cut_in_step)
{
    assert_least(equal_pair, "equal dtype=s16 a.shape=300x1 b.shape=1x900 seed=1",
                 "equal dtype=s16 shape=scalar a.values=101 b.values=101");
    assert_least(neighbours, "less dtype=s16 a.shape=300x1 b.shape=900 seed=1",
                 "less dtype=s16 shape=scalar a.values=101 b.values=102");
    assert_least(value_with_scale,
                 "dequantize dtype=qu8 shape=20x4x50 x.axis=-2 x.scale=2,3,0.25,5 x.zero=0,1,9,3",
                 "dequantize dtype=qu8 shape=scalar x.scale=0.25 x.zero=3 x.values=77");
    assert_least(value_with_range,
                 "quantize_minmax shape=2x2x1x1x2 x.values=1,2,3,4,5,6,7,8 "
                 "range.values=-1,10,-2,20,-3,30,-4,40",
                 "quantize_minmax dtype=f32 shape=1x1x1 x.values=6 range.values=0,30");
}

static bool many_distinct(const struct test_case *c, const ref_call *data)
{
    (void)c;
    const ref_tensor *x = &data->in[0];
    int64_t changes = 0;
    for (int64_t i = 1; i < ref_count(x); i++)
        changes += value_at(x, i) && value_at(x, i - 1) && value_at(x, i) != value_at(x, i - 1);
    return changes >= 99;
}

START_TEST(data_that_all_matters_stays_a_fill)
{
    assert_least(many_distinct, "copy shape=40x300 seed=5", "copy dtype=f32 shape=100");
}

START_TEST(files_leave_the_line)
{
    enum { LENGTH = 9000 };
    static float values[LENGTH];
    values[7777] = 3.50012F;
    const tw_desc desc = tw_desc_dense(TW_F32, 2, (const int64_t[]){3, LENGTH / 3});
    FILE *file = fopen("x.npy", "wb");
    ck_assert(file && npy_write(file, &desc, values) && !fclose(file));
    assert_least(rare_value, "copy x.values=@x.npy", "copy dtype=f32 shape=scalar x.values=3.5001");
    assert_least(many_elements, "copy x.values=@x.npy", "copy dtype=f32 shape=1001");
}

START_TEST(stopped_search_keeps_a_failing_line_and_does_not_call_it_least)
{
    const char *line = "copy shape=6x7x77 layout=padded seed=9";
    const int all = shrink_planted(line, many_rows_with_tail, 0).asked;
    for (int most = 1; most < all; most += all / 4) {
        const struct shrunk shrunk = shrink_planted(line, many_rows_with_tail, most);
        ck_assert(!shrunk.least && line_fails(shrunk.line, many_rows_with_tail));
    }
}

FAULT(folds_three_inner, c->op.reduce.axes.count == 1 &&
                             (c->op.reduce.axes.at[0] + x->rank) % x->rank < x->rank - 1 &&
                             x->shape[(c->op.reduce.axes.at[0] + x->rank) % x->rank] >= 3)
FAULT(pads_an_end, c->op.pad.pads.count && c->op.pad.pads.at[c->op.pad.pads.count - 1] >= 2)

START_TEST(attributes_follow_their_axes)
{
    assert_least(folds_three_inner, "reduce_sum axes=2 shape=4x5x9x7",
                 "reduce_sum axes=0 dtype=f32 shape=3x1 x.values=0,0,0");
    assert_least(pads_an_end, "pad pads=1,2,3,4,5,6 shape=4x5x6",
                 "pad pads=0,2 dtype=f32 x.values=0");
}
END_TEST

FAULT(has_a_large_second, has_between(&data->in[1], 3, INFINITY))
FAULT(chooses_a, has_between(x, 0, INFINITY))

START_TEST(parameters_conditions_and_indices_shrink_with_the_data)
{
    assert_least(has_a_large_second, "layer_normalization shape=7x90",
                 "layer_normalization bias=none dtype=f32 scale.dtype=f32 scale.shape=scalar "
                 "x.values=0 scale.values=4");
    assert_least(has_a_large_second, "instance_normalization shape=2x40x5",
                 "instance_normalization dtype=f32 scale.dtype=f32 bias.dtype=f32 shape=1x1x1 "
                 "scale.shape=1 bias.shape=1 x.values=0 scale.values=4 bias.values=0");
    assert_least(
        has_a_large_second, "gather shape=30x4 indices.shape=6x5",
        "gather dtype=f32 indices.dtype=s64 indices.shape=scalar x.values=0 indices.values=4");
    assert_least(chooses_a, "where shape=6x7",
                 "where dtype=f32 condition.dtype=bool shape=scalar condition.shape=scalar "
                 "condition.values=1 a.values=0 b.values=0");
}
END_TEST

SUITE("search", attributes_follow_their_axes,
      parameters_conditions_and_indices_shrink_with_the_data,
      fault_that_needs_nothing_keeps_only_types_and_the_variant,
      sizes_come_down_to_the_first_that_fails, common_faults_take_few_failing_candidates,
      layouts_and_broadcasts_stay_only_where_they_matter, settings_stay_only_where_they_matter,
      rare_values_are_found_in_large_tensors_and_made_plain,
      operands_scales_and_ranges_are_cut_in_step, data_that_all_matters_stays_a_fill,
      files_leave_the_line, stopped_search_keeps_a_failing_line_and_does_not_call_it_least)
