/* The threads, the progress hook and the image decoder that Python lends to the library. */
#include "bindings/python/native/native.h"
#include "formats/images/decode.h"
#include "platform/scheduler.h"

#include <stdlib.h>

static bool note_progress(void *user, double done) {
    ov2_py_job *job = user;
    atomic_store_explicit(&job->millionths, (int)(done * 1e6), memory_order_relaxed);
    return goes_on(job);
}

void ov2_py_lend_hooks(ov2_py_job *job, ov2_scheduler *scheduler, ov2_progress *progress) {
    *scheduler = thread_scheduler(&job->spare_cores);
    *progress = (ov2_progress){note_progress, job};
}

bool ov2_py_decode_image(const uint8_t *bytes, size_t size, ov2_image *image) {
    return image_decode(bytes, size, image);
}

void ov2_py_free(void *block) {
    free(block);
}
