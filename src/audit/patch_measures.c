/* Sizes each patch of contested surface. */
#include "audit/coverage.h"
#include "audit/patches.h"

/* Scratch space of one task that measures patches. */
typedef struct patch_task {
    const audit *run;
    const patch_map *map;
    meter *meter;
    key_list components; /* (component, region) of the patch in hand */
    key_list layers;     /* (view, region or triangle) of the component in hand */
    coverage covers;
} patch_task;

/* The axis direction along which a triangle is best projected. Back-to-back triangles share one. */
static uint32_t view_of(const placed_triangle *one, bool kind) {
    int axis = longest_axis(one->normal);
    return (uint32_t)(2 * axis + (kind && one->normal.at[axis] < 0));
}

/* Adds a triangle of a deep component, or a region of another, flattened. Adds its area to sizes.x,
 * and what flattening leaves of that to sizes.y. */
static bool add_flattened(patch_task *state, bool deep, uint32_t item, int axis, ov2_vec2 *sizes) {
    const placed_triangle *one = &state->map->placed->triangles[deep ? item : 0];
    convex_polygon flat = {.count = 3};
    double area = one->area;
    if (deep) {
        for (size_t c = 0; c < 3; c++) {
            flat.corners[c] = drop_axis(one->corners[c], axis);
        }
    } else {
        contest found;
        find_region(state->map, item, &found);
        for (flat.count = 0; flat.count < found.region.count; flat.count++) {
            flat.corners[flat.count] = drop_axis(corner_in_space(&found, flat.count), axis);
        }
        one = found.larger;
        area = found.area;
    }
    *sizes = plus(*sizes, (ov2_vec2){area, area * fabs(one->normal.at[axis])});
    return (deep || keep_going(state->meter, HEAVY_WORK)) &&
           ov2_add_cover(&state->covers, flat.corners, flat.count, item);
}

/* Counts each spot of a component once: what its regions cover, or if it is deep, what two of its
 * triangles do. */
static bool measure_component(patch_task *state, bool kind, const uint64_t *regions, size_t count,
                              double *area) {
    const ov2_allocator *allocator = state->run->allocator;
    const patch_map *map = state->map;
    key_list *layers = &state->layers;
    bool deep = map->deep[key_group(regions[0])], ok = RESERVE(allocator, layers, 2 * count);
    layers->count = 0;
    FOR_EACH_METERED (i, ok ? count : 0, state->meter, MEDIUM_WORK) {
        item_pair pair = pair_from(map->pairs.items[key_member(regions[i])]);
        uint32_t view = view_of(&map->placed->triangles[pair.a], kind);
        layers->items[layers->count++] = make_key(view, deep ? pair.a : key_member(regions[i]));
        layers->items[layers->count++] = make_key(view, deep ? pair.b : key_member(regions[i]));
    }
    ok = ok && ov2_sort_keys_metered(allocator, state->meter, layers);
    for (size_t start = 0, end; ok && start < layers->count; start = end) {
        end = group_end(layers, start);
        ov2_vec2 sizes = {0, DBL_MIN};
        for (size_t i = start; ok && i < end; i++) {
            uint64_t key = layers->items[i];
            ok = add_flattened(state, deep, key_member(key), (int)key_group(key) / 2, &sizes);
        }
        covered flat = {0};
        ok = ok && ov2_measure_coverage(&state->covers, deep ? 2 : 1, &flat);
        *area += flat.area * (sizes.x / sizes.y);
    }
    return ok;
}

/* Whether the whole patch fits in a strip of the least width, laid along its longest reach or along
 * an edge of its largest region. */
