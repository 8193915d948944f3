/* How a case is written down. Each list ends with an entry of zeros.
 *
 * Values are text, in row-major order: decimal numbers, inf, or the stored bits in hex.
 * An expected element lists all that passes, with "|" between, and the right value first:
 *   1.5        these very bits; -0 is not 0
 *   1.4:1.6    any number from the one to the other; integers wrap around if the first is greater
 *   nan        any NaN
 *   any        anything that was written, as the error has no bound
 *   A/B        A on a device that claims f32 subnormals (CL_FP_DENORM), B on one that does not */
#ifndef REPRO_CASE_H
#define REPRO_CASE_H

#ifndef _GNU_SOURCE
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier) */
#endif

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Long text is a list of pieces, since C limits the length of one string. */
typedef const char *const *pieces;
#define TEXT(...) ((const char *const[]){__VA_ARGS__, NULL})

enum type { U8, S8, U16, S16, U32, S32, S64, F16, BF16, F32 };
enum { MOST_AXES = 8 };

struct program {
    pieces source, options;
};

/* Its `bytes` hold the pattern over and over, with the tensors on top. Afterwards nothing
 * there may have changed but the outputs' windows and the scratch memory. */
struct buffer {
    const char *name;
    size_t bytes, device_bytes;
    enum type type;
    pieces pattern;
    /* They lie `shift` into the device's buffer. With an `origin`, kernels get a sub-buffer of
     * those from that byte on. A simulator gets only those up to `end`, so that it sees any stray
     * access. */
    size_t shift, origin, end;
    size_t scratch_begin, scratch_end;
    bool cleared;  /* the scratch memory starts as zeros */
    bool constant; /* read-only, filled as it is made, and never read back */
};

struct region {
    int64_t begin[MOST_AXES], end[MOST_AXES];
};

struct tensor {
    const char *name;
    enum type type;
    int buffer, rank;
    int64_t shape[MOST_AXES], strides[MOST_AXES], offset; /* in elements */
    pieces values;                                        /* of an input */
    pieces expected;                                      /* of an output */
    bool in_place, cleared;       /* else the output starts poisoned, so that a lost write shows */
    struct region window, judged; /* what may be written, and the part of it that must be right */
};

struct argument {
    enum { VALUE = 1, BUFFER, NO_BUFFER, LOCAL_MEMORY } kind;
    int buffer;
    size_t bytes;
    enum type type;
    pieces values;
};

struct launch {
    const char *kernel;
    int program, dimensions;
    size_t global[3], local[3]; /* a local size of 0 is left to the driver */
    const struct argument *arguments;
};

struct repro {
    const char *device, *platform; /* that it was written on */
    bool needs_exact_division;
    int needs_nvidia_sm;
    int rounds;
    bool process_per_round; /* for a fault in opening the device or in a build */
    double timeout;         /* in seconds, for each step of the driver's */
    const struct program *programs;
    const struct buffer *buffers;
    const struct tensor *tensors;
    const struct launch *launches;
};

extern const struct repro repro;

#endif
