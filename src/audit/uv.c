/* The UV check: sorts faces into groups, and reports those that are missing, flat or flipped. */
#include "audit/uv_faces.h"
#include "audit/uv_review.h"

typedef struct uv_check {
    audit *run;
    uv_shared shared;
    uint32_t *only_sets;    /* by mesh: the set to check, or OV2_NONE for all */
    bool has_area;          /* some face has, in a set that was checked */
    double share_of_a_face; /* of the progress, in one set */
    key_list faces;         /* of the finding in hand */
} uv_check;

static bool has_set(const audit *run, const scene_mesh *mesh, uint32_t set) {
    FOR_EACH_METERED (face, mesh->given.face_count, run->meter, LIGHT_WORK) {
        if (has_uvs(mesh, set, face)) {
            return true;
        }
    }
    return false;
}

static uint32_t only_set_of(const audit *run, const scene_mesh *mesh) {
    if (run->options.uv_set != OV2_NONE || !is_for_baking(run)) {
        return run->options.uv_set;
    }
    return is_for_lightmap(run) && has_set(run, mesh, 1) ? 1 : 0;
}

static bool is_checked(const uv_check *check, size_t mesh, uint32_t set) {
    const ov2_mesh *given = &check->run->scene.meshes[mesh].given;
    return !given->excluded && set < given->uv_set_count &&
           (check->only_sets[mesh] == OV2_NONE || check->only_sets[mesh] == set);
}

/* A counting sort, run twice: without `faces` it counts each group into the next one's start, and
 * with them it moves each start along to its group's end. */
static bool sort_into_groups(const uv_check *check, const uv_scopes *scopes, size_t *starts,
                             uint64_t *faces) {
    const audit *run = check->run;
    uint32_t set = scopes->set;
    FOR_EACH_METERED (m, run->scene.mesh_count, run->meter, MEDIUM_WORK / 2) {
        const scene_mesh *mesh = &run->scene.meshes[m];
        bool checked = is_checked(check, m, set);
        for (size_t face = 0, end; checked && face < mesh->given.face_count; face = end) {
            end = end_of_like_faces(mesh, face);
            if (!count_pass(run->meter, end - face, LIGHT_WORK)) {
                return false;
            }
            if (!has_uvs(mesh, set, face)) {
                continue;
            }
            size_t group = ov2_group_of(run, scopes, m, material_of(mesh, face));
            uint64_t *next = faces ? faces + starts[group] : NULL;
            for (size_t like = face; next && like < end; like++) {
                *next++ = make_key((uint32_t)m, (uint32_t)like);
            }
            starts[faces ? group : group + 1] += end - face;
        }
    }
    return !has_stopped(run->meter);
}

typedef struct reviewed_group {
    key_list faces;
    uint32_t number;
    winding_totals totals;
} reviewed_group;

/* A finding of the group's faces that have one winding, 0 to 2. */
static bool report_wound(uv_check *check, const reviewed_group *group, int winding,
                         ov2_finding_kind kind) {
    audit *run = check->run;
    const wound_faces *wound = &group->totals.wound[winding];
    if (wound->count == 0 || !is_wanted_kind(run, kind)) {
        return true;
    }
    ov2_finding finding = {kind,
                           usual_severity(run, kind),
                           .uv_set = run->report->groups.items[group->number].uv_set,
                           .area = total_of(wound->area),
                           .place = {wound->place.x, wound->place.y},
                           .uv_group = group->number};
    set_box(&finding, wound->box);
    if (kind == OV2_FINDING_UV_FLIPPED && finding.area < run->options.min_area) {
        finding.severity = OV2_SEVERITY_NOTE;
        finding.reason = OV2_REASON_TINY;
    }
    FOR_EACH_METERED (i, group->faces.count, run->meter, LIGHT_WORK) {
        uint64_t face = group->faces.items[i];
        uint8_t mark =
            check->shared.marks[run->scene.meshes[key_group(face)].first_face + key_member(face)];
        if ((mark >> winding & 1) && !(mark & FACE_REPORTED) &&
            !PUSH(run->allocator, &check->faces, face)) {
            return false;
        }
    }
    return check->faces.count == 0 || ov2_add_finding(run, finding, &check->faces);
}

/* Which way V runs is the file's convention, so all groups vote on it, by area: a decal that is
 * mirrored whole is then found. No group counts for more than one tile, or a tiled floor would
 * outvote all the rest. */
