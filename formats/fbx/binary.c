/* A record is three numbers (where it ends, how many values it has, and their bytes), a byte for
 * the length of its key, the key, the values and the children. A record of zeros ends a list of
 * them. A value is a letter for its type, and then its bytes. */
#include "formats/fbx/binary.h"

#include "formats/fbx/inflate.h"
#include "support/bytes.h"

enum {
    BYTE_ORDER_AT = 22,
    VERSION_AT = 23,
    HEADER_SIZE = 27,
    FIRST_WIDE_VERSION = 7500, /* from which a record's three numbers have 64 bits */
    /* After its type, an array has its count, whether it is compressed, and its length in bytes. */
    ARRAY_HEADER_SIZE = 13,
    BEST_DEFLATE_RATIO = 1032
};

bool fbx_is_binary(const file_data *file) {
    static const char sign[] = "Kaydara FBX Binary";
    return strncmp(file->bytes, sign, strlen(sign)) == 0;
}

bool fbx_is_big_endian(const file_data *file) {
    return file->size > BYTE_ORDER_AT && file->bytes[BYTE_ORDER_AT] != 0;
}

static inline uint64_t load_bits(const char *at, size_t size, bool is_big_endian) {
    const uint8_t *bytes = (const uint8_t *)at;
    return is_big_endian ? bytes_big(bytes, size)
           : size == 8   ? bytes_little32(bytes) | (uint64_t)bytes_little32(bytes + 4) << 32
           : size == 4   ? bytes_little32(bytes)
                         : bytes_little(bytes, size);
}

uint32_t fbx_binary_version(const file_data *file) {
    return file->size < HEADER_SIZE
               ? 0
               : (uint32_t)load_bits(file->bytes + VERSION_AT, 4, fbx_is_big_endian(file));
}

/* Where a record ends, or the file for the root. */
static size_t end_of(const fbx_document *doc, uint32_t number, size_t width) {
    const char *start = number ? fbx_root(doc)[number].key - 1 - 3 * width : NULL;
    return start ? (size_t)load_bits(start, width, doc->is_big_endian) : doc->file.size;
}

static bool fail_past_end(fbx_document *doc, const char *at, uint32_t open) {
    return fbx_fail(doc, at, "a record runs past the end of %s",
                    open ? "the one that holds it" : "the file, which may be cut short");
}

bool fbx_parse_binary(fbx_document *doc) {
    const char *bytes = doc->file.bytes;
    if (doc->file.size < HEADER_SIZE) {
        return fbx_fail(doc, bytes + doc->file.size, "the file ends in its header");
    }
    bool is_big = doc->is_big_endian = fbx_is_big_endian(&doc->file);
    size_t width = fbx_binary_version(&doc->file) < FIRST_WIDE_VERSION ? 4 : 8;
    size_t head_size = 3 * width + 1, at = HEADER_SIZE;
    for (uint32_t open = 0;;) {
        size_t limit = end_of(doc, open, width);
        if (at < limit && limit - at < head_size) {
            return fail_past_end(doc, bytes + at, open);
        }
        uint64_t end = at < limit ? load_bits(bytes + at, width, is_big) : 0;
        uint8_t key_length = at < limit ? (uint8_t)bytes[at + head_size - 1] : 0;
        if (end == 0 && key_length == 0) {
            if (open == 0) {
                return true;
            }
            if (limit - at > head_size) {
                return fbx_fail(doc, bytes + at, "a list of records ends too soon");
            }
            fbx_leave_record(doc, &open);
            at = limit;
            continue;
        }
        if (end > limit) {
            return fail_past_end(doc, bytes + at, open);
        }
        uint64_t values_size = load_bits(bytes + at + 2 * width, width, is_big);
        size_t values_at = at + head_size + key_length;
        /* Autodesk's reader needs no end for a record with no children, so one may be left out. */
        size_t room = end ? (size_t)end : limit;
        if (room < values_at || values_size > room - values_at) {
            return fbx_fail(doc, bytes + at, "a record is too short for its key and values");
        }
        const char *values = bytes + values_at;
        at = values_at + (size_t)values_size;
        if (!fbx_add_record(doc,
                            (fbx_record){values - key_length, values, bytes + at, key_length, 0})) {
            return false;
        }
        if (at < end) {
            fbx_enter_record(doc, &open);
        }
    }
}

