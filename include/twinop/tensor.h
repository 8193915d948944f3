/* Tensor descriptors: what lies where in a buffer. A descriptor holds no elements. */
#ifndef TWINOP_TENSOR_H
#define TWINOP_TENSOR_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <twinop/status.h>

TW_BEGIN_DECLS

#define TW_MAX_RANK 8
#define TW_RANK_UNSET (-1)

typedef enum tw_dtype {
    TW_DTYPE_UNSET = 0,
    TW_BOOL = 1, /* a byte that holds 0 or 1 */
    TW_U8 = 2,
    TW_S8 = 3,
    TW_U16 = 4,
    TW_S16 = 5,
    TW_U32 = 6,
    TW_S32 = 7,
    TW_S64 = 8,
    TW_F16 = 9, /* f16 and bf16 are storage: arithmetic is in f32, so every device has them */
    TW_BF16 = 10,
    TW_F32 = 11,
    TW_QU8 = 12, /* a quantized q stands for (q - zero) * scale */
    TW_QS8 = 13,
    TW_QU16 = 14,
    TW_QS16 = 15
} tw_dtype;

/* A set of types is a uint64_t of these bits. */
#define TW_DTYPE_BIT(dtype) (UINT64_C(1) << (dtype))

typedef struct tw_dtype_info {
    size_t size;      /* of this struct */
    const char *name; /* "f32" */
    size_t bytes;     /* of one element */
    tw_dtype storage; /* TW_U8 for TW_QU8 and so on; otherwise the type itself */
    bool is_float;
    bool is_quantized;
    int64_t min, max; /* of the stored integer; 0 for a float */
} tw_dtype_info;

/* NULL for TW_DTYPE_UNSET and past the last type, so a loop from TW_BOOL lists them all. */
TW_API const tw_dtype_info *tw_dtype_describe(tw_dtype dtype);

/* A half-open range of indices on each axis of a tensor. */
typedef struct tw_box {
    int64_t begin[TW_MAX_RANK];
    int64_t end[TW_MAX_RANK];
} tw_box;

/* Read only for quantized types. A scale is a positive, finite, normal number; a zero point lies
 * in the range of the type. */
typedef struct tw_quant {
    float scale;
    int32_t zero;
    bool per_axis; /* if so, the fields below replace the two above */
    int32_t axis;  /* negative counts from the end */
    int64_t count; /* of scales and of zeros: the length of the axis */
    const float *scales;
    const int32_t *zeros;
} tw_quant;

/* Start from tw_desc_dense or tw_desc_unset. The size of this struct is fixed for good. */
typedef struct tw_desc {
    tw_dtype dtype;
    int32_t rank;                 /* 0 to TW_MAX_RANK */
    int64_t shape[TW_MAX_RANK];   /* outermost first, as in NumPy; 0 makes an empty tensor */
    int64_t strides[TW_MAX_RANK]; /* in elements; not negative; an input may have 0 */
    int64_t offset;               /* of the first element in its buffer, in elements */
    tw_quant quant;
    bool has_valid; /* false: every element is meaningful */
    tw_box valid;   /* the elements that are */
    uint64_t reserved[16];
} tw_desc;

/* A row-major tensor with scale 1 and zero point 0. Bad arguments show when it is used. */
TW_API tw_desc tw_desc_dense(tw_dtype dtype, int rank, const int64_t shape[]);

/* An output whose type and shape are both to be inferred. Set either one to have it checked. */
TW_API tw_desc tw_desc_unset(void);

/* Checks one descriptor as every operator does. `name` is for the message. */
TW_API tw_status tw_desc_check(const tw_desc *desc, const char *name, tw_error *error);

/* These two give -1 if the descriptor is unset or the answer overflows. */
TW_API int64_t tw_desc_elements(const tw_desc *desc);
/* The least buffer that holds the tensor: up to the end of its last element. 0 if it is empty. */
TW_API int64_t tw_desc_bytes(const tw_desc *desc);

/* The valid region as a box, whether or not it is whole. */
TW_API tw_box tw_desc_valid(const tw_desc *desc);

/* Lays the tensor out row-major with unused elements before and after each axis. `bytes`, unless
 * NULL, gets the size of the buffer with all its padding. No operator needs padding. */
TW_API tw_status tw_desc_pad(tw_desc *desc, const int64_t before[], const int64_t after[],
                             int64_t *bytes, tw_error *error);

/* Widens the tensor to take in the `columns` elements before each row. Rows that were written at
 * the start of their storage are moved past their left padding by running TW_SHIFT in place, by
 * `columns`, on this view. Columns that lie before the buffer or on another row are refused. */
TW_API tw_status tw_desc_take_left_padding(tw_desc *desc, int64_t columns, tw_error *error);

/* Copy, on the host, between a buffer laid out as `desc` says and a row-major array. The
 * descriptor must be one that tw_desc_check accepts. Padding is neither read nor written. */
TW_API void tw_desc_pack(const tw_desc *desc, const void *buffer, void *dense);
TW_API void tw_desc_unpack(const tw_desc *desc, const void *dense, void *buffer);

TW_END_DECLS

#endif
