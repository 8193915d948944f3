/* Random faults, planted in cases of every operator from the shipped datasets. */
#include <stdlib.h>

#include <jansson.h>

#include "tests/shrink/planted.h"
#include "validation/run/selection.h"
#include "validation/support/memory.h"
#include "validation/support/random.h"

enum { CASES = 140, MOST_ELEMENTS = 3000 };

enum need { RANK, ELEMENTS, WIDTH, REMAINDER, LAYOUT, RUN, ATTRIBUTES, QUANTIZATION, VALUE, NEEDS };

/* The fault needs some of the traits that its first case has. */
static struct {
    uint64_t key;
    bool needs[NEEDS], learning;
    int64_t traits[NEEDS];
} plant;

static int64_t trait_of(enum need need, const struct test_case *c, const ref_tensor *x)
{
    switch (need) {
    case RANK:
        return x->rank;
    case ELEMENTS:
        return ref_count(x);
    case WIDTH:
        return width_of(x);
    case REMAINDER:
        return width_of(x) % 8;
    case LAYOUT:
        return c->tensors[0].layout;
    case RUN:
        return c->in_place + 16 * (c->window.count >= 0) + 32 * (c->tensors[0].valid.count >= 0);
    case ATTRIBUTES:
        return (int64_t)(random_fold(0, c->op.reserved, sizeof c->op.reserved) >> 1);
    case QUANTIZATION:
        return x->quant.per_axis ? -1 : x->quant.zero != 0;
    default:
        return 0;
    }
}

static bool has_bits(const ref_tensor *x, uint64_t bits)
{
    bool found = false;
    for (int64_t i = 0; i < ref_count(x); i++)
        found |= ref_load(x->type, x->data, i) == bits;
    return found;
}

static void learn(const struct test_case *c, const ref_tensor *x)
{
    for (enum need need = 0; need < NEEDS; need++) {
        const uint64_t roll = random_at(plant.key, NEEDS + need);
        const int64_t trait = trait_of(need, c, x);
        plant.needs[need] = random_at(plant.key, need) % 3 == 0;
        plant.traits[need] = need <= WIDTH ? (int64_t)(roll % (uint64_t)(trait % 100 + 1)) : trait;
        if (need == VALUE && ref_count(x))
            plant.traits[need] =
                (int64_t)ref_load(x->type, x->data, (int64_t)(roll % (uint64_t)ref_count(x)));
    }
    plant.needs[VALUE] &= ref_count(x) > 0;
    plant.learning = false;
}

static bool random_fault(const struct test_case *c, const ref_call *data)
{
    const ref_tensor *x = &data->in[0];
    if (plant.learning)
        learn(c, x);
    bool fails = true;
    for (enum need need = 0; need < NEEDS; need++)
        fails &=
            !plant.needs[need] || (need == VALUE   ? has_bits(x, (uint64_t)plant.traits[need])
                                   : need <= WIDTH ? trait_of(need, c, x) >= plant.traits[need]
                                                   : trait_of(need, c, x) == plant.traits[need]);
    return fails;
}

static void assert_passes(const char *least, char *smaller)
{
    if (strcmp(least, smaller) != 0 && line_fails(smaller, random_fault))
        ck_abort_msg("%.700s is not least: %.700s fails too", least, smaller);
    free(smaller);
}

static void check_each_setting_is_needed(const char *least)
{
    static const char *const kept[] = {"dtype", "shape", "values", "variant",
                                       "seed",  "gen",   "=none"};
    for (const char *word = strchr(least, ' '); word; word = strchr(word + 1, ' ')) {
        const char *end = strchrnul(word + 1, ' ');
        bool is_kept = false;
        for (int i = 0; i < COUNT(kept); i++)
            is_kept |= memmem(word, (size_t)(end - word), kept[i], strlen(kept[i])) != NULL;
        if (!is_kept)
            assert_passes(least, formatted("%.*s%s", (int)(word - least), least, end));
    }
}

