/* Finds the faces that lack a set which their material samples. Such a texture is read at one point
 * or through another set. Faces with no UVs at all have a finding already. */
#include "audit/uv_faces.h"
#include "audit/uv_review.h"
#include "audit/uv_sampling.h"

typedef struct unmapped {
    LIST(face_run) runs;
    key_list lacks[2]; /* (set, run); the second has the sets that are kept for a bake */
    key_list faces;
} unmapped;

static bool note_run(const audit *run, face_run like, unmapped *found) {
    const scene_mesh *mesh = &run->scene.meshes[like.mesh];
    uint32_t number = material_of(mesh, like.first);
    const ov2_material *material = number == OV2_NONE ? NULL : &run->scene.materials[number];
    bool ok = true, is_lacking = false;
    for (size_t i = 0; ok && material && i < material->texture_count; i++) {
        uint32_t set = material->textures[i].uv_set;
        ok = keep_going(run->meter, MEDIUM_WORK / 2);
        if (ok && !has_uvs(mesh, set, like.first)) {
            bool is_baked = weighs(run, OV2_REASON_BAKED) && keeps_for_bake(material, set);
            is_lacking = true;
            ok = PUSH(run->allocator, &found->lacks[is_baked],
                      make_key(set, (uint32_t)found->runs.count));
        }
    }
    return ok && (!is_lacking || PUSH(run->allocator, &found->runs, like));
}

static bool find_runs(const audit *run, const uint8_t *marks, unmapped *found) {
    FOR_EACH_METERED (m, run->scene.mesh_count, run->meter, MEDIUM_WORK / 2) {
        const scene_mesh *mesh = &run->scene.meshes[m];
        for (size_t face = 0, end; face < mesh->given.face_count; face = end) {
            end = end_of_like_faces(mesh, face);
            face_run like = {(uint32_t)m, (uint32_t)face, (uint32_t)end};
            if (!count_pass(run->meter, end - face, LIGHT_WORK) ||
                (marks[mesh->first_face + face] != 0 && !note_run(run, like, found))) {
                return false;
            }
        }
    }
    return !has_stopped(run->meter);
}

/* A bake with no set is as bad as one whose islands have all collapsed. */
static bool report_sets(audit *run, unmapped *found, bool is_baked) {
    key_list *lacks = &found->lacks[is_baked];
    bool ok = sort_keys(run, lacks);
    for (size_t i = 0; ok && i < lacks->count; i++) {
        uint32_t set = key_group(lacks->items[i]);
        face_run like = found->runs.items[key_member(lacks->items[i])];
        for (uint32_t face = like.first; ok && face < like.end; face++) {
            ok = keep_going(run->meter, LIGHT_WORK) &&
                 PUSH(run->allocator, &found->faces, make_key(like.mesh, face));
        }
        if (ok && (i + 1 == lacks->count || key_group(lacks->items[i + 1]) != set)) {
            ov2_finding finding = {
                OV2_FINDING_UV_MISSING,
                is_baked ? OV2_SEVERITY_ERROR : OV2_SEVERITY_WARNING,
                is_baked ? OV2_REASON_BAKED : OV2_REASON_NONE,
                .uv_set = set,
                .uv_group = OV2_NONE,
                .advice = "A texture samples this set: export it, or give the texture another."};
            ok = ov2_add_finding(run, finding, &found->faces);
        }
    }
    return ok;
}

bool ov2_check_sampled_sets(audit *run, const uint8_t *marks) {
    /* Where one set is asked for, the faces that lack it have been reported. */
    if (!has_evidence(run) || run->options.uv_set != OV2_NONE || is_for_baking(run) ||
        !is_wanted_kind(run, OV2_FINDING_UV_MISSING)) {
        return true;
    }
    unmapped found = {0};
    bool ok = find_runs(run, marks, &found) && report_sets(run, &found, true) &&
              report_sets(run, &found, false);
    void *blocks[] = {found.runs.items, found.lacks[0].items, found.lacks[1].items,
                      found.faces.items};
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++) {
        ov2_release(run->allocator, blocks[i]);
    }
    return ok;
}
