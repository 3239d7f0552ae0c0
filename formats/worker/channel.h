/* Carries data between a process and its worker. Both make the same calls: one sends, and the other
 * receives. */
#ifndef FORMATS_WORKER_CHANNEL_H
#define FORMATS_WORKER_CHANNEL_H

#include "formats/source.h"
#include "platform/process.h"

typedef struct channel {
    process other;
    bool sends;
    pool *memory;      /* for what is received */
    work_meter *meter; /* polled while it waits */
    bool broken, out_of_memory;
    size_t start, end; /* of the bytes that are held */
    char held[1 << 16];
} channel;

/* Once the channel is broken, these receive zeros and NULLs. */
void channel_bytes(channel *link, void *bytes, size_t size);

/* These give the sender its own pointer back, and the receiver a copy. NULL is carried as NULL. The
 * receiver's argument is not used. */
void *channel_array(channel *link, const void *items, size_t count, size_t item_size);
const char *channel_text(channel *link, const char *text);

/* Has the sender receive, and the receiver send. */
void channel_turn(channel *link);

#endif
