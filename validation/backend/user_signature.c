/* A `kernel` block against the kernel's own parameters. A driver checks only their sizes, and so
 * takes a float for an int. */
#include <stdlib.h>

#include "validation/backend/user_program.h"
#include "validation/case/lookup.h"
#include "validation/support/memory.h"

/* A parameter's type, taken apart. */
struct ctype {
    char element[32]; /* "" unless it is one of OpenCL C's numbers */
    bool vector;
};

static bool is_among(const char *word, const char *words)
{
    char spaced[64];
    snprintf(spaced, sizeof spaced, " %s ", word);
    return strstr(words, spaced);
}

static struct ctype ctype_from(const char *text)
{
    static const char prefix[] = "unsigned ";
    struct ctype type = {0};
    const bool is_unsigned = !strncmp(text, prefix, strlen(prefix));
    text += is_unsigned ? strlen(prefix) : 0;
    const size_t letters = strspn(text, "abcdefghijklmnopqrstuvwxyz"),
                 digits = strspn(text + letters, "0123456789");
    const char *rest = text + letters + digits;
    snprintf(type.element, sizeof type.element, "%s%.*s", is_unsigned ? "u" : "", (int)letters,
             text);
    if (rest[strspn(rest, " *")] ||
        !is_among(type.element, " char uchar short ushort int uint long ulong half float double "))
        *type.element = 0;
    type.vector = digits;
    return type;
}

/* int and uint are both right for a value that both hold. */
static bool fits_scalar(const struct parameter *parameter, const struct scalar_type *given,
                        const tw_argument *argument)
{
    const struct ctype type = ctype_from(parameter->type);
    ref_type stored = tw_dtype_describe(given->dtype);
    if (!*type.element || type.vector)
        return !*type.element;
    for (const struct scalar_type *own = scalar_types; own->name && !stored->is_float; own++) {
        const int64_t value =
            argument ? ref_integer(stored, ref_load(stored, argument->data, 0)) : 0;
        if (!strcmp(own->name, type.element) && own->dtype != TW_F32)
            return tw_dtype_describe(own->dtype)->bytes == stored->bytes && own->least <= value &&
                   value <= own->most;
    }
    return !strcmp(type.element, given->name);
}

/* Kernels rightly reach any type through bytes and unsigned words, move it as anything, and change
 * a float through atomics on int. What is left is a mistake. */
static bool fits_elements(const struct parameter *parameter, tw_dtype dtype, bool is_input,
                          bool only_moved)
{
    const struct ctype type = ctype_from(parameter->type);
    if (!*type.element || !strcmp(type.element, ctype_of(dtype)) || (only_moved && type.vector))
        return true;
    if (is_among(type.element, " half float double "))
        return only_moved && tw_dtype_describe(dtype)->bytes == sizeof(float) &&
               !strcmp(type.element, "float");
    return only_moved || !is_input || !tw_dtype_describe(dtype)->is_float ||
           !is_among(type.element, " short int long ") ||
           (tw_dtype_describe(dtype)->bytes == sizeof(short) && !strcmp(type.element, "short"));
}

static const char *space_name(cl_kernel_arg_address_qualifier space)
{
    return space == CL_KERNEL_ARG_ADDRESS_GLOBAL     ? "__global "
           : space == CL_KERNEL_ARG_ADDRESS_LOCAL    ? "__local "
           : space == CL_KERNEL_ARG_ADDRESS_CONSTANT ? "__constant "
                                                     : "";
}

/* `argument` is NULL in a launch with no work. */
static bool fits_parameter(const struct test_case *c, const struct kernel_argument *given,
                           const tw_argument *argument, const struct parameter *parameter,
                           struct problem *problem)
{
    const struct case_tensor *tensor = &c->tensors[given->kind == PASS_SCRATCH ? 0 : given->number];
    const char *name = tensor->info->name;
    const bool is_buffer = parameter->space == CL_KERNEL_ARG_ADDRESS_GLOBAL ||
                           parameter->space == CL_KERNEL_ARG_ADDRESS_CONSTANT;
    switch (given->kind) {
    case PASS_SCALAR:
        return (parameter->space == CL_KERNEL_ARG_ADDRESS_PRIVATE &&
                fits_scalar(parameter, given->type, argument)) ||
               FAIL(problem, "{%s: %.200s}", given->type->name, given->value.text);
    case PASS_LOCAL:
        return parameter->space == CL_KERNEL_ARG_ADDRESS_LOCAL || FAIL(problem, "local memory");
    case PASS_SCRATCH:
        return is_buffer || FAIL(problem, "the buffer %s", c->kernel->scratch[given->number].name);
    case PASS_SCALES:
        return (is_buffer && fits_elements(parameter, TW_F32, true, false)) ||
               FAIL(problem, "the scales of %s, a buffer of float", name);
    case PASS_ZEROS:
        return (is_buffer && fits_elements(parameter, TW_S32, true, false)) ||
               FAIL(problem, "the zero points of %s, a buffer of int", name);
    case PASS_LONGS:
        return (is_buffer && (!*ctype_from(parameter->type).element ||
                              is_among(ctype_from(parameter->type).element, " long ulong "))) ||
               FAIL(problem, "%.200s, a buffer of long", given->value.text);
    default:
        if (!tensor->given)
            return is_buffer || FAIL(problem, "the tensor %s", name);
        return (is_buffer &&
                fits_elements(parameter, tensor->desc.dtype, given->number < c->info->input_count,
                              !strcmp(c->info->family, "movement"))) ||
               FAIL(problem, "the tensor %s, a buffer of %s (%s)", name,
                    ctype_of(tensor->desc.dtype), tw_dtype_describe(tensor->desc.dtype)->name);
    }
}

