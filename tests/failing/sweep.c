#include "tests/failing/sweep.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "tests/failing/imports.h"

static enum resource swept;

void give_up(const char *condition, const char *format, ...)
{
    char details[1500];
    va_list args;
    watching = false;
    va_start(args, format);
    vsnprintf(details, sizeof details, format, args);
    va_end(args);
    ck_abort_msg("with call %ld (%s) failing %s, not %.200s: %s", turns->doom.number, turns->failed,
                 turns->doom.lasting ? "for good" : "once", condition, details);
    abort();
}

bool spare(bool spared)
{
    const bool was = turns->doom.resource == NO_RESOURCE;
    turns->doom.resource = spared ? NO_RESOURCE : swept;
    return was;
}

/* A device that cannot be listed is not there, and the message then says why. */
static void check_blame(tw_status status)
{
    const bool memory = swept == HEAP || turns->doom.code == CL_OUT_OF_HOST_MEMORY;
    const char *message = error.message;
    const tw_status right = swept == OPENCL && strstr(message, "a driver failed") ? TW_NO_DEVICE
                            : swept == DISK                                       ? TW_INVALID
                            : memory                                              ? TW_NO_MEMORY
                                     : TW_DEVICE_FAILURE;
    const char *cause = swept == DISK   ? "No space left"
                        : swept == HEAP ? "memory"
                        : memory        ? "CL_OUT_OF_HOST_MEMORY"
                                        : "CL_OUT_OF_RESOURCES";
    require(turns->failures, "%s", message);
    require(status == right && error.status == right, "%s: %s", tw_status_name(status), message);
    require(strcasestr(message, cause), "%s", message);
    if (swept == OPENCL && !turns->doom.lasting && strcmp(turns->failed, MOCK_EXECUTION) != 0)
        require(strstr(message, turns->failed) || strstr(message, "sm_90a"), "%s", message);
}

bool must_repeat(tw_status status, bool unchanged)
{
    static bool repeating;
    if (status == TW_OK) {
        require(!*error.message, "%s", error.message);
        if (repeating)
            spare(false);
        return repeating = false;
    }
    require(turns->doom.resource != NO_RESOURCE, "%s", error.message);
    check_blame(status);
    require(unchanged, "%s", error.message);
    error = (tw_error){0};
    spare(true);
    return repeating = true;
}

static void run_doomed(struct doom doom, scenario *use, const void *user)
{
    const long objects = turns->objects, blocks = turns->blocks;
    swept = doom.resource;
    turns_doom(doom);
    use(user);
    require(turns->objects == objects, "%ld are left", turns->objects - objects);
    require(turns->blocks == blocks, "%ld are left", turns->blocks - blocks);
}

long survey(enum resource resource, scenario *use, const void *user)
{
    run_doomed((struct doom){.resource = resource}, use, user);
    return turns->calls;
}

void sweep(enum resource resource, scenario *use, const void *user)
{
    static const int codes[] = {CL_OUT_OF_RESOURCES, CL_OUT_OF_HOST_MEMORY};
    const long calls = survey(resource, use, user);
    ck_assert_int_gt(calls, 0);
    for (long number = 1; number <= calls; number++)
        for (int way = 0; way < (resource == OPENCL ? 4 : 2); way++) {
            run_doomed((struct doom){resource, NULL, number, way % 2, codes[way / 2]}, use, user);
            require(turns->failures, "of %ld calls", calls);
            note_failed(turns->failed);
        }
}
