#include "tests/faults/faults.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/file.h>
#include <unistd.h>

#include "tests/command/subprocess.h"
#include "tests/faults/rules.h"

static const char *module(const char *variable)
{
    const char *path = getenv(variable);
    ck_assert_msg(path && !access(path, R_OK), "set %s to the module's absolute path", variable);
    return path;
}

static void set_to_path_of(const char *variable, const char *name)
{
    char *path = realpath(name, NULL);
    ck_assert_ptr_nonnull(path);
    setenv(variable, path, 1);
    free(path);
}

void inject(const char *rules)
{
    static const struct shared zeros;
    unlink(".fault-counts");
    set_to_path_of("TWINOP_FAULT_COUNTS", write_bytes(".fault-counts", &zeros, sizeof zeros));
    setenv("TWINOP_FAULTS", rules, 1);
    setenv("LD_PRELOAD", module("TWINOP_FAULT_SHIM"), 1);
}

void add_faulty_icd(void)
{
    module("TWINOP_FAULT_ICD");
    shell(0, "mkdir .vendors && cp \"${OCL_ICD_VENDORS:-/etc/OpenCL/vendors}\"/*.icd .vendors && "
             "echo \"$TWINOP_FAULT_ICD\" >.vendors/faulty.icd");
    set_to_path_of("OCL_ICD_VENDORS", ".vendors");
}

static int open_counts(void)
{
    const char *path = getenv("TWINOP_FAULT_COUNTS");
    const int file = path ? open(path, O_RDONLY) : -1;
    ck_assert_msg(file >= 0, "inject() comes first");
    return file;
}

long fault_count(int rule)
{
    struct shared shared;
    const int file = open_counts();
    ck_assert_int_eq(read(file, &shared, sizeof shared), sizeof shared);
    close(file);
    return shared.counts[rule];
}

bool driver_in_use(void)
{
    const int file = open_counts();
    const bool locked = flock(file, LOCK_EX | LOCK_NB) != 0;
    close(file);
    return locked;
}
