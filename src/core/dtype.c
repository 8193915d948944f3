#include "src/core/error.h"

#define INTEGER(name, bytes, dtype, min, max) \
    [dtype] = {sizeof(tw_dtype_info), name, bytes, dtype, false, false, min, max}
#define FLOAT(name, bytes, dtype) \
    [dtype] = {sizeof(tw_dtype_info), name, bytes, dtype, true, false, 0, 0}
#define QUANTIZED(name, bytes, dtype, storage, min, max) \
    [dtype] = {sizeof(tw_dtype_info), name, bytes, storage, false, true, min, max}

static const tw_dtype_info dtypes[] = {
    INTEGER("bool", 1, TW_BOOL, 0, 1),
    INTEGER("u8", 1, TW_U8, 0, UINT8_MAX),
    INTEGER("s8", 1, TW_S8, INT8_MIN, INT8_MAX),
    INTEGER("u16", 2, TW_U16, 0, UINT16_MAX),
    INTEGER("s16", 2, TW_S16, INT16_MIN, INT16_MAX),
    INTEGER("u32", 4, TW_U32, 0, UINT32_MAX),
    INTEGER("s32", 4, TW_S32, INT32_MIN, INT32_MAX),
    INTEGER("s64", 8, TW_S64, INT64_MIN, INT64_MAX),
    FLOAT("f16", 2, TW_F16),
    FLOAT("bf16", 2, TW_BF16),
    FLOAT("f32", 4, TW_F32),
    QUANTIZED("qu8", 1, TW_QU8, TW_U8, 0, UINT8_MAX),
    QUANTIZED("qs8", 1, TW_QS8, TW_S8, INT8_MIN, INT8_MAX),
    QUANTIZED("qu16", 2, TW_QU16, TW_U16, 0, UINT16_MAX),
    QUANTIZED("qs16", 2, TW_QS16, TW_S16, INT16_MIN, INT16_MAX),
};

const tw_dtype_info *tw_dtype_describe(tw_dtype dtype)
{
    return dtype != TW_DTYPE_UNSET && (unsigned)dtype < TWI_COUNT(dtypes) ? &dtypes[dtype] : NULL;
}
