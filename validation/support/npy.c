#include "validation/support/npy.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "validation/support/input.h"
#include "validation/support/memory.h"

enum { MAGIC_BYTES = 6, ALIGNMENT = 64, MAX_HEADER_BYTES = 1 << 20, FIRST_PIPE_BYTES = 1 << 20 };

static const char magic[] = "\x93NUMPY";
static const char host_order = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? '>' : '<';

static const char *const codes[] = {
    [TW_BOOL] = "b1", [TW_U8] = "u1",  [TW_S8] = "i1",  [TW_U16] = "u2", [TW_S16] = "i2",
    [TW_U32] = "u4",  [TW_S32] = "i4", [TW_S64] = "i8", [TW_F16] = "f2", [TW_F32] = "f4"};

/* By the start of the code; the first match counts. */
static const struct {
    const char *code, *advice;
} refusals[] = {
    {"f8", "float64 is not supported; save a.astype(np.float32)"},
    {"f", "floats of this width are not supported; save a.astype(np.float32)"},
    {"u8", "uint64 is not supported; save a.astype(np.int64) or a.astype(np.uint32)"},
    {"c", "complex numbers are not supported; save a.real and a.imag apart, as np.float32"},
    {"O", "an array of Python objects is not supported; save a.astype(np.float32) or the like"},
    {"V", "void elements have no type; for bfloat16, save a.view(np.uint16) and give dtype=bf16"},
    {"", "the types supported are bool, 8- to 32-bit integers, int64, float16 and float32"},
};

struct header {
    tw_dtype dtype;
    bool swapped, fortran;
    int rank;
    int64_t shape[TW_MAX_RANK];
};

tw_dtype npy_dtype_for(tw_dtype dtype)
{
    return dtype == TW_BF16 ? TW_U16 : tw_dtype_describe(dtype)->storage;
}

/* The header is a Python dictionary, of which NumPy writes only this much. */

static bool take(const char **at, const char *token)
{
    *at += strspn(*at, " \t\r\n");
    const bool found = !strncmp(*at, token, strlen(token));
    *at += found ? strlen(token) : 0;
    return found;
}

static bool take_string(const char **at, char *text, size_t capacity)
{
    const char *end = take(at, "'") || take(at, "\"") ? strchr(*at, (*at)[-1]) : NULL;
    if (!end)
        return false;
    snprintf(text, capacity, "%.*s", (int)(end - *at), *at);
    *at = end + 1;
    return true;
}

static bool malformed(struct problem *problem)
{
    return FAIL(problem, "the .npy header is malformed");
}

static bool parse_type(const char **at, struct header *header, struct problem *problem)
{
    char descr[16] = "";
    if (take(at, "["))
        return FAIL(problem, "a structured array is not supported; save one field, a['name']");
    if (!take_string(at, descr, sizeof descr))
        return malformed(problem);
    const char *code = descr + (descr[0] && strchr("<>|=", descr[0]));
    header->swapped = (descr[0] == '<' || descr[0] == '>') && descr[0] != host_order;
    for (header->dtype = 0; (int)header->dtype < COUNT(codes); header->dtype++)
        if (codes[header->dtype] && !strcmp(codes[header->dtype], code))
            return true;

    for (char *c = descr; *c; c++)
        *c = isprint((unsigned char)*c) ? *c : '?';
    int i = 0;
    while (i < COUNT(refusals) - 1 &&
           strncmp(code, refusals[i].code, strlen(refusals[i].code)) != 0)
        i++;
    return FAIL(problem, "the type is '%s': %s", descr, refusals[i].advice);
}

static bool parse_order(const char **at, struct header *header, struct problem *problem)
{
    header->fortran = take(at, "True");
    return header->fortran || take(at, "False") || malformed(problem);
}

static bool parse_shape(const char **at, struct header *header, struct problem *problem)
{
    if (!take(at, "("))
        return malformed(problem);
    for (bool more = true; !take(at, ")"); more = take(at, ",")) {
        if (!more || !isdigit((unsigned char)**at))
            return malformed(problem);
        if (header->rank == TW_MAX_RANK)
            return FAIL(problem, "the array has more than %d axes; reshape it", TW_MAX_RANK);
        char *end;
        errno = 0;
        header->shape[header->rank++] = strtoll(*at, &end, 10);
        if (errno)
            return malformed(problem);
        *at = end + (*end == 'L'); /* Python 2's long integers */
    }
    return true;
}

