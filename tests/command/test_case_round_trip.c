/* Whatever line is accepted, the line printed for it gives the same case and the same line. */
#include <stdlib.h>

#include "tests/harness.h"
#include "tests/mutate_bytes.h"
#include "validation/case/keys_internal.h"
#include "validation/case/spelling.h"
#include "validation/support/memory.h"
#include "validation/support/npy.h"

static struct problem problem;

static bool read_line(const char *line, uint64_t seed, struct test_case *c)
{
    struct case_words words;
    *c = (struct test_case){0};
    *problem.text = 0;
    const bool read =
        case_split(line, NULL, &words, &problem) && case_read(&words.text, seed, c, &problem);
    case_words_free(&words);
    if (!read || case_check(c, &problem))
        return read;
    free(case_line(c)); /* an error shows the line of a case that fails its check */
    return false;
}

static void dump_bytes(FILE *stream, const char *label, const void *bytes, size_t count)
{
    fprintf(stream, " %s ", label);
    for (size_t i = 0; i < count; i++)
        fprintf(stream, "%02x", ((const unsigned char *)bytes)[i]);
}

#define DUMP(field) dump_bytes(stream, #field, &(field), sizeof(field))

static void dump_desc(FILE *stream, const tw_desc *desc)
{
    const tw_quant *quant = &desc->quant;
    DUMP(desc->dtype), DUMP(desc->rank), DUMP(desc->offset), DUMP(desc->has_valid);
    for (int axis = 0; axis < desc->rank && axis < TW_MAX_RANK; axis++)
        DUMP(desc->shape[axis]), DUMP(desc->strides[axis]), DUMP(desc->valid.begin[axis]),
            DUMP(desc->valid.end[axis]);
    DUMP(quant->scale), DUMP(quant->zero), DUMP(quant->per_axis), DUMP(quant->axis);
    for (int64_t i = 0; i < quant->count; i++)
        DUMP(quant->scales[i]), DUMP(quant->zeros[i]);
}

/* All that a run takes from a case. It shares nothing with the printer under test. */
static char *dump(const struct test_case *c)
{
    struct text text;
    FILE *stream = text_open(&text);
    fprintf(stream, "%s %s", c->ruling.message, c->variant ? c->variant : "");
    for (int i = 0; i < COUNT(c->op.reserved); i++)
        if (c->op.reserved[i])
            DUMP(i), DUMP(c->op.reserved[i]);
    DUMP(c->op.code), DUMP(c->window.count), DUMP(c->window.box.begin);
    DUMP(c->window.box.end), DUMP(c->in_place), DUMP(c->refuse), DUMP(c->needs_strict);
    DUMP(c->seed), DUMP(c->gen);
    for (const struct case_tensor *t = c->tensors; t < c->tensors + c->tensor_count; t++) {
        DUMP(t->given);
        if (!t->given || (t >= case_output(c, 0) && !c->described))
            continue;
        dump_desc(stream, &t->desc);
        DUMP(t->extent), DUMP(t->rtol), DUMP(t->atol);
        if (t->values.data)
            dump_bytes(stream, "values", t->values.data,
                       (size_t)t->values.count * tw_dtype_describe(t->values.dtype)->bytes);
        else if (t < case_output(c, 0))
            DUMP(t->fill);
    }
    return text_close(&text);
}

static bool is_shell_safe(const char *line)
{
    return !line[strspn(line, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
                              "0123456789 =.,:_+-@%/")];
}

static void comes_back(const char *line, const struct test_case *c)
{
    struct test_case again;
    char *printed = case_line(c);
    ck_assert_msg(is_shell_safe(printed), "a shell would change %s", printed);
    ck_assert_msg(read_line(printed, 2, &again), "%s -> %s: %s", line, printed, problem.text);
    char *reprinted = case_line(&again), *before = dump(c), *after = dump(&again);
    ck_assert_msg(!strcmp(printed, reprinted), "%s -> %s -> %s", line, printed, reprinted);
    ck_assert_msg(!strcmp(before, after), "%s is another case than %s", printed, line);
    free(printed), free(reprinted), free(before), free(after);
    case_free(&again);
}

