#include <stdlib.h>

#include "tests/fuzz/fuzz.h"
#include "validation/dataset/shelf.h"
#include "validation/support/memory.h"

static bool run(struct bytes input)
{
    struct problem problem = {""};
    struct test_case c;
    write_arrays();
    const bool ok = explained(case_from_typed_line(input.at, 0, &c, &problem), &problem, NULL);
    if (ok)
        check_round_trip(&c);
    case_free(&c);
    return ok;
}

/* As the dataset spells it, which is not always the canonical way. */
static enum visit add_first_case(void *seeds, const struct case_text *text)
{
    struct text line;
    fputs(text->op->name, text_open(&line));
    for (int i = 0; i < text->count; i++)
        fprintf(line.stream, " %s=%s", text->settings[i].key, text->settings[i].value);
    seed_add_text(seeds, text_close(&line));
    return VISIT_STOP;
}

static void sow(struct seeds *seeds)
{
    static const char *const typed[] = {
        "copy x.values=@f32.npy y.expect=@f32.npy y.rtol=1e-3 y.atol=0.5 needs=strict",
        "dequantize dtype=qu8 x.values=@u8.npy x.axis=0 x.scale=@f32.npy x.zero=@u8.npy",
        "\ufeffgreater\tdtype=Float32 a.shape=4X3 b.shape=4\u00d71 layout=PADDED\r\n",
        "exp shape=4,3 tolerance=ulp:4,rtol:1e-3 workarounds=off tails=off seed=7 gen=1",
        "reduce_sum shape=2x3 axes=0,1 keepdims=False variant=cpu knobs=unroll:2,turns:64"};
    for (int i = 0; i < COUNT(typed); i++)
        seed_add_text(seeds, must(strdup(typed[i])));
    struct problem problem;
    struct shelf shelf = {0};
    PROMISE(shelf_add_shipped(&shelf, &problem), "%s", problem.text);
    for (int d = 0; d < shelf.count; d++)
        for (int i = 0; dataset_sweep(shelf.at[d], i); i++)
            sweep_each(dataset_sweep(shelf.at[d], i), 0, add_first_case, seeds);
    shelf_free(&shelf);
}

const struct target fuzz_case_line = {"case_line", run, sow};