static bool report_windings(uv_check *check, const reviewed_group *groups, size_t count) {
    double lead = 0;
    FOR_EACH_METERED (i, count, check->run->meter, MEDIUM_WORK) {
        const winding_totals *totals = &groups[i].totals;
        const uint32_t *size = check->run->report->groups.items[groups[i].number].resolution;
        check->has_area |= totals->wound[0].count + totals->wound[2].count > 0;
        lead += (total_of(totals->wound[2].area) - total_of(totals->wound[0].area)) /
                greater(area_of_totals(totals), (double)size[0] * size[1]);
    }
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        ok = keep_going(check->run->meter, MEDIUM_WORK) &&
             report_wound(check, &groups[i], 1, OV2_FINDING_UV_DEGENERATE) &&
             report_wound(check, &groups[i], lead < 0 ? 2 : 0, OV2_FINDING_UV_FLIPPED);
    }
    return ok;
}

/* Reviews the mesh as a whole, if its textures have parted it. */
static bool check_parts(uv_check *check, const uv_scopes *scopes, uint32_t m) {
    audit *run = check->run;
    const scene_mesh *mesh = &run->scene.meshes[m];
    size_t last = SIZE_MAX;
    bool is_parted = false, ok = true;
    for (size_t face = 0, end; ok && !is_parted && face < mesh->given.face_count; face = end) {
        end = end_of_like_faces(mesh, face);
        size_t group = ov2_group_of(run, scopes, m, material_of(mesh, face));
        is_parted = face > 0 && group != last;
        last = group;
        ok = count_pass(run->meter, end - face, LIGHT_WORK);
    }
    key_list faces = {0};
    for (uint32_t face = 0; ok && is_parted && face < mesh->given.face_count; face++) {
        ok = keep_going(run->meter, 2 * LIGHT_WORK) &&
             (!has_uvs(mesh, scopes->set, face) || PUSH(run->allocator, &faces, make_key(m, face)));
    }
    ov2_uv_group facts = {scopes->set, OV2_NONE, m, .face_count = faces.count,
                          .baked_image = OV2_NONE};
    ok = ok && (faces.count == 0 || ov2_review_parts(run, facts, &faces, &check->shared, scopes));
    ov2_release(run->allocator, faces.items);
    return ok;
}

static bool check_all_parts(uv_check *check, const uv_scopes *scopes) {
    audit *run = check->run;
    if (scopes->scope != OV2_SCOPE_MESH || !scopes->follows_textures || is_for_lightmap(run)) {
        return true;
    }
    run->share = 0; /* The faces have had theirs. */
    bool ok = true;
    for (uint32_t m = 0; ok && m < run->scene.mesh_count; m++) {
        ok = keep_going(run->meter, MEDIUM_WORK) &&
             (!is_checked(check, m, scopes->set) || check_parts(check, scopes, m));
    }
    return ok;
}

static bool check_set(uv_check *check, uint32_t set) {
    audit *run = check->run;
    size_t group_count = run->scene.material_count + run->scene.mesh_count;
    size_t *starts = PAGED_ZEROED(run->allocator, run->meter, size_t, group_count + 1);
    uint64_t *faces = ALLOCATE(run->allocator, uint64_t, run->scene.face_count);
    LIST(reviewed_group) reviewed = {0};
    uv_scopes scopes;
    bool ok = ov2_find_scopes(run, set, &scopes) && starts && faces &&
              count_pass(run->meter, group_count, LIGHT_WORK) &&
              sort_into_groups(check, &scopes, starts, NULL);
    if (ok) {
        for (size_t g = 0; g < group_count; g++) {
            starts[g + 1] += starts[g];
        }
        ok = sort_into_groups(check, &scopes, starts, faces);
    }
    for (size_t g = 0, start = 0; ok && g < group_count; start = starts[g++]) {
        reviewed_group group = {{faces + start, .count = starts[g] - start},
                                .number = (uint32_t)run->report->groups.count};
        run->share = check->share_of_a_face * (double)group.faces.count;
        ok = group.faces.count == 0 ||
             (ov2_review_group(run, ov2_describe_group(run, &scopes, g, &group.faces), &group.faces,
                               &check->shared, &group.totals) &&
              PUSH_METERED(run->allocator, run->meter, &reviewed, group));
    }
    ok = ok && report_windings(check, reviewed.items, reviewed.count) &&
         check_all_parts(check, &scopes);
    ov2_free_scopes(run, &scopes);
    ov2_release(run->allocator, starts);
    ov2_release(run->allocator, faces);
    ov2_release(run->allocator, reviewed.items);
    return ok;
}

/* Reports the faces that are in no group; or with `stood_in`, those whose set 0 was checked for
 * want of a lightmap's. */
