#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/harness.h"
#include "tests/mutate_bytes.h"
#include "validation/support/memory.h"
#include "validation/support/npy.h"

#define HEADER(descr, fortran, shape) \
    "{'descr': " descr ", 'fortran_order': " #fortran ", 'shape': " shape ", }\n"

static struct problem problem;
static struct npy_array array;

static void put_npy(FILE *file, int version, const char *header, const void *data, size_t bytes)
{
    fprintf(file, "\x93NUMPY%c%c", version, 0);
    for (int i = 0; i < (version == 1 ? 2 : 4); i++)
        fputc((int)(strlen(header) >> 8 * i & 0xff), file);
    fputs(header, file);
    fwrite(data, 1, bytes, file);
}

static const char *npy(int version, const char *header, const void *data, size_t bytes)
{
    FILE *file = must(fopen("a.npy", "wb"));
    put_npy(file, version, header, data, bytes);
    ck_assert_int_eq(fclose(file), 0);
    return "a.npy";
}

static bool load(const char *path)
{
    free(array.data);
    problem.text[0] = 0;
    return npy_read(path, &array, &problem);
}

static void holds(const char *path, tw_dtype dtype, int rank, const void *data, size_t bytes)
{
    ck_assert_msg(load(path), "%s", problem.text);
    ck_assert_int_eq(array.desc.dtype, dtype);
    ck_assert_int_eq(array.desc.rank, rank);
    ck_assert_int_eq(tw_desc_bytes(&array.desc), bytes);
    ck_assert_ptr_nonnull(array.data);
    ck_assert_int_eq(memcmp(array.data, data, bytes), 0);
}

static void refused(const char *path, const char *reason)
{
    ck_assert_msg(!load(path), "accepted in place of: %s", reason);
    ck_assert_ptr_eq(strstr(problem.text, path), problem.text);
    assert_contains(problem.text, reason);
}

START_TEST(all_three_versions_and_both_byte_orders_are_read)
{
    const int32_t expected[] = {0x01020304, -2};
    for (int version = 1; version <= 3; version++) {
        holds(npy(version, HEADER("'<i4'", False, "(2,)"), "\4\3\2\1\xfe\xff\xff\xff", 8), TW_S32,
              1, expected, 8);
        holds(npy(version, HEADER("'>i4'", False, "(2,)"), "\1\2\3\4\xff\xff\xff\xfe", 8), TW_S32,
              1, expected, 8);
    }
    refused(npy(4, HEADER("'|u1'", False, "()"), "a", 1), "version 4.0");
}
END_TEST

START_TEST(fortran_order_becomes_row_major)
{
    holds(npy(1, HEADER("'|u1'", True, "(2, 3, 2)"), "agciekbhdjfl", 12), TW_U8, 3, "abcdefghijkl",
          12);
    ck_assert_int_eq(array.desc.shape[1], 3);
    ck_assert_int_eq(array.desc.strides[0], 6);
}
END_TEST

START_TEST(ranks_0_to_8_and_empty_arrays_are_read)
{
    holds(npy(1, HEADER("'|i1'", True, "()"), "a", 1), TW_S8, 0, "a", 1);
    holds(npy(1, HEADER("'<f4'", True, "(3, 0)"), "", 0), TW_F32, 2, "", 0);
    holds(npy(1, HEADER("'|u1'", False, "(1,1,1,1,1,1,1,2)"), "ab", 2), TW_U8, 8, "ab", 2);
    refused(npy(1, HEADER("'|u1'", False, "(1,1,1,1,1,1,1,1,2)"), "ab", 2), "more than 8 axes");
}
END_TEST

START_TEST(headers_of_other_writers_are_read)
{
    holds(npy(1, "{\"shape\":(1L,2L),\"fortran_order\":False,\"descr\":\"<u1\"}", "ab", 2), TW_U8,
          2, "ab", 2);
}
END_TEST

START_TEST(a_bool_is_0_or_1)
{
    holds(npy(1, HEADER("'|b1'", False, "(2,)"), "\1\0", 2), TW_BOOL, 1, "\1\0", 2);
    refused(npy(1, HEADER("'|b1'", False, "(2,)"), "\1\2", 2), "byte 1 of the data is 2");
}
END_TEST

START_TEST(an_unsupported_type_names_its_remedy)
{
    static const char *const cases[][2] = {
        {HEADER("'<f8'", False, "()"), "a.astype(np.float32)"},
        {HEADER("'<u8'", False, "()"), "a.astype(np.int64)"},
        {HEADER("'<c8'", False, "()"), "complex"},
        {HEADER("'|O'", False, "()"), "objects"},
        {HEADER("[('a', '<f4')]", False, "()"), "structured"},
        {HEADER("'<V2'", False, "()"), ".view(np.uint16) and give dtype=bf16"},
        {HEADER("'<U3'", False, "()"), "'<U3'"},
    };
    for (int i = 0; i < COUNT(cases); i++)
        refused(npy(1, cases[i][0], "", 0), cases[i][1]);
}
END_TEST

