/* The program, which is the same for every case. */
#ifndef REPRO_PROGRAM_H
#define REPRO_PROGRAM_H

#include "validation/repro/program/case.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifndef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 120
#endif
#include <CL/cl.h>

/* The exit status. */
enum verdict { SOUND, FAULTY, NO_VERDICT };

/* Values. */
size_t bytes_of(enum type type);
uint64_t load_element(enum type type, const unsigned char *bytes, int64_t place);
void store_element(enum type type, unsigned char *bytes, int64_t place, uint64_t bits);
uint64_t parse_value(enum type type, const char *text);
void show_value(enum type type, uint64_t bits);
uint64_t poison_of(enum type type, const char *expected);
bool is_allowed(enum type type, const char *expected, bool flushes, uint64_t got);

/* Memory. What these give is released with free. */
void *allocate(size_t count, size_t size);
char *join(pieces text);
unsigned char *repeat_values(enum type type, pieces values, size_t bytes);
unsigned char *first_contents(int buffer);
/* Says what is wrong with a buffer after a run. `after` is lost. */
bool check_buffer(int buffer, const unsigned char *before, unsigned char *after, bool flushes);

/* The device. */
struct device {
    cl_device_id id;
    cl_platform_id platform;
    cl_device_type type;
    char name[256], platform_name[256], driver[256];
};

struct device choose_device(const char *selector);

/* The work. It returns only if the device is sound. */
void test_device(const char *selector, int rounds);

/* Progress. A step is named so as to follow "while". */
void enter_step(const char *step, bool timed);
/* From here on a failure proves nothing, for this reason. NULL withdraws it. */
void excuse(const char *reason);
_Noreturn void finish(enum verdict verdict);

#endif
