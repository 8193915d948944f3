/* A card for each run: how it ended, on what, and with which counts. */
#include <stdlib.h>

#include "validation/html/page.h"
#include "validation/report/view.h"

enum { MOST_DRIVERS = 16, MOST_DEVICES = 16 };

static const enum status worst_first[STATUS_COUNT] = {STATUS_CRASH, STATUS_TIMEOUT, STATUS_ERROR,
                                                      STATUS_FAIL,  STATUS_FLAKY,   STATUS_XFAIL,
                                                      STATUS_XPASS, STATUS_PASS,    STATUS_SKIP};

enum status worst_status(const struct cell *cell)
{
    int i = 0;
    while (i < STATUS_COUNT - 1 && !cell->counts[worst_first[i]])
        i++;
    return worst_first[i];
}

void put_counts(FILE *stream, const struct cell *cell)
{
    for (int i = 0; i < STATUS_COUNT; i++)
        if (cell->counts[worst_first[i]])
            put_status_count(stream, worst_first[i], cell->counts[worst_first[i]]);
}

static void put_device_name(FILE *stream, const struct run *run)
{
    const char *name = device_field(run, "name");
    if (has_several_runs(run->page))
        fprintf(stream, "<span class=badge>%d</span> ", run->number);
    put_between(stream, "<bdi>", *name ? name : "(unnamed device)", LINE_BYTES, "</bdi>");
}

/* Two drivers often give one device the same name. */
void put_run_name(FILE *stream, const struct run *run)
{
    put_device_name(stream, run);
    put_between(stream, " <small><bdi>", device_field(run, "driver"), NAME_BYTES, "</bdi></small>");
}

static bool summary_agrees(const struct run *run)
{
    for (enum status status = 0; status < STATUS_COUNT; status++)
        if (integer_field(run->summary, status_name(status)) != run->all.counts[status])
            return false;
    return integer_field(run->record, "cases") <= run->all.total;
}

/* The flag under which the run's skips or unexpected passes fail it, or NULL. */
static const char *broken_flag(const struct run *run)
{
    for (enum status status = 0; status < STATUS_COUNT; status++)
        if (run->all.counts[status] && forbidding_flag(run->record, status))
            return forbidding_flag(run->record, status);
    return NULL;
}

static const char passed[] = "Passed";

const char *verdict_word(const struct run *run)
{
    return !run->summary                                    ? "Did not finish"
           : json_object_get(run->summary, "stopped")       ? "Stopped early"
           : *text_field(run->summary, "unloading")         ? "Failed"
           : run->all.failed || broken_flag(run)            ? "Failed"
           : !summary_agrees(run)                           ? "Inconsistent"
           : run->all.total == run->all.counts[STATUS_SKIP] ? "No case ran"
                                                            : passed;
}

static void put_extent(FILE *stream, const struct run *run)
{
    const int64_t planned = integer_field(run->record, "cases");
    const double seconds = number_field(run->summary, "seconds");
    fputs("<p>", stream);
    put_count(stream, run->all.total);
    if (planned > run->all.total) {
        fputs(" of ", stream);
        put_count(stream, planned);
    }
    fputs(run->all.total == 1 && planned <= 1 ? " case" : " cases", stream);
    if (seconds > 0)
        fprintf(stream, seconds < 1000 ? " in %.3g s" : " in %.3g h",
                seconds < 1000 ? seconds : seconds / 3600);
    if (run->causes.count) {
        fprintf(stream, ", <a href=#causes-%d>", run->number);
        put_counted(stream, run->causes.count, "cause");
        fputs("</a>", stream);
    }
    if (run->weak.count) {
        fprintf(stream, ", <a href=#weak-%d>", run->number);
        put_count(stream, run->weak.count);
        fputs(" weak</a>", stream);
    }
    for (int i = 0; i < CHANGES; i++)
        if (run->changes[i].count) {
            fprintf(stream, ", <a href=#changes-%d>", run->number);
            put_count(stream, run->changes[i].count);
            fprintf(stream, " %s</a>", change_names[i]);
        }
    fputs("<p class=counts>", stream);
    put_counts(stream, &run->all);
}