/* Gives the line's status in the library, or -1 if it is no case. */
static int try_line(const char *line)
{
    struct test_case c;
    const bool ok = read_line(line, 1, &c);
    if (ok)
        comes_back(line, &c);
    else if (!*problem.text)
        ck_abort_msg("%s is refused with no reason", line);
    const int status = ok ? (int)c.ruling.status : -1;
    case_free(&c);
    return status;
}

static uint64_t rolls;

static uint64_t roll(uint64_t count)
{
    return random_at(0, rolls++) % count;
}

/* Prints the key, in one line out of `rarity`, with one of the values between the bars. */
static void maybe(FILE *line, int rarity, const char *tensor, const char *key, const char *values)
{
    if (roll((uint64_t)rarity))
        return;
    uint64_t count = 1;
    for (const char *at = values; *at; at++)
        count += *at == '|';
    for (uint64_t skipped = roll(count); skipped; skipped--)
        values += strcspn(values, "|") + 1;
    fprintf(line, " %s%s%s=%.*s", tensor, *tensor && *key ? "." : "", key,
            (int)strcspn(values, "|"), values);
}

#define DTYPES "f32|f32|f16|bf16|s16|u8|bool|s64|qu8|qu8|qu8|qs8|qs16"
#define SHAPES "2|2|1x1x2|1x1x2|1x2|2x1x1x2|scalar|0|1x1x1x1x1x1x1x1x2"
#define LAYOUTS "dense|padded|offset|strided|transposed|channels_last"
#define FILLS "uniform|wide|edges|exhaustive"
#define VALUES "0,1|1,1|1||-0,nan|0.1,1e-7|1,2,3,4|@f32.npy|@u8%20.npy"

static void maybe_tensor_keys(FILE *line, const char *name, bool input, int quant_rarity)
{
    maybe(line, 12, name, "", "none|auto|auto");
    maybe(line, 10, name, "dtype", DTYPES);
    maybe(line, 8, name, "shape", SHAPES);
    maybe(line, 8, name, "layout", LAYOUTS);
    const bool per_axis = !roll(3);
    if (!roll((uint64_t)quant_rarity)) {
        maybe(line, 2, name, "scale", per_axis ? "1,1|0.3,2|1|@f32.npy" : "1|1|0.3|0|nan");
        maybe(line, 2, name, "zero", per_axis ? "0,0|3,-4|0" : "0|0|7|999");
        if (per_axis)
            maybe(line, 1, name, "axis", "0|-1|-1|2");
    }
    maybe(line, input ? 3 : 8, name, input ? "values" : "expect", VALUES);
    maybe(line, input ? 6 : 20, name, input ? "fill" : "rtol", input ? FILLS : "0|1e-3|100");
    maybe(line, 20, name, input ? "valid" : "atol", input ? "0:1|0:1,0:1,1:2|" : "0|0.1");
}

static char *random_line(void)
{
    uint64_t count = 1;
    while (tw_op_describe((tw_opcode)(count + 1)))
        count++;
    const tw_op_info *op = tw_op_describe((tw_opcode)(1 + roll(count)));
    struct text text;
    FILE *line = text_open(&text);
    fputs(op->name, line);
    for (int i = 0; i < op->attribute_count; i++) {
        const tw_attribute_info *attribute = tw_op_attribute(op->code, i);
        maybe(line, 2, "", attribute->name,
              attribute->choices                       ? attribute->choices[roll(2)]
              : attribute->kind == TW_ATTRIBUTE_FLOAT  ? "0.1|1e-8|-0|1e-40"
              : attribute->kind == TW_ATTRIBUTE_DOUBLE ? "0.1|16777217|-inf|1e-300"
              : attribute->kind == TW_ATTRIBUTE_FLOATS ? "|1|0.1,-0|1,1,2,0.6|1,|1e-40,nan"
              : attribute->kind == TW_ATTRIBUTE_LIST   ? "|0|-1|1,0|0,1,2|1,|-9223372036854775808"
                                                       : "0|3|-1");
    }
    const bool quantized = !roll(3);
    maybe(line, quantized ? 1 : 2, "", "dtype", quantized ? "qu8|qs16" : DTYPES);
    maybe(line, roll(4) ? 1 : 1000, "", "shape", SHAPES);
    maybe(line, 3, "", "layout", LAYOUTS);
    maybe(line, 3, "", "fill", FILLS);
    for (int i = 0; tensor_info(op, i); i++)
        maybe_tensor_keys(line, tensor_info(op, i)->name, i < op->input_count, quantized ? 2 : 8);
    maybe(line, 12, "", "window", "0:1|0:1,0:1,1:2|");
    maybe(line, 8, "", "inplace", tensor_info(op, (int)roll((uint64_t)op->input_count))->name);
    maybe(line, 8, "", "variant", "all|portable");
    maybe(line, 3, "", "refuse", "invalid|unsupported");
    maybe(line, 8, "", "needs", "strict|standard");
    maybe(line, 2, "", "seed", "0|5|9223372036854775807");
    return text_close(&text);
}

