/* Memory for models and audits. Where Linux gives huge pages only on request, large blocks ask for
 * them: faulting in small pages is slow, and does not share well among threads. */
#ifndef PLATFORM_HUGE_PAGES_H
#define PLATFORM_HUGE_PAGES_H

#include "overlap2d/base.h"

void *huge_page_realloc(void *block, size_t size);
void *huge_page_calloc(size_t count, size_t size);
ov2_allocator huge_page_allocator(void);

#endif
