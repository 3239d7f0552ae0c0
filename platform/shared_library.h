/* Loads a shared library while the program runs. Only POSIX has this, since only Assimp needs it.
 */
#ifndef PLATFORM_SHARED_LIBRARY_H
#define PLATFORM_SHARED_LIBRARY_H

#include <stdbool.h>

/* By its path, or else wherever the system finds its name. It is never unloaded. NULL on failure.
 */
void *shared_library_load(const char *path);

/* Sets the function pointer that `pointer` points to. */
bool shared_library_find(void *library, const char *name, void *pointer);

/* Why this thread's last call failed. */
const char *shared_library_failure(void);

#endif
