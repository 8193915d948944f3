#include "validation/judge/map.h"

/* `length` elements, cut into `cells` parts that differ by one at most. */
struct side {
    int64_t length, cells;
};

static struct side side_of(int64_t length, int64_t most)
{
    return (struct side){length, length < most ? length : most};
}

static struct side columns_of(const tw_desc *desc)
{
    return side_of(desc->rank ? desc->shape[desc->rank - 1] : 1, MAP_WIDTH);
}

static struct side rows_of(const tw_desc *desc)
{
    return side_of(tw_desc_elements(desc) / columns_of(desc).length, MAP_HEIGHT);
}

static int64_t cell_of(struct side side, int64_t place)
{
    return place * side.cells / side.length;
}

static int64_t start_of(struct side side, int64_t cell)
{
    return (cell * side.length + side.cells - 1) / side.cells;
}

static int64_t size_of(struct side side, int64_t cell)
{
    return start_of(side, cell + 1) - start_of(side, cell);
}

void map_add(struct map *map, const tw_desc *desc, int64_t index)
{
    const struct side columns = columns_of(desc);
    map->wrong[cell_of(rows_of(desc), index / columns.length)]
              [cell_of(columns, index % columns.length)]++;
}

json_t *map_record(const struct map *map, const tw_desc *desc, const char *name)
{
    const struct side rows = rows_of(desc), columns = columns_of(desc);
    json_t *cells = json_array();
    for (int row = 0; row < rows.cells; row++) {
        char digits[MAP_WIDTH + 1] = "";
        for (int column = 0; column < columns.cells; column++) {
            const int64_t wrong = map->wrong[row][column];
            const int64_t size = size_of(rows, row) * size_of(columns, column);
            digits[column] = (char)(wrong ? '1' + 8 * wrong / size : '0');
        }
        json_array_append_new(cells, json_string(digits));
    }
    return json_pack("{ss sI sI so}", "tensor", name, "rows", (json_int_t)rows.length, "columns",
                     (json_int_t)columns.length, "cells", cells);
}
