#include "validation/backend/user_program.h"

#include <stdlib.h>

#include "validation/kernel/log.h"
#include "validation/support/memory.h"

/* Options that hold a size make a program for each case. */
enum { MOST_KEPT = 64 };

void user_programs_free(struct user_program *first)
{
    for (struct user_program *next = NULL; first; first = next) {
        next = first->next;
        for (int i = 0; i < MAX_KERNEL_LAUNCHES; i++) {
            if (first->entries[i].cl)
                clReleaseKernel(first->entries[i].cl);
            free(first->entries[i].parameters);
        }
        if (first->cl)
            clReleaseProgram(first->cl);
        free(first->source);
        free(first->options);
        free(first->failure);
        free(first);
    }
}

/* A driver tells a typedef's name. The type behind it is known if the source has just one. */
static void resolve(const char *source, struct parameter *parameter)
{
    const size_t length = strcspn(parameter->type, "*");
    struct parameter behind = *parameter;
    int found = 0;
    for (const char *at = source; (at = strstr(at, "typedef")); at++) {
        char start[128], type[32], name[32];
        int end = 0;
        snprintf(start, sizeof start, "%.*s", (int)sizeof start - 1, at);
        sscanf(start, "typedef %31[a-z0-9] %31[a-zA-Z0-9_] ;%n", type, name, &end);
        if (end && strlen(name) == length && !strncmp(name, parameter->type, length) && !found++)
            snprintf(behind.type, sizeof behind.type, "%s%.2s", type, parameter->type + length);
    }
    if (found == 1)
        *parameter = behind;
}

/* A name that is too long for its room is left empty, like one that is not told. */
static cl_int read_parameter(cl_kernel kernel, cl_uint index, struct parameter *parameter)
{
    cl_kernel_arg_type_qualifier qualifiers = 0;
    const struct {
        cl_kernel_arg_info name;
        size_t room;
        void *value;
    } queries[] = {{CL_KERNEL_ARG_NAME, sizeof parameter->name - 1, parameter->name},
                   {CL_KERNEL_ARG_TYPE_NAME, sizeof parameter->type - 1, parameter->type},
                   {CL_KERNEL_ARG_ADDRESS_QUALIFIER, sizeof parameter->space, &parameter->space},
                   {CL_KERNEL_ARG_TYPE_QUALIFIER, sizeof qualifiers, &qualifiers}};
    for (int i = 0; i < COUNT(queries); i++) {
        const cl_int code = clGetKernelArgInfo(kernel, index, queries[i].name, queries[i].room,
                                               queries[i].value, NULL);
        if (opencl_ran_out(code))
            return code;
    }
    parameter->read_only =
        qualifiers & CL_KERNEL_ARG_TYPE_CONST || parameter->space == CL_KERNEL_ARG_ADDRESS_CONSTANT;
    return CL_SUCCESS;
}

static cl_int read_entry(const struct user_program *program, cl_device_id device, const char *name,
                         struct user_entry *entry)
{
    cl_int code = CL_SUCCESS;
    entry->cl = clCreateKernel(program->cl, name, &code);
    if (code)
        return code == CL_INVALID_KERNEL_NAME ? CL_SUCCESS : code;
    code = clGetKernelInfo(entry->cl, CL_KERNEL_NUM_ARGS, sizeof entry->parameter_count,
                           &entry->parameter_count, NULL);
    code = code ? code
                : clGetKernelWorkGroupInfo(entry->cl, device, CL_KERNEL_WORK_GROUP_SIZE,
                                           sizeof entry->most_group, &entry->most_group, NULL);
    code =
        code ? code
             : clGetKernelWorkGroupInfo(entry->cl, device, CL_KERNEL_COMPILE_WORK_GROUP_SIZE,
                                        sizeof entry->required_group, entry->required_group, NULL);
    code = code ? code
                : clGetKernelWorkGroupInfo(entry->cl, device, CL_KERNEL_LOCAL_MEM_SIZE,
                                           sizeof entry->own_local_bytes, &entry->own_local_bytes,
                                           NULL);
    entry->parameters = zeroed(entry->parameter_count, sizeof *entry->parameters);
    for (cl_uint i = 0; !code && i < entry->parameter_count; i++) {
        code = read_parameter(entry->cl, i, &entry->parameters[i]);
        resolve(program->kernel->source, &entry->parameters[i]);
    }
    return code;
}

