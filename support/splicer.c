#include "support/splicer.h"

#include "support/utf8.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

typedef struct stretch {
    size_t start, end;
    size_t added_start, added_end;
} stretch;

bool splicer_open(splicer *out, const void *bytes, size_t size, read_error *error) {
    *out = (splicer){0};
    if (!file_copy(bytes, size, &out->text, error)) {
        return false;
    }
    const char *raw = out->text.bytes;
    out->is_utf16 = file_is_utf16(raw, size);
    out->is_big_endian = out->is_utf16 && (raw[0] == '\xfe' || raw[0] == '\0');
    out->has_mark = out->is_utf16 ? raw[0] && raw[1] : utf8_mark_size(raw) > 0;
    if (!out->is_utf16) {
        out->text.size = file_unpadded_size(raw, size);
        out->text.bytes[out->text.size] = '\0';
        out->padding = (const char *)bytes + out->text.size;
        out->padding_size = size - out->text.size;
    }
    return file_decode_text(&out->text, error);
}

void splicer_close(splicer *file) {
    free(file->text.bytes);
    free(file->splices.items);
    free(file->added.held.items);
}

output *splice(splicer *file, size_t start, size_t end) {
    stretch *next = list_push(&file->splices, sizeof *next);
    if (next) {
        *next = (stretch){start, end, file->added.held.count, 0};
    }
    file->added.out_of_memory |= !next;
    return &file->added;
}

static int compare_stretches(const void *first, const void *second) {
    const stretch *a = first, *b = second;
    return a->start != b->start ? (a->start > b->start) - (a->start < b->start)
           : a->end != b->end
               ? (a->end > b->end) - (a->end < b->end)
               : (a->added_start > b->added_start) - (a->added_start < b->added_start);
}

static void put_unit(const splicer *file, uint32_t unit, output *out) {
    out_char(out, (int)(file->is_big_endian ? unit >> 8 : unit));
    out_char(out, (int)(file->is_big_endian ? unit : unit >> 8));
}

static void put_encoded(const splicer *file, const char *text, size_t size, output *out) {
    if (!file->is_utf16) {
        out_bytes(out, text, size);
        return;
    }
    for (size_t at = 0; at < size;) {
        uint32_t character = (uint8_t)text[at++];
        int rest = character >= 0xf0 ? 3 : character >= 0xe0 ? 2 : character >= 0xc0;
        for (character &= rest ? 0x3fu >> rest : 0xffu; rest-- > 0 && at < size;) {
            character = character << 6 | (text[at++] & 0x3f);
        }
        if (character > 0xffff) {
            put_unit(file, 0xd800 + ((character - 0x10000) >> 10), out);
            character = 0xdc00 + (character & 0x3ff);
        }
        put_unit(file, character, out);
    }
}

bool splicer_write(splicer *file, output *out) {
    const char *added = out_gathered(&file->added);
    if (!added) {
        return false;
    }
    stretch *all = file->splices.items;
    size_t count = file->splices.count, done = 0;
    for (size_t i = 0; i < count; i++) {
        all[i].added_end = i + 1 < count ? all[i + 1].added_start : file->added.held.count;
    }
    if (count > 1) {
        qsort(all, count, sizeof *all, compare_stretches);
    }
    put_encoded(file, "\xef\xbb\xbf", file->has_mark ? 3 : 0, out);
    for (size_t i = 0; i < count; done = all[i++].end) {
        assert(all[i].start >= done);
        put_encoded(file, file->text.bytes + done, all[i].start - done, out);
        put_encoded(file, added + all[i].added_start, all[i].added_end - all[i].added_start, out);
    }
    put_encoded(file, file->text.bytes + done, file->text.size - done, out);
    out_bytes(out, file->padding, file->padding_size);
    return !out->out_of_memory;
}
