/* The target that $FUZZ_TARGET names, under libFuzzer, for $FUZZ_SECONDS of CPU time. It adds its
 * seeds to the folder $FUZZ_CORPUS. fuzz.sh builds and runs it. */
#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/types.h>
#include <time.h>

#include "tests/fuzz/fuzz.h"
#include "validation/support/memory.h"

#include <sanitizer/lsan_interface.h>

size_t LLVMFuzzerMutate(uint8_t *bytes, size_t count, size_t most);

static const struct target *target;
static struct seeds seeds;
static double seconds;
static bool in_target;
static char *folder;

/* An input can name any path, so the linker sends open here, which keeps it to its own folder. */
int real_open(const char *path, int flags, mode_t mode) __asm__("__real_open");
int confined_open(const char *path, int flags, mode_t mode) __asm__("__wrap_open");
int confined_open(const char *path, int flags, mode_t mode)
{
    if (!in_target ||
        (!strstr(path, "..") && (*path != '/' || !strncmp(path, folder, strlen(folder)))))
        return real_open(path, flags, mode);
    errno = EACCES;
    return -1;
}

static const char *setting(const char *name)
{
    const char *value = getenv(name);
    PROMISE(value, "%s is not set; run tests/fuzz/fuzz.sh", name);
    return value;
}

int LLVMFuzzerInitialize(const int *argc, char ***argv)
{
    (void)argc, (void)argv;
    for (int i = 0; targets[i]; i++)
        target = strcmp(targets[i]->name, setting("FUZZ_TARGET")) ? target : targets[i];
    PROMISE(target, "there is no target %s", setting("FUZZ_TARGET"));
    seconds = strtod(setting("FUZZ_SECONDS"), NULL);
    folder = must(realpath(".", NULL));
    target->sow(&seeds);
    for (int i = 0; i < seeds.count; i++) {
        char *path = formatted("%s/seed-%d", setting("FUZZ_CORPUS"), i);
        file_write(path, seeds.at[i].at, seeds.at[i].count);
        free(path);
    }
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t count, size_t most, unsigned seed)
{
    return seed % 2 && most >= MOST_INPUT_BYTES ? mutate_words((char *)bytes, count, &seeds, seed)
                                                : LLVMFuzzerMutate(bytes, count, most);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count)
{
    in_target = true;
    target_run(target, bytes, count);
    in_target = false;
    /* libFuzzer's own limit is of wall time, and it gives up looking for leaks in a program that
     * keeps memory, as this one keeps the kernels that it has read. */
    if ((double)clock() / CLOCKS_PER_SEC > seconds) {
        __lsan_do_leak_check();
        raise(SIGUSR1);
    }
    return 0;
}
