#include <stdlib.h>

#include "tests/fuzz/fuzz.h"
#include "validation/support/memory.h"
#include "validation/support/npy.h"

#define ARRAY "array.npy"

static struct bytes written(const tw_desc *desc, const void *data)
{
    struct text file;
    PROMISE(npy_write(text_open(&file), desc, data), "an array cannot be written");
    text_close(&file);
    return (struct bytes){file.chars, file.length};
}

static bool try_file(struct bytes file)
{
    struct problem problem = {""};
    struct npy_array array, again;
    if (!explained(npy_read(file_write(ARRAY, file.at, file.count), &array, &problem), &problem,
                   ARRAY))
        return false;
    const size_t bytes =
        (size_t)tw_desc_elements(&array.desc) * tw_dtype_describe(array.desc.dtype)->bytes;
    PROMISE(bytes < file.count, "the array has more bytes than its file");
    const struct bytes copy = written(&array.desc, array.data);
    PROMISE(npy_read(file_write(ARRAY, copy.at, copy.count), &again, &problem), "%s", problem.text);
    PROMISE(array.desc.dtype == again.desc.dtype && has_same_shape(&array.desc, &again.desc) &&
                !memcmp(array.data, again.data, bytes),
            "the array reads back as another");
    free(copy.at);
    free(array.data);
    free(again.data);
    return true;
}

/* Once more with the header's length made right, so that a change of length reaches its parser. */
static bool run(struct bytes input)
{
    enum { LENGTH_AT = 8, HEADER_AT = 10 };
    if (try_file(input))
        return true;
    const char *end = input.count > HEADER_AT ? strchr(input.at + HEADER_AT, '\n') : NULL;
    if (!end)
        return false;
    const ptrdiff_t length = end + 1 - input.at - HEADER_AT;
    input.at[LENGTH_AT] = (char)length;
    input.at[LENGTH_AT + 1] = (char)(length >> 8);
    return try_file(input);
}

static void sow(struct seeds *seeds)
{
    static const int64_t shape[] = {2, 3, 1}, data[6] = {1};
    for (tw_dtype dtype = TW_BOOL; tw_dtype_describe(dtype); dtype++) {
        const tw_desc desc = tw_desc_dense(dtype, (int)dtype % (COUNT(shape) + 1), shape);
        const struct bytes file = written(&desc, data);
        seed_add(seeds, file.at, file.count);
    }
    static const char other[] = "\x93NUMPY\2\0\x38\0\0\0{\"descr\":\">i2\",\"fortran_order\":True,"
                                "\"shape\":(2L,2L)}   \n12345678";
    seed_add(seeds, memcpy(zeroed(sizeof other, 1), other, sizeof other), sizeof other - 1);
}

const struct target fuzz_npy = {"npy", run, sow};
