/* Inflates a zlib stream (RFC 1950 and 1951) piece by piece. Most of the time for a binary FBX goes
 * here, and stb_image, the one library that every platform has, is slower than Assimp's zlib. */
#ifndef FORMATS_FBX_INFLATE_H
#define FORMATS_FBX_INFLATE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    INFLATE_PIECE = 1 << 17,   /* small enough to be used while it is in the cache */
    INFLATE_HISTORY = 1 << 15, /* how far back a match may reach */
    INFLATE_SLACK = 320        /* for a match that runs past the end of a piece */
};

typedef struct inflate_window {
    uint8_t bytes[INFLATE_HISTORY + INFLATE_PIECE + INFLATE_SLACK];
} inflate_window;

/* Every piece but the last has INFLATE_PIECE bytes. False stops the stream. */
typedef bool inflate_sink(void *user, const uint8_t *piece, size_t size);

/* False if the sink stops it, or if it is damaged, which its checksum may show only at the end. */
bool zlib_inflate(const void *stream, size_t size, inflate_window *window, inflate_sink *sink,
                  void *user);

#endif
