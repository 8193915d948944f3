/* Making calls fail in turn. mock.c stands in for OpenCL, heap.c for the allocator, and disk.c for
 * the calls that write files; each call of theirs asks here whether its turn has come.
 *
 * A test links them in, or preloads failing.so into the command. There $TWINOP_TURNS names a file
 * that holds a `struct turns`, which the command's processes share with the test. */
#ifndef TESTS_FAILING_TURNS_H
#define TESTS_FAILING_TURNS_H

#include <dlfcn.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum resource { NO_RESOURCE, OPENCL, HEAP, DISK };
enum { MOST_SITES = 1 << 13, NAME_BYTES = 32 };

/* A call, with the calls that led to it. */
struct site {
    _Atomic uint64_t hash;
    ptrdiff_t depth; /* of the stack, which rules most calls out at no cost */
    atomic_long calls;
    char name[NAME_BYTES];
};

/* Which call is to fail. */
struct doom {
    enum resource resource;
    const struct site *site; /* in `turns`; NULL to count the calls from every site */
    long number;             /* from 1. With 0 none fails, and their sites are noted */
    bool lasting;            /* all later ones fail too */
    int code;                /* for OpenCL to give */
};

struct turns {
    struct doom doom;
    int site; /* that of the doom, as a place that means the same in every process; or -1 */
    atomic_long calls, failures;
    char failed[NAME_BYTES];     /* the first */
    atomic_long objects, blocks; /* of OpenCL and the heap: made, and not yet released */
    atomic_long allocations;
    atomic_int site_count;
    struct site sites[MOST_SITES];
};

extern struct turns *turns;

/* Whether this thread's calls count. In the command they do from the start. The compiler believes
 * that malloc reads no variable of ours. */
extern _Thread_local volatile bool watching;

/* Moves `turns` into this file, which is made if it is missing. */
void turns_share(const char *path);

/* Starts the count again. */
void turns_doom(struct doom doom);
void turns_forget_sites(void);

bool fails_now(enum resource resource, const char *name);

#define EXPORTED __attribute__((visibility("default")))

/* For what the loader or a sanitizer calls before that has set itself up. It may call nothing that
 * is checked unless it is `watching`. */
#define UNCHECKED __attribute__((no_sanitize("address", "undefined")))

/* Declares `next`: the function that this one stands in front of. */
#define FIND_NEXT(function)            \
    static __typeof__(function) *next; \
    if (!next)                         \
    next = (__typeof__(function) *)dlsym(RTLD_NEXT, #function)

#endif
