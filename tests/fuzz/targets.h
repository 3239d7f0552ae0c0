/* What scripts/fuzz feeds with arbitrary bytes. A target works in the current folder, asserts what
 * must hold of any input, and returns whether the input was accepted. */
#ifndef TESTS_FUZZ_TARGETS_H
#define TESTS_FUZZ_TARGETS_H

#include "support/file.h"
#include "tests/formats/fixture.h"

/* Ends a model, and starts the next file that it may name: "model.bin" or "model.mtl", and then
 * "image". */
#define NEXT_FILE "\n<next>\n"

typedef struct fuzz_input {
    const char *bytes;
    size_t size;
    bool thorough; /* go on to the slow steps that follow reading */
} fuzz_input;

typedef bool fuzz_target(fuzz_input input);

fuzz_target fuzz_obj, fuzz_gltf, fuzz_fbx, fuzz_ply, fuzz_stl, fuzz_wkt, fuzz_csv, fuzz_baseline,
    fuzz_settings;
fuzz_target fuzz_dae;   /* only in a build with Assimp */
fuzz_target fuzz_image; /* only in one with stb_image */

/* Asserts that a failure is explained. */
void list_named_files(const char *path);

/* The bytes before NEXT_FILE, or all of them. */
size_t first_file_size(const char *bytes, size_t size);

/* As file_read would give it. */
file_data copy_of(fuzz_input input);

/* A sink that keeps nothing, and one that adds to an `output`. */
extern const ov2_sink nowhere;
ov2_sink sink_into(output *out);

/* The message is not empty, and has an end. */
void assert_explained(const read_error *error);

#endif