/* 0 if the letter is no number's. */
static size_t size_of_number(char type) {
    switch (type) {
    case 'B':
    case 'C':
    case 'Z':
        return 1;
    case 'Y':
        return 2;
    case 'I':
    case 'F':
        return 4;
    case 'L':
    case 'D':
        return 8;
    default:
        return 0;
    }
}

/* An array has the letter of its numbers, in lower case. */
static char type_of_items(char array_type) {
    return (char)(array_type >= 'a' && array_type <= 'z' ? array_type - 'a' + 'A' : 0);
}

static inline double number_of(char type, uint64_t bits) {
    switch (type) {
    case 'D':
        return bytes_as_double(bits);
    case 'F':
        return bytes_as_float((uint32_t)bits);
    case 'L':
        return (double)(int64_t)bits;
    case 'I':
        return (int32_t)bits;
    case 'Y':
        return (int16_t)bits;
    default:
        return (double)bits;
    }
}

fbx_value fbx_next_binary_value(fbx_cursor *cursor) {
    fbx_document *doc = cursor->doc;
    const char *at = cursor->at;
    size_t left = (size_t)(cursor->end - at), number_size = size_of_number(*at);
    bool is_text = *at == 'S' || *at == 'R', is_array = size_of_number(type_of_items(*at)) > 0;
    size_t head_size = is_text ? 5 : is_array ? ARRAY_HEADER_SIZE : 1;
    cursor->at = cursor->end;
    if (!is_text && !is_array && number_size == 0) {
        fbx_fail(doc, at, "a value has the unknown type %d", (uint8_t)*at);
        return (fbx_value){0};
    }
    size_t size = number_size > 0 || left < head_size
                      ? number_size
                      : (size_t)load_bits(at + head_size - 4, 4, doc->is_big_endian);
    if (left < head_size || size > left - head_size) {
        fbx_fail(doc, at, "a value runs past the end of its record");
        return (fbx_value){0};
    }
    cursor->at = at + head_size + size;
    if (number_size == 0) {
        return is_text ? (fbx_value){.kind = FBX_TEXT, .bytes = at + head_size, .length = size}
                       : (fbx_value){.kind = FBX_ARRAY, .bytes = at, .length = head_size + size};
    }
    uint64_t bits = load_bits(at + 1, size, doc->is_big_endian);
    return (fbx_value){FBX_NUMBER, number_of(*at, bits),
                       *at == 'I' ? (uint64_t)(int32_t)bits : bits, at, 1 + size};
}

static bool fail_not_whole(fbx_document *doc, const fbx_record *record, const fbx_array *array) {
    return fbx_fail(doc, record->key, "%.*s: number %zu is not a whole number of 32 bits",
                    FBX_KEY(record), array->count - 1);
}

/* Appends so many numbers; false at one that the array cannot hold. */
static inline bool convert_as(char type, bool is_big_endian, fbx_number_type wanted,
                              const char *stored, size_t count, fbx_array *array) {
    fbx_array own = {wanted, array->items, array->count};
    size_t size = size_of_number(type);
    bool fits = true;
    for (size_t i = 0; fits && i < count; i++) {
        uint64_t bits = load_bits(stored + i * size, size, is_big_endian);
        fits = fbx_append_number(&own, number_of(type, bits));
    }
    array->count = own.count;
    return fits;
}

/* The usual types get loops of their own, with no tests in them. */
static bool convert(char type, bool is_big_endian, const char *stored, size_t count,
                    fbx_array *array) {
    if (!is_big_endian && type == 'D' && array->type == FBX_DOUBLES) {
        return convert_as('D', false, FBX_DOUBLES, stored, count, array);
    }
    if (!is_big_endian && type == 'D' && array->type == FBX_FLOATS) {
        return convert_as('D', false, FBX_FLOATS, stored, count, array);
    }
    if (!is_big_endian && type == 'I' && array->type == FBX_INTEGERS) {
        return convert_as('I', false, FBX_INTEGERS, stored, count, array);
    }
    return convert_as(type, is_big_endian, array->type, stored, count, array);
}

