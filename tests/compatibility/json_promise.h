/* What a release's JSON promises of a later one's. */
#ifndef TESTS_COMPATIBILITY_JSON_PROMISE_H
#define TESTS_COMPATIBILITY_JSON_PROMISE_H

#include <jansson.h>

/* Returns NULL if `today` keeps the promise, or else the key at fault, which `released` owns. */
const char *broken_key(json_t *released, json_t *today);

#endif
