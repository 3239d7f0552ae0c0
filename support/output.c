#include "support/output.h"

#include <string.h>

static void send(output *out, const void *bytes, size_t size) {
    if (size > 0 && !out->sink_failed && !out->out_of_memory) {
        out->sink_failed = !out->sink.write(out->sink.user, bytes, size);
    }
}

bool out_flush(output *out) {
    if (out->sink.write) {
        send(out, out->held.items, out->held.count);
        out->held.count = 0;
    }
    return !out->sink_failed && !out->out_of_memory;
}

void out_bytes(output *out, const void *bytes, size_t size) {
    list *held = &out->held;
    if (out->sink.write && size > held->capacity - held->count) {
        out_flush(out);
        if (size > OUTPUT_PIECE_SIZE || !list_reserve(held, OUTPUT_PIECE_SIZE, 1)) {
            send(out, bytes, size);
            return;
        }
    }
    if (out->out_of_memory || !list_reserve(held, size, 1)) {
        out->out_of_memory = true;
    } else if (size > 0) {
        memcpy((char *)held->items + held->count, bytes, size);
        held->count += size;
    }
}

void out_text(output *out, const char *text) {
    out_bytes(out, text, strlen(text));
}

char *out_gathered(output *out) {
    out_char(out, '\0');
    out->held.count -= !out->out_of_memory;
    return out->out_of_memory ? NULL : out->held.items;
}