static bool report_missing(uv_check *check, bool stood_in, ov2_finding finding) {
    audit *run = check->run;
    FOR_EACH_METERED (m, run->scene.mesh_count, run->meter, MEDIUM_WORK / 2) {
        const scene_mesh *mesh = &run->scene.meshes[m];
        bool wanted = !mesh->given.excluded && (!stood_in || check->only_sets[m] == 0);
        for (size_t face = 0; wanted && face < mesh->given.face_count; face++) {
            if ((check->shared.marks[mesh->first_face + face] != 0) == stood_in &&
                !is_in_excluded_section(mesh, face) &&
                !(keep_going(run->meter, LIGHT_WORK) &&
                  PUSH(run->allocator, &check->faces, make_key((uint32_t)m, (uint32_t)face)))) {
                return false;
            }
        }
    }
    return !has_stopped(run->meter) &&
           (check->faces.count == 0 || ov2_add_finding(run, finding, &check->faces));
}

static bool has_any_uvs(const audit *run) {
    FOR_EACH_METERED (m, run->scene.mesh_count, run->meter, MEDIUM_WORK / 2) {
        const scene_mesh *mesh = &run->scene.meshes[m];
        for (uint32_t set = 0; !mesh->given.excluded && set < mesh->given.uv_set_count; set++) {
            if (has_set(run, mesh, set)) {
                return true;
            }
        }
    }
    return false;
}

static bool report_all_missing(uv_check *check) {
    const audit *run = check->run;
    bool named = run->options.uv_set != OV2_NONE;
    ov2_finding missing = {OV2_FINDING_UV_MISSING, usual_severity(run, OV2_FINDING_UV_MISSING),
                           .uv_set = named ? run->options.uv_set : is_for_lightmap(run),
                           .uv_group = OV2_NONE};
    if (run->report->groups.count == 0) {
        bool lacks_set = named && has_evidence(run) && !is_for_baking(run);
        if (run->options.require_uvs && !(lacks_set && has_any_uvs(run))) {
            missing.severity = OV2_SEVERITY_ERROR;
        } else if (lacks_set) {
            missing.severity = OV2_SEVERITY_WARNING;
        }
    }
    ov2_finding generated = missing;
    generated.severity = OV2_SEVERITY_WARNING;
    generated.reason = OV2_REASON_GENERATED;
    return !is_wanted_kind(run, OV2_FINDING_UV_MISSING) ||
           (report_missing(check, false, missing) &&
            (named || !is_for_lightmap(run) || report_missing(check, true, generated)));
}

/* Faces with no area overlap nothing, so a bake that has no others would pass unchecked. */
static void fail_empty_bake(const uv_check *check) {
    const audit *run = check->run;
    bool is_empty = !check->has_area && is_for_baking(run) && has_evidence(run);
    FOR_EACH_METERED (i, is_empty ? run->report->findings.count : 0, run->meter, MEDIUM_WORK) {
        ov2_finding *finding = &run->report->findings.items[i];
        if (finding->kind == OV2_FINDING_UV_DEGENERATE) {
            finding->severity = OV2_SEVERITY_ERROR;
        }
    }
}

/* The most that any one face is checked in. */
static size_t sets_checked(const audit *run) {
    bool all = run->options.uv_set == OV2_NONE && !is_for_baking(run);
    return all ? run->scene.uv_set_count : 1;
}

bool ov2_audit_uv(audit *run) {
    uint8_t *marks = PAGED_ZEROED(run->allocator, run->meter, uint8_t, run->scene.face_count);
    uv_check check = {
        run,
        {marks, .smallest_instances = ov2_smallest_instances(run), .images = {.run = run}},
        .only_sets = ALLOCATE(run->allocator, uint32_t, run->scene.mesh_count)};
    bool ok = marks && check.only_sets && check.shared.smallest_instances;
    for (size_t m = 0; ok && m < run->scene.mesh_count; m++) {
        check.only_sets[m] = only_set_of(run, &run->scene.meshes[m]);
        ok = keep_going(run->meter, LIGHT_WORK);
    }
    double share = run->share;
    check.share_of_a_face =
        share / greater((double)run->scene.face_count * (double)sets_checked(run), 1);
    for (uint32_t set = 0; ok && set < run->scene.uv_set_count; set++) {
        ok = check_set(&check, set);
    }
    run->share = share;
    ov2_free_image_cache(&check.shared.images);
    fail_empty_bake(&check);
    ok = ok && report_all_missing(&check) && ov2_check_sampled_sets(run, marks);
    for (size_t face = 0; ok && face < run->scene.face_count; face++) {
        run->report->summary.uv_overlapping_faces += (marks[face] & FACE_OVERLAPS) != 0;
        run->report->summary.uv_degenerate_faces += (marks[face] & FACE_DEGENERATE) != 0;
    }
    ov2_release(run->allocator, marks);
    ov2_release(run->allocator, check.only_sets);
    ov2_release(run->allocator, check.shared.smallest_instances);
    ov2_release(run->allocator, check.faces.items);
    return ok;
}
