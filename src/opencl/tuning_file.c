#include "src/opencl/tuning_file.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "src/opencl/files.h"

#define HEADING "twinop tuning "
#define FORMAT "1"

/* An entry's fields, which tabs divide. Those before VARIANT are its key. */
enum field { DEVICE, DRIVER, KERNELS, CLASS, VARIANT, KNOBS, CHECKSUM, FIELDS };

enum { MOST_FILE_BYTES = 4 << 20, MOST_KEY_BYTES = TW_TUNING_ENTRY_BYTES - 2 * TW_KNOBS_BYTES };

extern const char twi_kernels_checksum[];

/* NULL if the line has too few. */
static const char *field_of(const char *line, enum field field)
{
    for (; line && field; field--) {
        line += strcspn(line, "\t\n");
        line = *line == '\t' ? line + 1 : NULL;
    }
    return line;
}

/* Whether the fields before `end` are the same. The second has them all. */
static bool starts_alike(const char *line, const char *key, enum field end)
{
    return !strncmp(line, key, (size_t)(field_of(key, end) - key));
}

static void append_field(char *entry, const char *first, const char *second)
{
    char *at = entry + strlen(entry);
    twi_append(entry, MOST_KEY_BYTES, "%s, %s", first, second);
    for (; *at; at++)
        if ((unsigned char)*at < ' ')
            *at = ' ';
    twi_append(entry, MOST_KEY_BYTES, "\t");
}

/* With no call, it ends before the class. */
static bool make_key(const tw_context *context, const twi_call *call,
                     char key[TW_TUNING_ENTRY_BYTES])
{
    const tw_device_info *device = &context->device.info;
    const char *options = context->build_options;
    twi_text kernels = {""};
    twi_append(kernels.chars, sizeof kernels.chars, "%s", twi_kernels_checksum);
    if (*options)
        twi_append(kernels.chars, sizeof kernels.chars, " %016" PRIx64,
                   twi_hash(options, strlen(options)));
    *key = 0;
    append_field(key, device->platform, device->name);
    append_field(key, device->driver, device->version);
    append_field(key, tw_version(), kernels.chars);
    const bool fits = call && twi_append_class(call, key, MOST_KEY_BYTES);
    twi_append(key, TW_TUNING_ENTRY_BYTES, "\t");
    return fits;
}

static twi_text checksum_of(const char *line, size_t length)
{
    twi_text text;
    snprintf(text.chars, sizeof text.chars, "%016" PRIx64, twi_hash(line, length));
    return text;
}

static bool is_sound(const char *line)
{
    const char *sum = field_of(line, CHECKSUM);
    return sum && !strcmp(sum, checksum_of(line, (size_t)(sum - line)).chars);
}

tw_status tw_plan_tuning_entry(const tw_plan *plan, char entry[TW_TUNING_ENTRY_BYTES],
                               tw_error *error)
{
    char made[TW_TUNING_ENTRY_BYTES], knobs[TW_KNOBS_BYTES];
    if (!plan || !entry)
        return twi_invalid(error, "%s is NULL", plan ? "entry" : "plan");
    if (!make_key(plan->context, &plan->call, made))
        return twi_unsupported(error, "%s: its attributes are too long for a tuning file",
                               plan->call.info->name);
    tw_knobs_print(&plan->knobs, knobs);
    twi_append(made, sizeof made, "%s\t%s\t", plan->variant.name, knobs);
    twi_append(made, sizeof made, "%s", checksum_of(made, strlen(made)).chars);
    memcpy(entry, made, strlen(made) + 1);
    return TW_OK;
}

bool twi_find_tuning(const tw_context *context, const twi_call *call, twi_tuning *tuning)
{
    char key[TW_TUNING_ENTRY_BYTES], knobs[TW_KNOBS_BYTES];
    const char *line = context->tunings;
    if (!line || !make_key(context, call, key))
        return false;
    while (*line && !starts_alike(line, key, VARIANT))
        line = strchr(line, '\n') + 1;
    if (!*line)
        return false;
    const char *variant = field_of(line, VARIANT), *text = field_of(line, KNOBS);
    snprintf(tuning->variant, sizeof tuning->variant, "%.*s", (int)strcspn(variant, "\t"), variant);
    snprintf(knobs, sizeof knobs, "%.*s", (int)strcspn(text, "\t"), text);
    return tw_knobs_read(knobs, &tuning->knobs, NULL) == TW_OK;
}

