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

typedef LIST(face_run) run_list;

/* Adds the runs of a mesh's faces that have UVs in the set. */
static bool list_mapped_runs(const audit *run, uint32_t m, uint32_t set, run_list *runs) {
    const scene_mesh *mesh = &run->scene.meshes[m];
    for (uint32_t face = 0, end; face < mesh->given.face_count; face = end) {
        end = (uint32_t)end_of_like_faces(mesh, face);
        if (!keep_going(run->meter, MEDIUM_WORK / 2 + end - face)) {
            return false;
        }
        if (!has_uvs(mesh, set, face)) {
            continue;
        }
        /* Where some faces lack UVs, each comes alone. */
        face_run *last = runs->count > 0 ? &runs->items[runs->count - 1] : NULL;
        if (last && last->mesh == m && last->end == face &&
            material_of(mesh, last->first) == material_of(mesh, face) &&
            section_at(mesh, last->first) == section_at(mesh, face)) {
            last->end = end;
        } else if (!PUSH_METERED(run->allocator, run->meter, runs, (face_run){m, face, end})) {
            return false;
        }
    }
    return true;
}

static size_t group_of_run(const audit *run, const uv_scopes *scopes, const face_run *faces) {
    return ov2_group_of(run, scopes, faces->mesh, material_of_run(&run->scene, faces));
}

/* A counting sort of the set's runs of faces. Leaves in `ends`, which starts as zeros, where each
 * group's runs end. Release the result, which is NULL after a failure. */
static face_run *sort_into_groups(const uv_check *check, const uv_scopes *scopes, size_t *ends,
                                  size_t group_count) {
    const audit *run = check->run;
    run_list runs = {0};
    bool ok = count_pass(run->meter, group_count, LIGHT_WORK);
    for (uint32_t m = 0; ok && m < run->scene.mesh_count; m++) {
        ok = keep_going(run->meter, MEDIUM_WORK / 2) &&
             (!is_checked(check, m, scopes->set) || list_mapped_runs(run, m, scopes->set, &runs));
    }
    face_run *sorted = ok ? PAGED(run->allocator, run->meter, face_run, runs.count) : NULL;
    FOR_EACH_METERED (i, sorted ? runs.count : 0, run->meter, MEDIUM_WORK / 2) {
        ends[group_of_run(run, scopes, &runs.items[i]) + 1]++;
    }
    for (size_t g = 0; g < group_count; g++) {
        ends[g + 1] += ends[g];
    }
    FOR_EACH_METERED (i, sorted ? runs.count : 0, run->meter, MEDIUM_WORK / 2) {
        sorted[ends[group_of_run(run, scopes, &runs.items[i])]++] = runs.items[i];
    }
    ov2_release(run->allocator, runs.items);
    return sorted;
}

static face_runs with_face_count(const face_run *runs, size_t count) {
    face_runs faces = {runs, count, 0};
    for (size_t i = 0; i < count; i++) {
        faces.face_count += runs[i].end - runs[i].first;
    }
    return faces;
}

/* A finding of the group's faces that have one winding, 0 to 2. */
static bool report_wound(uv_check *check, const listed_group *group, int winding,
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
        face_run like = group->faces.items[i];
        const uint8_t *marks = check->shared.marks + run->scene.meshes[like.mesh].first_face;
        for (uint32_t face = like.first; face < like.end; face++) {
            if (!keep_going(run->meter, LIGHT_WORK) ||
                ((marks[face] >> winding & 1) && !(marks[face] & FACE_REPORTED) &&
                 !PUSH(run->allocator, &check->faces, make_key(like.mesh, face)))) {
                return false;
            }
        }
    }
    return check->faces.count == 0 || ov2_add_finding(run, finding, &check->faces);
}

/* Which way V runs is the file's convention, so all groups vote on it, by area: a decal that is
 * mirrored whole is then found. No group counts for more than one tile, or a tiled floor would
 * outvote all the rest. */
static bool report_windings(uv_check *check, const listed_group *groups, size_t count) {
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
    run_list runs = {0};
    ok = ok && (!is_parted || list_mapped_runs(run, m, scopes->set, &runs));
    face_runs faces = with_face_count(runs.items, runs.count);
    ov2_uv_group facts = {scopes->set, OV2_NONE, m, .face_count = faces.face_count,
                          .baked_image = OV2_NONE};
    ok = ok && (faces.count == 0 || ov2_review_parts(run, facts, &faces, &check->shared, scopes));
    ov2_release(run->allocator, runs.items);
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
    size_t *ends = PAGED_ZEROED(run->allocator, run->meter, size_t, group_count + 1);
    face_run *runs = NULL;
    LIST(listed_group) groups = {0};
    uv_scopes scopes;
    bool ok = ov2_find_scopes(run, set, &scopes) && ends &&
              (runs = sort_into_groups(check, &scopes, ends, group_count)) &&
              !has_stopped(run->meter);
    for (size_t g = 0, start = 0; ok && g < group_count; start = ends[g++]) {
        if (start < ends[g]) {
            listed_group group = {.faces = with_face_count(runs + start, ends[g] - start)};
            group.facts = ov2_describe_group(run, &scopes, g, &group.faces);
            ok = keep_going(run->meter, HEAVY_WORK) &&
                 PUSH_METERED(run->allocator, run->meter, &groups, group);
        }
    }
    ok = ok &&
         ov2_review_groups(run, groups.items, groups.count, &check->shared,
                           check->share_of_a_face) &&
         report_windings(check, groups.items, groups.count) && check_all_parts(check, &scopes);
    ov2_free_scopes(run, &scopes);
    ov2_release(run->allocator, ends);
    ov2_release(run->allocator, runs);
    ov2_release(run->allocator, groups.items);
    return ok;
}

/* Reports the faces that are in no group; or with `stood_in`, those whose set 0 was checked for
 * want of a lightmap's. */
static bool report_missing(uv_check *check, bool stood_in, ov2_finding finding) {
    audit *run = check->run;
    FOR_EACH_METERED (m, run->scene.mesh_count, run->meter, MEDIUM_WORK / 2) {
        const scene_mesh *mesh = &run->scene.meshes[m];
        bool wanted =
            !mesh->given.excluded && (stood_in ? check->only_sets[m] == 0
                                               : memchr(check->shared.marks + mesh->first_face, 0,
                                                        mesh->given.face_count) != NULL);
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

static void count_marks(const uint8_t *marks, size_t count, ov2_summary *summary) {
    uint32_t overlapping = 0, degenerate = 0;
    for (size_t face = 0; face < count; face++) {
        overlapping += (marks[face] & FACE_OVERLAPS) != 0;
        degenerate += (marks[face] & FACE_DEGENERATE) != 0;
    }
    summary->uv_overlapping_faces += overlapping;
    summary->uv_degenerate_faces += degenerate;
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
    if (ok) {
        count_marks(marks, run->scene.face_count, &run->report->summary);
    }
    ov2_release(run->allocator, marks);
    ov2_release(run->allocator, check.only_sets);
    ov2_release(run->allocator, check.shared.smallest_instances);
    ov2_release(run->allocator, check.faces.items);
    return ok;
}