START_TEST(what_is_no_npy_file_is_named)
{
    refused("missing.npy", "No such file");
    refused(".", "Is a directory");
    refused(write_text("a.npz", "PK\3\4 and so on"), ".npz");
    refused(write_text("a.npy", ""), "empty");
    refused(write_text("a.npy", "1,2,3\n"), "not an .npy file");
    refused(write_text("a.npy", "\x93NUMPY\1"), "header is truncated");
    refused(npy(1, "{'descr': '|u1', 'shape': ()}", "a", 1), "malformed");
    refused(npy(1, HEADER("'|u1'", False, "(-1,)"), "a", 1), "malformed");
}
END_TEST

START_TEST(the_data_must_be_as_long_as_the_header_says)
{
    refused(npy(1, HEADER("'<u2'", False, "(2,)"), "abc", 3), "promises 4 bytes");
    refused(npy(1, HEADER("'<u2'", False, "(2,)"), "abcde", 5), "trailing bytes");
    refused(npy(1, HEADER("'|u1'", False, "(1099511627776,)"), "a", 1), "the file holds 1");
    refused(npy(1, HEADER("'|u1'", False, "(1099511627777,)"), "a", 1), "too large");
    refused(npy(1, HEADER("'|u1'", False, "(4294967296, 4294967296)"), "", 0), "too large");
}
END_TEST

static const char *piped(const char *header, const void *data, size_t bytes)
{
    unlink("pipe");
    ck_assert_int_eq(mkfifo("pipe", 0600), 0);
    const pid_t writer = fork();
    ck_assert_int_ge(writer, 0);
    if (!writer) {
        FILE *file = must(fopen("pipe", "wb"));
        put_npy(file, 1, header, data, bytes);
        _exit(fclose(file));
    }
    return "pipe";
}

START_TEST(a_pipe_is_read_without_trusting_its_header)
{
    static unsigned char data[3000000];
    for (size_t i = 0; i < sizeof data; i++)
        data[i] = (unsigned char)(i % 251);
    holds(piped(HEADER("'|u1'", False, "(3000000,)"), data, sizeof data), TW_U8, 1, data,
          sizeof data);
    wait(NULL);
    refused(piped(HEADER("'|u1'", False, "(1099511627776,)"), data, 5), "the file holds 5");
    wait(NULL);
}
END_TEST

START_TEST(written_bytes_are_those_of_np_save)
{
    char expected[130];
    snprintf(expected, sizeof expected, "\x93NUMPY\1%cv%c%-117s\n", 0, 0,
             "{'descr': '|u1', 'fortran_order': False, 'shape': (3,), }");
    const tw_desc desc = tw_desc_dense(TW_QU8, 1, (int64_t[]){3});
    struct text text;
    ck_assert(npy_write(text_open(&text), &desc, "abc"));
    char *written = text_close(&text);
    ck_assert_uint_eq(text.length, 131);
    ck_assert_mem_eq(written, expected, 128);
    ck_assert_str_eq(written + 128, "abc");
    free(written);
}
END_TEST

START_TEST(every_type_survives_a_round_trip)
{
    static const unsigned char data[48] = {1, 0, 1, 1, 0, 0, 1, [47] = 1};
    ck_assert_int_eq(npy_dtype_for(TW_BF16), TW_U16);
    ck_assert_int_eq(npy_dtype_for(TW_QS16), TW_S16);
    for (tw_dtype dtype = TW_BOOL; tw_dtype_describe(dtype); dtype++)
        for (int rank = 0; rank <= 3; rank++) {
            const tw_desc desc = tw_desc_dense(dtype, rank, (int64_t[]){2, 3, 0});
            FILE *file = must(fopen("a.npy", "wb"));
            ck_assert(npy_write(file, &desc, data));
            fclose(file);
            holds("a.npy", npy_dtype_for(dtype), rank, data, (size_t)tw_desc_bytes(&desc));
        }
}
END_TEST

START_TEST(a_full_disk_fails_the_write)
{
    const tw_desc desc = tw_desc_dense(TW_U8, 0, NULL);
    FILE *file = must(fopen("/dev/full", "wb"));
    const int reason = npy_write(file, &desc, "a") ? 0 : errno;
    fclose(file);
    ck_assert_int_eq(reason, ENOSPC);
}
END_TEST

START_TEST(a_damaged_file_gives_an_array_or_a_reason)
{
    for (uint64_t seed = 0; seed < 4000; seed++) {
        struct text text;
        put_npy(text_open(&text), 1 + (int)(seed % 2), HEADER("'>i2'", True, "(2, 1, 3)"),
                "abcdefghijkl", 12);
        char *bytes = text_close(&text);
        const bool ok = load(write_bytes("a.npy", bytes, mutate_bytes(bytes, text.length, seed)));
        ck_assert(ok ? tw_desc_bytes(&array.desc) <= 12 : problem.text[0] != 0);
        free(bytes);
    }
}
END_TEST

SUITE("npy", all_three_versions_and_both_byte_orders_are_read, fortran_order_becomes_row_major,
      ranks_0_to_8_and_empty_arrays_are_read, headers_of_other_writers_are_read, a_bool_is_0_or_1,
      an_unsupported_type_names_its_remedy, what_is_no_npy_file_is_named,
      the_data_must_be_as_long_as_the_header_says, a_pipe_is_read_without_trusting_its_header,
      written_bytes_are_those_of_np_save, every_type_survives_a_round_trip,
      a_full_disk_fails_the_write, a_damaged_file_gives_an_array_or_a_reason)