/* A file's lines, which are cut up as they are taken. */
struct reading {
    char *contents, *next, *end;
    int number; /* of the latest */
};

/* Without its end, as any system has it, or a byte-order mark, which joined files have in any
 * line. A 0 within it leaves it short, and so damaged. */
static char *take_line(struct reading *reading)
{
    static const char mark[] = "\xef\xbb\xbf";
    char *line = reading->next;
    if (line >= reading->end)
        return NULL;
    char *end = line;
    while (end < reading->end && *end != '\r' && *end != '\n')
        end++;
    reading->next = end + (strncmp(end, "\r\n", 2) ? 1 : 2);
    reading->number++;
    while (end > line && end[-1] == ' ')
        end--;
    *end = 0;
    return strncmp(line, mark, strlen(mark)) ? line : line + strlen(mark);
}

/* Its contents are to be freed either way. A missing file is as good as an empty one, if
 * `may_miss`. */
static tw_status open_reading(const char *path, bool may_miss, struct reading *reading,
                              tw_error *error)
{
    size_t size = 0;
    *reading = (struct reading){.contents = twi_read_file(path, MOST_FILE_BYTES, &size)};
    if (!reading->contents && errno == ENOENT && may_miss)
        return TW_OK;
    if (!reading->contents && errno == EFBIG)
        return twi_invalid(error, "it has more than %d MiB", MOST_FILE_BYTES >> 20);
    if (!reading->contents && errno == EINVAL)
        return twi_invalid(error, "it is not a regular file");
    if (!reading->contents)
        return errno == ENOMEM ? twi_no_memory(error) : twi_invalid(error, "%s", strerror(errno));
    reading->next = reading->contents;
    reading->end = reading->contents + size;
    if (strspn(reading->contents, " \r\n") == size)
        reading->next = reading->end;
    const char *heading = take_line(reading);
    if (heading && strncmp(heading, HEADING, strlen(HEADING)) != 0)
        return twi_invalid(error, "it does not start with \"" HEADING FORMAT "\"");
    if (heading && strcmp(heading + strlen(HEADING), FORMAT) != 0)
        return twi_invalid(error, "it has format %.20s, and this release reads " FORMAT,
                           heading + strlen(HEADING));
    return TW_OK;
}

/* Files that were joined have a heading each. */
static bool is_remark(const char *line)
{
    return !*line || *line == '#' || !strcmp(line, HEADING FORMAT);
}

/* Appends to a text that has room, and gives its new end. */
static char *put_line(char *end, const char *line)
{
    return stpcpy(stpcpy(end, line), "\n");
}

/* Stale entries are worth no warning beside fresh ones: they may serve another driver. */
static tw_status keep_entries(tw_context *context, const char *path, struct reading *reading,
                              tw_error *error)
{
    char key[TW_TUNING_ENTRY_BYTES];
    char *end = context->tunings = calloc((size_t)(reading->end - reading->contents) + 2, 1);
    const char *stale = NULL;
    int damaged = 0, first_damaged = 0;
    if (!end)
        return twi_no_memory(error);
    make_key(context, NULL, key);
    for (const char *line; (line = take_line(reading));) {
        if (is_remark(line))
            continue;
        if (!is_sound(line))
            first_damaged = damaged++ ? first_damaged : reading->number;
        else if (starts_alike(line, key, CLASS))
            end = put_line(end, line);
        else if (starts_alike(line, key, DRIVER))
            stale = starts_alike(line, key, KERNELS) ? "other kernels or build options"
                                                     : "another driver";
    }
    if (damaged)
        twi_log(context, "ignoring %d damaged line%s of the tuning file %s, from line %d", damaged,
                damaged == 1 ? "" : "s", path, first_damaged);
    if (stale && !*context->tunings)
        twi_log(context, "ignoring the tuning file %s: it is for %s; run `twinop tune` again", path,
                stale);
    return TW_OK;
}

static const char *named_file(const char *given)
{
    const char *named = given ? given : getenv("TWINOP_TUNING");
    return named && *named ? named : NULL;
}

