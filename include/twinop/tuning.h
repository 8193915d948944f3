/* Knobs, which change a plan's speed and never its meaning; and the files in which `twinop tune`
 * keeps the best of them. A context loads its file by itself: see tw_context_options. */
#ifndef TWINOP_TUNING_H
#define TWINOP_TUNING_H

#include <twinop/plan.h>

TW_BEGIN_DECLS

typedef enum tw_knob {
    TW_KNOB_GROUP = 0,  /* work-items in a group */
    TW_KNOB_UNROLL = 1, /* vectors that a work-item loads before it uses the first */
    TW_KNOB_TURNS = 2,  /* of its loop through one part of a long row */
    TW_KNOB_AHEAD = 3,  /* bytes between a load and its prefetch */
    TW_KNOB_TILE = 4,   /* rows of a product that a group sums */
    TW_KNOB_STREAM = 5  /* KiB of output from which stores go around the cache */
} tw_knob;

#define TW_MAX_KNOBS 16

/* By tw_knob. 0 leaves one to the library. Its size is fixed for good. */
typedef struct tw_knobs {
    int32_t at[TW_MAX_KNOBS];
} tw_knobs;

/* NULL past the last. */
TW_API const char *tw_knob_name(tw_knob knob);

/* The values that a variant may have, from the least; 0 past the last. Not every operator's kernels
 * take every one. */
TW_API int32_t tw_knob_value(const char *variant, tw_knob knob, int index);

/* Knobs as text, like "group:256,unroll:2". It is empty for none. */
#define TW_KNOBS_BYTES 256
TW_API tw_status tw_knobs_read(const char *text, tw_knobs *knobs, tw_error *error);
TW_API void tw_knobs_print(const tw_knobs *knobs, char text[TW_KNOBS_BYTES]);

/* Those that the plan was given, or found in a tuning file. */
TW_API const tw_knobs *tw_plan_knobs(const tw_plan *plan);

/* A line for a tuning file, which gives this plan's variant and knobs to every call of its class
 * on this device and driver, with these build options. TW_UNSUPPORTED if the attributes are too
 * long for one. */
#define TW_TUNING_ENTRY_BYTES 4096
TW_API tw_status tw_plan_tuning_entry(const tw_plan *plan, char entry[TW_TUNING_ENTRY_BYTES],
                                      tw_error *error);

/* Puts an entry into a file, in place of any for the same class, device, driver and kernels. The
 * file is made if it is missing, and replaced whole. NULL stands for the one that a context loads
 * by default. It calls no driver, and with no entry it only shows that the file can be written.
 * One that cannot be, even for a full disk, is TW_INVALID with the reason. */
TW_API tw_status tw_tuning_store(const char *file, const char *entry, tw_error *error);

TW_END_DECLS

#endif
