/* An OpenCL driver that builds at once, and whose every call can fail. It aborts if it is given an
 * object that was released, a kernel that lacks an argument, or a binary that it did not make.
 *
 * Its devices are "Mock CPU", "Mock Hopper", which has tensor cores, and "Mock Narrow", a
 * simulator whose kernels take small groups. Of all kernels it computes only plain copies: ours,
 * and any that is named "my_copy" and takes x, y and a count of bytes. The others leave a trace. No
 * program has a kernel "absent", and none builds with -DBROKEN. */
#ifndef TESTS_FAILING_MOCK_H
#define TESTS_FAILING_MOCK_H

#define CL_TARGET_OPENCL_VERSION 120
#pragma GCC visibility push(default)
#include <CL/cl.h>
#pragma GCC visibility pop

#include "tests/failing/turns.h"

/* A hash of all that decides the results of this thread's launches: sources, options, kernels,
 * arguments, constants, sizes, and their order. */
extern _Thread_local uint64_t mock_trace;

/* Counts of this process. */
extern atomic_long mock_source_builds, mock_buffers_made;

/* The name of the turn at which the device gives up on a launch that the queue took. */
#define MOCK_EXECUTION "execution"

#endif
