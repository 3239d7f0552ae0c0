/* Deletes faces with which nothing visible goes.
 *
 * A face goes only for the sake of others of its own placement and section, so no object is ever
 * deleted, and none is left with a hole when another moves away. Those others must have all its
 * corners, so that the faces around it still meet a surface. */
#include "audit/shading.h"
#include "repair/attempt.h"

/* What counts as the same: a fifth of a texel at 2048, a degree, and half a level of 255. */
static const double SAME_UV = 1e-4, SAME_NORMAL = 0.017, SAME_COLOUR = 0.002;
/* Of a triangle, which may seem to lie outside its cover because of rounding. */
static const double UNCOVERED_SHARE = 0.001;

typedef struct doomed_face {
    uint32_t first, end; /* triangles */
    motive why;
} doomed_face;

static bool has_same_uvs(const shaded_triangle *a, const shaded_triangle *b, vec3 in_a, vec3 in_b) {
    for (uint32_t set = 0; set < a->mesh->given.uv_set_count; set++) {
        ov2_vec2 of_a[3], of_b[3];
        bool has_a = ov2_uvs_of(a, set, NULL, of_a), has_b = ov2_uvs_of(b, set, NULL, of_b);
        if (has_a != has_b ||
            (has_a && !(largest_part(minus(blend2(of_a, in_a), blend2(of_b, in_b))) <= SAME_UV))) {
            return false;
        }
    }
    return true;
}

static bool has_normal_map(const ov2_material *material) {
    bool has_one = false;
    for (size_t i = 0; material && i < material->texture_count; i++) {
        has_one |= material->textures[i].tangent_space;
    }
    return has_one;
}

/* Whether the cover alone draws what the two do, where they overlap. */
static bool draws_the_same(attempt *state, const placed_triangle *own, const placed_triangle *cover,
                           const contest *found) {
    const surface *placed = &state->placed;
    const ov2_material *material = material_on(placed, own);
    bool is_opposed = dot3(own->normal, cover->normal) < 0;
    if (material != material_on(placed, cover) || is_see_through(placed, own) ||
        (is_opposed && (!is_double_sided(placed, cover) || has_normal_map(material)))) {
        return false;
    }
    shaded_triangle a, b;
    spend(state, (ov2_shade_triangle(placed, own, &a) + ov2_shade_triangle(placed, cover, &b)) *
                     HEAVY_WORK);
    bool is_same = !a.is_unknown && !b.is_unknown;
    for (size_t c = 0; is_same && c < found->region.count; c++) {
        vec3 in_a = weights_at(own, corner_in_space(found, c)),
             in_b = weights_at(cover, corner_in_space(found, c));
        vec3 turn =
            minus3(blend3(a.normals, in_a), scaled3(blend3(b.normals, in_b), is_opposed ? -1 : 1));
        is_same =
            length3(turn) <= SAME_NORMAL &&
            length3(minus3(blend3(a.colours, in_a), blend3(b.colours, in_b))) <= SAME_COLOUR &&
            ((material && material->untextured) || has_same_uvs(&a, &b, in_a, in_b));
    }
    return is_same;
}

/* Whether two faces of a mesh have one material under every variant, and in every placement. */
static bool always_share_material(attempt *state, uint32_t mesh, uint32_t a, uint32_t b) {
    const checked_scene *scene = &state->job->given.scene;
    const ov2_mesh *given = &scene->meshes[mesh].given;
    bool share = true;
    for (size_t i = 0; share && i < given->material_variant_count; i++) {
        const uint32_t *materials = given->material_variants[i];
        share = !materials || materials[a] == materials[b];
    }
    for (size_t n = 0; share && n < placement_count(state->job, mesh) && spend(state, LIGHT_WORK);
         n++) {
        uint32_t instance = placement_of(state->job, mesh, n);
        share = placed_material_of(scene, instance, a) == placed_material_of(scene, instance, b);
    }
    return share;
}

