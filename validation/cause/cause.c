#include "validation/cause/cause.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"

struct causes *causes_new(void)
{
    return NULL;
}
void causes_add(struct causes *causes, const json_t *record)
{
}
json_t *causes_records(struct causes *causes)
{
    return json_array();
}
void causes_free(struct causes *causes)
{
}