static void append_parameter(struct problem *problem, const struct parameter *parameter)
{
    problem_append(
        problem, "%s%s%s %s", space_name(parameter->space),
        parameter->read_only && parameter->space == CL_KERNEL_ARG_ADDRESS_GLOBAL ? "const " : "",
        parameter->type, parameter->name);
}

static bool no_such_entry(const struct user_program *program, const char *entry,
                          struct problem *problem)
{
    size_t size = 0;
    cl_int code = clGetProgramInfo(program->cl, CL_PROGRAM_KERNEL_NAMES, 0, NULL, &size);
    char *names = zeroed(size + 1, 1);
    code = code ? code : clGetProgramInfo(program->cl, CL_PROGRAM_KERNEL_NAMES, size, names, NULL);
    for (char *at = names; (at = strchr(at, ';'));)
        *at = ' ';
    problem_set(problem, "%s has no kernel \"%s\"", program->kernel->source_path, entry);
    if (!code)
        problem_append(problem, "; it has %.300s", *names ? names : "none");
    free(names);
    return false;
}

static bool fits_group(const struct user_entry *entry, const tw_launch_info *launch,
                       struct problem *problem)
{
    const size_t *required = entry->required_group;
    for (int i = 0; *required && launch->dimensions && i < 3; i++) {
        const size_t local = i >= launch->dimensions ? 1
                             : *launch->local        ? launch->local[i]
                                                     : required[i];
        if (local != required[i] ||
            (!*launch->local && i < launch->dimensions && launch->global[i] % local))
            return FAIL(
                problem,
                "%s requires work-groups of %zux%zux%zu, which `local` and `global` do not fit",
                launch->kernel, required[0], required[1], required[2]);
    }
    return true;
}

/* `written` gets the tensors that it may write. */
static bool fits_launch(const struct user_program *program, int number, const struct test_case *c,
                        const tw_launch_info *launch, uint32_t *written, struct problem *problem)
{
    const struct kernel_launch *given = &c->kernel->launches[number];
    const struct user_entry *entry = &program->entries[number];
    if (!entry->cl)
        return no_such_entry(program, given->entry, problem);
    if (entry->parameter_count != (cl_uint)given->argument_count) {
        problem_set(problem, "args has %d arguments, but %s takes %u", given->argument_count,
                    given->entry, entry->parameter_count);
        for (cl_uint i = 0; i < entry->parameter_count && *entry->parameters[i].type; i++) {
            problem_append(problem, i ? ", " : ": ");
            append_parameter(problem, &entry->parameters[i]);
        }
        return false;
    }
    for (int i = 0; i < given->argument_count; i++) {
        const struct parameter *parameter = &entry->parameters[i];
        const struct kernel_argument *argument = &given->arguments[i];
        struct problem passed;
        if (argument->kind == PASS_TENSOR && !parameter->read_only)
            *written |= 1U << argument->number;
        if (!parameter->space ||
            fits_parameter(c, argument, launch->dimensions ? &launch->arguments[i] : NULL,
                           parameter, &passed))
            continue;
        problem_set(problem, "argument %d of %s is ", i + 1, given->entry);
        append_parameter(problem, parameter);
        problem_append(problem, ", but args gives %s", passed.text);
        return false;
    }
    return fits_group(entry, launch, problem);
}

bool user_program_fits(const struct user_program *program, const struct test_case *c,
                       const tw_launch_info launches[], struct problem *problem)
{
    const struct user_kernel *kernel = c->kernel;
    uint32_t written = 0;
    for (int i = 0; i < kernel->launch_count; i++)
        if (!fits_launch(program, i, c, &launches[i], &written, problem))
            return FAIL_AT(problem, "%s:%d", kernel->path, kernel->launches[i].line);
    if (kernel->only_in_place != TW_NOT_IN_PLACE && written >> kernel->only_in_place & 1)
        written |= 1U << c->info->input_count;
    for (int i = c->info->input_count; i < c->tensor_count; i++)
        if (c->tensors[i].given && !(written >> i & 1))
            return FAIL(problem,
                        "%s:%d: args gives the output %s to a parameter that is read-only; is "
                        "their order right?",
                        kernel->path, kernel->launches->line, c->tensors[i].info->name);
    return true;
}
