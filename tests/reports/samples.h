/* Reports that are made up, so that a test can have any status on any device. */
#ifndef TESTS_SAMPLES_H
#define TESTS_SAMPLES_H

#include "tests/command/subprocess.h"

struct sample {
    /* A word for each case of the whole run: its status, or STATUS:SYMPTOM. The line of case N is
     * "copy dtype=f32 shape=N seed=0 gen=1", from N = `first` + 1, and every third is a cast. */
    const char *statuses;
    int first;
    int shard, shards;  /* 0 for an unsharded run */
    const char *device; /* its name */
    /* JSON objects whose fields go into these records. */
    const char *run, *each_case, *summary;
    const char *before_summary; /* whole lines */
    bool unfinished;
};

void write_sample(const char *path, const struct sample *sample);
#define SAMPLE(path, ...) write_sample(path, &(struct sample){.statuses = __VA_ARGS__})

/* That field of each record of that type, with a space after each and "-" for none. It lasts until
 * the next call. */
const char *column_of(const char *path, const char *type, const char *key);

/* Asserts what xmllint finds. */
void assert_xpath(const char *path, const char *expression, const char *expected);

#endif
