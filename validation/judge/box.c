#include "validation/judge/box.h"

#include <inttypes.h>
#include <string.h>

int64_t box_volume(const tw_box *box, int rank)
{
    int64_t volume = 1;
    for (int axis = 0; axis < rank; axis++)
        volume *= box->end[axis] > box->begin[axis] ? box->end[axis] - box->begin[axis] : 0;
    return volume;
}

tw_box box_whole(const tw_desc *desc)
{
    tw_box box = {0};
    memcpy(box.end, desc->shape, sizeof box.end);
    return box;
}

tw_box box_intersection(tw_box a, const tw_box *b)
{
    for (int axis = 0; axis < TW_MAX_RANK; axis++) {
        if (b->begin[axis] > a.begin[axis])
            a.begin[axis] = b->begin[axis];
        if (b->end[axis] < a.end[axis])
            a.end[axis] = b->end[axis];
    }
    return a;
}

void print_box(FILE *stream, const tw_box *box, int rank)
{
    fputc('[', stream);
    for (int axis = 0; axis < rank; axis++)
        fprintf(stream, "%s%" PRId64 ":%" PRId64, axis ? ", " : "", box->begin[axis],
                box->end[axis]);
    fputc(']', stream);
}

void print_index(FILE *stream, const ref_tensor *tensor, int64_t dense)
{
    int64_t inner = ref_count(tensor);
    fputc('[', stream);
    for (int axis = 0; axis < tensor->rank; axis++) {
        inner /= tensor->shape[axis];
        fprintf(stream, "%s%" PRId64, axis ? ", " : "", dense / inner % tensor->shape[axis]);
    }
    fputc(']', stream);
}

static void locate(struct box_row *row)
{
    row->dense = 0;
    row->laid = row->desc->offset;
    for (int axis = 0; axis < row->desc->rank; axis++) {
        row->dense = row->dense * row->desc->shape[axis] + row->index[axis];
        row->laid += row->index[axis] * row->desc->strides[axis];
    }
}

struct box_row box_first_row(const tw_desc *desc, const tw_box *box)
{
    struct box_row row = {.desc = desc, .box = *box};
    const int last = desc->rank - 1;
    if (!box_volume(box, desc->rank))
        return row;
    memcpy(row.index, box->begin, sizeof row.index);
    row.length = last < 0 ? 1 : box->end[last] - box->begin[last];
    row.step = last < 0 ? 1 : desc->strides[last];
    locate(&row);
    return row;
}

void box_next_row(struct box_row *row)
{
    int axis = row->desc->rank - 2;
    for (; axis >= 0 && ++row->index[axis] == row->box.end[axis]; axis--)
        row->index[axis] = row->box.begin[axis];
    if (axis < 0)
        row->length = 0;
    locate(row);
}
