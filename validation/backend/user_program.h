/* A user's source, built with one set of options. */
#ifndef VALIDATION_USER_PROGRAM_H
#define VALIDATION_USER_PROGRAM_H

#include "validation/backend/opencl.h"

/* What a kernel's source says of one of its parameters. */
struct parameter {
    char name[64], type[64]; /* both are "" if the driver does not tell */
    cl_kernel_arg_address_qualifier space;
    bool read_only;
};

struct user_entry {
    cl_kernel cl; /* NULL if the source has no such kernel */
    cl_uint parameter_count;
    struct parameter *parameters;
    size_t most_group, required_group[3];
    cl_ulong own_local_bytes;
};

struct user_program {
    struct user_program *next;
    const struct user_kernel *kernel;
    char *source; /* the kernel's, or what it was rewritten to */
    char *options;
    char *failure; /* the log of a build that failed, or NULL */
    cl_program cl;
    struct user_entry entries[MAX_KERNEL_LAUNCHES]; /* by launch */
};

/* Builds it, unless the device has it already. It lasts until the next call. */
tw_status user_program_get(struct opencl_device *device, const struct user_kernel *kernel,
                           const char *options, const struct user_program **program,
                           tw_error *error);
void user_programs_free(struct user_program *first);

/* Whether the `kernel` block fits the source, for the types of this case. */
bool user_program_fits(const struct user_program *program, const struct test_case *c,
                       const tw_launch_info launches[], struct problem *problem);

#endif
