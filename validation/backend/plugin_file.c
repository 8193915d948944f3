/* From the value of --backend to a table that can be called. */
#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>

#include <stdlib.h>
#include <sys/stat.h>

#include "validation/backend/plugin.h"
#include "validation/support/memory.h"

static const char suffix[] = ".so";

static bool has_suffix(const char *name)
{
    const char *dot = strrchr(name, '.');
    return dot && !strcmp(dot, suffix);
}

static int is_module(const struct dirent *entry)
{
    return has_suffix(entry->d_name);
}

static void list_modules(const char *folder, struct problem *problem)
{
    struct dirent **entries = NULL;
    const int count = scandir(folder, &entries, is_module, alphasort);
    for (int i = 0; i < count; i++) {
        *strrchr(entries[i]->d_name, '.') = 0;
        char *listed = formatted(", %s", entries[i]->d_name);
        const char *before = strstr(problem->text, listed);
        if (!before || !strchr(",", before[strlen(listed)]))
            problem_append(problem, "%s", listed);
        free(listed);
        free(entries[i]);
    }
    free(entries);
}

/* NULL if the folder lacks it. Those that it has are added to the problem. */
static char *module_in(const char *folder, const char *below, const char *name,
                       struct problem *unknown)
{
    char *place = formatted("%s%s", folder, below);
    char *path = formatted("%s/%s%s", place, name, suffix), *found = realpath(path, NULL);
    list_modules(place, unknown);
    free(path);
    free(place);
    return found;
}

/* Those near the command come before the installed ones, or a build tree would test an older
 * release's module. Libtool leaves a module in .libs, and an installation may have been moved. */
static char *find_module(const char *name, struct problem *problem)
{
    static const char *const near[] = {"/backends", "/backends/.libs", "/../lib/twinop"};
    const char *asked = getenv("TWINOP_BACKEND_PATH");
    char *folders = must(strdup(asked ? asked : "")), *rest = NULL, *found = NULL;
    char *own = realpath("/proc/self/exe", NULL);
    struct problem unknown;
    problem_set(&unknown, "unknown backend \"%.80s\"; the backends are: %s", name,
                opencl_backend.name);
    for (char *folder = strtok_r(folders, ":", &rest); folder && !found;
         folder = strtok_r(NULL, ":", &rest))
        found = module_in(folder, "", name, &unknown);
    if (own)
        *strrchr(own, '/') = 0;
    for (int i = 0; own && !found && i < COUNT(near); i++)
        found = module_in(own, near[i], name, &unknown);
    if (!found)
        found = module_in(module_folder, "", name, &unknown);
    free(own);
    free(folders);
    if (!found)
        problem_set(problem, "%s. %s", unknown.text,
                    strcmp(name, "gles") != 0
                        ? "Give a plug-in's path, or put its folder in $TWINOP_BACKEND_PATH"
                        : "gles needs EGL and GLES at build time; install libegl-dev and "
                          "libgles-dev, and configure again without --disable-shared");
    return found;
}

char *plugin_locate(const char *name, struct problem *problem)
{
    const bool is_path = strchr(name, '/') || has_suffix(name);
    char *path = is_path ? realpath(name, NULL) : find_module(name, problem);
    struct stat about;
    if (path && !stat(path, &about) && S_ISREG(about.st_mode))
        return path;
    if (path || is_path)
        problem_set(problem, "cannot load the backend %s: %s", name,
                    path ? "it is not a plain file" : strerror(errno));
    free(path);
    return NULL;
}

/* It stands in reports, baselines and commands, and must not pass for one of ours. */
static bool is_good_name(const char *name)
{
    enum { LONGEST = 31 };
    const size_t length =
        strspn(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-.");
    return length && length <= LONGEST && !name[length] && strcmp(name, opencl_backend.name) != 0 &&
           strcmp(name, "reference") != 0;
}

static bool copy_table(const tw_backend *theirs, tw_backend *table, struct problem *problem)
{
    const size_t first_size = offsetof(tw_backend, close) + sizeof table->close;
    if (theirs->size >= offsetof(tw_backend, name) && theirs->version != TW_BACKEND_VERSION)
        return FAIL(problem, "its version is %d, and this twinop takes TW_BACKEND_VERSION %d",
                    theirs->version, TW_BACKEND_VERSION);
    if (theirs->size < first_size)
        return FAIL(problem, "its size is %zu; set it to sizeof(tw_backend), which is %zu",
                    theirs->size, sizeof *table);
    *table = (tw_backend){0};
    memcpy(table, theirs, theirs->size < sizeof *table ? theirs->size : sizeof *table);
    if (!table->name || !is_good_name(table->name))
        return FAIL(problem, "its name must be 1 to 31 letters, digits, or any of _-. and neither "
                             "opencl nor reference");
    return table->run || FAIL(problem, "it has no run function");
}

bool plugin_load(const char *path, tw_backend *table, struct problem *problem)
{
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (!library)
        return FAIL(problem, "cannot load the backend: %s", dlerror());
    const tw_backend *theirs = dlsym(library, "twinop_backend");
    if (!theirs)
        return FAIL(problem, "%s is no backend: it does not export twinop_backend", path);
    return copy_table(theirs, table, problem) || FAIL_AT(problem, "the backend %s", path);
}
