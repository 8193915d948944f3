#include <stdlib.h>
#include <string.h>

#include "backends/gles/device.h"

struct program {
    struct program *next;
    GLuint name;
    const char *source;
    char preface[];
};

static tw_status build(const char *preface, const char *source, GLuint *name, tw_error *error)
{
    /* This call compiles and links, and gives the program the logs of both. */
    *name = glCreateShaderProgramv(GL_COMPUTE_SHADER, 2, (const char *[]){preface, source});
    GLint linked = GL_FALSE;
    glGetProgramiv(*name, GL_LINK_STATUS, &linked);
    if (linked)
        return TW_OK;
    char log[sizeof error->message] = "";
    glGetProgramInfoLog(*name, sizeof log, NULL, log);
    glDeleteProgram(*name);
    glGetError(); /* or the next case would be blamed */
    return fail(error, TW_DEVICE_FAILURE, "a shader did not build\n%s", log);
}

tw_status program_get(struct device *device, const char *preface, const char *source, GLuint *name,
                      tw_error *error)
{
    for (const struct program *known = device->programs; known; known = known->next)
        if (known->source == source && !strcmp(known->preface, preface)) {
            *name = known->name;
            return TW_OK;
        }
    if (build(preface, source, name, error) != TW_OK)
        return error->status;
    const size_t size = strlen(preface) + 1;
    struct program *program = malloc(sizeof *program + size);
    if (!program)
        return fail(error, TW_NO_MEMORY, "no memory for a program");
    *program = (struct program){device->programs, *name, source};
    memcpy(program->preface, preface, size);
    device->programs = program;
    return TW_OK;
}

void programs_free(struct device *device)
{
    while (device->programs) {
        struct program *program = device->programs;
        device->programs = program->next;
        glDeleteProgram(program->name);
        free(program);
    }
}
