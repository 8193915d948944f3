/* Program binaries on disk. A file holds its whole key, the binary's checksum and the binary; its
 * name is only a hash of the key. Drivers crash on damaged binaries, so none reaches them. */
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "src/opencl/context.h"
#include "src/opencl/files.h"

enum { MAX_FILE_BYTES = 1 << 28 };

struct entry {
    char *key;
    size_t key_size;
    char path[PATH_MAX];
};

static bool name_entry(struct entry *entry, const tw_context *context, const twi_program *program)
{
    const tw_device_info *device = &context->device.info;
    if (!context->cache_dir || asprintf(&entry->key, "twinop binary 1\n%s\n%s\n%s\n%s\n%s\n%s",
                                        device->platform, device->name, device->version,
                                        device->driver, program->options, program->source) < 0)
        return false;
    entry->key_size = strlen(entry->key) + 1;
    if (snprintf(entry->path, sizeof entry->path, "%s/%016" PRIx64 ".bin", context->cache_dir,
                 twi_hash(entry->key, entry->key_size)) < (int)sizeof entry->path)
        return true;
    free(entry->key);
    return false;
}

static cl_program from_contents(const tw_context *context, const twi_program *program,
                                const struct entry *entry, const unsigned char *contents,
                                size_t size, cl_int *code)
{
    uint64_t checksum = 0;
    const size_t header = entry->key_size + sizeof checksum;
    if (size <= header || memcmp(contents, entry->key, entry->key_size) != 0)
        return NULL;
    memcpy(&checksum, contents + entry->key_size, sizeof checksum);
    const unsigned char *binary = contents + header;
    size -= header;
    if (checksum != twi_hash(binary, size))
        return NULL;
    return twi_from_binary(context, binary, size, program->options, code);
}

cl_program twi_cache_load(const tw_context *context, const twi_program *program)
{
    struct entry entry;
    if (!name_entry(&entry, context, program))
        return NULL;
    size_t size = 0;
    unsigned char *contents = (unsigned char *)twi_read_file(entry.path, MAX_FILE_BYTES, &size);
    cl_int code = CL_SUCCESS;
    cl_program cl =
        contents ? from_contents(context, program, &entry, contents, size, &code) : NULL;
    if (!cl && !twi_ran_out(code) && (contents || errno == EFBIG))
        twi_log(context, "%s is damaged or stale; building from source", entry.path);
    free(contents);
    free(entry.key);
    return cl;
}

static bool write_entry(const struct entry *entry, unsigned char *binary, size_t size)
{
    uint64_t checksum = twi_hash(binary, size);
    const struct iovec pieces[] = {
        {entry->key, entry->key_size}, {&checksum, sizeof checksum}, {binary, size}};
    return twi_replace_file(entry->path, pieces, TWI_COUNT(pieces));
}

void twi_cache_store(const tw_context *context, const twi_program *program)
{
    struct entry entry;
    if (!name_entry(&entry, context, program))
        return;
    size_t size = 0;
    cl_int code = CL_SUCCESS;
    unsigned char *binary = twi_binary_of(context, program->cl, &size, &code);
    if (binary && !write_entry(&entry, binary, size))
        twi_log(context, "cannot write %s: %s", entry.path, strerror(errno));
    free(binary);
    free(entry.key);
}
