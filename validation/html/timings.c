/* What `bench` measured, as tables with a bar in each row. */
#include <math.h>

#include "validation/html/page.h"

enum { MOST_TIMINGS = 2000 };

static void put_number(FILE *stream, double value)
{
    fprintf(stream, value >= 0 && value < 1e12 ? "%.2f" : "%.3g", value);
}

static void put_number_cell(FILE *stream, const json_t *record, const char *key, double unit)
{
    fputs("<td class=number>", stream);
    if (json_is_number(json_object_get(record, key)))
        put_number(stream, number_field(record, key) * unit);
}

/* A ratio, on a scale that ends at `most` and has a mark at 1. */
static void put_bar_cell(FILE *stream, double ratio, double most, bool bad)
{
    fputs(bad ? "<td class=\"bar over\">" : "<td class=bar>", stream);
    if (!(ratio > 0 && isfinite(ratio)))
        return;
    put_number(stream, ratio);
    fprintf(stream,
            "<svg aria-hidden=true><rect width=\"%.1f%%\" height=\"100%%\"/>"
            "<rect class=mark x=\"%.1f%%\" width=\"2\" height=\"100%%\"/></svg>",
            100 * fmin(ratio / most, 1), 100 / most);
}

void list_timing(struct run *run, const json_t *record)
{
    FILE *stream = listing_add(&run->timings, MOST_TIMINGS);
    if (!stream)
        return;
    fputs("<tr>", stream);
    put_number_cell(stream, record, "seconds", 1e6);
    put_number_cell(stream, record, "spread", 100);
    put_number_cell(stream, record, "gbps", 1);
    put_number_cell(stream, record, "gflops", 1);
    put_bar_cell(stream, number_field(record, "of_copy"), 1.25, false);
    put_text_cell(stream, record, "variant");
    put_case_cell(stream, record);
}

void put_change_of_speed(FILE *stream, const json_t *record)
{
    const double ratio = number_field(record, "now_seconds") / number_field(record, "was_seconds");
    put_number_cell(stream, record, "was_seconds", 1e6);
    put_number_cell(stream, record, "now_seconds", 1e6);
    put_bar_cell(stream, ratio, 3, ratio > 1);
}

void put_timings(FILE *stream, const struct run *run)
{
    put_table(stream, &run->timings, "µs|spread, %|GB/s|GFLOP/s|of copy|variant|case");
}
