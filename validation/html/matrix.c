/* The sections that go by operator and type: the matrix, the shares of the tolerance, and the
 * failures that the matrix links to. */
#include <math.h>

#include "validation/html/page.h"

#define CELL_ID "failures-%d-%d-%d"

static bool fails_somewhere(const struct page *page, int op)
{
    for (const struct run *run = page->runs; run; run = run->next)
        for (int type = 0; run->rows[op] && type < TYPES; type++)
            if (run->rows[op]->cells[type].failed)
                return true;
    return false;
}

/* The runs of an operator are rows of one group, so that a type's cells touch. */
static void start_row(FILE *stream, const struct page *page, const struct run *run, int op)
{
    if (run == page->runs)
        fprintf(stream, "<tbody%s><tr><th scope=rowgroup rowspan=%d>%s",
                fails_somewhere(page, op) ? "" : " class=sound", page->last->number,
                op_name(page, op));
    else
        fputs("<tr>", stream);
    if (has_several_runs(page))
        fprintf(stream, "<td class=run><span class=badge>%d</span>", run->number);
}

static void start_table(FILE *stream, const struct page *page, const char *style)
{
    if (has_several_runs(page)) {
        fputs("<ul class=key>", stream);
        for (const struct run *run = page->runs; run; run = run->next) {
            fputs("<li>", stream);
            put_run_name(stream, run);
        }
        fputs("</ul>", stream);
    }
    fprintf(stream, "<div class=scroll><table class=%s><thead><tr><th>operator%s", style,
            has_several_runs(page) ? "<th>run" : "");
}

static void put_cell(FILE *stream, const struct run *run, int op, int type)
{
    const struct cell *cell = run->rows[op] ? &run->rows[op]->cells[type] : NULL;
    if (!cell || !cell->total) {
        fputs("<td>", stream);
        return;
    }
    fprintf(stream, "<td class=%s>", status_name(worst_status(cell)));
    if (cell->failed)
        fprintf(stream, "<a href=#" CELL_ID ">", run->number, op, type);
    else if (cell->counts[STATUS_XFAIL])
        fprintf(stream, "<a href=#known-%d>", run->number);
    put_counts(stream, cell);
    if (cell->worst > 0) {
        fputs("<small>worst ", stream);
        put_share(stream, cell->worst);
        fputs("</small>", stream);
    }
    if (cell->failed || cell->counts[STATUS_XFAIL])
        fputs("</a>", stream);
}

void put_matrix(FILE *stream, const struct page *page)
{
    if (!page->op_count)
        return;
    fputs("<p class=note>Cases, refusals among them, by the type of their first data input, the "
          "worst status first. The "
          "last figure is the worst error as a share of the tolerance: none if all were exact, ∞ "
          "if it is not finite. A cell with failures links to them.</p>",
          stream);
    int failing = 0;
    for (int i = 0; i < page->op_count; i++)
        failing += fails_somewhere(page, page->op_order[i]);
    if (failing && failing < page->op_count)
        fputs("<input type=checkbox id=only> <label for=only>Only operators with failures</label>",
              stream);
    start_table(stream, page, "matrix");
    for (int type = 1; type <= TYPES; type++)
        if (page->has_type[type % TYPES])
            fprintf(stream, "<th>%s", type_name(type % TYPES));
    for (int i = 0; i < page->op_count; i++)
        for (const struct run *run = page->runs; run; run = run->next) {
            start_row(stream, page, run, page->op_order[i]);
            for (int type = 1; type <= TYPES; type++)
                if (page->has_type[type % TYPES])
                    put_cell(stream, run, page->op_order[i], type % TYPES);
            fputc('\n', stream);
        }
    close_table(stream);
}

static bool is_inexact(const struct page *page, int op)
{
    for (const struct run *run = page->runs; run; run = run->next)
        if (run->rows[op] && run->rows[op]->worst > 0)
            return true;
    return false;
}