static void write_pair(const char *name, tw_dtype dtype, const void *pair)
{
    const tw_desc desc = tw_desc_dense(dtype, 2, (int64_t[]){1, 2});
    FILE *file = must(fopen(name, "wb"));
    ck_assert(npy_write(file, &desc, pair) && !fclose(file));
}

START_TEST(a_printed_line_is_the_same_case)
{
    write_pair("f32.npy", TW_F32, (float[]){0.25F, 3});
    write_pair("u8 .npy", TW_U8, "\1\2");
    int valid = 0, refusals = 0;
    for (int i = 0; i < 60000; i++) {
        char *line = random_line();
        const int status = try_line(line);
        valid += status == TW_OK;
        refusals += status == TW_INVALID;
        free(line);
    }
    ck_assert_int_gt(valid, 2000);
    ck_assert_int_gt(refusals, 2000);
}
END_TEST

static void element_comes_back(tw_dtype dtype, uint64_t bits)
{
    ref_type type = tw_dtype_describe(dtype);
    struct text text;
    struct elements elements;
    print_element(text_open(&text), type, bits);
    if (!read_elements(text_close(&text), NULL, dtype, &elements, &problem) ||
        ref_load(type, elements.data, 0) != bits)
        ck_abort_msg("%s %#llx is printed as %s", type->name, (unsigned long long)bits, text.chars);
    elements_free(&elements);
    free(text.chars);
}

START_TEST(a_printed_number_keeps_its_bits)
{
    for (uint64_t bits = 0; bits <= UINT16_MAX; bits++) {
        element_comes_back(TW_F16, bits);
        element_comes_back(TW_BF16, bits);
        element_comes_back(TW_F32, random_at(1, bits) >> 32);
        element_comes_back(TW_S64, random_at(2, bits));
    }
}
END_TEST

START_TEST(a_damaged_line_gives_a_case_or_a_reason)
{
    static const char *const lines[] = {
        "greater dtype=qu8 a.shape=4x1x7 b.shape=3x7 a.scale=0.5 a.zero=10 layout=padded seed=12",
        "mean_stddev_norm epsilon=1e-5 x.values=0x7fc00001,-0,1e38 y.expect=nan,0,1 y.atol=0.5",
        "shift by=3 shape=2x9 x.valid=0:2,1:8 window=0:1,0:9 inplace=x variant=all",
        "quantize shape=2x3 y.dtype=qs8 y.axis=-1 y.scale=0.5,1,2 y.zero=1,2,3 refuse=invalid",
        "quantize_minmax shape=3037000499x3037000499x0x1x1 range=auto refuse=invalid",
        "minmax shape=9223372036854775807x1x1x1x1x1x1x1x1x1 layout=strided refuse=invalid",
        "copy dtype=u8 shape=1048576x1048575x1 layout=padded refuse=unsupported x.fill=wide"};
    int accepted = 0;
    for (uint64_t seed = 0; seed < 40000; seed++) {
        char *line = must(strdup(lines[seed % COUNT(lines)]));
        line[mutate_bytes(line, strlen(line), seed)] = 0;
        accepted += try_line(line) >= 0;
        free(line);
    }
    ck_assert_int_gt(accepted, 1000);
}
END_TEST

SUITE("case_round_trip", a_printed_line_is_the_same_case, a_printed_number_keeps_its_bits,
      a_damaged_line_gives_a_case_or_a_reason)
