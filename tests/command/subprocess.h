/* The command, run as a user's shell runs it. $TWINOP names it. */
#ifndef TESTS_SUBPROCESS_H
#define TESTS_SUBPROCESS_H

#include <sys/types.h>

#include "tests/harness.h"
#include "validation/support/json.h"

/* A case that passes with no device, and one that fails there. */
#define GOOD "--case 'copy x.values=1 y.expect=1'"
#define WRONG "--case 'copy x.values=1 y.expect=2'"

/* What the latest command printed. */
extern char *out, *err;

pid_t shell_start(const char *script);
void shell_finish(pid_t child, int status);

/* Each asserts the exit status. `arguments` is text for the shell. */
void shell(int status, const char *script);
void twinop(int status, const char *arguments);

/* Asserts status 2, the reason on stderr, and nothing on stdout. */
void refused(const char *arguments, const char *reason);

/* What these two give lasts until the next call. */
const char *text_of(const char *path);
/* An array of the file's JSON Lines. */
json_t *records_of(const char *path);

/* Leaves the ICD loader with no driver, for the rest of the test. */
void hide_devices(void);

#define assert_field(record, key, text) ck_assert_str_eq(text_field(record, key), text)

#endif
