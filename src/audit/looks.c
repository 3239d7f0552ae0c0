#include "audit/looks.h"

#include "audit/layers.h"
#include "audit/shading.h"

enum {
    LEAST_SAMPLES = 16,
    MOST_SAMPLES = 1 << 22, /* in one overlap: two for each texel, up to this */
    /* To tell roughly what share differs: so many stark samples, or so many faint ones. */
    ENOUGH_STARK = 24,
    ENOUGH_FAINT = 512,
    /* The face corners and samples that one patch may take, and more for each triangle. */
    LEAST_STEPS = 1 << 24,
    STEPS_FOR_A_TRIANGLE = 1024
};

/* Differences that do not show. Colours are compared by their square roots, which are near enough
 * to what a screen shows: this is 5 levels of 255. */
static const double COLOUR_TOLERANCE = 0.02;
/* Two places on one concrete, plaster or wood differ by up to this, which is 30 levels. */
static const double GRAIN = 0.12;
/* Between unit normals. It is 4.6 degrees, which changes a lit face by about as much. */
static const double NORMAL_TOLERANCE = 0.08, NORMAL_WEIGHT = 0.25;
/* A quarter of a texel at 2048. */
static const double UV_TOLERANCE = 0x1p-13;

/* Two triangles at the region where they overlap. */
typedef struct comparison_of_looks {
    judge *state;
    const contest *found;
    shaded_triangle layers[2];
    vec3 tints[2]; /* the materials' colours */
} comparison_of_looks;

/* One texture of each layer. Either may be NULL, which is white. */
typedef struct texture_pair {
    const ov2_texture *textures[2];
    ov2_vec2 uvs[2][3];
    ov2_image images[2]; /* with no pixels if it need not be sampled */
    bool is_relief;      /* both are in tangent space */
    double turns[2];     /* then, the chords between the layers' tangents along u, and along v */
} texture_pair;

static const overlap ALIKE = {.share = 0}, UNLIKE = {.share = 1, .stark = 1, .unlikeness = 1};

static vec3 times(vec3 a, vec3 b) {
    return (vec3){{a.at[0] * b.at[0], a.at[1] * b.at[1], a.at[2] * b.at[2]}};
}

static double colour_difference(vec3 a, vec3 b) {
    double most = 0;
    for (int i = 0; i < 3; i++) {
        most = greater(most, fabs(sqrt(greater(a.at[i], 0)) - sqrt(greater(b.at[i], 0))));
    }
    return most;
}

static double chord_between(vec3 a, vec3 b) {
    double lengths = sqrt(dot3(a, a) * dot3(b, b));
    return lengths > 0 ? sqrt(greater(2 - 2 * dot3(a, b) / lengths, 0)) : 2;
}

static vec3 tint_of(const ov2_material *material) {
    const double *colour = material->colour;
    return material->has_colour ? (vec3){{colour[0], colour[1], colour[2]}} : (vec3){{1, 1, 1}};
}

/* At most this chord lies between the normals that two texels give, whichever way green points. */
static double chord_of_relief(const texture_pair *maps, const vec3 texels[2]) {
    vec3 change = minus3(texels[0], texels[1]);
    double chord = sqrt(dot3(change, change));
    for (int axis = 0; axis < 2; axis++) {
        chord += maps->turns[axis] * lesser(fabs(texels[0].at[axis]), fabs(texels[1].at[axis]));
    }
    return chord;
}

/* From 0, where nothing shows, to 1. Without `is_colour`, the textures alone are compared. */
static double difference_at(const comparison_of_looks *both, const texture_pair *maps,
                            bool is_colour, ov2_vec2 place) {
    vec3 point = out_of_frame(&both->found->axes, place), colours[2], normals[2];
    for (int i = 0; i < 2; i++) {
        const shaded_triangle *layer = &both->layers[i];
        vec3 weights = weights_at(layer->placed, point);
        normals[i] = blend3(layer->normals, weights);
        colours[i] =
            is_colour ? times(both->tints[i], blend3(layer->colours, weights)) : (vec3){{1, 1, 1}};
        ov2_vec2 uv = blend2(maps->uvs[i], weights);
        if (maps->images[i].pixels) {
            if (!is_known_at(maps->textures[i], uv)) {
                return 1;
            }
            colours[i] = times(colours[i], ov2_sample_image(both->state->images, &maps->images[i],
                                                            maps->textures[i], uv));
        }
    }
    if (maps->is_relief && !is_colour) {
        double chord = chord_of_relief(maps, colours);
        return chord > NORMAL_TOLERANCE ? lesser(NORMAL_WEIGHT * chord, 1) : 0;
    }
    /* Of opposed faces one shows its back, which is lit with its normal reversed. */
    double chord =
        chord_between(normals[0], scaled3(normals[1], both->state->map->same_facing ? 1 : -1));
    double difference = colour_difference(colours[0], colours[1]);
    return lesser(greater(difference > COLOUR_TOLERANCE ? difference : 0,
                          is_colour && chord > NORMAL_TOLERANCE ? NORMAL_WEIGHT * chord : 0),
                  1);
}

