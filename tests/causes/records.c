#include "tests/causes/records.h"

json_t *record_for(const char *line, enum status status, const char *variant, const char *symptom)
{
    return json_pack("{ss ss ss% ss ss ss* ss*}", "type", "case", "case", line, "op", line,
                     strcspn(line, " "), "status", status_name(status), "variant", variant,
                     "reason", symptom, "symptom", symptom);
}
