/* An FBX file as a tree of records, each with a key, values and children. Values are decoded only
 * when they are asked for, so what the audit does not use costs little and may hold anything.
 *
 * The first failure sticks. After it searches find nothing and allocations give NULL, so a caller
 * need test `failed` only before it relies on a result. */
#ifndef FORMATS_FBX_DOCUMENT_H
#define FORMATS_FBX_DOCUMENT_H

#include "formats/source.h"
#include "support/list.h"

typedef struct fbx_record {
    const char *key;
    const char *values, *values_end;
    uint32_t key_length;
    uint32_t descendants; /* they follow it, depth first */
} fbx_record;

typedef struct fbx_document {
    const model_request *request;
    ov2_model *out;
    read_error *error;
    pool *scratch;
    struct inflate_window *window; /* NULL until an array needs it */
    file_data file;
    list records; /* fbx_record; the first is the root, which stands for the file */
    bool is_binary, is_big_endian;
    bool failed;
    bool is_forgiving; /* a flaw will be forgiven, so it need not be worded */
    uint64_t allowance, spent, next_poll;
} fbx_document;

/* Reads the file and finds its records. Close it either way. */
bool fbx_open(const model_request *request, ov2_model *out, read_error *error, fbx_document *doc);
void fbx_close(fbx_document *doc);

/* These give false. The message starts with the line or the byte of `at`, unless that is NULL. */
bool fbx_fail(fbx_document *doc, const char *at, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
bool fbx_fail_memory(fbx_document *doc);

/* Between these, a flaw in the file is no failure. The second says whether there was one. */
void fbx_start_forgiving(fbx_document *doc);
bool fbx_stop_forgiving(fbx_document *doc);

/* Charges bytes that are allocated or read to the file's allowance, and lets the host cancel. An
 * object can be connected any number of times, so it is this that keeps the time linear. */
bool fbx_spend(fbx_document *doc, uint64_t bytes);

/* Tells the host that so many bytes of the file's arrays are decoded. */
bool fbx_advance(fbx_document *doc, uint64_t bytes);

/* Zeroed, and charged. What is kept lasts with the model, and what is borrowed with the document.
 */
void *fbx_allocate(fbx_document *doc, pool *memory, size_t count, size_t item_size);

static inline void *fbx_keep(fbx_document *doc, size_t count, size_t item_size) {
    return fbx_allocate(doc, doc->out->memory, count, item_size);
}

static inline void *fbx_borrow(fbx_document *doc, size_t count, size_t item_size) {
    return fbx_allocate(doc, doc->scratch, count, item_size);
}

static inline fbx_record *fbx_root(const fbx_document *doc) {
    return doc->records.items;
}

/* The two arguments of a "%.*s" that quotes a record's key. */
#define FBX_KEY(record) (int)((record)->key_length < 60 ? (record)->key_length : 60), (record)->key

bool fbx_has_key(const fbx_record *record, const char *key);

/* The next child after `last`, or the first after NULL, that has the key; any, for a key of NULL.
 * NULL if there is none, or no parent. */
const fbx_record *fbx_find_next(fbx_document *doc, const fbx_record *parent, const fbx_record *last,
                                const char *key);

static inline const fbx_record *fbx_find(fbx_document *doc, const fbx_record *parent,
                                         const char *key) {
    return fbx_find_next(doc, parent, NULL, key);
}

/* For the two parsers. A record that is added is a child of `*open`, which starts as the root's
 * number, 0. Entering makes the last record the open one, and leaving goes back to its parent. */
bool fbx_add_record(fbx_document *doc, fbx_record record);
void fbx_enter_record(fbx_document *doc, uint32_t *open);
void fbx_leave_record(fbx_document *doc, uint32_t *open);

#endif
