/* What every part of overlap2d shares: statuses, errors, and the hooks that the host lends. */
#ifndef OVERLAP2D_BASE_H
#define OVERLAP2D_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define OV2_VERSION "0.1.0"

#if defined(_WIN32) && defined(OV2_BUILDING_SHARED)
#define OV2_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define OV2_API __attribute__((visibility("default")))
#else
#define OV2_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* In place of an index: there is none. */
#define OV2_NONE UINT32_MAX

/* A call that can fail returns one of these, and gives its answer through a pointer. */
typedef enum ov2_status {
    OV2_OK = 0,
    OV2_ERROR_ARGUMENT = 1,   /* a null pointer, an index out of range, an unusable option */
    OV2_ERROR_NOT_FINITE = 2, /* NaN or infinity */
    OV2_ERROR_MEMORY = 3,
    OV2_ERROR_LIMIT = 4,       /* more input, or a larger value, than the call can take */
    OV2_ERROR_SHAPE = 5,       /* a negative size, or rings that do not make a polygon */
    OV2_ERROR_STALE = 6,       /* a handle to something that has been removed, or never was */
    OV2_ERROR_CANCELLED = 7,   /* the ov2_progress hook returned false */
    OV2_ERROR_FILE = 8,        /* a file could not be read or written */
    OV2_ERROR_FORMAT = 9,      /* a file's contents are not valid */
    OV2_ERROR_UNSUPPORTED = 10 /* a format or codec that this build lacks */
} ov2_status;

/* The place and cause of a failure. Calls that take one accept NULL. */
typedef struct ov2_error {
    ov2_status status;
    char message[252];
} ov2_error;

typedef struct ov2_vec2 {
    double x, y;
} ov2_vec2;

typedef enum ov2_number_type {
    OV2_DOUBLE = 0,
    OV2_FLOAT = 1
} ov2_number_type;

/* Where memory comes from. Zeroed, it is realloc and free. */
typedef struct ov2_allocator {
    /* As realloc; a size of 0 frees the block and returns NULL. Must be thread-safe when used
     * together with an ov2_scheduler. */
    void *(*resize)(void *user, void *block, size_t size);
    void *user;
} ov2_allocator;

typedef void ov2_task(void *context, size_t index);

/* Lends the host's threads. Zeroed, work runs on the calling thread. No answer depends on it. */
typedef struct ov2_scheduler {
    /* Calls task(context, i) once for each i below count, in any order and on any threads, and
     * returns when all are done. The library never calls it from inside a task. */
    void (*run)(void *user, size_t count, ov2_task *task, void *context);
    void *user;
} ov2_scheduler;

/* Watches a long call, and can stop it. Zeroed, there is no hook. No answer depends on it. */
typedef struct ov2_progress {
    /* `done` is a rough share of the work, from 0 to 1, which never decreases on one thread.
     * Return false to cancel: the call then fails with OV2_ERROR_CANCELLED. Must be thread-safe
     * when used together with an ov2_scheduler, any of whose threads may call it, also at once. */
    bool (*report)(void *user, double done);
    void *user;
} ov2_progress;

/* The version of the library that is linked, in the form of OV2_VERSION. */
OV2_API const char *ov2_version(void);

/* A few words on a status. The text is static. */
OV2_API const char *ov2_status_text(ov2_status status);

#ifdef __cplusplus
}
#endif
#endif
