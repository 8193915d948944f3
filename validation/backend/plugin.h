/* Backends that are shared objects with the table of <twinop/backend.h>. */
#ifndef VALIDATION_PLUGIN_H
#define VALIDATION_PLUGIN_H

#include <twinop/backend.h>

#include "validation/backend/backend.h"

/* Finds the file for --backend, and loads nothing. A process has one plug-in, which the table's
 * `find` and `open` load; only from then on are its `name` and `lenient` the plug-in's own. */
const struct backend_table *plugin_choose(const char *name, struct problem *problem);

/* The file that a NAME or PATH stands for, or NULL. Release it with free. */
char *plugin_locate(const char *name, struct problem *problem);

/* Copies the file's table, with NULL for what it is too old to have. It is never unloaded. */
bool plugin_load(const char *path, tw_backend *table, struct problem *problem);

/* What a plug-in's `open` starts from. `path` is absolute. */
tw_device_info plugin_usual_device(const char *path, const char *name);

/* Makes what `open` left safe to print, and such that it comes back the same from JSON. */
void plugin_mend_device(tw_device_info *device);

/* --device, else $TWINOP_DEVICE; NULL if both are empty. */
const char *backend_selector(const struct backend_options *options);

/* Where `make install` puts modules. */
extern const char module_folder[];

#endif
