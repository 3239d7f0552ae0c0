/* Hashes that are the same on every platform. Each takes the hash so far, or 0. */
#ifndef SUPPORT_HASH_H
#define SUPPORT_HASH_H

#include <stdint.h>
#include <string.h>

/* SplitMix64's step. Its results are mixed well enough to be summed, where order must not count. */
static inline uint64_t hash_word(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) + UINT64_C(0x9e3779b97f4a7c15);
    hash = (hash ^ hash >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    hash = (hash ^ hash >> 27) * UINT64_C(0x94d049bb133111eb);
    return hash ^ hash >> 31;
}

static inline uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        hash = hash_word(hash, ((const uint8_t *)bytes)[i]);
    }
    return hash_word(hash, size);
}

static inline uint64_t hash_text(uint64_t hash, const char *text) {
    return hash_bytes(hash, text, strlen(text));
}

/* As a float, since exporters print one float with any number of digits. */
static inline uint64_t hash_number(uint64_t hash, double number) {
    float rounded = (float)number + 0.0f; /* the sum turns -0 into 0 */
    uint32_t bits;
    memcpy(&bits, &rounded, sizeof bits);
    return hash_word(hash, bits);
}

#endif
