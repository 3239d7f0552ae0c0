/* Drives the patchers with changes of the test's own choosing, and with no planner. */
#ifndef TESTS_FORMATS_PATCHING_H
#define TESTS_FORMATS_PATCHING_H

#include "formats/patch/patcher.h"
#include "tests/formats/fixture.h"
#include "tests/support/random.h"

/* It must not be moved. */
typedef struct patching {
    const patcher *format;
    ov2_model *before, *after;
    patch_limits limits;
    model_changes changes; /* none, at first */
    model_request request;
    work_meter meter;
} patching;

/* The model must be readable. False if it cannot be patched. To be ended either way. */
bool begin_patching(patching *work, const char *path);
void end_patching(patching *work);

/* Adds to the corner's position. */
void move_corner(patching *work, size_t mesh, size_t corner, double x, double y, double z);
void delete_face(patching *work, size_t mesh, size_t face);

/* Moves vertices and instances, splits faces off and deletes them, as far as the limits allow. */
void change_at_random(patching *work, rng *random);

/* Writes the model and any new buffers in the same folder, and reads them as `after`. */
void save_patched(patching *work, const char *destination);
bool try_to_save_patched(patching *work, const char *destination, read_error *error);

/* Each corner and instance is where it was sent, and all else that is read is as it was. */
void assert_patched(const patching *work);

/* OV2_ROUNDS asks for a longer run. */
size_t count_rounds(size_t usual);

/* The caller frees its bytes. */
file_data contents_of(const char *path);

#endif
