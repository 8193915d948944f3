/* The page: one file with no script, which loads nothing. */
#include <stdlib.h>

#include "validation/html/page.h"
#include "validation/report/view.h"

/* page.css, which make embeds. */
extern const char page_style[];

/* One is printed for the whole page or for each run, and left out if that gives nothing. */
static const struct section {
    const char *id, *title;
    void (*of_page)(FILE *stream, const struct page *page);
    void (*of_run)(FILE *stream, const struct run *run);
} sections[] = {{"causes", "Causes", NULL, put_causes},
                {"matrix", "Operators and types", put_matrix, NULL},
                {"shares", "Error against tolerance", put_shares, NULL},
                {"failures", "Failures", NULL, put_failures},
                {"known", "Known failures", NULL, put_known},
                {"xpasses", "Unexpected passes", NULL, put_xpasses},
                {"skips", "Skips", NULL, put_skips},
                {"weak", "Weak cases", NULL, put_weak},
                {"changes", "Changes", NULL, put_changes},
                {"timings", "Timings", NULL, put_timings}};

static void put_run_part(FILE *stream, const struct section *section, const struct run *run)
{
    struct text part;
    section->of_run(text_open(&part), run);
    if (*text_close(&part)) {
        fprintf(stream, "<div id=%s-%d>", section->id, run->number);
        if (has_several_runs(run->page)) {
            fputs("<h3>", stream);
            put_run_name(stream, run);
            fputs("</h3>", stream);
        }
        fprintf(stream, "\n%s</div>\n", part.chars);
    }
    free(part.chars);
}

static char *section_body(const struct section *section, const struct page *page)
{
    struct text body;
    FILE *stream = text_open(&body);
    if (section->of_page)
        section->of_page(stream, page);
    for (const struct run *run = page->runs; run && section->of_run; run = run->next)
        put_run_part(stream, section, run);
    return text_close(&body);
}

static void put_head(FILE *stream, const struct page *page)
{
    fputs("<!DOCTYPE html>\n<html lang=en><head><meta charset=utf-8>\n"
          "<meta http-equiv=Content-Security-Policy content=\"default-src 'none'; "
          "style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'\">\n"
          "<meta name=viewport content=\"width=device-width, initial-scale=1\">\n<title>",
          stream);
    for (const struct run *run = page->runs; run; run = run->next) {
        fputs(verdict_word(run), stream);
        put_between(stream, " on ", device_field(run, "name"), NAME_BYTES, "");
        fputs(" · ", stream);
    }
    fprintf(stream, "twinop</title>\n<style>\n%s</style></head>\n", page_style);
}

static void put_body(FILE *stream, const struct page *page)
{
    char *bodies[COUNT(sections)];
    fputs("<body><nav><h1><a href=#verdicts>twinop</a></h1>", stream);
    for (int i = 0; i < COUNT(sections); i++) {
        bodies[i] = section_body(&sections[i], page);
        if (*bodies[i])
            fprintf(stream, " <a href=#%s>%s</a>", sections[i].id, sections[i].title);
    }
    fputs("</nav>\n<main><section id=verdicts>\n", stream);
    for (const struct run *run = page->runs; run; run = run->next)
        put_verdict(stream, run);
    fputs("</section>\n", stream);
    for (int i = 0; i < COUNT(sections); i++) {
        if (*bodies[i])
            fprintf(stream, "<section id=%s><h2>%s</h2>\n%s</section>\n", sections[i].id,
                    sections[i].title, bodies[i]);
        free(bodies[i]);
    }
    fputs("</main></body></html>\n", stream);
}

static void *start(void)
{
    return zeroed(1, sizeof(struct page));
}

static void add(void *state, const json_t *record)
{
    page_add(state, record);
}

static bool finish(void *state, FILE *stream)
{
    page_sort(state);
    put_head(stream, state);
    put_body(stream, state);
    page_free(state);
    free(state);
    return true;
}

const struct document html_document = {start, add, finish};