static char *failure_of(const struct user_program *program, cl_device_id device, cl_int code)
{
    size_t size = 0;
    clGetProgramBuildInfo(program->cl, device, CL_PROGRAM_BUILD_LOG, 0, NULL, &size);
    char *log = zeroed(size + 1, 1);
    clGetProgramBuildInfo(program->cl, device, CL_PROGRAM_BUILD_LOG, size, log, NULL);
    struct text failure;
    fprintf(text_open(&failure), "%s does not build with the options \"%s\"%s\n",
            program->kernel->source_path, program->options,
            code == CL_INVALID_BUILD_OPTIONS ? ", which are not valid" : "");
    print_build_log(failure.stream, log, program->kernel->source);
    free(log);
    return text_close(&failure);
}

static cl_int build(const struct opencl_device *device, struct user_program *program)
{
    const struct user_kernel *kernel = program->kernel;
    const char *source = program->source;
    cl_int code = CL_SUCCESS;
    program->cl =
        clCreateProgramWithSource(tw_context_cl(device->context), 1, &source, NULL, &code);
    code = code ? code : clBuildProgram(program->cl, 1, &device->id, program->options, NULL, NULL);
    if (code == CL_BUILD_PROGRAM_FAILURE || code == CL_INVALID_BUILD_OPTIONS) {
        program->failure = failure_of(program, device->id, code);
        return CL_SUCCESS;
    }
    for (int i = 0; !code && i < kernel->launch_count; i++)
        code = read_entry(program, device->id, kernel->launches[i].entry, &program->entries[i]);
    return code;
}

/* Takes it out of the list, and drops those past the limit. */
static struct user_program *take(struct user_program **link, const struct user_kernel *kernel,
                                 const char *source, const char *options)
{
    for (int passed = 0; *link; link = &(*link)->next, passed++) {
        struct user_program *program = *link;
        if (program->kernel == kernel && !strcmp(program->options, options) &&
            !strcmp(program->source, source)) {
            *link = program->next;
            program->next = NULL;
            return program;
        }
        if (passed == MOST_KEPT) {
            user_programs_free(program);
            *link = NULL;
            break;
        }
    }
    return NULL;
}

tw_status user_program_get(struct opencl_device *device, const struct user_kernel *kernel,
                           const char *options, const struct user_program **program,
                           tw_error *error)
{
    const struct backend_options *ours = &device->options;
    const char *more = ours->build_options ? ours->build_options : "";
    char *all = formatted("%s-cl-kernel-arg-info%s%s", options, *more ? " " : "", more);
    const char *source =
        ours->rewrite ? ours->rewrite(ours->rewrite_user, kernel->source, all) : NULL;
    source = source ? source : kernel->source;
    struct user_program *found = take(&device->programs, kernel, source, all);
    if ((!found || found->failure) && ours->watch)
        ours->watch(ours->watch_user, &(tw_launch_info){sizeof(tw_launch_info), .source = source,
                                                        .build_options = all});
    if (found) {
        free(all);
    } else {
        found = zeroed(1, sizeof *found);
        *found =
            (struct user_program){.kernel = kernel, .source = must(strdup(source)), .options = all};
        if (opencl_status(build(device, found), "building", error) != TW_OK) {
            user_programs_free(found);
            return TW_DEVICE_FAILURE;
        }
    }
    found->next = device->programs;
    *program = device->programs = found;
    if (!found->failure)
        return TW_OK;
    device->log = must(strdup(found->failure));
    return opencl_status(CL_BUILD_PROGRAM_FAILURE, "building", error);
}