static bool check_narrow(patch_task *state, const uint64_t *regions, size_t count,
                         const contest *largest, bool *narrow) {
    const ov2_allocator *allocator = state->run->allocator;
    double min_width = min_width_at(state->map->placed, largest->gap), rise = 0;
    LIST(ov2_vec2) points = {0};
    ov2_vec2 longest = {0, 0};
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        contest found;
        find_region(state->map, key_member(regions[i]), &found);
        ok = keep_going(state->meter, HEAVY_WORK);
        for (size_t c = 0; ok && c < found.region.count; c++) {
            vec3 corner = corner_in_space(&found, c);
            ov2_vec2 point = into_frame(&largest->axes, corner);
            ov2_vec2 reach = minus(point, largest->region.corners[0]);
            longest = dot(reach, reach) > dot(longest, longest) ? reach : longest;
            rise = greater(
                rise, fabs(dot3(minus3(corner, largest->axes.origin), largest->larger->normal)));
            ok = PUSH_METERED(allocator, state->meter, &points, point);
        }
    }
    const convex_polygon *rim = &largest->region;
    *narrow = false;
    for (size_t i = 0; ok && rise <= min_width && i <= rim->count; i++) {
        ov2_vec2 along =
            i == rim->count ? longest : minus(rim->corners[(i + 1) % rim->count], rim->corners[i]);
        *narrow |=
            dot(along, along) > 0 && width_across(points.items, points.count, along) < min_width;
        ok = count_pass(state->meter, points.count, LIGHT_WORK);
    }
    ov2_release(allocator, points.items);
    return ok;
}

static void add_to_box(const contest *found, patch *finding) {
    for (size_t c = 0; c < found->region.count; c++) {
        vec3 corner = corner_in_space(found, c);
        for (int axis = 0; axis < 3; axis++) {
            finding->low.at[axis] = lesser(finding->low.at[axis], corner.at[axis]);
            finding->high.at[axis] = greater(finding->high.at[axis], corner.at[axis]);
        }
    }
}

static bool measure_patch(patch_task *state, patch *own) {
    contest largest;
    find_region(state->map, own->largest = key_member(own->regions[0]), &largest);
    bool wide = false, narrow = false;
    bool ok = true;
    state->components.count = 0;
    for (size_t i = 0; ok && i < own->count; i++) {
        uint32_t region = key_member(own->regions[i]);
        contest found = largest;
        if (i > 0) {
            find_region(state->map, region, &found);
        }
        if (found.area > largest.area) {
            largest = found;
            own->largest = region;
        }
        wide |= found.wide;
        add_to_box(&found, own);
        ok = keep_going(state->meter, HEAVY_WORK) &&
             PUSH(state->run->allocator, &state->components,
                  make_key(component_of_region(state->map, region), region));
    }
    ok = ok && ov2_sort_keys_metered(state->run->allocator, state->meter, &state->components);
    for (size_t start = 0, end; ok && start < state->components.count; start = end) {
        end = group_end(&state->components, start);
        ok = measure_component(state, state->map->same_facing, state->components.items + start,
                               end - start, &own->area);
    }
    ok = ok && (wide || check_narrow(state, own->regions, own->count, &largest, &narrow));
    own->is_narrow = narrow;
    return ok;
}

bool ov2_measure_patches(const audit *run, patch_map *map) {
    patch_task state = {run, map, run->meter, .covers = {run->allocator, .meter = run->meter}};
    bool ok = true;
    for (size_t i = 0; ok && i < map->regions.count; i++) {
        item_pair pair = pair_from(map->pairs.items[key_member(map->regions.items[i])]);
        ok = PUSH(run->allocator, &map->triangles,
                  make_key(key_group(map->regions.items[i]), pair.a)) &&
             PUSH(run->allocator, &map->triangles,
                  make_key(key_group(map->regions.items[i]), pair.b));
    }
    ok = ok && sort_keys(run, &map->triangles);
    for (size_t start = 0, end, first = 0, last; ok && start < map->regions.count;
         start = end, first = last) {
        end = group_end(&map->regions, start);
        last = group_end(&map->triangles, first);
        patch own = {map->regions.items + start,
                     end - start,
                     map->triangles.items + first,
                     last - first,
                     .low = {{INFINITY, INFINITY, INFINITY}},
                     .high = {{-INFINITY, -INFINITY, -INFINITY}}};
        ok = measure_patch(&state, &own) && PUSH(run->allocator, &map->patches, own);
    }
    ov2_release(run->allocator, state.components.items);
    ov2_release(run->allocator, state.layers.items);
    ov2_free_coverage(&state.covers);
    return ok;
}