static void put_warnings(FILE *stream, const struct run *run)
{
    const json_t *drivers = json_object_get(run->record, "broken_drivers");
    if (!run->summary)
        fputs("<p class=warning>The run has no summary: it is still going, or it was interrupted "
              "or killed. <code>twinop validate --resume</code> continues its <code>.jsonl</code> "
              "report.",
              stream);
    else if (!summary_agrees(run))
        fputs("<p class=warning>The run's own counts are not those of its cases.", stream);
    if (broken_flag(run))
        fprintf(stream, "<p class=warning>It has cases that <code>%s</code> forbids.",
                broken_flag(run));
    put_between(stream, "<p class=warning>", text_field(run->summary, "stopped"), BLOCK_BYTES, "");
    put_between(stream, "<p class=warning>", text_field(run->summary, "unloading"), LINE_BYTES, "");
    char *notes = notes_text(run->record);
    put_between(stream, "<p class=warning>", notes, BLOCK_BYTES, "");
    free(notes);
    for (size_t i = 0; i < json_array_size(drivers) && i < MOST_DRIVERS; i++) {
        const json_t *driver = json_array_get(drivers, i);
        fputs("<p class=warning>A broken driver was left out", stream);
        put_between(stream, ": <code>", text_field(driver, "driver"), LINE_BYTES, "</code>");
        put_between(stream, ": <bdi>", text_field(driver, "reason"), LINE_BYTES, "</bdi>");
    }
}

static void put_devices_of_shards(FILE *stream, const json_t *devices)
{
    if (!json_array_size(devices))
        return;
    fprintf(
        stream,
        "<p class=warning>The shards ran on %zu different devices, each with a part of the cases.",
        json_array_size(devices));
    for (size_t i = 0; i < json_array_size(devices) && i < MOST_DEVICES; i++) {
        const json_t *device = json_array_get(devices, i);
        char *title = device_title(device);
        put_between(stream, "\n<bdi>", title, LINE_BYTES, "</bdi>");
        put_between(stream, ": shards ", text_field(device, "shards"), NAME_BYTES, "");
        free(title);
    }
}

static void put_setup(FILE *stream, const struct run *run)
{
    const json_t *record = run->record;
    const int64_t unjudged = integer_field(run->summary, "unjudged");
    const int64_t sampled = integer_field(run->summary, "sampled");
    fputs("<dl>", stream);
    put_between(stream, "<dt>platform<dd>", device_field(run, "platform"), LINE_BYTES, "");
    put_between(stream, "<dt>driver<dd>", device_field(run, "driver"), LINE_BYTES, "");
    put_between(stream, "<dt>version<dd>", device_field(run, "version"), LINE_BYTES, "");
    put_between(stream, "<dt>options<dd>", text_field(record, "build_options"), LINE_BYTES, "");
    if (!field_is(record, "shard", "1/1"))
        put_between(stream, "<dt>shard<dd>", text_field(record, "shard"), NAME_BYTES, "");
    put_between(stream, "<dt>against<dd>", text_field(run->summary, "against"), LINE_BYTES, "");
    if (unjudged > 0) {
        fputs("<dt>unjudged<dd>", stream);
        put_counted(stream, unjudged, "element");
        fputs(" with no finite error bound", stream);
    }
    if (sampled > 0) {
        fputs("<dt>sampled<dd>", stream);
        put_counted(stream, sampled, "large product");
        fputs(" judged only at the edges and in a sample", stream);
    }
    fputs("<dt>twinop<dd>", stream);
    put_between(stream, "<bdi>", text_field(record, "version"), NAME_BYTES, "</bdi>, ");
    put_between(stream, "<bdi>", text_field(record, "judge"), NAME_BYTES, "</bdi> judge, ");
    fprintf(stream, "seed %lld</dl>", integer_field(record, "seed"));
}

void put_verdict(FILE *stream, const struct run *run)
{
    const char *word = verdict_word(run);
    fprintf(stream, "<article class=\"verdict %s\"><h2>%s</h2><h3>",
            word == passed ? "good" : "bad", word);
    put_device_name(stream, run);
    fputs("</h3>", stream);
    put_extent(stream, run);
    put_warnings(stream, run);
    put_devices_of_shards(stream, json_object_get(run->record, "devices"));
    put_setup(stream, run);
    fputs("</article>\n", stream);
}