static void put_bins(FILE *stream, const struct op_row *row)
{
    double most = 1;
    for (int bin = 0; bin < BINS; bin++)
        most = fmax(most, (double)row->bins[bin]);
    for (int bin = 0; bin < BINS; bin++) {
        fputs(bin_ends[bin] > 1 ? "<td class=over>" : "<td>", stream);
        if (!row->bins[bin])
            continue;
        put_count(stream, row->bins[bin]);
        fprintf(stream, "<svg aria-hidden=true><rect width=\"%.0f%%\" height=\"100%%\"/></svg>",
                ceil(100 * (double)row->bins[bin] / most));
    }
    fputs("<td>", stream);
    if (row->worst_case) {
        fputs("<details><summary>", stream);
        put_share(stream, row->worst);
        fprintf(stream, "</summary><code>%s</code></details>", row->worst_case);
    }
}

static void start_shares(FILE *stream, const struct page *page)
{
    fputs("<p class=note>The cases of each inexact operator, by the share of the allowed error "
          "that their worst element used. Past 100% a case fails.</p>",
          stream);
    start_table(stream, page, "shares");
    fputs("<th>exact", stream);
    for (int bin = 1; bin < BINS - 1; bin++) {
        fputs("<th>to ", stream);
        put_share(stream, bin_ends[bin]);
    }
    fputs("<th>more, or ∞<th>worst finite", stream);
}

void put_shares(FILE *stream, const struct page *page)
{
    static const struct op_row no_cases;
    bool started = false;
    for (int i = 0; i < page->op_count; i++) {
        const int op = page->op_order[i];
        if (!is_inexact(page, op))
            continue;
        if (!started)
            start_shares(stream, page);
        started = true;
        for (const struct run *run = page->runs; run; run = run->next) {
            start_row(stream, page, run, op);
            put_bins(stream, run->rows[op] ? run->rows[op] : &no_cases);
            fputc('\n', stream);
        }
    }
    if (started)
        close_table(stream);
}

/* Says how many it printed. */
static int put_sample(FILE *stream, const struct sample *sample, int op, int type)
{
    enum { UNFOLDED = 3 };
    int count = 0;
    for (const struct shown *at = sample->at; at < sample->at + sample->count; at++) {
        if (at->op != op || at->type != type)
            continue;
        if (count == UNFOLDED)
            fputs("<details class=rest><summary>More of them</summary>", stream);
        fprintf(stream, "<details%s>%s</details>\n", count++ ? "" : " open", at->markup);
    }
    if (count > UNFOLDED)
        fputs("</details>", stream);
    return count;
}

static void put_cell_failures(FILE *stream, const struct page *page, const struct run *run, int op,
                              int type)
{
    const struct cell *cell = &run->rows[op]->cells[type];
    fprintf(stream, "<article class=failures id=" CELL_ID "><h4>", run->number, op, type);
    if (has_several_runs(page))
        fprintf(stream, "<span class=badge>%d</span> ", run->number);
    fprintf(stream, "<bdi>%s</bdi> · %s <small>", op_name(page, op), type_name(type));
    put_count(stream, cell->failed);
    fputs(" of ", stream);
    put_counted(stream, cell->total, "case");
    fputs("</small></h4>", stream);
    int count = put_sample(stream, &run->sample, op, type);
    if (!count) {
        fputs(cell->first_failure, stream);
        count = 1;
    }
    if (cell->failed > count) {
        fputs("<p class=note>and ", stream);
        put_count(stream, cell->failed - count);
        fputs(" more in the <code>.jsonl</code> report", stream);
    }
    fputs("</article>\n", stream);
}

void put_failures(FILE *stream, const struct run *run)
{
    const struct page *page = run->page;
    if (run->all.failed > run->sample.count) {
        fprintf(stream, "<p class=note>%d of ", run->sample.count);
        put_counted(stream, run->all.failed, "failure");
        fputs(" are shown in full, spread over operators, types and symptoms. The other ", stream);
        put_count(stream, run->all.failed - run->sample.count);
        fputs(" are in the run's <code>.jsonl</code> report.</p>\n", stream);
    }
    for (int i = 0; i < page->op_count; i++) {
        const int op = page->op_order[i];
        for (int type = 0; run->rows[op] && type < TYPES; type++)
            if (run->rows[op]->cells[type].failed)
                put_cell_failures(stream, page, run, op, type);
    }
}
