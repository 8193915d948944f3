#include "src/opencl/files.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "src/core/error.h"

/* FNV-1a. */
uint64_t twi_hash(const void *bytes, size_t count)
{
    uint64_t hash = UINT64_C(0xcbf29ce484222325);
    for (size_t i = 0; i < count; i++)
        hash = (hash ^ ((const unsigned char *)bytes)[i]) * UINT64_C(0x100000001b3);
    return hash;
}

bool twi_find_cache(const char *given, char path[PATH_MAX])
{
    const char *const places[][2] = {{given, ""},
                                     {getenv("TWINOP_CACHE_DIR"), ""},
                                     {getenv("XDG_CACHE_HOME"), "/twinop"},
                                     {getenv("HOME"), "/.cache/twinop"}};
    for (int i = 0; i < TWI_COUNT(places); i++)
        if (places[i][0] && *places[i][0])
            return snprintf(path, PATH_MAX, "%s%s", places[i][0], places[i][1]) < PATH_MAX;
    return false;
}

char *twi_read_file(const char *path, size_t most, size_t *size)
{
    const int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0)
        return NULL;
    struct stat status;
    int cause = fstat(file, &status)            ? errno
                : S_ISDIR(status.st_mode)       ? EISDIR
                : !S_ISREG(status.st_mode)      ? EINVAL
                : (size_t)status.st_size > most ? EFBIG
                                                : 0;
    *size = cause ? 0 : (size_t)status.st_size;
    char *contents = cause ? NULL : calloc(*size + 1, 1);
    if (!cause)
        cause = !contents ? ENOMEM : read(file, contents, *size) == (ssize_t)*size ? 0 : EIO;
    close(file);
    if (!cause)
        return contents;
    free(contents);
    errno = cause;
    return NULL;
}

void twi_make_parents(const char *path)
{
    char folder[PATH_MAX];
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        snprintf(folder, sizeof folder, "%.*s", (int)(slash - path), path);
        mkdir(folder, S_IRWXU);
    }
}

bool twi_replace_file(const char *path, const struct iovec pieces[], int count)
{
    char temporary[PATH_MAX + sizeof ".XXXXXX"];
    snprintf(temporary, sizeof temporary, "%s.XXXXXX", path);
    twi_make_parents(path);
    const int file = mkostemp(temporary, O_CLOEXEC);
    if (file < 0)
        return false;
    struct stat old;
    if (!stat(path, &old))
        fchmod(file, old.st_mode & ACCESSPERMS);
    size_t size = 0;
    for (int i = 0; i < count; i++)
        size += pieces[i].iov_len;
    errno = ENOSPC; /* a short write sets none */
    const bool written = writev(file, pieces, count) == (ssize_t)size && !fsync(file);
    if (!close(file) && written && !rename(temporary, path))
        return true;
    const int cause = errno;
    unlink(temporary);
    errno = cause;
    return false;
}
