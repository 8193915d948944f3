/* The canonical line of a case. */
#include <inttypes.h>
#include <string.h>

#include "validation/case/keys_internal.h"
#include "validation/case/spelling.h"
#include "validation/kernel/kernel.h"
#include "validation/support/memory.h"

static bool is_input(const struct test_case *c, int number)
{
    return number < c->info->input_count;
}

static bool is_data(const struct test_case *c, int number)
{
    return is_input(c, number) && c->tensors[number].info->role == TW_ROLE_DATA;
}

static bool same_shape(const struct shape *a, const struct shape *b)
{
    return a->rank == b->rank &&
           (a->rank <= 0 || !memcmp(a->at, b->at, (size_t)a->rank * sizeof *a->at));
}

static bool same_field(const struct case_tensor *a, const struct case_tensor *b, enum field field)
{
    return field == FIELD_DTYPE    ? a->dtype == b->dtype
           : field == FIELD_SHAPE  ? same_shape(&a->shape, &b->shape)
           : field == FIELD_LAYOUT ? a->layout == b->layout
                                   : a->fill == b->fill;
}

/* Whether the plain key of this field reaches the tensor. */
static bool follows_plain(const struct test_case *c, int number, enum field field)
{
    if (field == FIELD_DTYPE || field == FIELD_SHAPE)
        return is_data(c, number);
    if (field == FIELD_FILL)
        return is_input(c, number) && !c->tensors[number].values.data;
    return field == FIELD_LAYOUT;
}

static bool all_are(const struct elements *elements, double value)
{
    ref_type type = tw_dtype_describe(elements->dtype);
    return !elements->data ||
           (elements->count == 1 && ref_decode(type, ref_load(type, elements->data, 0)) == value);
}

static bool quant_is_written(const struct test_case *c, int number, const struct elements *list,
                             double usual)
{
    /* An output that is told nothing may take its input's. */
    const struct case_tensor *tensor = &c->tensors[number];
    const bool inherits = !is_input(c, number) && !tensor->dtype &&
                          c->info->dtypes & TW_DTYPE_BIT(tensor->desc.dtype);
    return list->data && (tensor->has_axis || inherits || !all_are(list, usual));
}

static bool is_written(const struct test_case *c, int number, enum field field)
{
    const struct case_tensor *tensor = &c->tensors[number];
    const bool input = is_input(c, number);
    if (field == FIELD_PRESENCE)
        return tensor->given
                   ? tensor->info->optional && !tensor->info->usual &&
                         !(input && tensor->values.data)
                   : !tensor->info->optional || tensor->info->usual || (!input && c->kernel);
    if (!tensor->given)
        return false;
    switch (field) {
    case FIELD_DTYPE:
        return is_data(c, number) ||
               (tensor->dtype && !(tensor->info->role == TW_ROLE_RANGE && tensor->values.data &&
                                   tensor->dtype == TW_F32));
    case FIELD_SHAPE:
        return tensor->shape.rank != TW_RANK_UNSET &&
               !(is_data(c, number) && tensor->values.data &&
                 same_shape(&tensor->shape, &tensor->values.shape));
    case FIELD_SCALE:
        return quant_is_written(c, number, &tensor->scales, 1);
    case FIELD_ZERO:
        return quant_is_written(c, number, &tensor->zeros, 0);
    case FIELD_AXIS:
        return tensor->has_axis;
    case FIELD_VALID:
        return tensor->valid.count >= 0;
    case FIELD_LAYOUT:
        return tensor->layout != LAYOUT_DENSE;
    case FIELD_FILL:
        return follows_plain(c, number, field) && tensor->fill != FILL_UNIFORM;
    case FIELD_VALUES:
    case FIELD_EXPECT:
        return tensor->values.data && input == (field == FIELD_VALUES);
    case FIELD_TOLERANCE:
        return tensor->tolerance.set;
    default:
        return (field == FIELD_RTOL ? tensor->rtol : tensor->atol) >= 0;
    }
}

