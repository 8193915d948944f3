#include "validation/shrink/shrink.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"

void shrink_causes(struct rig *rig, json_t *causes, double seconds)
{
}
