/* An OpenGL ES context without a display, and the programs built in it. */
#ifndef BACKENDS_GLES_DEVICE_H
#define BACKENDS_GLES_DEVICE_H

#define EGL_NO_X11
#include <EGL/egl.h>
#include <GLES3/gl31.h>

#include <twinop/backend.h>

struct device {
    EGLDisplay display;
    EGLContext context;
    int64_t max_buffer_bytes;
    struct program *programs;
};

/* Leaves the context current in this thread. The selector may be NULL. */
tw_status device_open(const char *selector, struct device *device, tw_device_info *info,
                      tw_error *error);
void device_close(struct device *device);

/* The compute program of this preface and static source, which is built once. */
tw_status program_get(struct device *device, const char *preface, const char *source, GLuint *name,
                      tw_error *error);
void programs_free(struct device *device);

/* Fills in `error`, and returns `status`. */
__attribute__((format(printf, 3, 4))) tw_status fail(tw_error *error, tw_status status,
                                                     const char *format, ...);
/* Fails if a GL call has since it was last asked. */
tw_status check_calls(const char *doing, tw_error *error);

#endif