static void print_value(FILE *stream, const struct case_tensor *tensor, enum field field)
{
    switch (field) {
    case FIELD_PRESENCE:
        fputs(tensor->given ? "auto" : "none", stream);
        break;
    case FIELD_DTYPE:
        fputs(tw_dtype_describe(tensor->dtype)->name, stream);
        break;
    case FIELD_SHAPE:
        print_shape(stream, tensor->shape.rank, tensor->shape.at);
        break;
    case FIELD_SCALE:
    case FIELD_ZERO:
        print_elements(stream, field == FIELD_SCALE ? &tensor->scales : &tensor->zeros);
        break;
    case FIELD_AXIS:
        fprintf(stream, "%" PRId32, tensor->axis);
        break;
    case FIELD_VALID:
        print_ranges(stream, &tensor->valid);
        break;
    case FIELD_LAYOUT:
    case FIELD_FILL:
        fputs(field == FIELD_LAYOUT ? layout_names[tensor->layout] : fill_names[tensor->fill],
              stream);
        break;
    case FIELD_VALUES:
    case FIELD_EXPECT:
        print_elements(stream, &tensor->values);
        break;
    case FIELD_TOLERANCE:
        own_tolerance_print(stream, &tensor->tolerance);
        break;
    default:
        print_amount(stream, field == FIELD_RTOL ? tensor->rtol : tensor->atol);
    }
}

/* Prints the plain key if all the tensors that it reaches agree, and says whether it did. */
static bool print_plain(FILE *stream, const struct test_case *c, enum field field)
{
    const struct case_tensor *first = NULL;
    bool written = false;
    for (int i = 0; i < c->tensor_count; i++) {
        if (!c->tensors[i].given || !follows_plain(c, i, field))
            continue;
        if (first && !same_field(first, &c->tensors[i], field))
            return false;
        first = &c->tensors[i];
        written |= is_written(c, i, field);
    }
    if (written) {
        fprintf(stream, " %s=", field_name(field));
        print_value(stream, first, field);
    }
    return written;
}

static void print_attributes(FILE *stream, const struct test_case *c)
{
    for (int i = 0; i < c->info->attribute_count; i++) {
        const tw_attribute_info *attribute = op_attribute(c->op.code, i);
        char text[ATTRIBUTE_CHARS];
        if (strcmp(op_get(&c->op, i, text), attribute->default_text) != 0)
            fprintf(stream, " %s=%s", attribute->name, text);
    }
}

char *case_line(const struct test_case *c)
{
    struct text line;
    FILE *stream = text_open(&line);
    fputs(c->info->name, stream);
    print_attributes(stream, c);
    for (enum field field = 0; field < FIELD_WINDOW; field++) {
        const bool plain = print_plain(stream, c, field);
        for (int i = 0; i < c->tensor_count; i++)
            if (is_written(c, i, field) && !(plain && follows_plain(c, i, field))) {
                fprintf(stream, " %s%s%s=", c->tensors[i].info->name,
                        field == FIELD_PRESENCE ? "" : ".", field_name(field));
                print_value(stream, &c->tensors[i], field);
            }
    }
    if (c->window.count >= 0) {
        fputs(" window=", stream);
        print_ranges(stream, &c->window);
    }
    if (c->in_place != TW_NOT_IN_PLACE)
        fprintf(stream, " inplace=%s", c->tensors[c->in_place].info->name);
    if (c->variant)
        fprintf(stream, " variant=%s", c->variant);
    char knobs[TW_KNOBS_BYTES];
    tw_knobs_print(&c->knobs, knobs);
    if (*knobs)
        fprintf(stream, " knobs=%s", knobs);
    if (c->no_workarounds)
        fputs(" workarounds=off", stream);
    if (c->no_tails)
        fputs(" tails=off", stream);
    if (c->refuse != TW_OK)
        fprintf(stream, " refuse=%s", tw_status_name(c->refuse));
    if (c->needs_strict)
        fputs(" needs=strict", stream);
    if (c->kernel) {
        fputs(" kernel=", stream);
        print_path(stream, c->kernel->path);
    }
    fprintf(stream, " seed=%" PRIu64 " gen=%d", c->seed, c->gen);
    return text_close(&line);
}
