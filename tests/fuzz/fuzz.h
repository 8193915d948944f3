/* A target gives any bytes to one parser, and aborts if the parser breaks a promise. test_fuzz.c
 * runs each briefly, and fuzz.sh for long under libFuzzer. */
#ifndef TESTS_FUZZ_H
#define TESTS_FUZZ_H

#include <stdint.h>

#include "validation/case/case.h"

struct bytes {
    char *at; /* with a zero after them */
    size_t count;
};

/* Sound inputs to start from. */
struct seeds {
    struct bytes *at;
    int count;
};

struct target {
    const char *name;
    /* Whether the parser accepted the input. It may write files in the current folder. */
    bool (*run)(struct bytes input);
    void (*sow)(struct seeds *seeds);
};

extern const struct target fuzz_baseline, fuzz_cache, fuzz_case_line, fuzz_dataset, fuzz_expression,
    fuzz_npy, fuzz_report, fuzz_tuning;

/* inputs.c */

enum { MOST_INPUT_BYTES = 8192 };

/* Ends with NULL. */
extern const struct target *const targets[];

/* Runs it on a copy. */
bool target_run(const struct target *target, const void *bytes, size_t count);

/* Takes the bytes over. A seed that is too long is left out. */
void seed_add(struct seeds *seeds, char *bytes, size_t count);
void seed_add_text(struct seeds *seeds, char *text);
/* The files that match, under $TWINOP_SOURCE, each through `add`. */
void seed_files(struct seeds *seeds, const char *pattern,
                void (*add)(struct seeds *seeds, const char *path));
void seed_add_file(struct seeds *seeds, const char *path);
void seeds_free(struct seeds *seeds);

/* Replaces a word or a few, with a number at some limit or with words of a seed, which gets further
 * into a parser than noise does. There must be room for MOST_INPUT_BYTES. Gives the new count. */
size_t mutate_words(char *bytes, size_t count, const struct seeds *seeds, uint64_t seed);

struct bytes file_read(const char *path);
const char *file_write(const char *name, const void *bytes, size_t count);

/* An input may be several files. Each but the first starts with this, its name and a line break. */
#define NEXT_FILE "\f"
enum { MOST_FILES = 4 };
struct files {
    int count;
    char names[MOST_FILES][64];
};
struct files files_write(const char *first, struct bytes input);
void files_remove(const struct files *files);

/* promises.c */

void broken(const char *format, ...) PRINTF_LIKE(1, 2) __attribute__((noreturn));
#define PROMISE(holds, ...) ((holds) ? (void)0 : broken(__VA_ARGS__))

/* Gives `ok`. A refusal must have a message, which starts with `place` unless that is NULL. */
bool explained(bool ok, const struct problem *problem, const char *place);

/* The case's line is safe in a shell, and reads back to the same line and tensors. */
void check_round_trip(const struct test_case *c);

/* A few small arrays for cases to name: f32.npy, u8.npy and s32.npy. */
void write_arrays(void);

#endif
