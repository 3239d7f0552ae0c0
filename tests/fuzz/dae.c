/* What is checked of a DAE without Assimp. */
#include "formats/assimp/prepare.h"
#include "tests/fuzz/targets.h"

#include <stdlib.h>

bool fuzz_dae(fuzz_input input) {
    put_bytes("model.dae", input.bytes, input.size);
    list_named_files("model.dae");
    file_data file = copy_of(input);
    read_error error = {0};
    bool sound = assimp_prepare_source(&file, &error);
    if (!sound) {
        assert_explained(&error);
    }
    free(file.bytes);
    return sound;
}