/* A bit for each corner of a triangle that another has too. */
static unsigned corners_in_common(attempt *state, uint32_t own, uint32_t other) {
    unsigned common = 0;
    for (uint32_t i = 0; i < 9; i++) {
        vec3 corner = corner_at(state, 3 * own + i / 3);
        bool meets = length3(minus3(corner, corner_at(state, 3 * other + i % 3))) <=
                     weld_distance(state, corner);
        /* Corners that only a pose has brought together part again in another. */
        if (meets && state->run.scene.instances[instance_at(state, own)].positions.data) {
            meets = vertex_at(state, 3 * own + i / 3) == vertex_at(state, 3 * other + i % 3);
        }
        common |= (unsigned)meets << i / 3;
    }
    return common;
}

/* By the rivals that it has in one panel, which do not overlap one another. */
static bool is_covered_by(attempt *state, uint32_t triangle, uint32_t cover, bool is_inner) {
    const key_list *rivals = &state->rivals;
    uint32_t mesh = mesh_at(state, triangle);
    const scene_mesh grouped = {.given = state->work->meshes[mesh]};
    double area = 0;
    unsigned corners = 0;
    for (size_t at = group_start(rivals, triangle);
         at < rivals->count && key_group(rivals->items[at]) == triangle &&
         spend(state, MEDIUM_WORK);
         at++) {
        uint32_t other = key_member(rivals->items[at]);
        const placed_triangle *own = triangle_at(state, triangle),
                              *over = triangle_at(state, other);
        uint32_t face = key_member(own->face), other_face = key_member(over->face);
        if (state->panel_of[other] != cover ||
            instance_at(state, other) != instance_at(state, triangle) ||
            section_at(&grouped, face) != section_at(&grouped, other_face) ||
            (!is_inner && !always_share_material(state, mesh, face, other_face))) {
            continue;
        }
        contest found;
        ov2_find_contest(&state->placed, (item_pair){triangle, other}, &found);
        if (is_inner ? dot3(own->normal, over->normal) < 0 && !is_see_through(&state->placed, over)
                     : draws_the_same(state, own, over, &found)) {
            area += found.area;
            corners |= corners_in_common(state, triangle, other);
        }
    }
    return corners == 7 && area >= (1 - UNCOVERED_SHARE) * triangle_at(state, triangle)->area;
}

/* A duplicate needs a greater panel over it, so that one of every stack is kept. */
static bool is_spare_triangle(attempt *state, uint32_t triangle, bool is_inner) {
    const key_list *rivals = &state->rivals;
    uint32_t tried = OV2_NONE;
    for (size_t at = group_start(rivals, triangle);
         at < rivals->count && key_group(rivals->items[at]) == triangle &&
         spend(state, MEDIUM_WORK);
         at++) {
        uint32_t cover = state->panel_of[key_member(rivals->items[at])];
        if (cover != tried &&
            (is_inner || state->panels.items[cover].rank <
                             state->panels.items[state->panel_of[triangle]].rank) &&
            is_covered_by(state, triangle, cover, is_inner)) {
            return true;
        }
        tried = cover;
    }
    return triangle_at(state, triangle)->area == 0;
}

typedef LIST(doomed_face) doomed_list;

static void consider_face(attempt *state, uint32_t triangle, const open_fault *fault,
                          doomed_list *doomed) {
    uint32_t instance = instance_at(state, triangle);
    if (instance == OV2_NONE || state->standing[triangle] & WAS_CONSIDERED) {
        return;
    }
    uint32_t mesh = mesh_at(state, triangle), face = key_member(triangle_at(state, triangle)->face);
    /* The audit has shown that no ray reaches them, but only in this placement and pose. */
    bool is_inner = fault->finding->cause == OV2_CONTEST_INNER_FACES &&
                    fault->finding->reason == OV2_REASON_BURIED &&
                    placement_count(state->job, mesh) == 1;
    doomed_face own = {first_triangle_of(state, instance, face),
                       first_triangle_of(state, instance, face + 1),
                       {fault->origin, is_inner ? OV2_EDIT_INNER : OV2_EDIT_DUPLICATE}};
    bool is_spare = !limits_of_mesh(state->job, mesh)->no_deletions;
    for (uint32_t i = own.first; i < own.end; i++) {
        state->standing[i] |= WAS_CONSIDERED;
        is_spare = is_spare && is_spare_triangle(state, i, is_inner);
    }
    for (uint32_t i = own.first; is_spare && i < own.end; i++) {
        state->standing[i] |= IS_DOOMED;
    }
    if (is_spare) {
        (void)KEEP(state, doomed, own);
    }
}