static bool find_file(const char *given, const char *cache_dir, char path[PATH_MAX])
{
    if (named_file(given))
        return snprintf(path, PATH_MAX, "%s", named_file(given)) < PATH_MAX;
    return cache_dir && snprintf(path, PATH_MAX, "%s/tuning.txt", cache_dir) < PATH_MAX;
}

tw_status twi_tunings_load(tw_context *context, const char *file, tw_error *error)
{
    char path[PATH_MAX];
    struct reading reading;
    tw_error failure;
    if (!find_file(file, context->cache_dir, path))
        return TW_OK;
    tw_status status = open_reading(path, !named_file(file), &reading, &failure);
    if (status == TW_INVALID && (named_file(file) || !access(path, F_OK)))
        twi_log(context, "ignoring the tuning file %s: %s", path, failure.message);
    if (status == TW_OK && reading.contents)
        status = keep_entries(context, path, &reading, NULL);
    free(reading.contents);
    return status == TW_NO_MEMORY ? twi_no_memory(error) : TW_OK;
}

/* Every other line stays, damaged or not. */
static tw_status merge(const char *path, struct reading *old, const char *entry, tw_error *error)
{
    char *text = malloc(sizeof HEADING FORMAT + (size_t)(old->end - old->contents) +
                        TW_TUNING_ENTRY_BYTES + 2);
    if (!text)
        return twi_no_memory(error);
    char *end = put_line(text, HEADING FORMAT);
    for (const char *line; (line = take_line(old));)
        if (!entry || !starts_alike(line, entry, VARIANT))
            end = put_line(end, line);
    if (entry)
        end = put_line(end, entry);
    tw_status status = TW_OK;
    if (end - text > MOST_FILE_BYTES)
        status = twi_invalid(error, "it would have more than %d MiB", MOST_FILE_BYTES >> 20);
    else if (!twi_replace_file(path, &(struct iovec){text, (size_t)(end - text)}, 1))
        status = twi_invalid(error, "%s", strerror(errno));
    free(text);
    return status;
}

/* The file itself is replaced, so writers take turns at its folder. Closing it ends the turn. */
static int lock_folder(const char *path)
{
    char copy[PATH_MAX];
    snprintf(copy, sizeof copy, "%s", path);
    const int folder = open(dirname(copy), O_RDONLY | O_CLOEXEC | O_DIRECTORY);
    while (folder >= 0 && flock(folder, LOCK_EX) && errno == EINTR)
        continue;
    return folder;
}

/* A file that takes another's place heeds neither the umask, nor a link to a file that is yet to
 * be, nor a ban on writing. Opening it does. */
static bool open_for_writing(const char *path)
{
    twi_make_parents(path);
    const int file =
        open(path, O_WRONLY | O_CREAT | O_CLOEXEC | O_NONBLOCK | O_NOCTTY, DEFFILEMODE);
    return file >= 0 && !close(file);
}

static tw_status update_file(const char *path, const char *entry, tw_error *error)
{
    char target[PATH_MAX];
    if (!open_for_writing(path) || !realpath(path, target))
        return twi_invalid(error, "%s", strerror(errno));
    const int folder = lock_folder(target);
    struct reading old;
    tw_status status = open_reading(target, true, &old, error);
    if (status == TW_OK)
        status = merge(target, &old, entry, error);
    free(old.contents);
    if (folder >= 0)
        close(folder);
    return status;
}

tw_status tw_tuning_store(const char *file, const char *entry, tw_error *error)
{
    char cache[PATH_MAX], path[PATH_MAX];
    if (entry && (strlen(entry) >= TW_TUNING_ENTRY_BYTES || !is_sound(entry)))
        return twi_invalid(error, "the entry is not one of tw_plan_tuning_entry");
    if (!find_file(file, twi_find_cache(NULL, cache) ? cache : NULL, path))
        return twi_invalid(error, "the tuning file has no path, or too long a one");
    tw_error failure;
    const tw_status status = update_file(path, entry, &failure);
    return status == TW_OK ? TW_OK
                           : twi_fail(error, status, "cannot write the tuning file %.300s: %s",
                                      path, failure.message);
}
