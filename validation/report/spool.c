#include "validation/report/spool.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#include "validation/support/memory.h"

/* `next` is at first the end of the entry, so only lists that take turns need it mended. */
struct header {
    off_t next;
    size_t length;
};

static const char *folder(void)
{
    const char *name = getenv("TMPDIR");
    return name && *name ? name : P_tmpdir;
}

/* tmpfile() ignores TMPDIR, and a node's own /tmp may be too small for a run. */
static FILE *open_nameless(void)
{
    char *path = formatted("%s/twinop-spool.XXXXXX", folder());
    const int descriptor = mkostemp(path, O_CLOEXEC);
    if (descriptor >= 0)
        unlink(path);
    free(path);
    return descriptor < 0 ? NULL : fdopen(descriptor, "w");
}

static bool link_to_end(struct spool *spool, off_t entry)
{
    return !fflush(spool->file) && pwrite(fileno(spool->file), &spool->size, sizeof spool->size,
                                          entry) == sizeof spool->size;
}

void spool_add(struct spool *spool, struct chain *chain, const void *bytes, size_t length)
{
    const struct header header = {spool->size + (off_t)(sizeof header + length), length};
    if (spool->error)
        return;
    if (!spool->file)
        spool->file = open_nameless();
    if (!spool->file ||
        (chain->count && chain->last != spool->latest && !link_to_end(spool, chain->last)) ||
        !fwrite(&header, sizeof header, 1, spool->file) ||
        fwrite(bytes, 1, length, spool->file) != length) {
        spool->error = errno;
        return;
    }
    chain->last = spool->latest = spool->size;
    if (!chain->count++)
        chain->first = chain->last;
    spool->size = header.next;
}

static bool read_at(struct spool *spool, void *bytes, size_t length, off_t offset)
{
    errno = EIO; /* for a short read */
    if (fflush(spool->file) || pread(fileno(spool->file), bytes, length, offset) != (ssize_t)length)
        spool->error = errno;
    return !spool->error;
}

const void *spool_take(struct spool *spool, struct chain *chain)
{
    struct header header = {0};
    if (spool->error || !chain->count || !read_at(spool, &header, sizeof header, chain->first))
        return NULL;
    spool->entry = resized(spool->entry, header.length + 1, 1);
    spool->entry[header.length] = 0;
    if (!read_at(spool, spool->entry, header.length, chain->first + (off_t)sizeof header))
        return NULL;
    chain->first = header.next;
    chain->count--;
    return spool->entry;
}

json_t *spool_take_record(struct spool *spool, struct chain *chain)
{
    const char *text = spool_take(spool, chain);
    return text ? must(json_loads(text, 0, NULL)) : NULL;
}

bool spool_check(struct spool *spool, struct problem *problem)
{
    if (!spool->error && spool->file && fflush(spool->file))
        spool->error = errno;
    return !spool->error || FAIL(problem, "cannot keep a temporary file in %s (TMPDIR): %s",
                                 folder(), strerror(spool->error));
}

void spool_close(struct spool *spool)
{
    if (spool->file)
        fclose(spool->file);
    free(spool->entry);
}