static bool parse_header(const char *at, struct header *header, struct problem *problem)
{
    static const struct {
        const char *key;
        bool (*parse)(const char **at, struct header *header, struct problem *problem);
    } fields[] = {{"descr", parse_type}, {"fortran_order", parse_order}, {"shape", parse_shape}};

    unsigned seen = 0;
    if (!take(&at, "{"))
        return malformed(problem);
    for (bool more = true; !take(&at, "}"); more = take(&at, ",")) {
        char key[16];
        if (!more || !take_string(&at, key, sizeof key) || !take(&at, ":"))
            return malformed(problem);
        int i = 0;
        while (i < COUNT(fields) && strcmp(fields[i].key, key) != 0)
            i++;
        if (i == COUNT(fields) || seen & 1U << i)
            return malformed(problem);
        seen |= 1U << i;
        if (!fields[i].parse(&at, header, problem))
            return false;
    }
    take(&at, "");
    return (!*at && seen == (1U << COUNT(fields)) - 1) || malformed(problem);
}

static bool read_header_bytes(FILE *file, void *bytes, size_t count, struct problem *problem)
{
    return fread(bytes, 1, count, file) == count ||
           FAIL(problem, "%s", ferror(file) ? strerror(errno) : "the .npy header is truncated");
}

static bool read_header(FILE *file, struct header *header, struct problem *problem)
{
    unsigned char start[MAGIC_BYTES] = {0}, version[2], size[4] = {0};
    const size_t got = fread(start, 1, sizeof start, file);
    if (ferror(file))
        return FAIL(problem, "%s", strerror(errno));
    if (!memcmp(start, "PK\3\4", 4) || !memcmp(start, "PK\5\6", 4))
        return FAIL(problem, "this is an .npz or other zip archive; save one array with np.save");
    if (memcmp(start, magic, MAGIC_BYTES) != 0)
        return FAIL(problem, "%s",
                    got ? "not an .npy file; np.save writes one" : "the file is empty");
    if (!read_header_bytes(file, version, sizeof version, problem))
        return false;
    if (version[0] < 1 || version[0] > 3 || version[1])
        return FAIL(problem, ".npy version %d.%d is not supported; 1.0, 2.0 and 3.0 are",
                    version[0], version[1]);
    if (!read_header_bytes(file, size, version[0] == 1 ? 2 : 4, problem))
        return false;
    const uint32_t length = size[0] | size[1] << 8 | size[2] << 16 | (uint32_t)size[3] << 24;
    if (length > MAX_HEADER_BYTES)
        return FAIL(problem, "the .npy header claims %" PRIu32 " bytes; the limit is %d", length,
                    MAX_HEADER_BYTES);
    char *text = zeroed(length + 1, 1);
    const bool ok =
        read_header_bytes(file, text, length, problem) && parse_header(text, header, problem);
    free(text);
    return ok;
}

static bool truncated(size_t promised, size_t held, struct problem *problem)
{
    return FAIL(problem, "truncated: the header promises %zu bytes of data, but the file holds %zu",
                promised, held);
}

static bool reallocate(void **data, size_t bytes, struct problem *problem)
{
    void *larger = realloc(*data, bytes ? bytes : 1);
    if (!larger)
        return FAIL(problem, "not enough memory for an array of %zu bytes", bytes);
    *data = larger;
    return true;
}

/* Memory follows what the file holds, not what its header says: a pipe's buffer grows as it fills.
 */
static bool read_data(FILE *file, size_t bytes, void **data, struct problem *problem)
{
    size_t capacity = FIRST_PIPE_BYTES, held = 0;
    struct stat status;
    if (!fstat(fileno(file), &status) && S_ISREG(status.st_mode)) {
        const int64_t left = status.st_size - ftello(file);
        if (left < (int64_t)bytes)
            return truncated(bytes, (size_t)left, problem);
        capacity = bytes;
    }
    do {
        capacity = capacity < bytes ? capacity : bytes;
        if (!reallocate(data, capacity, problem))
            return false;
        held += fread((char *)*data + held, 1, capacity - held, file);
        if (held < capacity)
            return ferror(file) ? FAIL(problem, "%s", strerror(errno))
                                : truncated(bytes, held, problem);
        capacity *= 2;
    } while (held < bytes);
    return fgetc(file) == EOF ||
           FAIL(problem, "trailing bytes follow the array's %zu; a file holds one array", bytes);
}