/* What is interpolated differs most at a corner, so only images need more than those. */
static overlap sample_difference(const comparison_of_looks *both, const texture_pair *maps,
                                 bool is_colour, size_t samples) {
    const convex_polygon *region = &both->found->region;
    ov2_vec2 middle = middle_of(region->corners, region->count);
    double worst = difference_at(both, maps, is_colour, middle);
    for (size_t c = 0; samples == 0 && c < region->count; c++) {
        worst = greater(worst, difference_at(both, maps, is_colour, region->corners[c]));
    }
    if (samples == 0 && worst == 0) {
        return ALIKE;
    }
    double sum = 0;
    size_t taken = 0, unlike = 0, stark = 0;
    for (; taken < LEAST_SAMPLES ||
           (taken < samples && stark < ENOUGH_STARK && unlike < ENOUGH_FAINT);
         taken++) {
        if (!can_afford(both->state, 4)) {
            return UNLIKE;
        }
        double difference = difference_at(both, maps, is_colour, point_within(region, taken));
        sum += difference;
        unlike += difference > 0;
        stark += difference > GRAIN;
    }
    if (unlike == 0 && worst > 0) {
        unlike = 1;
        sum = worst;
    }
    return (overlap){.share = (float)((double)unlike / (double)taken),
                     .stark = (float)((double)(samples > 0 ? stark : unlike) / (double)taken),
                     .unlikeness = (float)(sum / (double)taken)};
}

static convex_polygon region_in_uvs(const comparison_of_looks *both, const texture_pair *maps,
                                    int layer) {
    convex_polygon flat = {.count = both->found->region.count};
    for (size_t c = 0; c < flat.count; c++) {
        vec3 weights = weights_at(both->layers[layer].placed, corner_in_space(both->found, c));
        flat.corners[c] = blend2(maps->uvs[layer], weights);
    }
    return flat;
}

static bool have_same_uvs(const comparison_of_looks *both, const texture_pair *maps) {
    convex_polygon a = region_in_uvs(both, maps, 0), b = region_in_uvs(both, maps, 1);
    bool same = true;
    for (size_t c = 0; c < a.count; c++) {
        same &= largest_part(minus(a.corners[c], b.corners[c])) <= UV_TOLERANCE;
    }
    return same;
}

/* Two for each texel under the region. An image that repeats has no more to show. */
static size_t samples_for(const comparison_of_looks *both, const texture_pair *maps) {
    double most = 1;
    for (int i = 0; i < 2; i++) {
        convex_polygon flat = region_in_uvs(both, maps, i);
        for (size_t c = 0; c < flat.count; c++) {
            flat.corners[c].x *= maps->images[i].width;
            flat.corners[c].y *= maps->images[i].height;
        }
        double texels = fabs(ring_area(flat.corners, flat.count)) + perimeter_of(&flat);
        double all = (double)maps->images[i].width * maps->images[i].height;
        const ov2_texture *texture = maps->textures[i];
        bool repeats =
            !texture || (texture->wrap_u == OV2_WRAP_REPEAT && texture->wrap_v == OV2_WRAP_REPEAT);
        most = greater(2 * (repeats ? lesser(texels, all) : texels), most);
    }
    return (size_t)lesser(most, MOST_SAMPLES);
}

/* Renderers take tangents from the UVs either before or after their transform, so the worse counts.
 * A back is lit with its whole frame reversed. */
static void measure_turns(const comparison_of_looks *both, texture_pair *maps) {
    double side = both->state->map->same_facing ? 1 : -1;
    for (int is_moved = 0; is_moved < 2; is_moved++) {
        vec3 tangents[2][2];
        bool has[2];
        for (int i = 0; i < 2; i++) {
            const ov2_texture *texture = maps->textures[i];
            ov2_vec2 uvs[3];
            has[i] = ov2_uvs_of(&both->layers[i], texture->uv_set,
                                is_moved ? texture->transform : NULL, uvs) &&
                     ov2_tangents_of(both->layers[i].placed, uvs, tangents[i]);
        }
        for (int axis = 0; axis < 2 && (has[0] || has[1]); axis++) {
            double turn = has[0] && has[1]
                              ? chord_between(tangents[0][axis], scaled3(tangents[1][axis], side))
                              : 2;
            maps->turns[axis] = greater(maps->turns[axis], turn);
        }
    }
}

