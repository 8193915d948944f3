/* How calls fail. A call that fails changes none of its arguments but the error. */
#ifndef TWINOP_STATUS_H
#define TWINOP_STATUS_H

/* clang-format off */
#ifdef __cplusplus
#define TW_BEGIN_DECLS extern "C" {
#define TW_END_DECLS }
#else
#define TW_BEGIN_DECLS
#define TW_END_DECLS
#endif
/* clang-format on */

#ifdef __GNUC__
#define TW_API __attribute__((visibility("default")))
#else
#define TW_API
#endif

TW_BEGIN_DECLS

/* The numbers of every enum in these headers are append-only. */
typedef enum tw_status {
    TW_OK = 0,
    TW_INVALID = 1,        /* wrong on every device */
    TW_UNSUPPORTED = 2,    /* right, but past a limit or feature of this device or variant */
    TW_DEVICE_FAILURE = 3, /* the driver refused something that it should do */
    TW_NO_DEVICE = 4,      /* no device, or not exactly one that matches the selector */
    TW_NO_MEMORY = 5       /* on the host or the device */
} tw_status;

/* Written only on failure. Every function takes NULL in its place. */
typedef struct tw_error {
    tw_status status;
    char message[1020]; /* names the argument and its value */
} tw_error;

/* "ok", "invalid", "unsupported", "device failure", "no device" or "no memory". */
TW_API const char *tw_status_name(tw_status status);

/* The version of these headers. */
#define TW_VERSION_MAJOR 0
#define TW_VERSION_MINOR 1
#define TW_VERSION_PATCH 0

/* The version of the library that is loaded, as "MAJOR.MINOR.PATCH". */
TW_API const char *tw_version(void);

TW_END_DECLS

#endif
