#include "src/opencl/context.h"

static const char *name_of(cl_int code)
{
#define NAME(name) [-CL_##name] = "CL_" #name
    static const char *const names[] = {
        NAME(DEVICE_NOT_FOUND),
        NAME(DEVICE_NOT_AVAILABLE),
        NAME(COMPILER_NOT_AVAILABLE),
        NAME(MEM_OBJECT_ALLOCATION_FAILURE),
        NAME(OUT_OF_RESOURCES),
        NAME(OUT_OF_HOST_MEMORY),
        NAME(BUILD_PROGRAM_FAILURE),
        NAME(MISALIGNED_SUB_BUFFER_OFFSET),
        NAME(EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST),
        NAME(INVALID_VALUE),
        NAME(INVALID_PLATFORM),
        NAME(INVALID_DEVICE),
        NAME(INVALID_CONTEXT),
        NAME(INVALID_QUEUE_PROPERTIES),
        NAME(INVALID_COMMAND_QUEUE),
        NAME(INVALID_MEM_OBJECT),
        NAME(INVALID_BINARY),
        NAME(INVALID_BUILD_OPTIONS),
        NAME(INVALID_PROGRAM_EXECUTABLE),
        NAME(INVALID_KERNEL_NAME),
        NAME(INVALID_ARG_INDEX),
        NAME(INVALID_ARG_VALUE),
        NAME(INVALID_ARG_SIZE),
        NAME(INVALID_KERNEL_ARGS),
        NAME(INVALID_WORK_GROUP_SIZE),
        NAME(INVALID_WORK_ITEM_SIZE),
        NAME(INVALID_EVENT_WAIT_LIST),
        NAME(INVALID_OPERATION),
        NAME(INVALID_BUFFER_SIZE),
        NAME(INVALID_GLOBAL_WORK_SIZE),
    };
    return code < 0 && code > -TWI_COUNT(names) && names[-code] ? names[-code] : "an error";
}

tw_status twi_cl_failure(cl_int code, const char *call, tw_error *error)
{
    const bool memory = code == CL_OUT_OF_HOST_MEMORY || code == CL_MEM_OBJECT_ALLOCATION_FAILURE;
    return twi_fail(error, (memory ? TW_NO_MEMORY : TW_DEVICE_FAILURE), "%s gave %s (%d)", call,
                    name_of(code), (int)code);
}
