#include "tests/fuzz/targets.h"

#include <stdlib.h>
#include <string.h>

size_t first_file_size(const char *bytes, size_t size) {
    size_t length = strlen(NEXT_FILE);
    for (size_t at = 0; at + length <= size; at++) {
        if (bytes[at] == NEXT_FILE[0] && memcmp(bytes + at, NEXT_FILE, length) == 0) {
            return at;
        }
    }
    return size;
}

file_data copy_of(fuzz_input input) {
    char *bytes = calloc(input.size + 1, 1);
    return (file_data){bytes ? memcpy(bytes, input.bytes, input.size) : NULL, input.size};
}

static bool drop_bytes(void *user, const void *bytes, size_t size) {
    (void)user, (void)bytes, (void)size;
    return true;
}

const ov2_sink nowhere = {drop_bytes, NULL};

static bool keep_bytes(void *out, const void *bytes, size_t size) {
    out_bytes(out, bytes, size);
    return true;
}

ov2_sink sink_into(output *out) {
    return (ov2_sink){keep_bytes, out};
}

void assert_explained(const read_error *error) {
    assert_true(strnlen(error->message, sizeof error->message) - 1 < sizeof error->message - 1);
}
