/* From a case's settings to its fields. */
#include <stdlib.h>
#include <string.h>

#include <twinop/plan.h>

#include "validation/case/keys_internal.h"
#include "validation/case/reading.h"
#include "validation/case/spelling.h"
#include "validation/own/own_op.h"
#include "validation/support/typing.h"

const char *const layout_names[] = {"dense",      "padded",        "offset", "strided",
                                    "transposed", "channels_last", "vast",   NULL};
const char *const fill_names[] = {"uniform", "wide",   "edges",      "offset", "constant",
                                  "exact",   "sparse", "exhaustive", "step",   NULL};

struct reader {
    struct test_case *c;
    const char *directory;
    const struct own_tolerances *tolerances;
    struct problem *problem;
    const struct setting *plain[FIELD_COUNT], *own[MAX_TENSORS][FIELD_COUNT];
};

static bool blame(struct reader *reader, const struct setting *setting)
{
    reader->c->bad_line = setting->line;
    return FAIL_AT(reader->problem, "%s", setting->label ? setting->label : setting->key);
}

static bool file_setting(struct reader *reader, const struct case_text *text, int number)
{
    struct test_case *c = reader->c;
    const struct setting *setting = &text->settings[number];
    struct key key;
    c->bad_line = setting->line;
    if (!key_parse(c->info, setting->key, &key)) {
        struct suggestion suggestion = suggestion_for(setting->key);
        problem_set(reader->problem, "unknown key \"%.80s\" for %s", setting->key, c->info->name);
        key_advise(c->info, &suggestion, reader->problem);
        return false;
    }
    for (int i = 0; i < number; i++)
        if (!strcmp(text->settings[i].key, setting->key))
            return FAIL(reader->problem, "the key \"%s\" is repeated", setting->key);
    if (*setting->value != '@' && key.field != FIELD_KERNEL &&
        !check_commas(setting->value, reader->problem))
        return blame(reader, setting);
    if (key.field != FIELD_ATTRIBUTE)
        (key.tensor == NO_TENSOR ? reader->plain : reader->own[key.tensor])[key.field] = setting;
    else if (!op_set(&c->op, setting->key, setting->value, reader->problem))
        return false;
    c->bad_line = 0;
    return true;
}

/* Reads a field that needs nothing but its own text. */
static bool read_field(struct reader *reader, struct case_tensor *tensor, enum field field,
                       const char *text)
{
    struct problem *problem = reader->problem;
    int word = 0;
    int64_t integer = 0;
    bool ok = true;
    switch (field) {
    case FIELD_DTYPE:
        return read_dtype(text, &tensor->dtype, problem);
    case FIELD_SHAPE:
        return read_shape(text, &tensor->shape, problem);
    case FIELD_SCALE:
        return read_elements(text, reader->directory, TW_F32, &tensor->scales, problem);
    case FIELD_ZERO:
        return read_zeros(text, reader->directory, &tensor->zeros, problem);
    case FIELD_AXIS:
        tensor->has_axis = read_integer(text, INT32_MIN, INT32_MAX, &integer, problem);
        tensor->axis = (int32_t)integer;
        return tensor->has_axis;
    case FIELD_VALID:
        return read_ranges(text, &tensor->valid, problem);
    case FIELD_LAYOUT:
        ok = read_word(text, layout_names, &word, problem);
        tensor->layout = (enum layout)word;
        return ok;
    case FIELD_FILL:
        ok = read_word(text, fill_names, &word, problem);
        tensor->fill = (enum fill)word;
        return ok;
    case FIELD_RTOL:
        return read_amount(text, &tensor->rtol, problem);
    case FIELD_TOLERANCE:
        return own_tolerance_read(text, &tensor->tolerance, problem);
    case FIELD_ATOL:
        return read_amount(text, &tensor->atol, problem);
    default:
        return true;
    }
}

static bool read_fields(struct reader *reader, struct case_tensor *tensor,
                        const struct setting *const settings[])
{
    for (int field = 0; field < FIELD_COUNT; field++)
        if (settings[field] && !read_field(reader, tensor, field, settings[field]->value))
            return blame(reader, settings[field]);
    return true;
}

/* An optional tensor is there if any key names it, or if it is a usual one. A user's kernel has the
 * outputs that it must be passed. */
