#include "formats/fbx/document.h"

#include "formats/fbx/binary.h"
#include "formats/fbx/text.h"
#include "model/allowance.h"

#include <stdlib.h>
#include <string.h>

enum {
    SPENT_BETWEEN_POLLS = 1 << 20, /* about a millisecond */
    COST_OF_A_SEARCH_STEP = 4
};

static bool stop(fbx_document *doc) {
    doc->failed = true;
    return false;
}

bool fbx_fail(fbx_document *doc, const char *at, const char *format, ...) {
    if (doc->failed) {
        return false;
    }
    char cause[sizeof doc->error->message];
    va_list arguments;
    va_start(arguments, format);
    format_text_list(cause, sizeof cause, format, arguments);
    va_end(arguments);
    if (!at || doc->is_forgiving) {
        read_fail(doc->error, "%s", cause);
    } else if (doc->is_binary) {
        read_fail(doc->error, "byte %zu: %s", (size_t)(at - doc->file.bytes), cause);
    } else {
        read_fail(doc->error, "line %zu: %s", file_line_of(doc->file.bytes, at), cause);
    }
    return stop(doc);
}

bool fbx_fail_memory(fbx_document *doc) {
    return !doc->failed && (read_fail_memory(doc->error) || stop(doc));
}

void fbx_start_forgiving(fbx_document *doc) {
    doc->is_forgiving = !doc->failed;
}

bool fbx_stop_forgiving(fbx_document *doc) {
    bool had_flaw = doc->is_forgiving && doc->failed && doc->error->status == OV2_ERROR_FORMAT;
    doc->failed &= !had_flaw;
    doc->is_forgiving = false;
    return had_flaw;
}

bool fbx_spend(fbx_document *doc, uint64_t bytes) {
    if (doc->failed) {
        return false;
    }
    if (bytes > doc->allowance - doc->spent) {
        return allowance_fail(doc->error, "") || stop(doc);
    }
    doc->spent += bytes;
    if (doc->spent < doc->next_poll) {
        return true;
    }
    doc->next_poll = doc->spent + SPENT_BETWEEN_POLLS;
    return meter_poll(doc->request->file.meter, doc->error) || stop(doc);
}

bool fbx_advance(fbx_document *doc, uint64_t bytes) {
    return !doc->failed && (meter_add(doc->request->file.meter, bytes, doc->error) || stop(doc));
}

void *fbx_allocate(fbx_document *doc, pool *memory, size_t count, size_t item_size) {
    if (!fbx_spend(doc, (uint64_t)count * item_size)) {
        return NULL;
    }
    void *block = pool_allocate(memory, count, item_size);
    if (!block) {
        fbx_fail_memory(doc);
    }
    return block;
}

bool fbx_has_key(const fbx_record *record, const char *key) {
    return record->key_length == strlen(key) && memcmp(record->key, key, record->key_length) == 0;
}

const fbx_record *fbx_find_next(fbx_document *doc, const fbx_record *parent, const fbx_record *last,
                                const char *key) {
    if (!parent) {
        return NULL;
    }
    for (const fbx_record *child = last ? last + last->descendants + 1 : parent + 1;
         child <= parent + parent->descendants && fbx_spend(doc, COST_OF_A_SEARCH_STEP);
         child += child->descendants + 1) {
        if (!key || fbx_has_key(child, key)) {
            return child;
        }
    }
    return NULL;
}

bool fbx_add_record(fbx_document *doc, fbx_record record) {
    fbx_record *added =
        doc->records.count < UINT32_MAX ? list_push(&doc->records, sizeof record) : NULL;
    if (!added) {
        return fbx_fail_memory(doc);
    }
    *added = record;
    return fbx_spend(doc, sizeof record);
}

/* While a record is open, `descendants` holds its parent, so that nesting needs no stack. */
void fbx_enter_record(fbx_document *doc, uint32_t *open) {
    uint32_t last = (uint32_t)doc->records.count - 1;
    fbx_root(doc)[last].descendants = *open;
    *open = last;
}

void fbx_leave_record(fbx_document *doc, uint32_t *open) {
    fbx_record *record = fbx_root(doc) + *open;
    uint32_t parent = record->descendants;
    record->descendants = (uint32_t)doc->records.count - 1 - *open;
    *open = parent;
}

bool fbx_open(const model_request *request, ov2_model *out, read_error *error, fbx_document *doc) {
    *doc = (fbx_document){.request = request, .out = out, .error = error, .scratch = pool_create()};
    if (!doc->scratch) {
        return fbx_fail_memory(doc);
    }
    if (!source_read(&request->file, &doc->file, error)) {
        return stop(doc);
    }
    out->input_size += doc->file.size;
    doc->allowance = allowance_of_bytes(out->input_size);
    doc->is_binary = fbx_is_binary(&doc->file);
    if (!doc->is_binary && !file_decode_text(&doc->file, error)) {
        return stop(doc);
    }
    request->file.meter->total = doc->file.size;
    const char *start = doc->file.bytes;
    if (!fbx_add_record(doc, (fbx_record){start, start, start, 0, 0}) ||
        !(doc->is_binary ? fbx_parse_binary : fbx_parse_text)(doc)) {
        return false;
    }
    fbx_leave_record(doc, &(uint32_t){0});
    return true;
}

void fbx_close(fbx_document *doc) {
    free(doc->records.items);
    free(doc->file.bytes);
    pool_free(doc->scratch);
}
