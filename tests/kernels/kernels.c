#include "tests/kernels/kernels.h"

#include <stdlib.h>

#include "validation/support/memory.h"

/* One source, so that the driver's cache serves every test. */
static const char source[] =
    "#define I get_global_id(0)\n"
    "#define IN __global const float *\n"
    "#define OUT __global float *\n"
    "__kernel void copy(IN x, OUT y) { y[I] = x[I]; }\n"
    "__kernel void counted(IN x, OUT y, uint n) { if (I < n) y[I] = x[I]; }\n"
    "__kernel void poke(IN x, OUT y, int at) { y[I] = x[I]; if (!I && at) y[at] = 1; }\n"
    "__kernel void nudge(IN x, OUT y, int steps) { y[I] = as_float(as_int(x[I]) + steps); }\n"
    "__kernel void add_to(IN x, OUT y) { y[I] += x[I]; }\n"
    "__kernel void spin(IN x, __global volatile float *y, int n) {\n"
    "    do y[I] = x[I]; while (n == 3);\n"
    "}\n"
    "__kernel void crash(IN x, OUT y, long far) { y[I + far] = x[I]; }\n"
    "__kernel void rows(IN x, OUT y, int n, int from, int xs, int to, int ys) {\n"
    "    y[to + I / n * ys + I % n] = x[from + I / n * xs + I % n];\n"
    "}\n"
    "__kernel void shift(IN x, OUT y, int n, int by) { y[I] = I % n < by ? 0 : x[I - by]; }\n"
    "__kernel void shift_row(OUT x, int n, long by) {\n"
    "    for (int i = n; i--;) x[I * n + i] = i < by ? 0 : x[I * n + i - by];\n"
    "}\n"
    "__kernel void less(IN a, IN b, __global uchar *y, int n, int a0, int a1, int b0, int b1) {\n"
    "    y[I] = a[I / n * a0 + I % n * a1] < b[I / n * b0 + I % n * b1] ? 255 : 0;\n"
    "}\n"
    "__kernel void dequantize(__global const uchar *x, OUT y, IN scales, __constant int *zeros,\n"
    "                         int count, int size) {\n"
    "    y[I] = (x[I] - zeros[I / size % count]) * scales[I / size % count];\n"
    "}\n"
    "__kernel void l1(__global const short *gx, __global const short *gy, __global short *m) {\n"
    "    m[I] = min(abs((int)gx[I]) + abs((int)gy[I]), 32767u);\n"
    "}\n"
    "__kernel __attribute__((reqd_work_group_size(2, 1, 1))) void pairs(IN x, OUT y) {\n"
    "    y[I] = x[I];\n"
    "}\n"
    "__kernel void staged(IN x, OUT y, __local float *own) { *own = x[I]; y[I] = *own; }\n"
    "typedef float real;\n"
    "__kernel void scaled(IN x, OUT y, real beta) { y[I] = x[I] * beta; }\n"
    "__kernel void dot_rows(IN x, IN w, OUT y, int n, int used) {\n"
    "    float sum = 0;\n"
    "    for (int i = 0; i < used; i++) sum += x[I * n + i] * w[i];\n"
    "    y[I] = sum;\n"
    "}\n";

void write_kernel(const char *op, const char *block, const char *rest)
{
    struct text yaml;
    FILE *stream = text_open(&yaml);
    fprintf(stream, "format: 1\nop: %s\nkernel:\n  source: k.cl\n  ", op);
    for (; *block; block++)
        fprintf(stream, *block == ';' ? "\n " : "%c", *block);
    fprintf(stream, "\n%s\n", rest);
    write_text("k.yaml", text_close(&yaml));
    write_text("k.cl", source);
    free(yaml.chars);
}

void assert_lists(const char *op, const char *block, const char *word, bool listed)
{
    write_kernel(op, block, "");
    shell(0, "\"$TWINOP\" validate k.yaml --list >lines");
    ck_assert_msg(!strstr(text_of("lines"), word) == !listed, "%s: %s", block, word);
}

int count_status(const char *report, const char *status)
{
    const json_t *records = records_of(report);
    int count = 0;
    for (size_t i = 0; i < json_array_size(records); i++)
        count += field_is(json_array_get(records, i), "type", "case") &&
                 field_is(json_array_get(records, i), "status", status);
    return count;
}

/* The program runs where it has no other file. */
void assert_reproducer(const char *line, int status)
{
    char *arguments = formatted("repro '%s' -o alone", line);
    twinop(0, arguments);
    shell(0, "cd alone && ${CC:-cc} -Wall -Werror $OPENCL_CFLAGS repro.c ${OPENCL_LIBS:--lOpenCL} "
             "-lm -o repro");
    shell(status, "cd alone && ./repro");
    free(arguments);
}