static bool read_presence(struct reader *reader, int number)
{
    static const char *const words[] = {"none", "auto", NULL};
    struct case_tensor *tensor = &reader->c->tensors[number];
    const struct setting *presence = reader->own[number][FIELD_PRESENCE], *other = NULL;
    for (int field = FIELD_PRESENCE + 1; field < FIELD_COUNT && !other; field++)
        other = reader->own[number][field];
    const struct user_kernel *kernel = reader->c->kernel;
    const bool by_kernel =
        kernel && number >= reader->c->info->input_count && !(kernel->optional >> number & 1);
    int given = other || !tensor->info->optional ||
                (by_kernel ? kernel->passed >> number & 1 : tensor->info->usual);
    if (presence && !read_word(presence->value, words, &given, reader->problem))
        return blame(reader, presence);
    tensor->given = given;
    if (given || !other)
        return true;
    problem_set(reader->problem, "%s is none, so it can have no settings", tensor->info->name);
    return blame(reader, other);
}

static bool read_values(struct reader *reader, struct case_tensor *tensor,
                        const struct setting *setting, tw_dtype dtype)
{
    return !setting ||
           read_elements(setting->value, reader->directory, dtype, &tensor->values,
                         reader->problem) ||
           blame(reader, setting);
}

/* That of the first data input before it, or else the usual one. */
static tw_dtype dtype_of_peers(const struct test_case *c, int number)
{
    for (int i = 0; i < number; i++)
        if (is_data_input(c, i) && c->tensors[i].dtype)
            return c->tensors[i].dtype;
    return usual_dtype(c->info);
}

static tw_dtype dtype_of_list(const struct test_case *c, int number)
{
    const tw_role role = c->tensors[number].info->role;
    const tw_dtype data = dtype_of_peers(c, number);
    return role == TW_ROLE_INDICES                                              ? TW_S64
           : role == TW_ROLE_CONDITION                                          ? TW_BOOL
           : role == TW_ROLE_PARAMETER && tw_dtype_describe(data)->is_quantized ? TW_S32
           : role == TW_ROLE_RANGE || !tw_dtype_describe(data)->is_float        ? TW_F32
                                                                                : data;
}

/* A file brings its own type. */
static bool read_input_values(struct reader *reader, int number)
{
    struct test_case *c = reader->c;
    struct case_tensor *tensor = &c->tensors[number];
    const struct setting *values = reader->own[number][FIELD_VALUES];
    const tw_role role = tensor->info->role;
    if (!tensor->dtype && role == TW_ROLE_DATA && !(values && *values->value == '@'))
        tensor->dtype = dtype_of_peers(c, number);
    const tw_dtype of_list = tensor->dtype || !values || *values->value == '@'
                                 ? tensor->dtype
                                 : dtype_of_list(c, number);
    if (!read_values(reader, tensor, values, of_list))
        return false;
    if (values && !tensor->dtype)
        tensor->dtype = tensor->values.dtype;
    if (values && tensor->shape.rank == TW_RANK_UNSET &&
        (role != TW_ROLE_RANGE || tensor->values.path))
        tensor->shape = tensor->values.shape;
    return true;
}

static bool read_tensors(struct reader *reader)
{
    struct test_case *c = reader->c;
    struct case_tensor plain = {.shape.rank = TW_RANK_UNSET};
    if (!read_fields(reader, &plain, reader->plain))
        return false;
    for (int number = 0; number < c->tensor_count; number++) {
        struct case_tensor *tensor = &c->tensors[number];
        const bool input = number < c->info->input_count;
        *tensor = (struct case_tensor){.info = tensor_info(c->info, number),
                                       .shape.rank = TW_RANK_UNSET,
                                       .valid.count = -1,
                                       .layout = plain.layout,
                                       .fill = plain.fill,
                                       .rtol = -1,
                                       .atol = -1};
        if (input && tensor->info->role == TW_ROLE_DATA) {
            const struct own_op *own = own_op_of(c->op.code);
            tensor->dtype =
                own && own->tensors[number].dtype ? own->tensors[number].dtype : plain.dtype;
            tensor->shape = own_op_shapes(c->info, number) ? tensor->shape : plain.shape;
        }
        if (!input)
            tensor->tolerance = plain.tolerance.set || !reader->tolerances
                                    ? plain.tolerance
                                    : own_tolerance_of(reader->tolerances, tensor->info->name);
        if (!read_presence(reader, number) || !read_fields(reader, tensor, reader->own[number]) ||
            (input && tensor->given && !read_input_values(reader, number)))
            return false;
    }
    return true;
}

static bool read_variant(struct test_case *c, const char *text, struct problem *problem)
{
    const char *names[32] = {ALL_VARIANTS};
    for (int i = 0; i + 2 < COUNT(names); i++)
        names[i + 1] = tw_op_variant(c->op.code, i);
    int word = 0;
    const bool ok = read_word(text, names, &word, problem);
    c->variant = c->kernel && !word ? NULL : names[word];
    return ok;
}

