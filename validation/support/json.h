/* Building and reading records. */
#ifndef VALIDATION_JSON_H
#define VALIDATION_JSON_H

#include <string.h>

#include <jansson.h>

#include <twinop/context.h>

/* Drivers' names and logs, and paths, are bytes. If they are not UTF-8, each one past ASCII becomes
 * a question mark. */
json_t *json_text(const char *bytes);

/* The same, and frees the text. */
json_t *json_taking(char *bytes);

json_t *json_device(const tw_device_info *device);
/* The reverse, as far as the record goes. */
tw_device_info device_of(const json_t *record);
/* Whether two records of devices name the same one, under the same driver. */
bool same_device(const json_t *a, const json_t *b);

/* "" if the field is not there. */
const char *text_field(const json_t *object, const char *key);

static inline bool field_is(const json_t *object, const char *key, const char *text)
{
    return !strcmp(text_field(object, key), text);
}

static inline double number_field(const json_t *object, const char *key)
{
    return json_number_value(json_object_get(object, key));
}

/* 0 if it is no whole number. Tools that filter a report may write 3 as 3.0. */
long long integer_of(const json_t *value);

static inline long long integer_field(const json_t *object, const char *key)
{
    return integer_of(json_object_get(object, key));
}

/* Whether both lack the field or have the same in it, where 3.0 is 3 again. */
bool same_field_in(const json_t *a, const json_t *b, const char *key);

#endif
