#include "validation/support/path.h"

#include <string.h>

#include "validation/support/memory.h"

char *path_within(const char *directory, const char *name)
{
    return !directory || *name == '/' || !strcmp(directory, ".")
               ? formatted("%s", name)
               : formatted("%s/%s", directory, name);
}
