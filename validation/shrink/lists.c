#include "validation/shrink/lists.h"

#include <inttypes.h>
#include <stdlib.h>

#include "validation/case/lookup.h"
#include "validation/case/operator.h"
#include "validation/support/memory.h"

void set_list(tw_op *op, int attribute, const tw_list *list)
{
    struct text text;
    FILE *stream = text_open(&text);
    for (int i = 0; i < list->count; i++)
        fprintf(stream, "%s%" PRId64, i ? "," : "", list->at[i]);
    op_set(op, op_attribute(op->code, attribute)->name, text_close(&text), &(struct problem){""});
    free(text.chars);
}

/* A lone axis that goes leaves an empty text, which changes nothing. */
static tw_list renumbered(tw_list axes, int rank, int gone)
{
    tw_list kept = {0};
    for (int i = 0; i < axes.count; i++) {
        const int64_t written = axes.at[i], axis = written < 0 ? written + rank : written;
        if (axis != gone)
            kept.at[kept.count++] = written < 0 ? written + (axis < gone) : written - (axis > gone);
    }
    return kept;
}

/* An entry for each axis; or two, with all the starts before the ends. */
static tw_list without_entries(tw_list entries, int rank, int gone)
{
    tw_list kept = {0};
    for (int i = 0; i < entries.count; i++)
        if (entries.count % rank || i % rank != gone)
            kept.at[kept.count++] = entries.at[i];
    return kept;
}

/* ONNX's names tell what an attribute is. A wrong guess makes a candidate that is passed over. */
void renumber_axes(struct test_case *c, int rank, int back)
{
    tw_op *op = &c->op;
    for (int i = 0; back < rank && op_attribute(op->code, i); i++) {
        const tw_attribute_info *info = op_attribute(op->code, i);
        const bool is_list = info->kind == TW_ATTRIBUTE_LIST;
        const bool names_axes = !strcmp(info->name, "axis") || !strcmp(info->name, "axes") ||
                                !strcmp(info->name, "perm");
        if (!is_list && (!names_axes || info->kind != TW_ATTRIBUTE_INTEGER))
            continue;
        const tw_list list = (names_axes ? renumbered : without_entries)(attribute_list(c, i), rank,
                                                                         rank - 1 - back);
        set_list(op, i, &list);
    }
}