/* Whether they are alike whatever the image holds. */
static bool sample_alike(const comparison_of_looks *both, const texture_pair *maps) {
    const ov2_texture *a = maps->textures[0], *b = maps->textures[1];
    return a && b && a->image == b->image && a->wrap_u == b->wrap_u && a->wrap_v == b->wrap_v &&
           maps->turns[0] + maps->turns[1] <= NORMAL_TOLERANCE && have_same_uvs(both, maps);
}

static overlap compare_textures(const comparison_of_looks *both, const ov2_texture *first,
                                const ov2_texture *second, bool is_colour) {
    judge *state = both->state;
    texture_pair maps = {.textures = {first, second}};
    maps.is_relief = first && second && first->tangent_space && second->tangent_space;
    if (maps.is_relief) {
        measure_turns(both, &maps);
    }
    bool has_uvs = true;
    for (int i = 0; i < 2; i++) {
        const ov2_texture *texture = maps.textures[i];
        /* With no UVs, a texture is sampled at the origin, and only its image is evidence. */
        if (texture &&
            !ov2_uvs_of(&both->layers[i], texture->uv_set, texture->transform, maps.uvs[i])) {
            memset(maps.uvs[i], 0, sizeof maps.uvs[i]);
            has_uvs = false;
        }
    }
    if ((!first && !second) || (has_uvs && sample_alike(both, &maps))) {
        return is_colour ? sample_difference(both, &maps, true, 0) : ALIKE;
    }
    if (state->access != LOAD_IMAGES) {
        state->guessed = true;
        /* Whatever the images hold, the normals may differ. */
        comparison_of_looks unpainted = *both;
        unpainted.tints[0] = unpainted.tints[1] = (vec3){{0, 0, 0}};
        return state->access == GUESS_THE_WORST ? UNLIKE
                                                : sample_difference(&unpainted, &maps, true, 0);
    }
    uint32_t numbers[2] = {(first ? first : second)->image, (second ? second : first)->image};
    if (!ov2_load_images(state->images, numbers, maps.images)) {
        return UNLIKE;
    }
    for (int i = 0; i < 2; i++) {
        maps.images[i] = maps.textures[i] ? maps.images[i] : (ov2_image){0};
    }
    return sample_difference(both, &maps, is_colour, samples_for(both, &maps));
}

/* The next of a material's textures, from `at` on, that is not its colour texture; or NULL. */
static const ov2_texture *next_texture(const ov2_material *material, const ov2_texture *colour,
                                       size_t *at) {
    *at += *at < material->texture_count && &material->textures[*at] == colour;
    return *at < material->texture_count ? &material->textures[(*at)++] : NULL;
}

/* A material that says nothing of itself may sample any set. */
static bool is_undescribed(const ov2_material *material) {
    return !material->has_colour && !material->untextured && !material->lists_all_textures;
}

static bool have_same_uvs_in_all_sets(const comparison_of_looks *both) {
    for (uint32_t set = 0; set < both->state->placed->scene->uv_set_count; set++) {
        texture_pair maps = {0};
        bool first = ov2_uvs_of(&both->layers[0], set, NULL, maps.uvs[0]);
        bool second = ov2_uvs_of(&both->layers[1], set, NULL, maps.uvs[1]);
        if (!can_afford(both->state, 4) || first != second ||
            (first && !have_same_uvs(both, &maps))) {
            return false;
        }
    }
    return true;
}

static bool can_be_compared(const ov2_material *a, const ov2_material *b) {
    return a && b && (a == b || (a->has_colour && b->has_colour && a->finish == b->finish));
}

