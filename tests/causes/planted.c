#include "tests/causes/planted.h"

#include <fnmatch.h>
#include <stdlib.h>

#include <twinop/operators.h>

#include "tests/command/subprocess.h"
#include "validation/cause/cause.h"
#include "validation/support/memory.h"
#include "validation/support/random.h"

enum { MOST_AXES = 16, VARIANT_COUNT = 3 };

static const char *const variants[VARIANT_COUNT] = {"portable", "cpu", "gpu"};

struct sample {
    const char *line;
    char op[64];
    int rank;
    long width, size;
    int failed_in; /* the variant, or -1 */
    enum status status;
};

static struct sample *samples;
static int sample_count;

/* Takes the broadcast of the inputs' shapes. A case with values in place of one is of no use. */
static bool read_sample(const char *line, struct sample *sample)
{
    long shape[MOST_AXES] = {0};
    *sample = (struct sample){line, .size = 1};
    sscanf(line, "%63s", sample->op);
    if (!strstr(line, " variant=all") || strstr(line, "values=") || strstr(line, "refuse="))
        return false;
    for (const char *key = strstr(line, "shape="); key; key = strstr(key + 1, "shape=")) {
        long lengths[MOST_AXES];
        int rank = 0;
        if (key[-1] == '.' && !strchr("abx", key[-2]))
            continue;
        for (char *at = strchr(key, '='); *at != ' ' && at[1] != 's';)
            lengths[rank++] = strtol(at + 1, &at, 10);
        for (int back = 0; back < rank; back++)
            if (back >= sample->rank || shape[back] == 1)
                shape[back] = lengths[rank - 1 - back];
        sample->rank = rank > sample->rank ? rank : sample->rank;
    }
    for (int axis = 0; axis < sample->rank; axis++)
        sample->size *= shape[axis];
    sample->width = sample->rank ? shape[0] : 1;
    const char *window = strstr(line, " window=");
    for (char *at = window ? strchr(window, '=') : NULL; at && *at != ' ' && at[1] != ' ';) {
        const long begin = strtol(at + 1, &at, 10);
        sample->size *= strtol(at + 1, &at, 10) > begin;
    }
    return true;
}

static void load(void)
{
    static char *list;
    if (list)
        return;
    struct text arguments;
    FILE *stream = text_open(&arguments);
    fputs("validate --suite precommit --list", stream);
    for (tw_opcode code = 1; code <= LAST_CORE_OP; code++)
        fprintf(stream, " --op %s", tw_op_describe(code)->name);
    twinop(0, text_close(&arguments));
    free(arguments.chars);
    list = must(strdup(out));
    samples = zeroed(strlen(list) / 16, sizeof *samples);
    char *rest = NULL;
    for (char *line = strtok_r(list, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest))
        sample_count += read_sample(line, &samples[sample_count]);
}

static bool number_meets(long number, const char *words)
{
    const char *digits = strpbrk(words, "0123456789");
    const long n = strtol(digits, NULL, 10);
    return strstr(words, "not a multiple") ? number % n != 0
           : strstr(words, "a multiple")   ? number % n == 0
           : strstr(words, "over")         ? number > n
           : strstr(words, "under")        ? number < n
           : strstr(words, "at least")     ? number >= n
           : strstr(words, "at most")      ? number <= n
                                           : number == n;
}

static bool has(const struct sample *sample, const char *before, const char *word)
{
    char text[128];
    snprintf(text, sizeof text, "%s%s ", before, word);
    return strstr(sample->line, text);
}

/* 1 or 0, or -1 for words that it does not know. */
static int meets(const struct sample *sample, int variant, const char *phrase)
{
    static const char *const marks[][2] = {{"in place", " inplace="},
                                           {"with a window", " window="},
                                           {"with per-axis quantization", ".axis="},
                                           {"with a layout other than dense", "layout="}};
    const char *words = phrase + strlen("only "), *by = strstr(sample->line, " by=");
    for (int i = 0; i < COUNT(marks); i++)
        if (!strcmp(words, marks[i][0]))
            return strstr(sample->line, marks[i][1]) != NULL;
    if (strstr(words, "variant ") == words)
        return strstr(words, variants[variant]) == words + strlen("variant ");
    if (strstr(words, "the width"))
        return number_meets(sample->width, words);
    if (strstr(words, "the rank"))
        return number_meets(sample->rank, words);
    if (strstr(words, "number of elements"))
        return number_meets(sample->size, words);
    if (strstr(words, "when by "))
        return number_meets(by ? strtol(by + strlen(" by="), NULL, 10) : 0, words);
    if (!fnmatch("with *=*", words, 0) && !strstr(words, "=dense") && !strstr(words, "=uniform"))
        return has(sample, "", words + strlen("with "));
    if (!strcmp(words, "16-bit floats"))
        return has(sample, " dtype=", "f16") || has(sample, " dtype=", "bf16");
    return strchr(words, ' ') || !strcmp(words, "floats") ? -1 : has(sample, " dtype=", words);
}

