#include "tests/failing/turns.h"

#include <execinfo.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

/* A frame may be aligned to more than the stack is. */
enum { MOST_OWN_FRAMES = 4, SITE_FRAMES = 6, DEPTH_SLACK = 128, LEAST_PAGE = 4096 };

static struct turns own;
struct turns *turns = &own;
_Thread_local volatile bool watching;
static const char *stack_top;

void turns_share(const char *path)
{
    const int file = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (file < 0 || (!lseek(file, 0, SEEK_END) && ftruncate(file, sizeof *turns)) ||
        (turns = mmap(NULL, sizeof *turns, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0)) ==
            MAP_FAILED) {
        perror(path);
        abort();
    }
    close(file);
}

__attribute__((constructor)) static void start(void)
{
    const char *path = getenv("TWINOP_TURNS");
    void *frame = NULL;
    backtrace(&frame, 1); /* the first one loads a library */
    stack_top = __builtin_frame_address(0);
    if (path)
        turns_share(path);
    watching = path;
}

void turns_doom(struct doom doom)
{
    turns->doom = doom;
    turns->site = doom.site ? (int)(doom.site - turns->sites) : -1;
    turns->calls = turns->failures = 0;
    *turns->failed = 0;
}

void turns_forget_sites(void)
{
    memset(turns->sites, 0, (size_t)turns->site_count * sizeof *turns->sites);
    turns->site_count = 0;
}

/* Of an address, only the place in its page is the same from run to run. */
static uint64_t hash_of_stack(const void *caller)
{
    void *frames[MOST_OWN_FRAMES + SITE_FRAMES];
    uint64_t hash = 1;
    const int count = backtrace(frames, MOST_OWN_FRAMES + SITE_FRAMES);
    int first = 0;
    while (first < count && frames[first] != caller)
        first++;
    for (int i = first; i < count && i < first + SITE_FRAMES; i++)
        hash = hash * 1000003 + (uintptr_t)frames[i] % LEAST_PAGE;
    return hash;
}

static void note_site(uint64_t hash, ptrdiff_t depth, const char *name)
{
    struct site *site = turns->sites, *end = site + turns->site_count;
    while (site < end && site->hash != hash)
        site++;
    if (site == end) {
        site = &turns->sites[turns->site_count++];
        if (site >= turns->sites + MOST_SITES)
            abort();
        site->depth = depth;
        snprintf(site->name, sizeof site->name, "%s", name);
        site->hash = hash;
    }
    site->calls += labs(depth - site->depth) <= DEPTH_SLACK;
}

static bool is_doomed(const char *name, const void *caller)
{
    const ptrdiff_t depth = stack_top - (const char *)__builtin_frame_address(0);
    const struct site *site = turns->site < 0 ? NULL : &turns->sites[turns->site];
    if (turns->failures)
        return turns->doom.lasting;
    if (site && labs(depth - site->depth) > DEPTH_SLACK)
        return false;
    const uint64_t hash = site || !turns->doom.number ? hash_of_stack(caller) : 0;
    if (!turns->doom.number)
        note_site(hash, depth, name);
    return (!site || site->hash == hash) && ++turns->calls == turns->doom.number;
}

bool fails_now(enum resource resource, const char *name)
{
    if (!watching || resource != turns->doom.resource)
        return false;
    watching = false;
    const bool doomed = is_doomed(name, __builtin_return_address(0));
    if (doomed && !turns->failures++)
        snprintf(turns->failed, sizeof turns->failed, "%s", name);
    watching = true;
    return doomed;
}
