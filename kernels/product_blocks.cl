/* A product on a CPU. A work-item sums ROWS rows of STRIPS strips. It copies DEEP of their depth at a
 * time into the first cache as plain numbers, whatever their type, layout and padding, and then
 * keeps the sums of a few rows in registers. */
#include "kernels/product/operands.cl"

#define DEEP 64
#ifdef __AVX512F__
#define KEPT 8
#else
#define KEPT 2
#endif

struct cache {
    numbers right[DEEP][STRIPS], sums[ROWS][STRIPS];
    union {
        numbers vectors[DEEP / WIDTH];
        NUMBER at[DEEP];
    } left[KEPT];
};

INLINE void copy_left(const struct task *task, __local struct cache *cache, long first_row,
                      long offset, int deep)
{
    const struct product *p = &task->p;
    for (int i = 0; i < KEPT; i++) {
        const long row = min(first_row + i, p->rows - 1);
        const struct coding coding = left_coding(task, row);
        __global const BITS(T) *from = task->left + offset + row * p->left_row;
        for (int k = 0; k < deep; k += WIDTH) {
            PREFETCH(from + KEPT * p->left_row + k * p->left_depth);
            cache->left[i].vectors[k / WIDTH] = load_deep(from, p->left_depth, k, deep, coding);
        }
    }
}

INLINE void multiply(__local struct cache *cache, int first_row, int deep)
{
    numbers sums[KEPT][STRIPS];
    FOR_EACH(i, KEPT)
        FOR_EACH(j, STRIPS)
            sums[i][j] = cache->sums[first_row + i][j];
    for (int k = 0; k < deep; k++)
        FOR_EACH(i, KEPT)
            FOR_EACH(j, STRIPS)
                sums[i][j] += cache->left[i].at[k] * cache->right[k][j];
    FOR_EACH(i, KEPT)
        FOR_EACH(j, STRIPS)
            cache->sums[first_row + i][j] = sums[i][j];
}

KERNEL void product_blocks(PARAMETERS)
{
    __local struct cache cache;
    BEGIN_TASK(task);
    const struct product *p = &task.p;
    long block = task.part;
    const long first_strip = take_digit(&block, parts_of(count_strips(p, WIDTH), STRIPS)) * STRIPS;
    const long first_row = block * ROWS;
    const int rows = (int)min(p->rows - first_row, (long)ROWS);
    struct strip strips[STRIPS];
    FOR_EACH(j, STRIPS) {
        strips[j] = find_strip(p, first_strip + j, WIDTH);
        for (int i = 0; i < parts_of(rows, KEPT) * KEPT; i++)
            cache.sums[i][j] = 0;
    }

    FOR_EACH_TAP(p)
        for (long depth = 0; depth < p->depth; depth += DEEP) {
            const int deep = (int)min(p->depth - depth, (long)DEEP);
            struct meeting meeting;
            for (int j = 0; j < STRIPS; j++) {
                const struct coding coding = right_coding(&task, strips[j].column, strips[j].count);
                meeting = meet(p, &strips[j], tap);
                for (int k = 0; k < deep; k++)
                    cache.right[k][j] = load_across(&task, meeting, depth + k, coding);
            }
            for (int i = 0; i < rows; i += KEPT) {
                copy_left(&task, &cache, first_row + i, meeting.left + depth * p->left_depth, deep);
                multiply(&cache, i, deep);
            }
        }
    for (int i = 0; i < rows; i++)
        for (int j = 0; j < STRIPS; j++)
            finish(&task, first_row + i, &strips[j], cache.sums[i][j]);
}

/* lint: 4 -DT=f32 -DY=f32 -DWHOLE=0 -DSLIDING=2 -DROWS=128 -DSTRIPS=2 */
