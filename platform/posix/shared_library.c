#include "platform/shared_library.h"

#include <dlfcn.h>
#include <string.h>

void *shared_library_load(const char *path) {
    void *library = dlopen(path, RTLD_NOW);
    const char *slash = strrchr(path, '/');
    return library || !slash ? library : dlopen(slash + 1, RTLD_NOW);
}

bool shared_library_find(void *library, const char *name, void *pointer) {
    void *address = dlsym(library, name);
    memcpy(pointer, &address, sizeof address);
    return address != NULL;
}

const char *shared_library_failure(void) {
    return dlerror();
}
