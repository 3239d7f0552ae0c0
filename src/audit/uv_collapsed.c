/* Finds the islands that have no area in a set that is kept for a bake. Each takes all its light
 * from one point or line. */
#include "audit/uv_review.h"
#include "audit/uv_sampling.h"

static bool has_surface(const audit *run, const uv_source *source) {
    const scene_mesh *mesh = &run->scene.meshes[source->mesh];
    vec3 corners[3];
    for (int c = 0; c < 3; c++) {
        corners[c] = position_at(&mesh->given.positions, position_index(mesh, source->corners[c]));
    }
    vec3 normal = cross3(minus3(corners[1], corners[0]), minus3(corners[2], corners[0]));
    return dot3(normal, normal) > 0;
}

bool ov2_check_collapsed(const uv_review *review) {
    const audit *run = review->run;
    const uv_group *group = &review->group;
    if (review->totals.wound[1].count == 0 || !weighs(run, OV2_REASON_BAKED) ||
        !is_wanted_kind(run, OV2_FINDING_UV_DEGENERATE)) {
        return true;
    }
    const uint32_t *island_of = review->islands.island_of;
    uint8_t *has_area =
        PAGED_ZEROED(run->allocator, run->meter, uint8_t, review->islands.island_count);
    FOR_EACH_METERED (i, has_area ? group->count : 0, run->meter, LIGHT_WORK) {
        has_area[island_of[i]] |= group->windings[i] != 0;
    }
    ov2_finding finding = {OV2_FINDING_UV_DEGENERATE, OV2_SEVERITY_ERROR,
                           .reason = OV2_REASON_BAKED};
    key_list triangles = {0};
    ov2_vec2 place = {INFINITY, INFINITY};
    bool ok = has_area != NULL;
    for (size_t i = 0; ok && i < group->count; i++) {
        ok = keep_going(run->meter, MEDIUM_WORK / 2);
        if (ok && !has_area[island_of[i]] &&
            keeps_for_bake(material_at(run, group, i), group->set) &&
            has_surface(run, &group->sources[i])) {
            ov2_vec2 middle = rect_center(uv_box_of(group, i));
            place = comes_before(middle, place) ? middle : place;
            review->marks[group->faces[i]] |= FACE_REPORTED;
            ok = PUSH(run->allocator, &triangles, i);
        }
    }
    finding.place[0] = place.x;
    finding.place[1] = place.y;
    ok = ok && ov2_add_uv_finding(review, finding, &triangles);
    ov2_release(run->allocator, has_area);
    ov2_release(run->allocator, triangles.items);
    return ok;
}
