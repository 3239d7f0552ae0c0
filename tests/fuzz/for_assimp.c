/* What is checked of an FBX or DAE without Assimp. */
#include "formats/assimp/connections.h"
#include "formats/assimp/polygons.h"
#include "formats/assimp/prepare.h"
#include "tests/fuzz/targets.h"

#include <stdlib.h>

static bool check_source(fuzz_input input, bool is_fbx) {
    const char *path = is_fbx ? "model.fbx" : "model.dae";
    put_bytes(path, input.bytes, input.size);
    list_named_files(path);
    file_data file = copy_of(input);
    read_error error = {0};
    bool sound = assimp_prepare_source(&file, is_fbx, &error) &&
                 (!is_fbx || (assimp_check_polygons_in_text(&file, &error) &&
                              assimp_check_connections(&file, &error)));
    if (!sound) {
        assert_explained(&error);
    }
    free(file.bytes);
    return sound;
}

bool fuzz_fbx(fuzz_input input) {
    return check_source(input, true);
}

bool fuzz_dae(fuzz_input input) {
    return check_source(input, false);
}