static void check_each_value_is_needed(const char *least, struct test_case *c)
{
    for (struct case_tensor *in = c->tensors; in < case_output(c, 0); in++)
        for (int64_t i = 0; i < in->values.count; i++) {
            ref_type type = tw_dtype_describe(in->values.dtype);
            const uint64_t bits = ref_load(type, in->values.data, i);
            if (!bits)
                continue;
            ref_store(type, in->values.data, i, 0);
            assert_passes(least, case_line(c));
            ref_store(type, in->values.data, i, bits);
        }
}

/* Takes the last slice off an axis, or takes away an axis that has one slice. */
static void reduce_axis(struct case_tensor *in, int axis)
{
    struct shape *shape = &in->shape;
    struct elements *values = &in->values;
    const int64_t length = shape->at[axis];
    int64_t inner = 1, kept = 0;
    for (int i = axis + 1; i < shape->rank; i++)
        inner *= shape->at[i];
    if (length == 1) {
        for (shape->rank--; axis < shape->rank; axis++)
            shape->at[axis] = shape->at[axis + 1];
        return;
    }
    ref_type type = tw_dtype_describe(in->desc.dtype);
    for (int64_t i = 0; i < values->count; i++)
        if (i / inner % length < length - 1)
            ref_store(type, values->data, kept++, ref_load(type, values->data, i));
    values->count = kept;
    values->shape = (struct shape){1, {kept}};
    shape->at[axis]--;
}

static void check_each_axis_is_needed(const char *least)
{
    for (int back = 1; back <= TW_MAX_RANK; back++) {
        struct test_case c;
        struct problem problem;
        ck_assert(case_from_line(least, &c, &problem));
        const struct shape first = c.tensors[0].shape;
        for (struct case_tensor *in = c.tensors; back <= first.rank && in < case_output(&c, 0);
             in++)
            if (back <= in->shape.rank && first.at[first.rank - back] &&
                in->shape.at[in->shape.rank - back] == first.at[first.rank - back])
                reduce_axis(in, in->shape.rank - back);
        assert_passes(least, case_line(&c));
        case_free(&c);
    }
}

static void check_case(const char *line, uint64_t key)
{
    struct test_case c;
    struct problem problem;
    plant.key = key;
    plant.learning = true;
    const struct shrunk shrunk = shrink_planted(line, random_fault, 0);
    ck_assert(shrunk.least);
    ck_assert_msg(line_fails(shrunk.line, random_fault), "%.900s", shrunk.line);
    ck_assert(case_from_line(shrunk.line, &c, &problem));
    check_each_setting_is_needed(shrunk.line);
    check_each_value_is_needed(shrunk.line, &c);
    check_each_axis_is_needed(shrunk.line);
    case_free(&c);
}

static bool keep_line(void *user, const struct selected *selected)
{
    const struct test_case *c = selected->c;
    if (c->refuse == TW_OK && tw_desc_elements(&c->tensors[0].desc) <= MOST_ELEMENTS)
        json_array_append_new(json_array_get(user, c->op.code - 1), json_string(selected->line));
    return true;
}

START_TEST(result_fails_and_no_single_step_reduces_it)
{
    json_t *lines_of = json_array();
    struct selection selection;
    struct problem problem;
    size_t count = 0;
    for (; tw_op_describe((tw_opcode)(count + 1)); count++)
        json_array_append_new(lines_of, json_array());
    ck_assert(selection_open(&(struct selection_options){.shard = 1, .shards = 1}, &selection,
                             &problem) &&
              selection_each(&selection, keep_line, lines_of, &problem));
    for (size_t op = 0; op < count; op++) {
        const json_t *lines = json_array_get(lines_of, op);
        ck_assert_uint_gt(json_array_size(lines), 0);
        for (uint64_t i = 0; i * count < CASES; i++) {
            const uint64_t key = random_at(op + 1, i);
            check_case(json_string_value(json_array_get(lines, key % json_array_size(lines))), key);
        }
    }
    selection_free(&selection);
    json_decref(lines_of);
}

SUITE("least", result_fails_and_no_single_step_reduces_it)
