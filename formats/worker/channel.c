#include "formats/worker/channel.h"

#include <string.h>

enum {
    MILLISECONDS_BETWEEN_POLLS = 20
};

static void send_held(channel *link) {
    link->broken = link->broken || !process_send(&link->other, link->held, link->end);
    link->end = 0;
}

static void send_bytes(channel *link, const void *bytes, size_t size) {
    if (size > sizeof link->held - link->end) {
        send_held(link);
        link->broken = link->broken || !process_send(&link->other, bytes, size);
    } else {
        memcpy(link->held + link->end, bytes, size);
        link->end += size;
    }
}

static void receive_bytes(channel *link, char *bytes, size_t size) {
    for (size_t done = 0; done < size && !link->broken;) {
        if (link->start == link->end) {
            read_error ignored;
            link->start = link->end = 0;
            link->broken = !meter_poll(link->meter, &ignored) ||
                           !process_receive(&link->other, link->held, sizeof link->held,
                                            MILLISECONDS_BETWEEN_POLLS, &link->end);
        }
        size_t count =
            link->end - link->start < size - done ? link->end - link->start : size - done;
        memcpy(bytes + done, link->held + link->start, count);
        link->start += count;
        done += count;
    }
    if (link->broken) {
        memset(bytes, 0, size);
    }
}

void channel_bytes(channel *link, void *bytes, size_t size) {
    if (link->sends) {
        send_bytes(link, bytes, size);
    } else {
        receive_bytes(link, bytes, size);
    }
}

void *channel_array(channel *link, const void *items, size_t count, size_t item_size) {
    uint8_t present = items != NULL;
    channel_bytes(link, &present, sizeof present);
    if (!present) {
        return NULL;
    }
    void *copy = link->sends ? (void *)items : pool_allocate(link->memory, count, item_size);
    if (!copy) {
        link->broken = link->out_of_memory = true;
        return NULL;
    }
    channel_bytes(link, copy, count * item_size);
    return link->broken && !link->sends ? NULL : copy;
}

const char *channel_text(channel *link, const char *text) {
    size_t size = text && link->sends ? strlen(text) + 1 : 0;
    channel_bytes(link, &size, sizeof size);
    return size > 0 ? channel_array(link, text, size, 1) : NULL;
}

void channel_turn(channel *link) {
    if (link->sends) {
        send_held(link);
    }
    link->sends = !link->sends;
    link->start = link->end = 0;
}
