/* The textures that the viewer draws, made small. */
#include "formats/images/encode.h"
#include "report/pictures/packer.h"
#include "support/hash.h"

#include <stdlib.h>
#include <string.h>

enum {
    LONGEST_SIDE = 1024,
    SHORTEST_SIDE = 16,
    TEXELS_A_MODEL = 4 << 20,
    BYTES_A_HALVING = 8 << 20, /* each time a page gains this much, later images' sides halve */
    /* An image with no more runs of one colour is stored as those, since JPEG would mix the cells
     * of a palette. They take up to 6 bytes each. */
    MOST_RUNS = 4096,
    JPEG_QUALITY = 80
};

typedef struct wanted_image {
    uint32_t number;
    bool is_at_fault; /* its material is in an error or a warning */
    bool needs_alpha;
} wanted_image;

typedef struct shelved_image {
    uint64_t hash;
    size_t pack;
    uint32_t number;
} shelved_image;

bool want_image(packer *state, uint32_t image, uint32_t material) {
    wanted_image *wanted = list_push(&state->wanted_images, sizeof *wanted);
    if (wanted) {
        *wanted = (wanted_image){image, state->material_uses[material] & MATERIAL_AT_FAULT,
                                 state->result->loaded->scene.materials[material].see_through};
    }
    return wanted;
}

static int compare_numbers(const void *first, const void *second) {
    const wanted_image *a = first, *b = second;
    return (a->number > b->number) - (a->number < b->number);
}

static void merge_repeats(list *wanted) {
    wanted_image *all = wanted->items;
    size_t kept = 0;
    if (wanted->count > 0) {
        qsort(all, wanted->count, sizeof *all, compare_numbers);
    }
    for (size_t i = 0; i < wanted->count; i++) {
        if (kept == 0 || all[kept - 1].number != all[i].number) {
            all[kept++] = all[i];
        }
        all[kept - 1].is_at_fault |= all[i].is_at_fault;
        all[kept - 1].needs_alpha |= all[i].needs_alpha;
    }
    wanted->count = kept;
}

/* For the images that are at fault. The others get half of it. */
static uint32_t choose_side(const list *wanted, const image_shelf *shelf) {
    uint64_t quarters = 0;
    for (size_t i = 0; i < wanted->count; i++) {
        quarters += ((const wanted_image *)wanted->items)[i].is_at_fault ? 4 : 1;
    }
    uint32_t side = LONGEST_SIDE;
    while (side > 2 * SHORTEST_SIDE && quarters * side * side / 4 > TEXELS_A_MODEL) {
        side /= 2;
    }
    for (size_t n = shelf->bytes / BYTES_A_HALVING; n > 0 && side > 2 * SHORTEST_SIDE; n--) {
        side /= 2;
    }
    return side;
}

static size_t share_of(uint32_t whole, size_t part, uint32_t parts) {
    return (size_t)((uint64_t)whole * part / parts);
}

/* A box filter. Each side is fitted alone, so that a long strip keeps its few rows. */
static uint8_t *shrink(const ov2_image *from, uint32_t side, bool keeps_alpha, ov2_image *to) {
    uint32_t width = from->width < side ? from->width : side;
    uint32_t height = from->height < side ? from->height : side;
    uint8_t *pixels = malloc((size_t)4 * width * height);
    for (size_t i = 0; pixels && i < (size_t)width * height; i++) {
        size_t left = share_of(from->width, i % width, width);
        size_t right = share_of(from->width, i % width + 1, width);
        size_t top = share_of(from->height, i / width, height);
        size_t bottom = share_of(from->height, i / width + 1, height);
        uint64_t sums[4] = {0};
        double weight = 1 / ((double)(right - left) * (double)(bottom - top));
        for (size_t y = top; y < bottom; y++) {
            const uint8_t *row = from->pixels + 4 * y * from->width;
            for (size_t at = 4 * left; at < 4 * right; at++) {
                sums[at % 4] += row[at];
            }
        }
        for (size_t c = 0; c < 4; c++) {
            pixels[4 * i + c] =
                c == 3 && !keeps_alpha ? UINT8_MAX : (uint8_t)lround((double)sums[c] * weight);
        }
    }
    *to = (ov2_image){width, height, pixels};
    return pixels;
}

