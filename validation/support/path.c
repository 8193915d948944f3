#include "validation/support/path.h"

#include <errno.h>
#include <ftw.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "validation/support/memory.h"

char *path_within(const char *directory, const char *name)
{
    return !directory || *name == '/' || !strcmp(directory, ".")
               ? formatted("%s", name)
               : formatted("%s/%s", directory, name);
}

char *path_tidy(char *path)
{
    char *to = path;
    for (const char *from = path; *from;) {
        const bool starts_part = to == path || to[-1] == '/';
        if (starts_part && !strncmp(from, "./", 2))
            from += 1 + strspn(from + 1, "/");
        else if (to > path && to[-1] == '/' && *from == '/')
            from++;
        else
            *to++ = *from++;
    }
    *to = 0;
    return path;
}

bool make_folder(const char *path, struct problem *problem)
{
    if (!access(path, F_OK))
        return true;
    char *copy = must(strdup(path));
    const bool above = errno != ENOENT || make_folder(dirname(copy), problem);
    free(copy);
    return above && (!mkdir(path, ACCESSPERMS) || errno == EEXIST ||
                     FAIL(problem, "cannot make the folder %s: %s", path, strerror(errno)));
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    remove(path);
    return 0;
}

void remove_folder(const char *path)
{
    enum { OPEN_FOLDERS = 16 };
    nftw(path, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}
