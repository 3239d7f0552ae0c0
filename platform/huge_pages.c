#include "platform/huge_pages.h"

#include <stdint.h>
#include <stdlib.h>

#ifdef __linux__
#include <sys/mman.h>
#include <unistd.h>
#endif

enum {
    WORTH_HUGE_PAGES = 3 << 20 /* bytes; a block this large is likely to hold a whole one */
};

static void *with_huge_pages(char *block, size_t size) {
#ifdef MADV_HUGEPAGE
    if (block && size >= WORTH_HUGE_PAGES) {
        /* From the start of its first page, or the mapping would be split and could not grow. */
        size_t lead = (uintptr_t)block % (size_t)sysconf(_SC_PAGESIZE);
        madvise(block - lead, lead + size, MADV_HUGEPAGE);
    }
#else
    (void)size;
#endif
    return block;
}

void *huge_page_realloc(void *block, size_t size) {
    return with_huge_pages(realloc(block, size), size);
}

void *huge_page_calloc(size_t count, size_t size) {
    return with_huge_pages(calloc(count, size), count * size);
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