/* A face whose neighbour may have to move is kept to move with it, or a crack would open there. */
static bool has_rival_neighbour(attempt *state, const doomed_face *own) {
    for (uint32_t corner = 3 * own->first; corner < 3 * own->end && spend(state, MEDIUM_WORK);
         corner++) {
        uint32_t twin = twin_of(state, corner);
        if (twin != OV2_NONE && (state->standing[twin / 3] & (IS_RIVAL | IS_DOOMED)) == IS_RIVAL) {
            return true;
        }
    }
    return false;
}

static void reprieve_faces(attempt *state, const doomed_list *doomed) {
    index_list waiting = {0};
    for (size_t i = 0; i < doomed->count && is_going(state); i++) {
        if (has_rival_neighbour(state, &doomed->items[i])) {
            (void)KEEP(state, &waiting, doomed->items[i].first);
        }
    }
    while (waiting.count > 0 && spend(state, MEDIUM_WORK)) {
        uint32_t triangle = waiting.items[--waiting.count];
        if (state->standing[triangle] & IS_DOOMED) {
            state->standing[triangle] &= (uint8_t)~IS_DOOMED;
            for (uint32_t c = 0; c < 3; c++) {
                uint32_t twin = twin_of(state, 3 * triangle + c);
                if (twin != OV2_NONE) {
                    (void)KEEP(state, &waiting, twin / 3);
                }
            }
        }
    }
    ov2_release(state->job->allocator, waiting.items);
}

static bool delete_doomed_face(attempt *state, const doomed_face *own) {
    for (uint32_t i = own->first; i < own->end; i++) {
        if (!(state->standing[i] & IS_DOOMED)) {
            return true;
        }
    }
    uint32_t mesh = mesh_at(state, own->first),
             face = key_member(triangle_at(state, own->first)->face);
    for (size_t n = 0; n < placement_count(state->job, mesh) && spend(state, MEDIUM_WORK); n++) {
        uint32_t instance = placement_of(state->job, mesh, n);
        bool is_placed = placed_face_count(&state->run.scene, instance) > 0;
        for (uint32_t i = 0; is_placed && i < own->end - own->first; i++) {
            state->standing[first_triangle_of(state, instance, face) + i] |= IS_DELETED;
        }
    }
    state->has_edited = true;
    return ov2_draft_delete_face(state->work, mesh, face, own->why);
}

bool ov2_delete_faces(attempt *state) {
    doomed_list doomed = {0};
    for (size_t i = 0; i < state->rival_pairs.count && spend(state, MEDIUM_WORK); i++) {
        const rival_pair *rivals = &state->rival_pairs.items[i];
        if (instance_at(state, rivals->pair.a) == instance_at(state, rivals->pair.b)) {
            consider_face(state, rivals->pair.a, &state->faults->items[rivals->fault], &doomed);
            consider_face(state, rivals->pair.b, &state->faults->items[rivals->fault], &doomed);
        }
    }
    reprieve_faces(state, &doomed);
    bool ok = is_going(state);
    for (size_t i = 0; ok && i < doomed.count; i++) {
        ok = delete_doomed_face(state, &doomed.items[i]);
    }
    ov2_release(state->job->allocator, doomed.items);
    return ok && is_going(state);
}
