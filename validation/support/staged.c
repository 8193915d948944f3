#include "validation/support/staged.h"

#include <errno.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "validation/support/memory.h"

/* For a command that runs out of memory while it writes. */
static struct staged *opened;

static bool cannot_write(const struct staged *file, struct problem *problem)
{
    return FAIL(problem, "cannot write %s: %s", file->name, strerror(errno));
}

bool staged_aim(struct staged *file, const char *name, struct problem *problem)
{
    *file = (struct staged){.name = name, .path = realpath(name, NULL)};
    const int unresolved = file->path ? 0 : errno;
    struct stat status;
    if (!*name)
        return FAIL(problem, "an output's file name is empty");
    if (strchr(name, 0)[-1] == '/' || (!stat(name, &status) && !S_ISREG(status.st_mode)))
        return FAIL(problem, "cannot write \"%s\": it is not a regular file", name);
    if (file->path)
        return !access(name, W_OK) || cannot_write(file, problem);
    errno = unresolved;
    if (unresolved != ENOENT)
        return cannot_write(file, problem);
    char *copy = must(strdup(name)), *folder = realpath(dirname(copy), NULL);
    const bool ok = (folder && !access(folder, W_OK)) || cannot_write(file, problem);
    if (ok)
        file->path = formatted("%s/%s", folder, strrchr(name, '/') ? strrchr(name, '/') + 1 : name);
    free(folder);
    free(copy);
    return ok;
}

__attribute__((destructor)) static void remove_temporaries(void)
{
    for (const struct staged *file = opened; file; file = file->next)
        if (file->temporary && file->owner == getpid())
            unlink(file->temporary);
}

bool staged_open(struct staged *file, struct problem *problem)
{
    char *temporary = formatted("%s.XXXXXX", file->path);
    const int descriptor = mkstemp(temporary);
    if (descriptor < 0) {
        const bool ok = cannot_write(file, problem);
        free(temporary);
        return ok;
    }
    file->temporary = temporary;
    file->owner = getpid();
    file->next = opened;
    opened = file;
    file->stream = must(fdopen(descriptor, "wb"));
    const mode_t mask = umask(0);
    umask(mask);
    struct stat old;
    fchmod(descriptor, stat(file->path, &old) ? DEFFILEMODE & ~mask : old.st_mode & ACCESSPERMS);
    return true;
}

bool staged_close(struct staged *file, struct problem *problem)
{
    const bool written =
        (!fflush(file->stream) && !ferror(file->stream) && !fsync(fileno(file->stream))) ||
        cannot_write(file, problem);
    const bool closed = !fclose(file->stream) || cannot_write(file, problem);
    file->stream = NULL;
    return written && closed;
}

bool staged_commit(struct staged *file, struct problem *problem)
{
    if (rename(file->temporary, file->path))
        return cannot_write(file, problem);
    free(file->temporary);
    file->temporary = NULL;
    return true;
}

void staged_discard(struct staged *file)
{
    struct staged **link = &opened;
    while (*link && *link != file)
        link = &(*link)->next;
    if (*link)
        *link = file->next;
    if (file->stream)
        fclose(file->stream);
    if (file->temporary)
        unlink(file->temporary);
    free(file->temporary);
    free(file->path);
}
