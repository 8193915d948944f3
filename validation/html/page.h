/* What the page keeps of its records, which does not grow with their number, and the sections that
 * it makes of that. */
#ifndef VALIDATION_PAGE_H
#define VALIDATION_PAGE_H

#include "validation/html/markup.h"
#include "validation/html/sample.h"

/* The cases of one operator and type. */
struct cell {
    int64_t counts[STATUS_COUNT], total, failed;
    double worst;        /* share of the tolerance; infinite for `null` */
    char *first_failure; /* markup, for when the sample has none of them */
};

/* The upper ends of the bins of shares. The last is infinite. */
enum { BINS = 8 };
extern const double bin_ends[BINS];

struct op_row {
    struct cell cells[TYPES]; /* by tw_dtype, which is unset if the line names none that we know */
    int64_t bins[BINS];
    double worst;     /* finite share */
    char *worst_case; /* markup */
};

/* Cases by their reason. The examples go by its number. */
struct reasons {
    struct names names;
    struct listing examples[MOST_NAMES + 1];
};

/* The last is for the kinds that this release does not know. */
enum { CHANGES = 9 };
extern const char *const change_names[CHANGES];

struct run {
    const struct page *page;
    struct run *next;
    int number;               /* from 1 */
    json_t *record, *summary; /* NULL if none came */
    struct cell all;
    struct op_row *rows[MOST_NAMES + 1]; /* by the operator's number; NULL if it has no case */
    struct sample sample;
    struct reasons known, skips;
    struct listing causes, xpasses, weak, timings, changes[CHANGES];
};

/* Starts zeroed. */
struct page {
    struct run *runs, *last;
    struct names ops;
    bool has_type[TYPES];
    int op_count, op_order[MOST_NAMES + 1]; /* by name, after page_sort */
};

void page_add(struct page *page, const json_t *record);
void page_sort(struct page *page);
void page_free(struct page *page);

/* As markup. */
const char *op_name(const struct page *page, int op);
const char *type_name(int type);

static inline bool has_several_runs(const struct page *page)
{
    return page->runs != page->last;
}

static inline const char *device_field(const struct run *run, const char *key)
{
    return text_field(json_object_get(run->record, "device"), key);
}

/* lists.c */
void list_case(struct run *run, const json_t *record);
void list_change(struct run *run, const json_t *record);
void put_case_cell(FILE *stream, const json_t *record);
void put_text_cell(FILE *stream, const json_t *record, const char *key);
void put_table(FILE *stream, const struct listing *listing, const char *columns);

/* timings.c */
void list_timing(struct run *run, const json_t *record);
void put_change_of_speed(FILE *stream, const json_t *record);

/* Each of these prints its part of a section, or nothing if it has nothing to say. */
typedef void run_writer(FILE *stream, const struct run *run);
run_writer put_verdict, put_causes, put_failures, put_known, put_xpasses, put_skips, put_weak,
    put_changes, put_timings;
void put_matrix(FILE *stream, const struct page *page);
void put_shares(FILE *stream, const struct page *page);

/* verdict.c */
const char *verdict_word(const struct run *run);
/* The run's number as a badge, its device's name and its driver. */
void put_run_name(FILE *stream, const struct run *run);
/* Those that are not 0, the worst first. */
void put_counts(FILE *stream, const struct cell *cell);
enum status worst_status(const struct cell *cell);

#endif
