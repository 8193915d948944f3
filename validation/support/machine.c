#include "validation/support/machine.h"

#include <math.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "validation/support/memory.h"

/* A file holds "max", a number, or a quota and its period. */
static double limit_in(const char *group, const char *name)
{
    char *path = formatted("/sys/fs/cgroup%s/%s", group, name);
    FILE *file = fopen(path, "re");
    double limit = INFINITY, period = 1;
    if (file && fscanf(file, "%lf %lf", &limit, &period) < 1)
        limit = INFINITY;
    if (file)
        fclose(file);
    free(path);
    return limit / period;
}

/* The tightest among this process's control group (version 2) and those around it. */
static double group_limit(const char *name)
{
    char line[4096];
    double least = INFINITY;
    FILE *file = fopen("/proc/self/cgroup", "re");
    while (file && fgets(line, sizeof line, file))
        for (char *end = strchrnul(line, '\n'); end && !strncmp(line, "0::", 3);
             end = strrchr(line, '/')) {
            *end = 0;
            least = fmin(least, limit_in(line + 3, name));
        }
    if (file)
        fclose(file);
    return least;
}

int usable_cores(void)
{
    cpu_set_t cores;
    const long count = sched_getaffinity(0, sizeof cores, &cores) ? sysconf(_SC_NPROCESSORS_ONLN)
                                                                  : CPU_COUNT(&cores);
    return (int)fmin((double)count, ceil(group_limit("cpu.max")));
}

uint64_t spare_memory(void)
{
    static double bytes;
    if (!bytes)
        bytes = fmin((double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE),
                     group_limit("memory.max"));
    return (uint64_t)(bytes * 0.75);
}
