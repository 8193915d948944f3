/* The library's files of program binaries. The functions here stand in for the driver's. */
#include <glob.h>
#include <stdlib.h>

#include "src/opencl/context.h"
#include "tests/fuzz/fuzz.h"
#include "validation/support/memory.h"

static tw_context context = {.cache_dir = "cache", .device.info.name = "device"};
static const twi_program program = {.source = "kernel", .options = "-DA"};

/* What the driver has built, or was last given. */
static struct bytes binary;

static void hold(const void *bytes, size_t count)
{
    free(binary.at);
    binary = (struct bytes){memcpy(zeroed(count + 1, 1), bytes, count), count};
}

cl_int clGetProgramInfo(cl_program cl, cl_program_info name, size_t size, void *value, size_t *used)
{
    (void)cl, (void)size;
    if (name == CL_PROGRAM_BINARY_SIZES)
        *(size_t *)value = binary.count;
    if (name == CL_PROGRAM_BINARIES)
        memcpy(*(char **)value, binary.at, binary.count);
    if (used)
        *used = sizeof(void *);
    return CL_SUCCESS;
}

cl_program clCreateProgramWithBinary(cl_context cl, cl_uint count, const cl_device_id *devices,
                                     const size_t *sizes, const unsigned char **binaries,
                                     cl_int *statuses, cl_int *status)
{
    (void)cl, (void)count, (void)devices, (void)statuses;
    hold(*binaries, *sizes);
    if (status)
        *status = CL_SUCCESS;
    return (cl_program)&binary;
}

cl_int clBuildProgram(cl_program cl, cl_uint count, const cl_device_id *devices,
                      const char *options, void (*notify)(cl_program, void *), void *user)
{
    (void)cl, (void)count, (void)devices, (void)options, (void)notify, (void)user;
    return CL_SUCCESS;
}

static const char *cache_file(void)
{
    static char path[64];
    glob_t found;
    if (!*path) {
        PROMISE(!glob("cache/*.bin", 0, NULL, &found), "nothing was stored");
        snprintf(path, sizeof path, "%s", *found.gl_pathv);
        globfree(&found);
    }
    return path;
}

/* The file for the driver's binary. */
static struct bytes stored(void)
{
    twi_cache_store(&context, &program);
    return file_read(cache_file());
}

static bool same(struct bytes a, struct bytes b)
{
    return a.count == b.count && !memcmp(a.at, b.at, a.count);
}

/* The driver may get a binary only from the very file that would be stored for it. */
static bool try_file(struct bytes file)
{
    file_write(cache_file(), file.at, file.count);
    if (!twi_cache_load(&context, &program))
        return false;
    const struct bytes sound = stored();
    PROMISE(same(sound, file), "a damaged binary reached the driver");
    free(sound.at);
    return true;
}

/* The input is a binary, which gets it past the checksum, and then a whole file. */
static bool run(struct bytes input)
{
    hold(input.at, input.count + 1);
    const struct bytes sound = stored();
    hold("", 0);
    PROMISE(try_file(sound), "a sound file is refused");
    const size_t place = ((unsigned char)*input.at + input.count) % sound.count;
    PROMISE(!try_file((struct bytes){sound.at, place}), "a file that is cut short is taken");
    sound.at[place] = (char)(sound.at[place] ^ (1 << input.count % 8));
    PROMISE(!try_file(sound), "a file with a wrong bit is taken");
    free(sound.at);
    return try_file(input);
}

static void sow(struct seeds *seeds)
{
    static const char *const binaries[] = {"a", "\177ELF and so on", ".target sm_90\n"};
    for (int i = 0; i < COUNT(binaries); i++) {
        hold(binaries[i], strlen(binaries[i]));
        const struct bytes file = stored();
        seed_add(seeds, file.at, file.count);
    }
}

const struct target fuzz_cache = {"cache", run, sow};
