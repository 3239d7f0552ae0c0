#include "audit/image_cache.h"

/* Past this, all images are given back before another is loaded. It is four of 4096 by 4096. */
#define MOST_BYTES_HELD ((size_t)256 << 20)

/* The power of 2.4 is a square times the fifth root of that square, by Newton's method. */
static double linear_from_srgb(double level) {
    if (level <= 0.04045) {
        return level / 12.92;
    }
    double base = (level + 0.055) / 1.055, square = base * base, root = 1;
    for (int i = 0; i < 12; i++) {
        root = (4 * root + square / (root * root * root * root)) / 5;
    }
    return square * root;
}

static void release_all(image_cache *cache) {
    const ov2_image_source *source = &cache->run->scene.images;
    for (size_t i = 0; i < cache->entries.count; i++) {
        ov2_image *image = &cache->entries.items[i].image;
        if (image->pixels && source->release) {
            source->release(source->user, image);
        }
        image->pixels = NULL;
    }
    cache->bytes = 0;
}

static cached_image *entry_for(image_cache *cache, uint32_t number) {
    for (size_t i = 0; i < cache->entries.count; i++) {
        if (cache->entries.items[i].number == number) {
            count_pass(cache->run->meter, i, LIGHT_WORK);
            return &cache->entries.items[i];
        }
    }
    for (int level = 0; cache->entries.count == 0 && level < 256; level++) {
        cache->linear[level] = linear_from_srgb(level / 255.0);
    }
    if (!PUSH(cache->run->allocator, &cache->entries, (cached_image){number, .least_alpha = -1})) {
        cache->failed = true;
        return NULL;
    }
    return &cache->entries.items[cache->entries.count - 1];
}

/* `may_release` is false while the caller holds another image. */
static bool load(image_cache *cache, cached_image *entry, bool may_release) {
    const ov2_image_source *source = &cache->run->scene.images;
    if (!entry || entry->is_missing || entry->image.pixels) {
        return entry && !entry->is_missing;
    }
    if (may_release && cache->bytes > MOST_BYTES_HELD) {
        release_all(cache);
    }
    ov2_image image = {0};
    /* Decoding is slow, so a cancel is looked for before each. */
    bool loaded = keep_going(cache->run->meter, WORK_BETWEEN_REPORTS) && source->load &&
                  source->load(source->user, entry->number, &image);
    entry->is_missing = !loaded || !image.pixels || image.width == 0 || image.height == 0;
    if (!entry->is_missing) {
        entry->image = image;
        cache->bytes += (size_t)4 * image.width * image.height;
    } else if (loaded && source->release) {
        source->release(source->user, &image);
    }
    return !entry->is_missing;
}

bool ov2_load_images(image_cache *cache, const uint32_t numbers[2], ov2_image images[2]) {
    const cached_image *second = entry_for(cache, numbers[1]);
    if (second && !second->image.pixels && numbers[0] != numbers[1] &&
        cache->bytes > MOST_BYTES_HELD) {
        release_all(cache);
    }
    for (int i = 0; i < 2; i++) {
        cached_image *entry = entry_for(cache, numbers[i]);
        if (!load(cache, entry, i == 0)) {
            return false;
        }
        images[i] = entry->image;
    }
    return true;
}

double ov2_least_alpha(image_cache *cache, uint32_t number) {
    cached_image *entry = entry_for(cache, number);
    if (entry && entry->least_alpha < 0 && load(cache, entry, true)) {
        const ov2_image *image = &entry->image;
        uint8_t least = UINT8_MAX;
        FOR_EACH_METERED (i, (size_t)image->width * image->height, cache->run->meter, 1) {
            least = image->pixels[4 * i + 3] < least ? image->pixels[4 * i + 3] : least;
        }
        entry->least_alpha = least / 255.0;
    }
    return entry ? greater(entry->least_alpha, 0) : 0;
}

/* Texel centres are at halves. One whole image is added, to keep the result positive. Only an image
 * that repeats is blended across its border. */
static double place_in_texels(ov2_wrap wrap, double coordinate, uint32_t size) {
    double place = wrapped_by(wrap, coordinate) * size - 0.5;
    return size + (wrap == OV2_WRAP_REPEAT ? place : lesser(greater(place, 0), size - 1));
}

vec3 ov2_sample_image(const image_cache *cache, const ov2_image *image, const ov2_texture *texture,
                      ov2_vec2 uv) {
    assert(is_known_at(texture, uv));
    double x = place_in_texels(texture->wrap_u, uv.x, image->width);
    double y = place_in_texels(texture->wrap_v, uv.y, image->height);
    double right = x - floor(x), down = y - floor(y);
    vec3 colour = {{0, 0, 0}};
    for (unsigned i = 0; i < 4; i++) {
        size_t column = (size_t)(((uint64_t)x + i % 2) % image->width);
        size_t row = (size_t)(((uint64_t)y + i / 2) % image->height);
        const uint8_t *texel = image->pixels + 4 * (row * image->width + column);
        double weight = (i % 2 ? right : 1 - right) * (i / 2 ? down : 1 - down);
        for (int channel = 0; channel < 3; channel++) {
            colour.at[channel] += weight * (texture->tangent_space ? texel[channel] / 127.5 - 1
                                                                   : cache->linear[texel[channel]]);
        }
    }
    return colour;
}

void ov2_free_image_cache(image_cache *cache) {
    release_all(cache);
    ov2_release(cache->run->allocator, cache->entries.items);
}