static bool strikes(const struct fault *fault, int number, int variant)
{
    const struct sample *sample = &samples[number];
    for (int i = 0; fault->only[i]; i++)
        if (meets(sample, variant, fault->only[i]) != 1)
            return false;
    return sample->size && (!fault->ops || !fnmatch(fault->ops, sample->op, FNM_EXTMATCH)) &&
           (!fault->one_in || random_at(fault->one_in, number) % fault->one_in == 0);
}

static json_t *record_of(const struct fault faults[], int count, int number)
{
    struct sample *sample = &samples[number];
    for (sample->failed_in = 0; sample->failed_in < VARIANT_COUNT; sample->failed_in++)
        for (int i = 0; i < count; i++)
            if (strikes(&faults[i], number, sample->failed_in)) {
                char symptom[64];
                snprintf(symptom, sizeof symptom, "wrong values in %s",
                         tw_op_output(tw_op_find(sample->op)->code, 0)->name);
                sample->status = faults[i].status ? faults[i].status : STATUS_FAIL;
                return record_for(sample->line, sample->status, variants[sample->failed_in],
                                  sample->status == STATUS_CRASH ? SEGFAULT : symptom);
            }
    sample->failed_in = -1;
    return record_for(sample->line, STATUS_PASS, "portable,cpu,gpu", NULL);
}

static bool lists(const json_t *words, const char *start)
{
    for (size_t i = 0; i < json_array_size(words); i++) {
        const char *word = json_string_value(json_array_get(words, i));
        if (!strcmp(word, start) || (strstr(word, start) == word && strstr(word, " (")))
            return true;
    }
    return false;
}

static bool describes(const json_t *cause, const struct sample *sample)
{
    const json_t *only = json_object_get(cause, "only");
    for (size_t i = 0; i < json_array_size(only); i++)
        if (!meets(sample, sample->failed_in, json_string_value(json_array_get(only, i))))
            return false;
    return lists(json_object_get(cause, "ops"), sample->op) &&
           (status_of(cause) == sample->status || json_object_get(cause, "rest"));
}

static void check_truth(const json_t *causes)
{
    long long left = 0;
    for (const struct sample *sample = samples; sample < samples + sample_count; sample++) {
        bool described = sample->failed_in < 0;
        left += !described;
        for (size_t i = 0; !described && i < json_array_size(causes); i++)
            described = describes(json_array_get(causes, i), sample);
        if (!described)
            ck_abort_msg("%s is in none of %s", sample->line, shown(causes));
    }
    for (size_t i = 0; i < json_array_size(causes); i++)
        left -= integer_field(json_array_get(causes, i), "count");
    ck_assert_int_eq(left, 0);
}

const json_t *causes_with(const struct fault faults[], int count)
{
    static json_t *records;
    load();
    struct causes *causes = causes_new();
    for (int i = 0; i < sample_count; i++) {
        json_t *record = record_of(faults, count, i);
        causes_add(causes, record);
        json_decref(record);
    }
    json_decref(records);
    records = causes_records(causes);
    causes_free(causes);
    check_truth(records);
    return records;
}

const json_t *cause_of(const json_t *causes, const struct fault *fault)
{
    for (size_t i = 0; i < json_array_size(causes); i++) {
        const json_t *only = json_object_get(json_array_get(causes, i), "only");
        size_t found = 0;
        while (fault->only[found] && lists(only, fault->only[found]))
            found++;
        if (!fault->only[found] && found == json_array_size(only))
            return json_array_get(causes, i);
    }
    return NULL;
}

const char *shown(const json_t *causes)
{
    static char text[1800];
    FILE *stream = must(fmemopen(text, sizeof text - 1, "w"));
    for (size_t i = 0; i < json_array_size(causes); i++) {
        const json_t *cause = json_array_get(causes, i);
        fprintf(stream, "<%lld %s, %lld passing, %zu ops ", integer_field(cause, "count"),
                text_field(cause, "status"), integer_field(cause, "passing"),
                json_array_size(json_object_get(cause, "ops")));
        json_dumpf(json_object_get(cause, "only"), stream, 0);
        fputs("> ", stream);
    }
    fclose(stream);
    return text;
}