typedef struct unpacking {
    fbx_document *doc;
    const fbx_record *record;
    char type;
    size_t item_size;
    size_t count; /* that the file states */
    fbx_array *array;
} unpacking;

static bool take_piece(void *user, const uint8_t *piece, size_t size) {
    const unpacking *work = user;
    size_t count = size / work->item_size;
    return size % work->item_size == 0 && count <= work->count - work->array->count &&
           (convert(work->type, work->doc->is_big_endian, (const char *)piece, count,
                    work->array) ||
            fail_not_whole(work->doc, work->record, work->array)) &&
           fbx_spend(work->doc, count);
}

static bool inflate_array(unpacking *work, const char *stream, size_t size) {
    fbx_document *doc = work->doc;
    doc->window = doc->window ? doc->window : fbx_borrow(doc, 1, sizeof *doc->window);
    return (doc->window && zlib_inflate(stream, size, doc->window, take_piece, work) &&
            work->array->count == work->count) ||
           fbx_fail(doc, work->record->key, "%.*s: its compressed data is damaged",
                    FBX_KEY(work->record));
}

static bool read_packed(fbx_document *doc, pool *memory, const fbx_record *record, fbx_value packed,
                        fbx_array *array) {
    bool is_big = doc->is_big_endian;
    char type = type_of_items(packed.bytes[0]);
    size_t count = (size_t)load_bits(packed.bytes + 1, 4, is_big), item_size = size_of_number(type);
    uint64_t encoding = load_bits(packed.bytes + 5, 4, is_big), size = (uint64_t)count * item_size;
    const char *stored = packed.bytes + ARRAY_HEADER_SIZE;
    size_t stored_size = packed.length - ARRAY_HEADER_SIZE;
    if (encoding > 1) {
        return fbx_fail(doc, record->key, "%.*s has the unknown encoding %u", FBX_KEY(record),
                        (unsigned)encoding);
    }
    if (encoding ? size / BEST_DEFLATE_RATIO > stored_size : size != stored_size) {
        return fbx_fail(doc, record->key, "%.*s: %zu bytes cannot hold its %zu numbers",
                        FBX_KEY(record), stored_size, count);
    }
    unpacking work = {doc, record, type, item_size, count, array};
    bool read = fbx_reserve_array(doc, memory, record, count, array);
    if (read && encoding && count > 0) {
        read = inflate_array(&work, stored, stored_size);
    }
    for (size_t at = 0; read && !encoding && at < stored_size; at += INFLATE_PIECE) {
        size_t left = stored_size - at;
        read = take_piece(&work, (const uint8_t *)stored + at,
                          left < INFLATE_PIECE ? left : INFLATE_PIECE);
    }
    return read && fbx_advance(doc, packed.length);
}

/* Before version 7, each number of an array is a value. */
static bool read_spelled_out(fbx_cursor values, pool *memory, const fbx_record *record,
                             fbx_array *array) {
    fbx_document *doc = values.doc;
    size_t count = 0;
    for (fbx_cursor ahead = values; ahead.at != ahead.end; count++) {
        fbx_value value = fbx_next_value(&ahead);
        if (value.kind != FBX_NUMBER || !fbx_spend(doc, value.length)) {
            return fbx_fail(doc, record->key, "%.*s: value %zu is not a number", FBX_KEY(record),
                            count);
        }
    }
    bool read = fbx_reserve_array(doc, memory, record, count, array);
    while (read && array->count < count) {
        fbx_value value = fbx_next_value(&values);
        read = (fbx_append_number(array, value.number) || fail_not_whole(doc, record, array)) &&
               fbx_spend(doc, value.length);
    }
    return read && fbx_advance(doc, (uint64_t)(record->values_end - record->values));
}

bool fbx_read_binary_array(fbx_document *doc, pool *memory, const fbx_record *record,
                           fbx_array *array) {
    fbx_cursor values = fbx_values_of(doc, record), rest = values;
    fbx_value first = fbx_next_value(&rest);
    return first.kind == FBX_ARRAY ? read_packed(doc, memory, record, first, array)
                                   : read_spelled_out(values, memory, record, array);
}
