#include "formats/images/table.h"

#include "formats/images/decode.h"
#include "formats/images/measure.h"
#include "formats/images/places.h"
#include "formats/named_file.h"
#include "support/hash.h"

#include <stdlib.h>
#include <string.h>

enum {
    HASHED_TAIL = 256,       /* bytes; a PNG's checksums are among them */
    LARGEST_FILE = 300 << 20 /* bytes: the largest image that is decoded, with no compression */
};

/* With neither a path nor bytes, it cannot be had. */
typedef struct stored_image {
    source file;
    bool is_measured;
    uint32_t sides[2];
} stored_image;

typedef struct keyed_image {
    uint32_t number;
    const uint8_t *bytes; /* the reader's, for a key of contents */
} keyed_image;

typedef struct image_store {
    const stored_image *images;
    size_t count;
    bool v_points_down;
} image_store;

static uint32_t add(image_table *table, source file) {
    stored_image *image = list_push(&table->images, sizeof *image);
    if (!image) {
        table->out_of_memory = true;
        return OV2_NONE;
    }
    *image = (stored_image){.file = file};
    return (uint32_t)table->images.count - 1;
}

static const keyed_image *look_up(const image_table *table, const char *key) {
    uint32_t at;
    return name_table_find(&table->keys, key, &at) ? (keyed_image *)table->keyed.items + at : NULL;
}

static uint32_t remember(image_table *table, const char *key, keyed_image image) {
    uint32_t at;
    if (list_reserve(&table->keyed, 1, sizeof image) &&
        name_table_add(&table->keys, table->model->memory, key, &at)) {
        ((keyed_image *)table->keyed.items)[table->keyed.count++] = image;
    } else {
        table->out_of_memory = true;
    }
    return image.number;
}

uint32_t image_table_add_unknown(image_table *table) {
    return add(table, (source){0});
}

static source keep_embedded(image_table *table, embedded_image image) {
    const source *whole = &table->request->file;
    if (image.offset > 0 && !whole->bytes && whole->size > 0) {
        return (source){.path = table->model->file, .start = image.offset, .size = image.size};
    }
    const void *kept =
        image.is_kept ? image.bytes : pool_copy(table->model->memory, image.bytes, image.size, 1);
    table->out_of_memory |= !kept;
    return (source){.bytes = kept, .size = image.size};
}

uint32_t image_table_add_embedded(image_table *table, embedded_image image) {
    if (image.size == 0) {
        return image_table_add_unknown(table);
    }
    size_t tail = image.size < HASHED_TAIL ? image.size : HASHED_TAIL;
    char key[64];
    snprintf(key, sizeof key, "bytes %zu %llx", image.size,
             (unsigned long long)hash_bytes(0, image.bytes + image.size - tail, tail));
    const keyed_image *known = look_up(table, key);
    if (known &&
        (known->bytes == image.bytes || memcmp(known->bytes, image.bytes, image.size) == 0)) {
        return known->number;
    }
    uint32_t number = add(table, keep_embedded(table, image));
    return known ? number : remember(table, key, (keyed_image){number, image.bytes});
}

typedef struct image_search {
    const model_request *request;
    named_file found;
} image_search;

static bool is_there(void *context, const char *name) {
    image_search *search = context;
    return named_file_find_image(search->request, name, &search->found) == NAMED_FILE_FOUND;
}

static uint32_t add_found(image_table *table, const named_file *found) {
    char key[PATH_SIZE + sizeof "file "];
    snprintf(key, sizeof key, "file %s", named_file_key(found));
    const keyed_image *known = look_up(table, key);
    if (known) {
        return known->number;
    }
    source kept = {.size = found->file.size};
    if (found->file.bytes) {
        kept.bytes = pool_copy(table->model->memory, found->file.bytes, (size_t)kept.size, 1);
    } else {
        kept.path = pool_copy_text(table->model->memory, found->path);
    }
    table->out_of_memory |= !kept.bytes && !kept.path;
    return remember(table, key, (keyed_image){.number = add(table, kept)});
}

uint32_t image_table_add_named(image_table *table, const char *library, const char *name) {
    char key[PATH_SIZE];
    read_error ignored;
    /* Looking in every place takes about as long as parsing this much. */
    if (!*name || snprintf(key, sizeof key, "name %s\n%s", library, name) >= PATH_SIZE ||
        !meter_add(table->request->file.meter, PATH_SIZE, &ignored)) {
        return image_table_add_unknown(table);
    }
    const keyed_image *known = look_up(table, key);
    if (known) {
        return known->number;
    }
    image_search search;
    search.request = table->request;
    uint32_t number = image_visit_places(library, name, is_there, &search)
                          ? add_found(table, &search.found)
                          : image_table_add_unknown(table);
    return remember(table, key, (keyed_image){.number = number});
}

static bool can_be_had(const stored_image *image) {
    return image->file.path || image->file.bytes;
}

bool image_table_measure(image_table *table, uint32_t image, uint32_t size[2]) {
    if (image >= table->images.count) {
        return false;
    }
    stored_image *stored = (stored_image *)table->images.items + image;
    if (!stored->is_measured && can_be_had(stored)) {
        image_measure(&stored->file, stored->sides);
    }
    stored->is_measured = true;
    if (stored->sides[0] > 0) {
        memcpy(size, stored->sides, sizeof stored->sides);
    }
    return stored->sides[0] > 0;
}

static bool decode_from_disk(const source *file, ov2_image *out) {
    source_stream stream = {0};
    read_error ignored;
    size_t size = (size_t)file->size;
    uint8_t *bytes = size > 0 && file->size <= LARGEST_FILE ? malloc(size) : NULL;
    bool decoded = bytes && source_open(file, &stream, &ignored) &&
                   source_take(&stream, bytes, size) == size && image_decode(bytes, size, out);
    source_close(&stream);
    free(bytes);
    return decoded;
}

static void turn_upside_down(const ov2_image *image) {
    size_t row_size = (size_t)4 * image->width;
    uint8_t *top = (uint8_t *)image->pixels, *bottom = top + row_size * (image->height - 1);
    for (; top < bottom; top += row_size, bottom -= row_size) {
        for (size_t i = 0; i < row_size; i++) {
            uint8_t held = top[i];
            top[i] = bottom[i];
            bottom[i] = held;
        }
    }
}

/* Nothing is remembered, so threads can share the model. */
static bool load(void *user, uint32_t number, ov2_image *out) {
    const image_store *store = user;
    if (number >= store->count || !can_be_had(&store->images[number])) {
        return false;
    }
    const source *file = &store->images[number].file;
    bool decoded = file->bytes ? image_decode(file->bytes, (size_t)file->size, out)
                               : decode_from_disk(file, out);
    if (decoded && !store->v_points_down) {
        turn_upside_down(out);
    }
    return decoded;
}

static void release(void *user, const ov2_image *image) {
    (void)user;
    free((void *)image->pixels);
}

bool image_table_finish(image_table *table) {
    ov2_model *model = table->model;
    size_t count = table->images.count;
    bool whole = !table->out_of_memory;
    if (whole && count > 0) {
        image_store *store = pool_allocate(model->memory, 1, sizeof *store);
        const stored_image *images =
            pool_copy(model->memory, table->images.items, count, sizeof *images);
        whole = store && images;
        if (whole) {
            *store = (image_store){images, count, model->v_points_down};
            model->scene.images = (ov2_image_source){load, release, store};
        }
    }
    free(table->images.items);
    free(table->keyed.items);
    name_table_free(&table->keys);
    return whole;
}
