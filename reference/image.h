/* One image of a tensor, with its border. */
#ifndef REFERENCE_IMAGE_H
#define REFERENCE_IMAGE_H

#include "reference/writing.h"

typedef struct ref_image {
    const ref_tensor *tensor;
    int64_t height, width;
    int64_t first; /* the index of its first pixel */
    tw_border border;
    int64_t constant_value;
} ref_image;

static inline int64_t ref_image_count(const ref_tensor *tensor)
{
    int64_t count = 1;
    for (int axis = 0; axis < tensor->rank - 2; axis++)
        count *= tensor->shape[axis];
    return count;
}

static inline ref_image ref_image_of(const ref_tensor *tensor, int64_t number)
{
    const int64_t height = tensor->shape[tensor->rank - 2], width = tensor->shape[tensor->rank - 1];
    return (ref_image){tensor, height, width, .first = number * height * width};
}

static inline int64_t ref_pixel_index(const ref_image *image, int64_t row, int64_t column)
{
    return image->first + row * image->width + column;
}

static inline int64_t ref_nearest_inside(int64_t place, int64_t length)
{
    return place < 0 ? 0 : place >= length ? length - 1 : place;
}

/* An undefined border may hold anything; here it is replicated. */
static inline int64_t ref_pixel(const ref_image *image, int64_t row, int64_t column)
{
    const int64_t i = ref_nearest_inside(row, image->height);
    const int64_t j = ref_nearest_inside(column, image->width);
    if (image->border == TW_BORDER_CONSTANT && (i != row || j != column))
        return image->constant_value;
    return ref_whole(image->tensor, ref_pixel_index(image, i, j));
}

/* Whether a row or column, as `axis` is the last but one or the last, is valid or a defined border
 * beside a valid one. */
static inline bool ref_is_known(const ref_tensor *x, tw_border border, int axis, int64_t place)
{
    if (border != TW_BORDER_UNDEFINED)
        place = ref_nearest_inside(place, x->shape[axis]);
    return place >= x->valid.begin[axis] && place < x->valid.end[axis];
}

#endif
