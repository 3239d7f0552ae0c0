#include "platform/huge_pages.h"

#include <stdint.h>
#include <stdlib.h>

#ifdef __linux__
#include <sys/mman.h>
#include <unistd.h>
#endif

enum {
    WORTH_HUGE_PAGES = 4 << 20 /* bytes */
};

void *huge_page_realloc(void *block, size_t size) {
    char *resized = realloc(block, size);
#ifdef MADV_HUGEPAGE
    if (resized && size >= WORTH_HUGE_PAGES) {
        /* From the start of its first page, or the mapping would be split and could not grow. */
        size_t lead = (uintptr_t)resized % (size_t)sysconf(_SC_PAGESIZE);
        madvise(resized - lead, lead + size, MADV_HUGEPAGE);
    }
#endif
    return resized;
}

static void *resize(void *user, void *block, size_t size) {
    (void)user;
    if (size == 0) {
        free(block);
        return NULL;
    }
    return huge_page_realloc(block, size);
}

ov2_allocator huge_page_allocator(void) {
    return (ov2_allocator){resize, NULL};
}
