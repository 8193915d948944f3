#include "tests/html/pages.h"

#include <stdlib.h>

#include "validation/report/view.h"

static void *state;
char *page;

void add_record(json_t *record)
{
    if (!state)
        state = html_document.start();
    html_document.add(state, record);
    json_decref(record);
}

json_t *parsed(const char *text)
{
    char *copy = must(strdup(text));
    for (char *at = copy; (at = strchr(at, '\'')); at++)
        *at = '"';
    json_t *json = json_loads(copy, JSON_DECODE_ANY, NULL);
    ck_assert_msg(json, "not JSON: %s", copy);
    free(copy);
    return json;
}

void add(const char *text)
{
    add_record(parsed(text));
}

void add_case(const char *line, const char *status, const char *more)
{
    json_t *record = json_pack("{ss ss ss% ss ss}", "type", "case", "case", line, "op", line,
                               strcspn(line, " "), "status", status, "variant", "cpu");
    if (more)
        json_object_update_new(record, parsed(more));
    add_record(record);
}

void finish(void)
{
    struct text text;
    ck_assert(html_document.finish(state, text_open(&text)));
    free(page);
    page = text_close(&text);
    state = NULL;
}

const char *seen(const char *from, const char *to)
{
    static char text[1 << 16];
    const char *at = strstr(page, from), *end = at ? strstr(at, to) : NULL;
    ck_assert_msg(end, "the page has nothing from %s to %s", from, to);
    size_t length = 0;
    for (; at < end && length < sizeof text - 1; at++) {
        if (*at != '<' || !strncmp(at, "<td", 3))
            text[length++] = (char)(*at == '<' ? '|' : *at);
        at += *at == '<' ? strcspn(at, ">") : 0;
    }
    text[length] = 0;
    return text;
}

int count_of(const char *part)
{
    int count = 0;
    for (const char *at = page; (at = strstr(at, part)); at++)
        count++;
    return count;
}
