#include "validation/report/json.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "validation/support/memory.h"

json_t *json_text(const char *bytes)
{
    json_t *text = json_string(bytes);
    if (text)
        return text;
    char *ascii = must(strdup(bytes));
    for (char *at = ascii; *at; at++)
        if (!isascii(*at))
            *at = '?';
    text = json_string(ascii);
    free(ascii);
    return must(text);
}

json_t *json_device(const tw_device_info *device)
{
    return must(json_pack(
        "{so so so so ss sI sI sI sI sb sb}", "name", json_text(device->name), "platform",
        json_text(device->platform), "driver", json_text(device->driver), "version",
        json_text(device->version), "kind", tw_device_kind_name(device->kind), "compute_units",
        (json_int_t)device->compute_units, "max_group_size", (json_int_t)device->max_group_size,
        "max_buffer_bytes", (json_int_t)device->max_buffer_bytes, "memory_bytes",
        (json_int_t)device->memory_bytes, "subnormals", device->subnormals, "exact_division",
        device->exact_division));
}

const char *text_field(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}
