#include "validation/html/listing.h"

#include <stdlib.h>

#include "validation/html/markup.h"

FILE *listing_add(struct listing *listing, int most)
{
    if (!listing->count++)
        text_open(&listing->text);
    listing->left_out += listing->count > most;
    return listing->left_out ? NULL : listing->text.stream;
}

void listing_put(FILE *stream, const struct listing *listing)
{
    if (!listing->count)
        return;
    fflush(listing->text.stream);
    fputs(listing->text.chars, stream);
}

void listing_free(struct listing *listing)
{
    if (listing->count)
        free(text_close(&listing->text));
}

int names_number(struct names *names, const char *text, int most)
{
    char key[LINE_BYTES + 2];
    *stpncpy(key, text, sizeof key - 1) = 0;
    const json_t *known = json_object_get(names->numbers, key);
    if (known || names->count == most)
        return known ? (int)json_integer_value(known) : OTHER_NAME;
    if (!names->numbers)
        names->numbers = must(json_object());
    json_object_set_new_nocheck(names->numbers, key, json_integer(names->count));
    struct text markup;
    put_text(text_open(&markup), *text ? text : "(not given)", LINE_BYTES);
    names->markup[names->count] = text_close(&markup);
    return names->count++;
}

void names_free(struct names *names)
{
    json_decref(names->numbers);
    for (int i = 0; i < names->count; i++)
        free(names->markup[i]);
}
