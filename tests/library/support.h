/* What the library's suites share. Each test is a process of its own, so the context, plans and
 * buffers that come from here last until it ends. */
#ifndef TESTS_LIBRARY_SUPPORT_H
#define TESTS_LIBRARY_SUPPORT_H

#include <twinop/opencl.h>

#include "tests/harness.h"

#define COUNT(array) ((int)(sizeof(array) / sizeof((array)[0])))
#define INTS(...) ((const int64_t[]){__VA_ARGS__})
#define BYTES(...) ((const uint8_t[]){__VA_ARGS__})
#define DENSE(dtype, ...) tw_desc_dense(dtype, COUNT(INTS(__VA_ARGS__)), INTS(__VA_ARGS__))

/* An array of tensors and its count, as two arguments. */
#define IN(...) (const tw_desc *[]){__VA_ARGS__}, COUNT(((const tw_desc *[]){__VA_ARGS__}))
#define OUT(...) (tw_desc *[]){__VA_ARGS__}, COUNT(((tw_desc *[]){__VA_ARGS__}))

/* The calls that these two check are given &error. */
extern tw_error error;
#define assert_ok(call) ck_assert_msg((call) == TW_OK, "%s", error.message)
#define assert_fails(call, status, words) check_failure(call, status, words, __FILE__, __LINE__)
#define assert_invalid(call, words) assert_fails(call, TW_INVALID, words)
void check_failure(tw_status got, tw_status wanted, const char *words, const char *file, int line);

#define assert_cl(call) ck_assert_int_eq(call, CL_SUCCESS)
#define assert_same(got, wanted, bytes) check_same(got, wanted, bytes, __FILE__, __LINE__)
#define assert_ints(array, ...) assert_same(array, INTS(__VA_ARGS__), sizeof INTS(__VA_ARGS__))
void check_same(const void *got, const void *wanted, size_t bytes, const char *file, int line);

/* A copy with these strides and this offset. */
tw_desc laid_out(tw_desc desc, const int64_t strides[], int64_t offset);

/* On the default device. It leaves the disk cache alone, since filling that doubles a build. */
tw_context *test_context(void);
cl_device_id test_device(void);

/* For an operator with one input and one output. NULL is the device's own variant. */
tw_plan *plan_for(const tw_op *op, const char *variant, const tw_desc *x, tw_desc *y);
tw_plan *copy_plan(tw_desc x, tw_desc y);
int launch_count(const tw_plan *plan);

/* Runs with these buffers and the rest of `args`, on the test context's queue, and waits. */
tw_status run_with(tw_plan *plan, cl_mem x, cl_mem y, tw_run_args args);
tw_status run(tw_plan *plan, cl_mem x, cl_mem y);

enum { POISON = 0xee };

cl_mem buffer_with(cl_mem_flags flags, const void *bytes, size_t count);
cl_mem buffer_of(const void *bytes, size_t count);
cl_mem filled_buffer(uint8_t byte, size_t count);
/* Holds 0, 1, 2 and so on, modulo 256. */
cl_mem counting_buffer(size_t count);
cl_mem part_of(cl_mem parent, size_t origin, size_t count);

/* All of the buffer, valid until the next call. */
const void *contents(cl_mem buffer);
#define assert_bytes(buffer, ...) \
    assert_same(contents(buffer), BYTES(__VA_ARGS__), sizeof BYTES(__VA_ARGS__))

/* From here on the permissions of files bind this process, even as root. */
void obey_permissions(void);

/* A context's `log`, which gathers the messages in `logged`. */
extern char logged[1 << 14];
void log_to_text(void *user, const char *message);

#endif
