/* Program binaries on disk. A file holds its whole key, the binary's checksum and the binary; its
 * name is only a hash of the key. Drivers crash on damaged binaries, so none reaches them. */
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "src/opencl/context.h"

enum { MAX_FILE_BYTES = 1 << 28 };

struct entry {
    char *key;
    size_t key_size;
    char path[PATH_MAX];
};

/* FNV-1a. */
static uint64_t hash_of(const void *bytes, size_t count)
{
    uint64_t hash = UINT64_C(0xcbf29ce484222325);
    for (size_t i = 0; i < count; i++)
        hash = (hash ^ ((const unsigned char *)bytes)[i]) * UINT64_C(0x100000001b3);
    return hash;
}

static bool name_entry(struct entry *entry, const tw_context *context, const twi_program *program)
{
    const tw_device_info *device = &context->device.info;
    if (!context->cache_dir || asprintf(&entry->key, "twinop binary 1\n%s\n%s\n%s\n%s\n%s\n%s",
                                        device->platform, device->name, device->version,
                                        device->driver, program->options, program->source) < 0)
        return false;
    entry->key_size = strlen(entry->key) + 1;
    if (snprintf(entry->path, sizeof entry->path, "%s/%016" PRIx64 ".bin", context->cache_dir,
                 hash_of(entry->key, entry->key_size)) < (int)sizeof entry->path)
        return true;
    free(entry->key);
    return false;
}

static cl_program from_contents(const tw_context *context, const twi_program *program,
                                const struct entry *entry, const unsigned char *contents,
                                size_t size)
{
    uint64_t checksum = 0;
    const size_t header = entry->key_size + sizeof checksum;
    if (size <= header || memcmp(contents, entry->key, entry->key_size) != 0)
        return NULL;
    memcpy(&checksum, contents + entry->key_size, sizeof checksum);
    const unsigned char *binary = contents + header;
    size -= header;
    if (checksum != hash_of(binary, size))
        return NULL;
    cl_program cl =
        clCreateProgramWithBinary(context->cl, 1, &context->device.id, &size, &binary, NULL, NULL);
    if (cl && clBuildProgram(cl, 1, &context->device.id, program->options, NULL, NULL)) {
        clReleaseProgram(cl);
        return NULL;
    }
    return cl;
}

cl_program twi_cache_load(const tw_context *context, const twi_program *program)
{
    struct entry entry;
    if (!name_entry(&entry, context, program))
        return NULL;
    cl_program cl = NULL;
    FILE *file = fopen(entry.path, "rbe");
    if (file) {
        struct stat status;
        const bool sane = !fstat(fileno(file), &status) && status.st_size < MAX_FILE_BYTES;
        unsigned char *contents = sane ? malloc((size_t)status.st_size + 1) : NULL;
        if (contents)
            cl = from_contents(context, program, &entry, contents,
                               fread(contents, 1, (size_t)status.st_size, file));
        if (!cl)
            twi_log(context, "%s is damaged or stale; building from source", entry.path);
        free(contents);
        fclose(file);
    }
    free(entry.key);
    return cl;
}

/* A wrapped context may have several devices, and a program has a binary slot for each. */
static unsigned char *binary_of(const tw_context *context, cl_program cl, size_t *size)
{
    enum { MAX_DEVICES = 64 };
    cl_device_id devices[MAX_DEVICES] = {0};
    size_t sizes[MAX_DEVICES] = {0};
    unsigned char *binaries[MAX_DEVICES] = {0};
    size_t used = 0, ours = 0;
    if (clGetProgramInfo(cl, CL_PROGRAM_DEVICES, sizeof devices, devices, &used) ||
        clGetProgramInfo(cl, CL_PROGRAM_BINARY_SIZES, sizeof sizes, sizes, NULL))
        return NULL;
    while (ours + 1 < MAX_DEVICES && devices[ours] != context->device.id)
        ours++;
    *size = sizes[ours];
    binaries[ours] = *size ? malloc(*size) : NULL;
    if (binaries[ours] && clGetProgramInfo(cl, CL_PROGRAM_BINARIES, used, binaries, NULL)) {
        free(binaries[ours]);
        return NULL;
    }
    return binaries[ours];
}

static void make_parents(char *path)
{
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = 0;
        mkdir(path, S_IRWXU);
        *slash = '/';
    }
}

static bool write_entry(const struct entry *entry, const unsigned char *binary, size_t size)
{
    char temporary[sizeof entry->path + sizeof ".XXXXXX"];
    snprintf(temporary, sizeof temporary, "%s.XXXXXX", entry->path);
    make_parents(temporary);
    const int descriptor = mkostemp(temporary, O_CLOEXEC);
    if (descriptor < 0)
        return false;
    const uint64_t checksum = hash_of(binary, size);
    bool ok = write(descriptor, entry->key, entry->key_size) == (ssize_t)entry->key_size &&
              write(descriptor, &checksum, sizeof checksum) == sizeof checksum &&
              write(descriptor, binary, size) == (ssize_t)size;
    ok = !close(descriptor) && ok && !rename(temporary, entry->path);
    if (!ok)
        unlink(temporary);
    return ok;
}

void twi_cache_store(const tw_context *context, const twi_program *program)
{
    struct entry entry;
    if (!name_entry(&entry, context, program))
        return;
    size_t size = 0;
    unsigned char *binary = binary_of(context, program->cl, &size);
    if (binary && !write_entry(&entry, binary, size))
        twi_log(context, "cannot write %s: %s", entry.path, strerror(errno));
    free(binary);
    free(entry.key);
}
