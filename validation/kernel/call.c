#include "validation/kernel/call.h"

#include <inttypes.h>
#include <stdlib.h>

#include "validation/case/lookup.h"
#include "validation/dataset/expression_tree.h"
#include "validation/support/memory.h"
#include "validation/support/npy.h"

static bool blame(const struct test_case *c, const struct formula *formula, struct problem *problem)
{
    return FAIL_AT(problem, "%s:%d: \"%.200s\"", c->kernel->path, formula->line, formula->text);
}

static bool evaluate(const struct test_case *c, const struct formula *formula, struct value *value,
                     struct problem *problem)
{
    if (expression_evaluate(formula->tree, kernel_lookup, c, value, problem))
        return true;
    if (formula != &c->kernel->where)
        problem_append(problem, "; the kernel's `where` can leave such cases out");
    return blame(c, formula, problem);
}

static bool evaluate_number(const struct test_case *c, const struct formula *formula,
                            struct value *value, struct problem *problem)
{
    if (!evaluate(c, formula, value, problem))
        return false;
    if (value->kind == VALUE_INTEGER)
        value->real = (double)value->integer;
    return value->kind != VALUE_TEXT ||
           FAIL(problem, "it is the text \"%s\", not a number; compare it, as in == '%s'",
                value->text, value->text) ||
           blame(c, formula, problem);
}

static bool evaluate_integer(const struct test_case *c, const struct formula *formula,
                             int64_t least, int64_t most, int64_t *integer, struct problem *problem)
{
    struct value value;
    if (!evaluate_number(c, formula, &value, problem))
        return false;
    *integer = value.integer;
    if (value.kind == VALUE_REAL)
        problem_set(problem, "it is the float %g, but must be an integer", value.real);
    else if (value.integer < least || value.integer > most)
        problem_set(problem, "it is %" PRId64 ", but must be from %" PRId64 " to %" PRId64,
                    value.integer, least, most);
    else
        return true;
    return blame(c, formula, problem);
}

static bool evaluate_size(const struct test_case *c, const struct formula *formula, int64_t least,
                          size_t *size, struct problem *problem)
{
    int64_t integer = 0;
    const bool ok = evaluate_integer(c, formula, least, MAX_TENSOR_BYTES, &integer, problem);
    *size = (size_t)integer;
    return ok;
}

static bool check_float(const struct test_case *c, const struct formula *formula, double real,
                        struct problem *problem)
{
    return isfinite((float)real) || !isfinite(real) ||
           FAIL(problem, "%g does not fit a float", real) || blame(c, formula, problem);
}

bool kernel_where(const struct test_case *c, bool *holds, struct problem *problem)
{
    struct value value = {.real = 1};
    const bool ok =
        !c->kernel->where.tree || evaluate_number(c, &c->kernel->where, &value, problem);
    *holds = value.real != 0;
    return ok;
}

/* An attribute that stands for an element, all by itself. It takes any type as `cast` would. */
static bool is_element(const struct test_case *c, const struct formula *formula)
{
    struct name name;
    return formula->tree->operation == DO_NAME &&
           name_read(c->info, formula->tree->name, false, &name, &(struct problem){""}) &&
           name.property == PROPERTY_ATTRIBUTE &&
           op_attribute(c->op.code, name.number)->kind == TW_ATTRIBUTE_DOUBLE;
}

static int64_t saturated(double real, const struct scalar_type *type)
{
    return isnan(real)                   ? 0
           : real <= (double)type->least ? type->least
           : real >= (double)type->most  ? type->most
                                         : (int64_t)real;
}

/* A float is written so that it is the same number as a float and as a double. */
static bool print_piece(const struct test_case *c, const struct option_piece *piece, FILE *stream,
                        struct problem *problem)
{
    struct value value = {.kind = VALUE_TEXT};
    if (piece->value.tree && !evaluate(c, &piece->value, &value, problem))
        return false;
    fputs(piece->text, stream);
    if (value.kind == VALUE_TEXT)
        fputs(value.text, stream);
    else if (value.kind == VALUE_INTEGER)
        fprintf(stream, "%" PRId64, value.integer);
    else if (isfinite((float)value.real))
        fprintf(stream, "%a", (float)value.real);
    else
        fputs(isnan(value.real) ? "NAN" : value.real < 0 ? "-INFINITY" : "INFINITY", stream);
    return value.kind != VALUE_REAL || is_element(c, &piece->value) ||
           check_float(c, &piece->value, value.real, problem);
}

static bool make_scalar(const struct test_case *c, const struct kernel_argument *from,
                        uint64_t *room, struct problem *problem)
{
    ref_type type = tw_dtype_describe(from->type->dtype);
    struct value value = {0};
    bool ok = false;
    if (is_element(c, &from->value)) {
        ok = evaluate(c, &from->value, &value, problem);
        value.integer = saturated(value.real, from->type);
    } else if (type->is_float) {
        ok = evaluate_number(c, &from->value, &value, problem) &&
             check_float(c, &from->value, value.real, problem);
    } else {
        ok = evaluate_integer(c, &from->value, from->type->least, from->type->most, &value.integer,
                              problem);
    }
    ref_store(type, room, 0,
              type->is_float ? ref_encode(type, value.real) : (uint64_t)value.integer);
    return ok;
}

