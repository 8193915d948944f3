#include "validation/html/sample.h"

#include <stdlib.h>

#include "validation/html/failure.h"
#include "validation/html/markup.h"

static int symptom_of(struct sample *sample, const json_t *record)
{
    char *text = formatted("%s %s", status_name(status_of(record)), text_field(record, "symptom"));
    const int number = names_number(&sample->symptoms, text, MOST_SYMPTOMS);
    free(text);
    return number == OTHER_NAME ? MOST_SYMPTOMS : number;
}

static int least(int a, int b)
{
    return a < b ? a : b;
}

static int64_t rank_of(struct sample *sample, int op, int type, int symptom)
{
    if (!sample->seen[op])
        sample->seen[op] = zeroed(TYPES, sizeof *sample->seen[op]);
    uint16_t *seen = &sample->seen[op][type][symptom];
    *seen += *seen <= MOST_SHOWN;
    if (*seen > 1)
        return (int64_t)*seen << 32;
    return least(sample->kinds_of_op[op]++,
                 least(sample->kinds_of_type[type]++, sample->kinds_of_symptom[symptom]++));
}

static bool is_weaker(const struct shown *a, const struct shown *b)
{
    return a->rank != b->rank ? a->rank > b->rank : a->order > b->order;
}

void sample_offer(struct sample *sample, int op, int type, const json_t *record)
{
    struct shown offer = {op, type, rank_of(sample, op, type, symptom_of(sample, record)),
                          .order = sample->offered++};
    const bool full = sample->count == MOST_SHOWN;
    struct shown *place = &sample->at[full ? sample->weakest : sample->count++];
    if (full && is_weaker(&offer, place))
        return;
    struct text markup;
    put_failure(text_open(&markup), record);
    offer.markup = text_close(&markup);
    free(place->markup);
    *place = offer;
    for (int i = 0; i < sample->count; i++)
        if (is_weaker(&sample->at[i], &sample->at[sample->weakest]))
            sample->weakest = i;
}

static int strongest_first(const void *a, const void *b)
{
    return is_weaker(a, b) - is_weaker(b, a);
}

void sample_sort(struct sample *sample)
{
    qsort(sample->at, (size_t)sample->count, sizeof *sample->at, strongest_first);
}

void sample_free(struct sample *sample)
{
    for (int i = 0; i < sample->count; i++)
        free(sample->at[i].markup);
    for (int op = 0; op <= MOST_NAMES; op++)
        free(sample->seen[op]);
    names_free(&sample->symptoms);
}
