#include <stdarg.h>
#include <stdio.h>

#include "backends/gles/device.h"

tw_status fail(tw_error *error, tw_status status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    return error->status = status;
}

tw_status check_calls(const char *doing, tw_error *error)
{
    const GLenum code = glGetError();
    if (code == GL_OUT_OF_MEMORY)
        return fail(error, TW_NO_MEMORY, "OpenGL ES ran out of memory while %s", doing);
    return code ? fail(error, TW_DEVICE_FAILURE, "OpenGL ES error 0x%04x while %s", code, doing)
                : TW_OK;
}
