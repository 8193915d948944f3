/* A disk that is full for one call after another. What stdio writes cannot be caught from outside
 * libc, so the tests cut that short with RLIMIT_FSIZE. */
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>

#include "tests/failing/turns.h"

static bool is_full(const char *name)
{
    const bool full = fails_now(DISK, name);
    if (full)
        errno = ENOSPC;
    return full;
}

static bool is_written_file(int file)
{
    struct stat status;
    return watching && file >= 0 && !fstat(file, &status) && S_ISREG(status.st_mode) &&
           status.st_nlink && (fcntl(file, F_GETFL) & O_ACCMODE) != O_RDONLY;
}

#define FAILING(function, parameters, ...)                              \
    EXPORTED UNCHECKED int function parameters                          \
    {                                                                   \
        FIND_NEXT(function);                                            \
        return watching && is_full(#function) ? -1 : next(__VA_ARGS__); \
    }

FAILING(mkstemp, (char *name), name)
FAILING(mkostemp, (char *name, int flags), name, flags)
FAILING(mkdir, (const char *path, mode_t mode), path, mode)
FAILING(fsync, (int file), file)
FAILING(rename, (const char *old, const char *new), old, new)

/* It gets half of the first piece out. */
EXPORTED ssize_t writev(int file, const struct iovec *pieces, int count)
{
    FIND_NEXT(writev);
    return is_full(__func__) ? write(file, pieces->iov_base, pieces->iov_len / 2)
                             : next(file, pieces, count);
}

/* A network's disk tells only now that it had no room. */
EXPORTED int close(int file)
{
    FIND_NEXT(close);
    const bool written = is_written_file(file);
    return next(file) || (written && is_full(__func__)) ? -1 : 0;
}

EXPORTED int fclose(FILE *stream)
{
    FIND_NEXT(fclose);
    const bool written = is_written_file(fileno(stream));
    return next(stream) || (written && is_full(__func__)) ? EOF : 0;
}
