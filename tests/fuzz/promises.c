/* What must hold of several parsers. */
#include <stdarg.h>
#include <stdlib.h>
#include <unistd.h>

#include "tests/fuzz/fuzz.h"
#include "validation/support/npy.h"

void broken(const char *format, ...)
{
    va_list args;
    va_start(args, format);
    fputs("broken promise: ", stderr);
    vfprintf(stderr, format, args);
    fputc('\n', stderr);
    va_end(args);
    abort();
}

bool explained(bool ok, const struct problem *problem, const char *place)
{
    PROMISE(ok || *problem->text, "a refusal has no message");
    PROMISE(ok || !place || !strncmp(problem->text, place, strlen(place)),
            "a refusal does not start with %s: %s", place, problem->text);
    return ok;
}

static bool same_tensor(const struct case_tensor *a, const struct case_tensor *b)
{
    if (!a->given || !b->given)
        return a->given == b->given;
    const tw_desc *x = &a->desc, *y = &b->desc;
    return x->dtype == y->dtype && has_same_shape(x, y) && x->offset == y->offset &&
           !memcmp(x->strides, y->strides, (size_t)x->rank * sizeof *x->strides) &&
           x->quant.per_axis == y->quant.per_axis &&
           (!tw_dtype_describe(x->dtype)->is_quantized ||
            (x->quant.scale == y->quant.scale && x->quant.zero == y->quant.zero)) &&
           a->values.count == b->values.count &&
           (!a->values.count ||
            !memcmp(a->values.data, b->values.data,
                    (size_t)a->values.count * tw_dtype_describe(a->values.dtype)->bytes));
}

void check_round_trip(const struct test_case *c)
{
    struct problem problem = {""};
    struct test_case again;
    char *line = case_line(c);
    PROMISE(!strpbrk(line, "\t\n\"'`$\\*?[]{}()<>|&;#~!"), "a shell would misread %s", line);
    PROMISE(case_from_line(line, &again, &problem) && case_check(&again, &problem),
            "%s does not read back: %s", line, problem.text);
    char *second = case_line(&again);
    PROMISE(!strcmp(line, second), "%s reads back as %s", line, second);
    PROMISE(c->ruling.status == again.ruling.status, "%s reads back to another ruling", line);
    for (int i = 0; c->described && i < c->tensor_count; i++)
        PROMISE(same_tensor(&c->tensors[i], &again.tensors[i]), "%s reads back with another %s",
                line, c->tensors[i].info->name);
    case_free(&again);
    free(second);
    free(line);
}

void write_arrays(void)
{
    static const struct {
        const char *name;
        tw_dtype dtype;
    } arrays[] = {{"f32.npy", TW_F32}, {"u8.npy", TW_U8}, {"s32.npy", TW_S32}};
    static const int32_t data[] = {1, 2, 0x3f800000};
    for (int i = 0; i < COUNT(arrays) && access(arrays[i].name, F_OK); i++) {
        const tw_desc desc = tw_desc_dense(arrays[i].dtype, 1, (int64_t[]){COUNT(data)});
        FILE *file = fopen(arrays[i].name, "wb");
        PROMISE(file && npy_write(file, &desc, data) && !fclose(file), "cannot write an array");
    }
}
