/* Our inflating, against zlib's. */
#include "formats/fbx/inflate.h"
#include "tests/formats/fixture.h"
#include "tests/support/random.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

/* Runs, repeats from near and far, and bytes so uneven that some get the longest codes. */
static uint8_t *make_data(rng *random, size_t size) {
    uint8_t *data = malloc(size ? size : 1);
    int repeat_one_in = random_int(random, 2, 200), spread = random_int(random, 1, 40);
    for (size_t at = 0; at < size;) {
        if (at == 0 || random_int(random, 1, repeat_one_in) > 1) {
            int rank = 0;
            while (random_int(random, 0, 1)) {
                rank++;
            }
            data[at++] = (uint8_t)(rank * spread + random_int(random, 0, spread - 1));
            continue;
        }
        size_t distance = 1 + (size_t)random_int(random, 0, 1 << random_int(random, 0, 15)) % at;
        for (int left = random_int(random, 3, 4 << random_int(random, 0, 7)); left > 0 && at < size;
             left--, at++) {
            data[at] = data[at - distance];
        }
    }
    return data;
}

/* In a block of just its size, so that ASan sees a read past it. */
static file_data deflate_somehow(rng *random, const uint8_t *data, size_t size) {
    static const int strategies[] = {Z_DEFAULT_STRATEGY, Z_DEFAULT_STRATEGY, Z_HUFFMAN_ONLY, Z_RLE,
                                     Z_FIXED};
    size_t room = 2 * size + 1024;
    uint8_t *stream = malloc(room);
    z_stream state = {.next_in = (Bytef *)data, .next_out = stream, .avail_out = (uInt)room};
    int level = random_int(random, 0, 6), strategy = strategies[random_int(random, 0, 4)];
    assert_int_equal(deflateInit2(&state, level, Z_DEFLATED, 15, 8, strategy), Z_OK);
    /* A flush puts an empty stored block between the others. */
    state.avail_in = (uInt)random_int(random, 0, (int)size);
    assert_int_equal(deflate(&state, Z_SYNC_FLUSH), Z_OK);
    state.avail_in = (uInt)(size - state.total_in);
    assert_int_equal(deflate(&state, Z_FINISH), Z_STREAM_END);
    deflateEnd(&state);
    return (file_data){realloc(stream, state.total_out), state.total_out};
}

typedef struct room {
    uint8_t *at;
    size_t left;
} room;

static bool take(void *user, const uint8_t *piece, size_t size) {
    room *out = user;
    if (size > out->left) {
        return false;
    }
    out->at = (uint8_t *)memcpy(out->at, piece, size) + size;
    out->left -= size;
    return true;
}

static bool inflates(const void *stream, size_t stream_size, uint8_t *bytes, size_t size) {
    static inflate_window window;
    room out = {bytes, size};
    return zlib_inflate(stream, stream_size, &window, take, &out) && out.left == 0;
}

TEST(what_zlib_deflates_comes_back_unless_it_is_cut_or_stopped) {
    rng random = {5};
    for (int round = 0; round < 200; round++) {
        size_t size = (size_t)random_int(&random, 0, 1 << (round % 21));
        uint8_t *data = make_data(&random, size), *ours = malloc(size + 1);
        file_data stream = deflate_somehow(&random, data, size);
        assert_true(inflates(stream.bytes, stream.size, ours + 1, size));
        assert_memory_equal(ours + 1, data, size);
        assert_false(size > 0 && inflates(stream.bytes, stream.size, ours + 2, size - 1));
        assert_false(inflates(stream.bytes, stream.size - 1, ours + 1, size));
        free(stream.bytes);
        free(ours);
        free(data);
    }
}

TEST(the_checksum_of_the_largest_bytes_does_not_overflow) {
    enum {
        SIZE = 300000
    };
    static uint8_t data[SIZE], ours[SIZE], stream[SIZE];
    uLongf size = SIZE;
    assert_int_equal(compress(stream, &size, memset(data, 0xff, SIZE), SIZE), Z_OK);
    assert_true(inflates(stream, size, ours, SIZE));
}

/* A few changes do no harm: those to padding, or to a distance within a run. */
TEST(damage_never_gives_other_bytes) {
    rng random = {6};
    for (int round = 0; round < 200; round++) {
        size_t size = (size_t)random_int(&random, 1, 1500);
        uint8_t *data = make_data(&random, size), *ours = malloc(size);
        file_data stream = deflate_somehow(&random, data, size);
        for (int change = 0; change < 30; change++) {
            char *byte = &stream.bytes[random_int(&random, 0, (int)stream.size - 1)], was = *byte;
            *byte = (char)(was ^ 1 << random_int(&random, 0, 7));
            if (inflates(stream.bytes, stream.size, ours, size) && memcmp(ours, data, size) != 0) {
                /* Adler-32 is weak on short data, and then zlib is deceived too. */
                uLongf theirs = (uLongf)size;
                assert_int_equal(uncompress(ours, &theirs, (Bytef *)stream.bytes, stream.size),
                                 Z_OK);
            }
            *byte = was;
        }
        free(stream.bytes);
        free(ours);
        free(data);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_zlib_deflates_comes_back_unless_it_is_cut_or_stopped),
        cmocka_unit_test(the_checksum_of_the_largest_bytes_does_not_overflow),
        cmocka_unit_test(damage_never_gives_other_bytes),
    };
    return RUN_IN_FOLDER(tests);
}
