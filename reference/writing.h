/* What references are written with. */
#ifndef REFERENCE_WRITING_H
#define REFERENCE_WRITING_H

#include <float.h>

#include "reference/reference.h"

/* The most that one f32 operation changes a value by, as a share of it. */
#define REF_UNIT 0x1p-24

/* Describes an output, if it is wanted: of the type that was asked for or else `usual`, and wholly
 * valid. */
void ref_describe(ref_call *call, int output, tw_dtype usual, int rank, const int64_t shape[]);

/* The same, with the shape that those given of the first `inputs` broadcast to, valid where they
 * all are. */
void ref_describe_broadcast(ref_call *call, int output, tw_dtype usual, int inputs);

/* Gives a described output an input's quantization, unless its type was asked for. */
void ref_inherit_quant(ref_call *call, int output, int input);

static inline double ref_number(const ref_tensor *tensor, int64_t index)
{
    return ref_decode(tensor->type, ref_load(tensor->type, tensor->data, index));
}

static inline int64_t ref_whole(const ref_tensor *tensor, int64_t index)
{
    return ref_integer(tensor->type, ref_load(tensor->type, tensor->data, index));
}

/* The number that an element stands for: f32(q - zero) * scale, in f32, if it is quantized. */
static inline double ref_meaning(const ref_tensor *tensor, int64_t index)
{
    const double stored = ref_number(tensor, index);
    if (!tensor->type->is_quantized)
        return stored;
    return (float)((stored - ref_zero_at(tensor, index)) * ref_scale_at(tensor, index));
}

/* What a device that flushes may make of an f32 value. */
static inline double ref_flush(double value)
{
    return fabs(value) < FLT_MIN ? 0 : value;
}

/* These follow the element's put. */
static inline void ref_allow_error(ref_output *out, int64_t index, double real, double gathered)
{
    if (!out->real)
        return;
    out->real[index] = real;
    out->gathered[index] = gathered;
}

void ref_allow_outward(ref_output *out, int64_t index, double gathered);
void ref_allow_flushed(ref_output *out, int64_t index, double value);

/* Puts a result that must be met exactly. */
static inline void ref_put_bits(ref_output *out, int64_t index, uint64_t bits)
{
    ref_store(out->tensor.type, out->tensor.data, index, bits);
    if (out->flushed)
        ref_store(out->tensor.type, out->flushed, index, bits);
    ref_allow_error(out, index, 0, REF_EXACT);
}

static inline void ref_put(ref_output *out, int64_t index, double value)
{
    ref_put_bits(out, index, ref_encode(out->tensor.type, value));
}

void ref_put_quantized(ref_output *out, int64_t index, double real, double gathered);

/* Puts a true value with the error that gathered there, into a float or a quantized output. Either
 * needs a row in the tolerances. REF_EXACT leaves a quantized one the neighbour rule. */
static inline void ref_put_real(ref_output *out, int64_t index, double real, double gathered)
{
    if (out->tensor.type->is_quantized) {
        ref_put_quantized(out, index, real, gathered);
        return;
    }
    ref_put(out, index, real);
    ref_allow_error(out, index, real, gathered);
}

#endif
