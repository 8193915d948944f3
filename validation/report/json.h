/* Building and reading records. */
#ifndef VALIDATION_JSON_H
#define VALIDATION_JSON_H

#include <jansson.h>

#include <twinop/context.h>

/* Drivers' names and logs, and paths, are bytes. If they are not UTF-8, each one past ASCII becomes
 * a question mark. */
json_t *json_text(const char *bytes);

json_t *json_device(const tw_device_info *device);

/* "" if the field is not there. */
const char *text_field(const json_t *object, const char *key);

static inline double number_field(const json_t *object, const char *key)
{
    return json_number_value(json_object_get(object, key));
}

static inline long long integer_field(const json_t *object, const char *key)
{
    return json_integer_value(json_object_get(object, key));
}

#endif
