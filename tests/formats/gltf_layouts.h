/* Seeded glTF files, which store their meshes and nodes in each way that the format allows. */
#ifndef TESTS_FORMATS_GLTF_LAYOUTS_H
#define TESTS_FORMATS_GLTF_LAYOUTS_H

#include "tests/support/random.h"

/* Writes STEM.glb, or STEM.gltf with or without STEM.bin, and returns the model's extension. */
const char *put_random_gltf(const char *stem, rng *random);

#endif
