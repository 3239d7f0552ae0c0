#ifndef SUPPORT_PATTERN_H
#define SUPPORT_PATTERN_H

#include <stdbool.h>

/* Whether a shell pattern matches the whole text, byte by byte. It is fnmatch with no flags in the
 * C locale: Windows has none, and elsewhere it follows the host's locale. */
bool pattern_matches(const char *pattern, const char *text);

#endif
