#ifndef SUPPORT_BASE64_H
#define SUPPORT_BASE64_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* In place. False at any byte that is not of the alphabet, or padding at the end. */
bool base64_decode(uint8_t *bytes, size_t *size);

#endif