static overlap compare_looks(judge *state, const contest *found) {
    const ov2_material *a = material_on(state->placed, found->larger);
    const ov2_material *b = material_on(state->placed, found->smaller);
    if (!can_be_compared(a, b) || !is_opaque(state, found->larger) ||
        !is_opaque(state, found->smaller)) {
        return UNLIKE;
    }
    comparison_of_looks both = {state, found, .tints = {tint_of(a), tint_of(b)}};
    size_t corners = ov2_shade_triangle(state->placed, found->larger, &both.layers[0]) +
                     ov2_shade_triangle(state->placed, found->smaller, &both.layers[1]);
    if (!can_afford(state, (unsigned)fewer(corners, LEAST_STEPS)) || both.layers[0].is_unknown ||
        both.layers[1].is_unknown || (is_undescribed(a) && !have_same_uvs_in_all_sets(&both))) {
        return UNLIKE;
    }
    const ov2_texture *colours[2] = {texture_for(a, OV2_TEXTURE_COLOUR),
                                     texture_for(b, OV2_TEXTURE_COLOUR)};
    overlap all = compare_textures(&both, colours[0], colours[1], true);
    for (size_t i = 0, k = 0; all.stark < 1;) {
        const ov2_texture *first = next_texture(a, colours[0], &i);
        const ov2_texture *second = next_texture(b, colours[1], &k);
        if (!first && !second) {
            break;
        }
        overlap more = first && second && first->role == second->role &&
                               first->tangent_space == second->tangent_space && can_afford(state, 4)
                           ? compare_textures(&both, first, second, false)
                           : UNLIKE;
        all.share = (float)lesser(all.share + more.share, 1);
        all.stark = (float)lesser(all.stark + more.stark, 1);
        all.unlikeness = (float)greater(all.unlikeness, more.unlikeness);
    }
    return all;
}

/* Whether all of the patch is of one plain colour and lit as it faces. That needs no pairs, so it
 * is quick in a heap too. */
static bool is_plain(judge *state) {
    const ov2_material *model = material_on(state->placed, triangle_of(state, 0));
    vec3 colour = {{0, 0, 0}};
    for (size_t i = 0; i < state->own->triangle_count; i++) {
        const placed_triangle *one = triangle_of(state, i);
        const ov2_material *material = material_on(state->placed, one);
        if (!can_be_compared(model, material) || material->texture_count > 0 ||
            (is_undescribed(material) && state->placed->scene->uv_set_count > 0) ||
            !is_opaque(state, one)) {
            return false;
        }
        /* With no attributes, a face of very many corners need not be gone through. */
        const checked_scene *scene = state->placed->scene;
        const ov2_mesh *mesh = &scene->meshes[scene->instances[key_group(one->face)].mesh].given;
        shaded_triangle layer = {.normals = {one->normal, one->normal, one->normal},
                                 .colours = {{{1, 1, 1}}, {{1, 1, 1}}, {{1, 1, 1}}}};
        size_t corners = mesh->normals.values.count > 0 || mesh->colours.values.count > 0
                             ? ov2_shade_triangle(state->placed, one, &layer)
                             : 3;
        colour = i == 0 ? times(tint_of(material), layer.colours[0]) : colour;
        for (int c = 0; c < 3; c++) {
            vec3 own = times(tint_of(material), layer.colours[c]);
            if (colour_difference(own, colour) > COLOUR_TOLERANCE / 2 ||
                chord_between(layer.normals[c], one->normal) + state->placed->max_chord / 2 >
                    NORMAL_TOLERANCE / 2) {
                return false;
            }
        }
        if (layer.is_unknown || !can_afford(state, (unsigned)fewer(corners, LEAST_STEPS))) {
            return false;
        }
    }
    return true;
}

typedef struct unlike_search {
    judge *state;
    overlap_list *unlike;
    double area; /* compared */
} unlike_search;

static bool add_if_unlike(void *context, const contest *found, item_pair places) {
    unlike_search *search = context;
    judge *state = search->state;
    search->area += found->area;
    if (!ov2_is_drawn_from(state->placed, found, 1) &&
        !ov2_is_drawn_from(state->placed, found, -1)) {
        return true;
    }
    overlap one = compare_looks(state, found);
    one.pair = (item_pair){key_member(state->own->triangles[places.a]),
                           key_member(state->own->triangles[places.b])};
    state->failed |=
        one.share > 0 && !PUSH_METERED(state->run->allocator, state->meter, search->unlike, one);
    return !state->failed && can_afford(state, 4);
}

bool ov2_list_unlike(judge *state, overlap_list *unlike) {
    unlike->count = 0;
    bool has_material = false;
    for (size_t i = 0; !has_material && i < state->own->triangle_count; i++) {
        has_material = material_on(state->placed, triangle_of(state, i)) != NULL;
        if (!keep_going(state->meter, MEDIUM_WORK)) {
            return false;
        }
    }
    state->budget = LEAST_STEPS + (long long)state->own->triangle_count * STEPS_FOR_A_TRIANGLE;
    unlike_search search = {state, unlike, 0};
    /* If the overlaps do not account for the patch, they were too thin to tell from rounding. */
    return has_material && (is_plain(state) || (ov2_visit_overlaps(state, add_if_unlike, &search) &&
                                                search.area >= state->own->area / 2));
}
