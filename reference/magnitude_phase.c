#include <stdlib.h>

#include "reference/writing.h"

/* Nearest integer to the Euclidean length. A tie cannot occur. */
static uint64_t l2_magnitude(int64_t gx, int64_t gy)
{
    const uint64_t square = (uint64_t)(gx * gx) + (uint64_t)(gy * gy);
    uint64_t root = (uint64_t)sqrt((double)square);
    while (root * root > square)
        root--;
    /* (root + 1/2)^2 is root^2 + root + 1/4. */
    while (square > root * root + root)
        root++;
    return root;
}

/* A root in f32 comes within a sixtieth of a step of an s16 length, but not of an s32 one. */
static void put_magnitude(ref_output *magnitude, int64_t index, int64_t gx, int64_t gy,
                          tw_norm norm)
{
    ref_put(magnitude, index,
            norm == TW_NORM_L1 ? (double)(llabs(gx) + llabs(gy)) : (double)l2_magnitude(gx, gy));
    if (norm == TW_NORM_L2 && magnitude->tensor.type->storage == TW_S16)
        ref_allow_error(magnitude, index, hypot((double)gx, (double)gy), 0);
}

static void put_phase(ref_output *phase, int64_t index, int64_t gx, int64_t gy, tw_angle angle)
{
    const bool exact = gx == 0 || gy == 0 || llabs(gx) == llabs(gy);
    double turns = atan2((double)gy, (double)gx) / (2 * M_PI);
    if (exact)
        turns = rint(turns * 8) / 8;
    const double steps = angle == TW_ANGLE_SIGNED ? (turns < 0 ? turns + 1 : turns) * 256
                                                  : (turns < 0 ? turns + 0.5 : turns) * 360;
    ref_put(phase, index, angle == TW_ANGLE_SIGNED ? fmod(rint(steps), 256) : floor(steps));
    if (!exact)
        ref_allow_error(phase, index, steps, 1);
}

static void derive(ref_call *call)
{
    ref_describe_broadcast(call, 0, call->in[0].type->storage, 2);
    ref_describe_broadcast(call, 1, TW_U8, 2);
}

static void magnitude_phase(ref_call *call)
{
    const tw_magnitude_phase_attrs *attrs = &call->op.magnitude_phase;
    ref_output *magnitude = &call->out[0], *phase = &call->out[1];
    phase->rounding = attrs->angle == TW_ANGLE_SIGNED ? REF_NEAREST_WRAPPING : REF_DOWN;
    for (int64_t i = 0, count = ref_count(&call->in[0]); i < count; i++) {
        const int64_t gx = ref_whole(&call->in[0], i), gy = ref_whole(&call->in[1], i);
        if (magnitude->tensor.type)
            put_magnitude(magnitude, i, gx, gy, attrs->norm);
        if (phase->tensor.type)
            put_phase(phase, i, gx, gy, attrs->angle);
    }
}

const ref_twin ref_magnitude_phase = {derive, magnitude_phase};