static bool read_knobs(struct test_case *c, const char *text, struct problem *problem)
{
    tw_error error;
    return tw_knobs_read(text, &c->knobs, &error) == TW_OK || FAIL(problem, "%s", error.message);
}

static bool read_in_place(struct test_case *c, const char *text, struct problem *problem)
{
    const char *names[MAX_TENSORS + 1] = {0};
    for (int i = 0; i < c->info->input_count; i++)
        names[i] = op_input(c->op.code, i)->name;
    return read_word(text, names, &c->in_place, problem);
}

static bool read_gen(struct test_case *c, const char *text, struct problem *problem)
{
    int64_t gen = 0;
    if (!read_integer(text, 1, INT32_MAX, &gen, problem))
        return false;
    c->gen = (int)gen;
    return gen <= LATEST_GEN ||
           FAIL(problem, "%d needs a newer twinop; this one has gen=%d", c->gen, LATEST_GEN);
}

static bool read_run_field(struct test_case *c, enum field field, const char *text,
                           struct problem *problem)
{
    static const char *const refusals[] = {"invalid", "unsupported", NULL};
    static const char *const judges[] = {"standard", "strict", NULL};
    int word = 0;
    bool ok = true, on = true;
    switch (field) {
    case FIELD_WINDOW:
        return read_ranges(text, &c->window, problem);
    case FIELD_INPLACE:
        return read_in_place(c, text, problem);
    case FIELD_VARIANT:
        return read_variant(c, text, problem);
    case FIELD_KNOBS:
        return read_knobs(c, text, problem);
    case FIELD_WORKAROUNDS:
    case FIELD_TAILS:
        ok = read_switch(text, &on, problem);
        *(field == FIELD_TAILS ? &c->no_tails : &c->no_workarounds) = !on;
        return ok;
    case FIELD_REFUSE:
        ok = read_word(text, refusals, &word, problem);
        c->refuse = word ? TW_UNSUPPORTED : TW_INVALID;
        return ok;
    case FIELD_NEEDS:
        ok = read_word(text, judges, &word, problem);
        c->needs_strict = word;
        return ok;
    case FIELD_SEED:
        return read_seed(text, &c->seed, problem);
    case FIELD_GEN:
        return read_gen(c, text, problem);
    default:
        return true;
    }
}

/* An output's type may be the library's to say, so its values are read last. */
static bool read_expectations(struct reader *reader)
{
    struct test_case *c = reader->c;
    for (int number = c->info->input_count; number < c->tensor_count; number++) {
        struct case_tensor *tensor = &c->tensors[number];
        const struct setting *const *own = reader->own[number];
        const struct setting *tolerance = own[own[FIELD_RTOL] ? FIELD_RTOL : FIELD_ATOL];
        if (tolerance && !own[FIELD_EXPECT]) {
            problem_set(reader->problem, "it is the tolerance of %s.expect, which is missing",
                        tensor->info->name);
            return blame(reader, tolerance);
        }
        if (own[FIELD_EXPECT] && c->refuse) {
            problem_set(reader->problem, "a case that is to be refused has no result");
            return blame(reader, own[FIELD_EXPECT]);
        }
        if (c->described && !read_values(reader, tensor, own[FIELD_EXPECT], tensor->desc.dtype))
            return false;
    }
    return true;
}

bool case_read(const struct case_text *text, uint64_t seed, struct test_case *c,
               struct problem *problem)
{
    *c = (struct test_case){.info = text->op,
                            .op = op_default(text->op->code),
                            .tensor_count = text->op->input_count + text->op->output_count,
                            .window.count = -1,
                            .in_place = TW_NOT_IN_PLACE,
                            .seed = seed,
                            .gen = LATEST_GEN};
    struct reader reader = {c, text->directory, text->tolerances, .problem = problem};
    if (!case_take_kernel(text, c, problem))
        return false;
    for (int i = 0; i < text->count; i++)
        if (!file_setting(&reader, text, i))
            return false;
    for (int field = 0; field < FIELD_COUNT; field++)
        if (reader.plain[field] && !read_run_field(c, field, reader.plain[field]->value, problem))
            return blame(&reader, reader.plain[field]);
    return read_tensors(&reader) && case_describe(c, problem) && read_expectations(&reader);
}

void case_free(struct test_case *c)
{
    for (int i = 0; i < c->tensor_count; i++) {
        elements_free(&c->tensors[i].scales);
        elements_free(&c->tensors[i].zeros);
        elements_free(&c->tensors[i].values);
        free(c->tensors[i].axis_scales);
        free(c->tensors[i].axis_zeros);
    }
}
