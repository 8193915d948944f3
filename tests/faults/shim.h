/* What the two halves of the preloaded module share. */
#ifndef TESTS_FAULTS_SHIM_H
#define TESTS_FAULTS_SHIM_H

#include <dlfcn.h>

/* The functions of OpenCL that a module defines are all that it exports. */
#define CL_TARGET_OPENCL_VERSION 120
#pragma GCC visibility push(default)
#include <CL/cl.h>
#pragma GCC visibility pop

#include "tests/faults/rules.h"

#define REAL(function) ((__typeof__(&(function)))dlsym(RTLD_NEXT, #function))

/* The error that the call must give, or CL_SUCCESS. */
cl_int error_of(const struct strikes *strikes);

/* The caller frees these. */
char *source_of(cl_program program);
char *options_of(cl_program program, cl_device_id device);

#endif
