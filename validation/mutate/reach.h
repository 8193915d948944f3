/* Which tokens of a source a program can run. The device's own compiler says which branches of each
 * #if it takes. From there macros are expanded, and calls followed from the kernels that were
 * launched. What is in doubt counts as reached. */
#ifndef VALIDATION_REACH_H
#define VALIDATION_REACH_H

#include "validation/mutate/token.h"
#include "validation/support/json.h"

/* A source that fails to build, with an error that tells the branches. Release it with free. */
char *probe_source(const char *source);

/* For each token, whether it is reached; NULL if the probe's log does not tell. `kernels` has their
 * names as its keys. Release it with free. */
bool *find_reach(const struct tokens *tokens, const char *build_options, const char *probe_log,
                 json_t *kernels);

#endif
