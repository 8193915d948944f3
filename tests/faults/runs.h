/* Runs in which a fault can pick its case: case N, from 1, copies a row of length N. */
#ifndef TESTS_FAULTS_RUNS_H
#define TESTS_FAULTS_RUNS_H

#include "tests/command/subprocess.h"
#include "tests/faults/faults.h"

/* Writes rows.yaml. */
void write_rows(int count);

/* `twinop validate rows.yaml --report r.jsonl`, with more options. It shrinks nothing, so that
 * the driver sees only the cases. */
void validate_rows(int status, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* A letter for each case of r.jsonl: "." pass, F fail, C crash, T timeout, E error, K flaky, s
 * skip. Asserts that the cases are in order with none doubled, and that a summary, if any, adds up.
 */
const char *verdicts(void);
bool has_summary(void);

/* Asserts these verdicts, and a summary. */
#define assert_verdicts(letters)               \
    do {                                       \
        ck_assert_str_eq(verdicts(), letters); \
        ck_assert(has_summary());              \
    } while (0)

/* The record of case N; 0 is the run's, and -1 the last. It lasts until r.jsonl is read again. */
const json_t *record_of(int number);
#define assert_says(number, key, part) assert_contains(text_field(record_of(number), key), part)

/* A --timeout that a sound case keeps with room to spare on this machine, as busy as it is now. */
int ample_seconds(void);

#endif
