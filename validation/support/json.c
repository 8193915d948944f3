#include "validation/support/json.h"

#include <ctype.h>
#include <math.h>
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

json_t *json_taking(char *bytes)
{
    json_t *text = json_text(bytes);
    free(bytes);
    return text;
}

json_t *json_device(const tw_device_info *device)
{
    return must(json_pack(
        "{so so so so ss sI sI sI sI sb sb sb}", "name", json_text(device->name), "platform",
        json_text(device->platform), "driver", json_text(device->driver), "version",
        json_text(device->version), "kind", tw_device_kind_name(device->kind), "compute_units",
        (json_int_t)device->compute_units, "max_group_size", (json_int_t)device->max_group_size,
        "max_buffer_bytes", (json_int_t)device->max_buffer_bytes, "memory_bytes",
        (json_int_t)device->memory_bytes, "subnormals", device->subnormals, "exact_division",
        device->exact_division, "tensor_cores", device->tensor_cores));
}

tw_device_info device_of(const json_t *record)
{
    tw_device_info device = {.size = sizeof device,
                             .max_buffer_bytes = integer_field(record, "max_buffer_bytes"),
                             .memory_bytes = integer_field(record, "memory_bytes"),
                             .compute_units = integer_field(record, "compute_units"),
                             .subnormals = json_is_true(json_object_get(record, "subnormals")),
                             .tensor_cores = json_is_true(json_object_get(record, "tensor_cores"))};
    for (tw_device_kind kind = 0; kind <= TW_DEVICE_SIMULATOR; kind++)
        if (field_is(record, "kind", tw_device_kind_name(kind)))
            device.kind = kind;
    snprintf(device.name, sizeof device.name, "%s", text_field(record, "name"));
    snprintf(device.platform, sizeof device.platform, "%s", text_field(record, "platform"));
    snprintf(device.driver, sizeof device.driver, "%s", text_field(record, "driver"));
    return device;
}

bool same_device(const json_t *a, const json_t *b)
{
    return field_is(a, "name", text_field(b, "name")) &&
           field_is(a, "platform", text_field(b, "platform")) &&
           field_is(a, "driver", text_field(b, "driver"));
}

const char *text_field(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

long long integer_of(const json_t *value)
{
    const double real = json_real_value(value);
    return json_is_real(value) && real == trunc(real) && fabs(real) <= 0x1p53
               ? (long long)real
               : json_integer_value(value);
}

bool same_field_in(const json_t *a, const json_t *b, const char *key)
{
    const json_t *first = json_object_get(a, key), *second = json_object_get(b, key);
    return first == second || json_equal(first, second) ||
           (json_is_number(first) && json_is_number(second) &&
            json_number_value(first) == json_number_value(second) &&
            integer_of(first) == integer_of(second));
}
