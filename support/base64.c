#include "support/base64.h"

bool base64_decode(uint8_t *bytes, size_t *size) {
    static const char alphabet[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    uint8_t values_plus_one[UINT8_MAX + 1] = {0};
    for (uint8_t i = 0; i < 64; i++) {
        values_plus_one[(uint8_t)alphabet[i]] = i + 1;
    }
    size_t length = *size;
    while (length > 0 && bytes[length - 1] == '=') {
        length--;
    }
    uint32_t bits = 0, bit_count = 0;
    *size = 0;
    for (size_t i = 0; i < length; i++) {
        if (!values_plus_one[bytes[i]]) {
            return false;
        }
        bits = bits << 6 | (values_plus_one[bytes[i]] - 1u);
        bit_count += 6;
        if (bit_count >= 8) {
            bit_count -= 8;
            bytes[(*size)++] = (uint8_t)(bits >> bit_count);
        }
    }
    return true;
}
