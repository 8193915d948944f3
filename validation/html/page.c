#include "validation/html/page.h"

#include <math.h>
#include <stdlib.h>

#include <twinop/operators.h>

#include "validation/html/failure.h"

enum { MOST_CAUSES = 100 };

const double bin_ends[BINS] = {0, 0.1, 0.25, 0.5, 0.75, 1, 10, INFINITY};

static const char *first_data_input(const char *op)
{
    const tw_op_info *info = tw_op_find(op);
    for (int i = 0; info && i < info->input_count; i++)
        if (tw_op_input(info->code, i)->role == TW_ROLE_DATA)
            return tw_op_input(info->code, i)->name;
    return NULL;
}

/* The line is searched and not read as a case, which would open the files that it names and refuse
 * a later release's operators. A canonical line has the types in the order of the tensors. */
static int type_of(const char *op, const char *line)
{
    const char *input = first_data_input(op);
    char key[NAME_BYTES];
    snprintf(key, sizeof key, " %s.dtype=", input ? input : "");
    const char *word = strstr(line, key);
    word = word ? word : strstr(line, input ? " dtype=" : "dtype=");
    if (!word)
        return TW_DTYPE_UNSET;
    const char *name = strchr(word, '=') + 1;
    const size_t length = strcspn(name, " ");
    for (int type = TW_BOOL; type < TYPES && tw_dtype_describe(type); type++)
        if (!strncmp(name, type_name(type), length) && !type_name(type)[length])
            return type;
    return TW_DTYPE_UNSET;
}

/* Negative if no output was compared: in a crash, say, or in a refusal, whose variant is empty. */
static double share_of(const json_t *record)
{
    const json_t *share = json_object_get(record, "tolerance_used");
    const bool compared = status_passes(status_of(record)) || field_is(record, "status", "fail") ||
                          field_is(record, "failed_as", "fail");
    if (!compared || (json_object_get(record, "variant") && field_is(record, "variant", "")))
        return -1;
    return json_is_null(share) ? INFINITY : json_is_number(share) ? json_number_value(share) : -1;
}

static void add_share(struct op_row *row, double share, const json_t *record)
{
    int bin = 0;
    while (share > bin_ends[bin])
        bin++;
    row->bins[bin]++;
    if (isinf(share) || share <= row->worst)
        return;
    struct text markup;
    put_text(text_open(&markup), text_field(record, "case"), LINE_BYTES);
    free(row->worst_case);
    row->worst_case = text_close(&markup);
    row->worst = share;
}

static void count_in(struct cell *cell, enum status status, double share)
{
    cell->counts[status]++;
    cell->total++;
    cell->failed += status_fails(status);
    cell->worst = fmax(cell->worst, share);
}

static void add_case(struct page *page, struct run *run, const json_t *record)
{
    const char *name = text_field(record, "op");
    const int op = names_number(&page->ops, name, MOST_NAMES);
    const int type = type_of(name, text_field(record, "case"));
    const enum status status = status_of(record);
    const double share = share_of(record);
    if (!run->rows[op])
        run->rows[op] = zeroed(1, sizeof *run->rows[op]);
    struct cell *cell = &run->rows[op]->cells[type];
    page->has_type[type] = true;
    count_in(cell, status, share);
    count_in(&run->all, status, share);
    if (share >= 0)
        add_share(run->rows[op], share, record);
    list_case(run, record);
    if (!status_fails(status))
        return;
    sample_offer(&run->sample, op, type, record);
    if (!cell->first_failure) {
        struct text markup;
        put_failure_briefly(text_open(&markup), record);
        cell->first_failure = text_close(&markup);
    }
}

static void start_run(struct page *page)
{
    struct run *run = zeroed(1, sizeof *run);
    run->page = page;
    run->number = page->last ? page->last->number + 1 : 1;
    *(page->last ? &page->last->next : &page->runs) = run;
    page->last = run;
}

static void keep(json_t **place, const json_t *record)
{
    json_decref(*place);
    *place = must(json_deep_copy(record));
}

void page_add(struct page *page, const json_t *record)
{
    if (!page->last || field_is(record, "type", "run"))
        start_run(page);
    struct run *run = page->last;
    if (field_is(record, "type", "case"))
        add_case(page, run, record);
    else if (field_is(record, "type", "run"))
        keep(&run->record, record);
    else if (field_is(record, "type", "summary"))
        keep(&run->summary, record);
    else if (field_is(record, "type", "change"))
        list_change(run, record);
    else if (field_is(record, "type", "cause") && listing_add(&run->causes, MOST_CAUSES))
        put_cause(run->causes.text.stream, record);
}

const char *op_name(const struct page *page, int op)
{
    return op == OTHER_NAME ? "(other operators)" : page->ops.markup[op];
}

const char *type_name(int type)
{
    return type ? tw_dtype_describe(type)->name : "other";
}

static int by_name(const void *a, const void *b, void *page)
{
    return strcmp(op_name(page, *(const int *)a), op_name(page, *(const int *)b));
}

void page_sort(struct page *page)
{
    bool has_others = false;
    for (struct run *run = page->runs; run; run = run->next) {
        sample_sort(&run->sample);
        has_others |= run->rows[OTHER_NAME] != NULL;
    }
    for (int op = 0; op <= MOST_NAMES; op++)
        page->op_order[op] = op;
    qsort_r(page->op_order, (size_t)page->ops.count, sizeof *page->op_order, by_name, page);
    page->op_count = page->ops.count + has_others;
}

static void free_reasons(struct reasons *reasons)
{
    names_free(&reasons->names);
    for (int i = 0; i <= MOST_NAMES; i++)
        listing_free(&reasons->examples[i]);
}

static void free_row(struct op_row *row)
{
    if (!row)
        return;
    for (int type = 0; type < TYPES; type++)
        free(row->cells[type].first_failure);
    free(row->worst_case);
    free(row);
}

static void free_run(struct run *run)
{
    json_decref(run->record);
    json_decref(run->summary);
    for (int op = 0; op <= MOST_NAMES; op++)
        free_row(run->rows[op]);
    sample_free(&run->sample);
    free_reasons(&run->known);
    free_reasons(&run->skips);
    listing_free(&run->causes);
    listing_free(&run->xpasses);
    listing_free(&run->weak);
    listing_free(&run->timings);
    for (int i = 0; i < CHANGES; i++)
        listing_free(&run->changes[i]);
    free(run);
}

void page_free(struct page *page)
{
    for (struct run *run = page->runs, *next = NULL; run; run = next) {
        next = run->next;
        free_run(run);
    }
    names_free(&page->ops);
}