static uint32_t texel_at(const ov2_image *image, size_t index) {
    const uint8_t *at = image->pixels + 4 * index;
    return at[0] | (uint32_t)at[1] << 8 | (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24;
}

static size_t end_of_run(const ov2_image *image, size_t first) {
    size_t end = first + 1, count = (size_t)image->width * image->height;
    while (end < count && texel_at(image, end) == texel_at(image, first)) {
        end++;
    }
    return end;
}

/* False if there are too many. */
static bool put_runs(packer *state, const ov2_image *image) {
    size_t runs = 0, count = (size_t)image->width * image->height;
    for (size_t at = 0; at < count; at = end_of_run(image, at)) {
        if (++runs > MOST_RUNS) {
            return false;
        }
    }
    put_json_whole(state->json, "width", image->width);
    put_json_whole(state->json, "height", image->height);
    put_json_whole(state->json, "runs", begin_stream(&state->streams, runs, 2));
    for (size_t at = 0, end; at < count; at = end) {
        end = end_of_run(image, at);
        stream_whole(&state->streams, texel_at(image, at));
        stream_whole(&state->streams, (uint32_t)(end - at));
    }
    return true;
}

static bool put_jpeg(packer *state, const char *key, const ov2_image *image) {
    output file = {0};
    if (image_encode_jpeg(&file, image, JPEG_QUALITY) && !file.out_of_memory) {
        open_json_array(state->json, key);
        put_json_whole(state->json, NULL,
                       stream_bytes(&state->streams, file.held.items, file.held.count));
        put_json_whole(state->json, NULL, state->streams.written);
        close_json_array(state->json);
    }
    free(file.held.items);
    return !file.out_of_memory;
}

/* False if it is all opaque. */
static bool turn_alpha_to_grey(uint8_t *pixels, size_t count) {
    bool has_alpha = false;
    for (size_t i = 0; i < count; i++) {
        has_alpha |= pixels[4 * i + 3] < UINT8_MAX;
        memset(pixels + 4 * i, pixels[4 * i + 3], 3);
    }
    return has_alpha;
}

/* `pixels` are the image's, and are spoilt. */
static bool put_pixels(packer *state, uint32_t number, const ov2_image *image, uint8_t *pixels) {
    image_shelf *shelf = state->shelf;
    size_t count = (size_t)image->width * image->height, start = state->streams.written;
    uint64_t hash = hash_word(0, image->width);
    for (size_t i = 0; i < count; i++) {
        hash = hash_word(hash, texel_at(image, i));
    }
    for (size_t i = 0; i < shelf->images.count; i++) {
        const shelved_image *held = (const shelved_image *)shelf->images.items + i;
        if (held->hash == hash && held->pack < shelf->pack_count) {
            put_json_whole(state->json, "pack", held->pack);
            put_json_whole(state->json, "numberThere", held->number);
            return true;
        }
    }
    shelved_image *added = list_push(&shelf->images, sizeof *added);
    if (!added) {
        return false;
    }
    *added = (shelved_image){hash, shelf->pack_count, number};
    bool ok = put_runs(state, image) ||
              (put_jpeg(state, "jpeg", image) &&
               (!turn_alpha_to_grey(pixels, count) || put_jpeg(state, "alphaJpeg", image)));
    shelf->bytes += state->streams.written - start;
    return ok;
}

static bool put_image(packer *state, const wanted_image *wanted, uint32_t side) {
    const ov2_image_source *source = &state->result->loaded->scene.images;
    ov2_image whole = {0}, small;
    if (!source->load || !source->load(source->user, wanted->number, &whole)) {
        return true;
    }
    bool is_sound = whole.pixels && whole.width > 0 && whole.height > 0;
    uint8_t *pixels = is_sound ? shrink(&whole, side, wanted->needs_alpha, &small) : NULL;
    if (source->release) {
        source->release(source->user, &whole);
    }
    bool ok = pixels ? put_pixels(state, wanted->number, &small, pixels) : !is_sound;
    free(pixels);
    return ok;
}

bool pack_images(packer *state) {
    merge_repeats(&state->wanted_images);
    uint32_t side = choose_side(&state->wanted_images, state->shelf);
    bool ok = true;
    open_json_array(state->json, "images");
    for (size_t i = 0; ok && i < state->wanted_images.count; i++) {
        const wanted_image *wanted = (const wanted_image *)state->wanted_images.items + i;
        open_json_object(state->json, NULL);
        put_json_whole(state->json, "number", wanted->number);
        ok = put_image(state, wanted, wanted->is_at_fault ? side : side / 2);
        close_json_object(state->json);
    }
    close_json_array(state->json);
    return ok;
}