static void swap_bytes(unsigned char *data, size_t bytes, size_t width)
{
    for (unsigned char *element = data; element < data + bytes; element += width)
        for (size_t low = 0, high = width - 1; low < high; low++, high--) {
            const unsigned char byte = element[low];
            element[low] = element[high];
            element[high] = byte;
        }
}

static bool make_row_major(struct npy_array *array, size_t bytes, struct problem *problem)
{
    tw_desc stored = array->desc;
    for (int axis = 0; axis < stored.rank; axis++)
        stored.strides[axis] = axis ? stored.strides[axis - 1] * stored.shape[axis - 1] : 1;
    void *dense = NULL;
    if (!reallocate(&dense, bytes, problem))
        return false;
    tw_desc_pack(&stored, array->data, dense);
    free(array->data);
    array->data = dense;
    return true;
}

static bool read_array(FILE *file, struct npy_array *array, struct problem *problem)
{
    struct header header = {0};
    if (!read_header(file, &header, problem))
        return false;
    array->desc = tw_desc_dense(header.dtype, header.rank, header.shape);
    const size_t width = tw_dtype_describe(header.dtype)->bytes;
    const int64_t elements = tw_desc_elements(&array->desc);
    if (elements < 0 || elements > MAX_TENSOR_BYTES / (int64_t)width ||
        (uint64_t)elements > PTRDIFF_MAX / width || tw_desc_check(&array->desc, "", NULL) != TW_OK)
        return FAIL(problem, "the array is too large: the limit is %" PRId64 " bytes",
                    MAX_TENSOR_BYTES);
    const size_t bytes = (size_t)elements * width;
    if (!read_data(file, bytes, &array->data, problem))
        return false;

    unsigned char *data = array->data;
    for (size_t i = 0; header.dtype == TW_BOOL && i < bytes; i++)
        if (data[i] > 1)
            return FAIL(problem,
                        "a bool must be 0 or 1, but byte %zu of the data is %d; save "
                        "a.view(np.uint8) != 0",
                        i, data[i]);
    if (header.swapped)
        swap_bytes(data, bytes, width);
    return !header.fortran || !bytes || make_row_major(array, bytes, problem);
}

bool npy_read(const char *path, struct npy_array *array, struct problem *problem)
{
    array->data = NULL;
    FILE *file = input_open(path, problem);
    if (!file)
        return false;
    const bool ok = read_array(file, array, problem);
    fclose(file);
    if (ok)
        return true;
    free(array->data);
    array->data = NULL;
    return FAIL_AT(problem, "%s", path);
}

bool npy_write(FILE *stream, const tw_desc *desc, const void *dense)
{
    enum { PREFIX_BYTES = MAGIC_BYTES + 4 };
    const tw_dtype dtype = npy_dtype_for(desc->dtype);
    const size_t width = tw_dtype_describe(dtype)->bytes, count = (size_t)tw_desc_elements(desc);

    struct text text;
    FILE *header = text_open(&text);
    fprintf(header, "{'descr': '%c%s', 'fortran_order': False, 'shape': (",
            width == 1 ? '|' : host_order, codes[dtype]);
    for (int axis = 0; axis < desc->rank; axis++)
        fprintf(header, "%s%" PRId64, axis ? ", " : "", desc->shape[axis]);
    fputs(desc->rank == 1 ? ",), }" : "), }", header);
    char *dictionary = text_close(&text);

    /* Spaces and a newline bring the data to an aligned offset. */
    const int length =
        ((int)text.length + PREFIX_BYTES) / ALIGNMENT * ALIGNMENT + ALIGNMENT - PREFIX_BYTES;
    const bool ok = fprintf(stream, "%s%c%c%c%c%-*s\n", magic, 1, 0, length & 0xff, length >> 8,
                            length - 1, dictionary) > 0 &&
                    (!count || fwrite(dense, width, count, stream) == count) && !fflush(stream);
    free(dictionary);
    return ok;
}
