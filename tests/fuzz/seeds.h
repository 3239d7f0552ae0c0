/* Valid inputs that between them use each part of a format. */
#ifndef TESTS_FUZZ_SEEDS_H
#define TESTS_FUZZ_SEEDS_H

#include "tests/fuzz/targets.h"

typedef void seed_taker(const char *bytes, size_t size);
typedef void seed_maker(seed_taker *take);

seed_maker seed_obj, seed_gltf, seed_ply, seed_stl, seed_wkt, seed_fbx, seed_dae, seed_csv,
    seed_baseline, seed_settings, seed_image;

#define TAKE(literal) take(literal, sizeof(literal) - 1)

/* The header of a picture of 64 by 32. */
#define PNG "\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x40\0\0\0\x20\x08\x06\0\0\0\0\0\0\0"

#endif