static tw_argument list_argument(const tw_quant *quant, bool scales)
{
    const size_t count = quant->per_axis ? (size_t)quant->count : 1;
    const void *each = scales ? (const void *)quant->scales : quant->zeros,
               *one = scales ? (const void *)&quant->scale : &quant->zero;
    return (tw_argument){count ? TW_ARGUMENT_CONSTANTS : TW_ARGUMENT_NULL,
                         .dtype = scales ? TW_F32 : TW_S32, .bytes = count * sizeof(int32_t),
                         .data = quant->per_axis ? each : one};
}

static bool make_longs(const struct test_case *c, const struct formula *list, tw_argument *argument,
                       uint64_t room[TW_MAX_LIST], struct problem *problem)
{
    struct name name;
    if (!name_read(c->info, list->text, true, &name, problem))
        return false;
    const int64_t count = name.property == PROPERTY_ATTRIBUTE ? attribute_list(c, name.number).count
                          : c->tensors[name.number].given     ? c->tensors[name.number].desc.rank
                                                              : 0;
    for (int64_t i = 0; i < count; i++) {
        struct value value;
        if (!kernel_lookup(c, list->text, &i, &value, problem))
            return blame(c, list, problem);
        room[i] = (uint64_t)value.integer;
    }
    *argument = (tw_argument){count > 0 ? TW_ARGUMENT_CONSTANTS : TW_ARGUMENT_NULL, .dtype = TW_S64,
                              .bytes = count > 0 ? (size_t)count * sizeof *room : 0, .data = room};
    return true;
}

static bool make_argument(const struct test_case *c, const struct kernel_argument *from,
                          tw_argument *argument, uint64_t *room, struct problem *problem)
{
    const int output = from->number - c->info->input_count;
    switch (from->kind) {
    case PASS_TENSOR:
        *argument = !c->tensors[from->number].given ? (tw_argument){.kind = TW_ARGUMENT_NULL}
                    : output < 0 ? (tw_argument){TW_ARGUMENT_INPUT, .index = from->number}
                                 : (tw_argument){TW_ARGUMENT_OUTPUT, .index = output};
        return true;
    case PASS_LONGS:
        return make_longs(c, &from->value, argument, room, problem);
    case PASS_SCRATCH:
        *argument = (tw_argument){TW_ARGUMENT_SCRATCH, .index = 1 + from->number};
        return true;
    case PASS_SCALES:
    case PASS_ZEROS:
        *argument = list_argument(&c->tensors[from->number].desc.quant, from->kind == PASS_SCALES);
        return true;
    case PASS_LOCAL:
        argument->kind = TW_ARGUMENT_LOCAL;
        return evaluate_size(c, &from->value, 1, &argument->bytes, problem);
    default:
        *argument =
            (tw_argument){TW_ARGUMENT_VALUE, .dtype = from->type->dtype,
                          .bytes = tw_dtype_describe(from->type->dtype)->bytes, .data = room};
        return make_scalar(c, from, room, problem);
    }
}

/* Nothing is launched for a global size of 0, so the rest of such a launch need not make sense. */
static bool make_sizes(const struct test_case *c, const struct kernel_launch *from, bool uniform,
                       tw_launch_info *launch, struct problem *problem)
{
    for (int i = 0; i < from->dimensions; i++) {
        if (!evaluate_size(c, &from->global[i], 0, &launch->global[i], problem))
            return false;
        if (!launch->global[i])
            return true;
    }
    for (int i = 0; from->local->tree && i < from->dimensions; i++) {
        if (!evaluate_size(c, &from->local[i], 1, &launch->local[i], problem))
            return false;
        if (uniform && launch->global[i] % launch->local[i])
            return FAIL(problem,
                        "the global size %zu is no multiple of the local size %zu; use "
                        "round_up(%.200s, %.80s)",
                        launch->global[i], launch->local[i], from->global[i].text,
                        from->local[i].text) ||
                   blame(c, &from->global[i], problem);
    }
    launch->dimensions = from->dimensions;
    return true;
}

bool kernel_call_make(const struct test_case *c, struct kernel_call *call, struct problem *problem)
{
    const struct user_kernel *kernel = c->kernel;
    size_t count = 0;
    for (int i = 0; i < kernel->launch_count; i++)
        count += (size_t)kernel->launches[i].argument_count;
    uint64_t(*room)[TW_MAX_LIST] = NULL;
    *call = (struct kernel_call){.memory = zeroed(count, sizeof(tw_argument) + sizeof *room)};
    tw_argument *argument = call->memory;
    room = (void *)(argument + count);

    struct text options;
    FILE *stream = text_open(&options);
    bool ok = true;
    for (int i = 0; ok && i < kernel->piece_count; i++)
        ok = print_piece(c, &kernel->pieces[i], stream, problem);
    call->options = text_close(&options);
    const bool uniform =
        !strstr(call->options, "-cl-std=CL2") && !strstr(call->options, "-cl-std=CL3");
    for (int i = 0; ok && i < kernel->scratch_count; i++)
        ok = evaluate_size(c, &kernel->scratch[i].bytes, 0, &call->scratch_bytes[i], problem);
    for (int i = 0; ok && i < kernel->launch_count; i++) {
        const struct kernel_launch *from = &kernel->launches[i];
        tw_launch_info *launch = &call->launches[i];
        *launch = (tw_launch_info){sizeof *launch, from->entry, .arguments = argument};
        ok = make_sizes(c, from, uniform, launch, problem);
        for (; ok && launch->dimensions && launch->argument_count < from->argument_count;
             launch->argument_count++)
            ok = make_argument(c, &from->arguments[launch->argument_count], argument++, *room++,
                               problem);
    }
    return ok;
}

void kernel_call_free(struct kernel_call *call)
{
    free(call->options);
    free(call->memory);
}
