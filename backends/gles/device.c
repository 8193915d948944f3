#include "backends/gles/device.h"

#include <EGL/eglext.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MOST_DEVICES = 32 };

/* A device has no name until it has a context. */
struct candidates {
    int count;
    EGLDisplay displays[MOST_DEVICES];
    tw_device_info infos[MOST_DEVICES];
};

void device_close(struct device *device)
{
    eglMakeCurrent(device->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    if (device->context)
        eglDestroyContext(device->display, device->context);
    eglTerminate(device->display);
}

static bool enter(EGLDisplay display, struct device *device)
{
    static const EGLint wanted[] = {EGL_RENDERABLE_TYPE, EGL_OPENGL_ES3_BIT, EGL_SURFACE_TYPE, 0,
                                    EGL_NONE};
    static const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 1,
                                     EGL_NONE};
    EGLConfig config = NULL;
    EGLint count = 0;
    *device = (struct device){.display = display};
    if (eglInitialize(display, NULL, NULL) &&
        eglChooseConfig(display, wanted, &config, 1, &count) && count)
        device->context = eglCreateContext(display, config, EGL_NO_CONTEXT, version);
    if (device->context && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, device->context))
        return true;
    device_close(device);
    return false;
}

static void describe(tw_device_info *info)
{
    snprintf(info->name, sizeof info->name, "%s", glGetString(GL_RENDERER));
    snprintf(info->platform, sizeof info->platform, "%s", glGetString(GL_VENDOR));
    snprintf(info->driver, sizeof info->driver, "%s", glGetString(GL_VERSION));
    snprintf(info->version, sizeof info->version, "%s", glGetString(GL_SHADING_LANGUAGE_VERSION));
    /* ES has no query for the kind. */
    const bool software = strstr(info->name, "llvmpipe") || strstr(info->name, "softpipe") ||
                          strstr(info->name, "SwiftShader");
    info->kind = software ? TW_DEVICE_CPU : TW_DEVICE_GPU;
    GLint64 bytes = 0;
    glGetInteger64v(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, &bytes);
    /* The shaders count bytes in 32 bits. */
    info->max_buffer_bytes = bytes < INT32_MAX ? (uint64_t)bytes : INT32_MAX;
}

static void consider(struct candidates *all, EGLDisplay display, const tw_device_info *defaults)
{
    struct device device;
    if (!display || !enter(display, &device))
        return;
    all->displays[all->count] = display;
    all->infos[all->count] = *defaults;
    describe(&all->infos[all->count++]);
    device_close(&device);
}

static void find_candidates(struct candidates *all, const tw_device_info *defaults)
{
    const PFNEGLQUERYDEVICESEXTPROC query =
        (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
    EGLDeviceEXT devices[MOST_DEVICES];
    EGLint count = 0;
    if (query && query(MOST_DEVICES, devices, &count))
        for (int i = 0; i < count; i++)
            consider(all, eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, devices[i], NULL),
                     defaults);
    if (!all->count)
        consider(all, eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL), defaults);
}

static bool is_selected(const struct candidates *all, int index, const char *selector)
{
    const tw_device_info *info = &all->infos[index];
    if (strspn(selector, "0123456789") == strlen(selector))
        return strtol(selector, NULL, 10) == index;
    if (!strcasecmp(selector, "cpu") || !strcasecmp(selector, "gpu"))
        return !strcasecmp(selector, tw_device_kind_name(info->kind));
    return strcasestr(info->name, selector) || strcasestr(info->platform, selector);
}

static tw_status choose(const struct candidates *all, const char *selector, int *chosen,
                        tw_error *error)
{
    const bool given = selector && *selector;
    int matches = 0;
    for (int i = all->count - 1; i >= 0; i--)
        if (is_selected(all, i, given ? selector : "gpu")) {
            *chosen = i;
            matches++;
        }
    if (!given || matches == 1)
        return TW_OK;
    fail(error, TW_NO_DEVICE, "%s \"%.80s\"; give the index of one of these:",
         matches ? "several OpenGL ES devices match" : "no OpenGL ES device matches", selector);
    for (int i = 0; i < all->count; i++) {
        const size_t used = strlen(error->message);
        snprintf(error->message + used, sizeof error->message - used, "\n  %d: %s (%s)", i,
                 all->infos[i].name, all->infos[i].platform);
    }
    return TW_NO_DEVICE;
}

tw_status device_open(const char *selector, struct device *device, tw_device_info *info,
                      tw_error *error)
{
    struct candidates all = {0};
    find_candidates(&all, info);
    if (!all.count)
        return fail(error, TW_NO_DEVICE,
                    "EGL has no device with OpenGL ES 3.1; install your GPU's driver, or the "
                    "packages libegl-mesa0 and libgl1-mesa-dri to run on the CPU");
    int chosen = 0;
    if (choose(&all, selector, &chosen, error) != TW_OK)
        return error->status;
    *info = all.infos[chosen];
    if (!enter(all.displays[chosen], device))
        return fail(error, TW_DEVICE_FAILURE, "%s gave no second context", info->name);
    device->max_buffer_bytes = (int64_t)info->max_buffer_bytes;
    return TW_OK;
}
