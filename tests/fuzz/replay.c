/* Puts each seed through its target, whole and then cut short. Given a folder, it also saves the
 * seeds there, for scripts/fuzz. */
#include "tests/fuzz/seeds.h"

enum {
    CUTS = 16
};

typedef struct format {
    const char *name;
    seed_maker *make_seeds;
    fuzz_target *target;
} format;

static const char *seed_folder;
static const format *current;
static int seed_count;

static void replay(const char *bytes, size_t size) {
    seed_count++;
    if (seed_folder) {
        char path[4096];
        snprintf(path, sizeof path, "%s/%s/seed-%d", seed_folder, current->name, seed_count);
        put_bytes(path, bytes, size);
    }
    if (!current->target((fuzz_input){bytes, size, true})) {
        fail_msg("seed %d is refused", seed_count);
    }
    for (size_t cut = 0; cut < CUTS; cut++) {
        current->target((fuzz_input){bytes, size * cut / CUTS, true});
    }
}

static void seeds_are_accepted(void **state) {
    current = *state;
    seed_count = 0;
    current->make_seeds(replay);
    assert_true(seed_count > 0);
}

#define REPLAY(name)                                            \
    {                                                           \
#name, seeds_are_accepted, .initial_state = &(format) { \
#name, seed_##name, fuzz_##name                     \
        }                                                       \
    }

int main(int count, char **words) {
    seed_folder = count > 1 ? words[1] : NULL;
    const struct CMUnitTest tests[] = {
        REPLAY(obj),
        REPLAY(gltf),
        REPLAY(ply),
        REPLAY(stl),
        REPLAY(fbx),
#if OV2_HAS_ASSIMP
        REPLAY(dae),
#endif
#if OV2_HAS_STB
        REPLAY(image),
#endif
        REPLAY(wkt),
        REPLAY(csv),
        REPLAY(baseline),
        REPLAY(settings)
    };
    return RUN_IN_FOLDER(tests);
}
