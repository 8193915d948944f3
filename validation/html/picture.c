/* A map of wrong elements as SVG. A cell is filled to the height of its share, so that the picture
 * needs no colour. */
#include <inttypes.h>

#include "validation/html/failure.h"
#include "validation/html/markup.h"
#include "validation/judge/map.h"

enum { CELL = 12, TOP = 18, DIGIT_WIDTH = 7 };

struct picture {
    int64_t rows, columns; /* of elements */
    int height, width;     /* in cells */
    const char *cells[MAP_HEIGHT];
};

static bool read_picture(const json_t *map, struct picture *picture)
{
    const json_t *cells = json_object_get(map, "cells");
    *picture = (struct picture){integer_field(map, "rows"), integer_field(map, "columns"),
                                .height = (int)json_array_size(cells)};
    if (!picture->height || picture->height > MAP_HEIGHT || picture->height > picture->rows)
        return false;
    for (int row = 0; row < picture->height; row++) {
        const char *digits = picture->cells[row] = json_string_value(json_array_get(cells, row));
        const int width = digits ? (int)strspn(digits, "0123456789") : 0;
        if (!width || digits[width] || (row && width != picture->width))
            return false;
        picture->width = width;
    }
    return picture->width <= MAP_WIDTH && picture->width <= picture->columns;
}

static void put_wrong_cells(FILE *stream, const struct picture *picture)
{
    fputs("<path class=wrong d=\"", stream);
    for (int row = 0; row < picture->height; row++)
        for (int column = 0, length = 0; column < picture->width; column += length) {
            const char digit[] = {picture->cells[row][column], 0};
            const int height = *digit == '9' ? CELL : 2 + *digit - '0';
            length = (int)strspn(picture->cells[row] + column, digit);
            if (*digit != '0')
                fprintf(stream, "M%d %dh%dv-%dh-%dz", column * CELL, (row + 1) * CELL,
                        length * CELL, height, length * CELL);
        }
    fputs("\"/>", stream);
}

static void put_grid(FILE *stream, const struct picture *picture)
{
    fputs("<path class=grid d=\"", stream);
    for (int row = 0; row <= picture->height; row++)
        fprintf(stream, "M0 %dh%d", row * CELL, picture->width * CELL);
    for (int column = 0; column <= picture->width; column++)
        fprintf(stream, "M%d 0v%d", column * CELL, picture->height * CELL);
    fputs("\"/>", stream);
}

static int label_width(int64_t number)
{
    return DIGIT_WIDTH * snprintf(NULL, 0, "%" PRId64, number);
}

static void put_label(FILE *stream, int x, int y, const char *anchor, int64_t number)
{
    fprintf(stream, "<text x=\"%d\" y=\"%d\" text-anchor=\"%s\">%" PRId64 "</text>", x, y, anchor,
            number);
}

static void put_drawing(FILE *stream, const struct picture *picture)
{
    const int left = label_width(picture->rows - 1) + 8, right = picture->width * CELL;
    const int width = left + right + 2, height = TOP + picture->height * CELL + 2;
    fprintf(stream,
            "<svg role=img aria-label=\"where the wrong elements lie\" width=\"%d\" "
            "viewBox=\"-%d -%d %d %d\">",
            width * 5 / 4, left, TOP, width, height);
    put_wrong_cells(stream, picture);
    put_grid(stream, picture);
    put_label(stream, 3, -5, "start", 0);
    if (picture->width > 1)
        put_label(stream, right - 2, -5, "end", picture->columns - 1);
    put_label(stream, -5, CELL - 2, "end", 0);
    if (picture->height > 1)
        put_label(stream, -5, picture->height * CELL - 2, "end", picture->rows - 1);
    fputs("</svg>", stream);
}

void put_picture(FILE *stream, const json_t *map)
{
    struct picture picture;
    if (!read_picture(map, &picture)) {
        fputs("The record's map cannot be read.", stream);
        return;
    }
    fputs("<figure>", stream);
    put_drawing(stream, &picture);
    fputs("<figcaption>", stream);
    put_between(stream, "<code>", text_field(map, "tensor"), NAME_BYTES, "</code>: ");
    put_counted(stream, picture.columns, "column");
    fputs(" across (the last axis), ", stream);
    put_counted(stream, picture.rows, "row");
    fputs(" down (the other axes). ", stream);
    fputs(picture.rows == picture.height && picture.columns == picture.width
              ? "A filled cell is a wrong element."
              : "Each cell is filled by the share of its elements that are wrong.",
          stream);
    fputs("</figcaption></figure>", stream);
}
