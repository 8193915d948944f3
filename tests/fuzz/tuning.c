/* Tuning files, as they are loaded, searched and added to. */
#include <inttypes.h>
#include <stdlib.h>

#include "src/opencl/files.h"
#include "src/opencl/tuning_file.h"
#include "tests/fuzz/fuzz.h"
#include "validation/support/memory.h"

#define TUNING "tuning.txt"

static void count_warning(void *warnings, const char *message)
{
    PROMISE(strstr(message, TUNING), "a warning does not name the file: %s", message);
    ++*(int *)warnings;
}

static int warnings;
static tw_context context = {.device.info = {.name = "device", .driver = "driver"},
                             .build_options = "",
                             .log = count_warning,
                             .log_user = &warnings};
static tw_plan plan = {&context, .variant.name = "cpu"};

/* It leaves the plan as one for such a copy. */
static const char *entry_for(int64_t length, const char *knobs)
{
    static char entry[TW_TUNING_ENTRY_BYTES];
    const tw_op op = tw_op_default(TW_COPY);
    const tw_desc x = tw_desc_dense(TW_U8, 1, &length);
    const tw_desc *const tensors[] = {&x};
    tw_error error;
    PROMISE(twi_call_make(&plan.call, &op, tensors, 1, tensors, 1, &error) == TW_OK &&
                tw_knobs_read(knobs, &plan.knobs, &error) == TW_OK &&
                tw_plan_tuning_entry(&plan, entry, &error) == TW_OK,
            "%s", error.message);
    return entry;
}

static bool look_up(twi_tuning *tuning)
{
    PROMISE(twi_tunings_load(&context, TUNING, NULL) == TW_OK, "a file stops a context");
    const bool found = twi_find_tuning(&context, &plan.call, tuning);
    free(context.tunings);
    context.tunings = NULL;
    return found;
}

static bool try_file(struct bytes file)
{
    const char *entry = entry_for(64, "turns:64");
    twi_tuning tuning;
    tw_knobs again;
    char printed[TW_KNOBS_BYTES];
    tw_error error = {0};
    file_write(TUNING, file.at, file.count);
    warnings = 0;
    const bool found = look_up(&tuning), quiet = !warnings;
    if (found) {
        tw_knobs_print(&tuning.knobs, printed);
        PROMISE(tw_knobs_read(printed, &again, NULL) == TW_OK &&
                    !memcmp(&again, &tuning.knobs, sizeof again),
                "the knobs %s do not read back", printed);
    }
    if (tw_tuning_store(TUNING, entry, &error) == TW_OK)
        PROMISE(look_up(&tuning) && !memcmp(&tuning.knobs, &plan.knobs, sizeof plan.knobs),
                "an entry that was stored is not found");
    else
        PROMISE(!quiet && *error.message, "a file that loads with no warning takes no entry");
    return found;
}

/* Once more with each checksum made right, so that the fields before it are parsed. */
static bool run(struct bytes input)
{
    if (try_file(input))
        return true;
    struct text mended;
    text_open(&mended);
    for (char *rest = input.at, *line = NULL; (line = strsep(&rest, "\n"));) {
        const char *tab = strrchr(line, '\t');
        const int length = tab ? (int)(tab + 1 - line) : (int)strlen(line);
        fprintf(mended.stream, tab ? "%.*s%016" PRIx64 "\n" : "%.*s\n", length, line,
                twi_hash(line, (size_t)length));
    }
    text_close(&mended);
    const bool found = try_file((struct bytes){mended.chars, mended.length});
    free(mended.chars);
    return found;
}

static void sow(struct seeds *seeds)
{
    char *other = must(strdup(entry_for(1000, "group:64,unroll:2,ahead:512,tile:64,stream:1")));
    seed_add_text(seeds, formatted("twinop tuning 1\n%s\n", entry_for(64, "unroll:2,turns:256")));
    seed_add_text(seeds, formatted("\ufefftwinop tuning 1\r\n# a remark\r\n%s\r\n\r\n%s", other,
                                   entry_for(64, "")));
    free(other);
}

const struct target fuzz_tuning = {"tuning", run, sow};
