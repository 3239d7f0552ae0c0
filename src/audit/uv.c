/* The UV check: sorts faces into groups, and finds those that are missing, flat or overlapping. */
#include "audit/uv_group.h"
#include "index/triangles.h"

enum {
    FACE_OVERLAPS = 1,
    FACE_DEGENERATE = 2
};

typedef struct uv_check {
    audit *run;
    uint8_t *marks; /* FACE bits, by face, over all sets */
    key_list faces; /* of the finding in hand */
    bool any_uvs;
} uv_check;

static bool has_uvs(const scene_mesh *mesh, uint32_t set_index, size_t face) {
    if (set_index >= mesh->given.uv_set_count) {
        return false;
    }
    const ov2_uv_set *set = &mesh->given.uv_sets[set_index];
    bool complete = set->coordinates.count > 0;
    for (size_t c = 0; complete && set->indices && c < corners_in(mesh, face); c++) {
        complete = set->indices[first_corner(mesh, face) + c] != OV2_NONE;
    }
    return complete;
}

static bool add_note(uv_check *check, ov2_finding finding) {
    return check->faces.count == 0 || ov2_add_finding(check->run, finding, &check->faces);
}

static bool report_degenerate(uv_check *check, const uv_group *group) {
    ov2_finding finding = {OV2_FINDING_UV_DEGENERATE, .uv_set = group->set};
    for (size_t start = 0, end; start < group->count; start = end) {
        bool flat = true;
        for (end = start; end < group->count && group->faces[end] == group->faces[start]; end++) {
            flat &= group->windings[end] == 0;
        }
        if (!flat) {
            continue;
        }
        if (check->faces.count == 0) {
            finding.place[0] = uv_of(group, start, 0).x;
            finding.place[1] = uv_of(group, start, 0).y;
        }
        check->marks[group->faces[start]] |= FACE_DEGENERATE;
        if (!PUSH(check->run->allocator, &check->faces, face_key(check->run, group, start))) {
            return false;
        }
    }
    return add_note(check, finding);
}

/* Narrows the triangles to those that overlap another face's. */
static bool keep_overlapping(const audit *run, const uv_group *group, index_list *triangles) {
    search_items items = ov2_triangle_items(group->corners, group->boxes);
    search_query query = {triangles->items, triangles->count, group->faces, false};
    key_list pairs = {0};
    uint8_t *overlaps = ALLOCATE_ZEROED(run->allocator, uint8_t, group->count);
    bool ok = overlaps && ov2_search(&run->lent, &items, &query, &pairs);
    triangles->count = 0;
    for (size_t i = 0; ok && i < pairs.count; i++) {
        overlaps[key_group(pairs.items[i])] = overlaps[key_member(pairs.items[i])] = 1;
    }
    for (size_t i = 0; ok && i < group->count; i++) {
        if (overlaps[i]) {
            triangles->items[triangles->count++] = (uint32_t)i;
        }
    }
    ov2_release(run->allocator, overlaps);
    ov2_release(run->allocator, pairs.items);
    return ok;
}

static bool report_overlapping(uv_check *check, const uv_group *group) {
    audit *run = check->run;
    index_list triangles = {ALLOCATE(run->allocator, uint32_t, group->count), 0, group->count};
    if (!triangles.items) {
        return false;
    }
    for (size_t i = 0; i < group->count; i++) {
        triangles.items[triangles.count] = (uint32_t)i;
        triangles.count += group->windings[i] != 0;
    }
    bool ok = keep_overlapping(run, group, &triangles);
    for (size_t i = 0; i < triangles.count; i++) {
        check->marks[group->faces[triangles.items[i]]] |= FACE_OVERLAPS;
    }
    ok = ok && (triangles.count == 0 || ov2_explain_overlaps(run, group, &triangles));
    ov2_release(run->allocator, triangles.items);
    return ok;
}

static size_t group_of(const audit *run, uint32_t set, size_t mesh, size_t face) {
    ov2_scope scope = run->options.scope;
    if (scope == OV2_SCOPE_FILE) {
        return 0;
    }
    bool by_material = scope == OV2_SCOPE_MATERIAL || (scope == OV2_SCOPE_DEFAULT && set == 0);
    uint32_t material = by_material ? material_of(&run->scene.meshes[mesh], face) : OV2_NONE;
    return material != OV2_NONE ? material : run->scene.material_count + mesh;
}

/* A counting sort, run twice: without `faces` it counts each group into the next one's start, and
 * with them it moves each start along to its group's end. */
static void sort_into_groups(const audit *run, uint32_t set, size_t *starts, uint64_t *faces) {
    for (size_t m = 0; m < run->scene.mesh_count; m++) {
        const scene_mesh *mesh = &run->scene.meshes[m];
        for (size_t face = 0; set < mesh->given.uv_set_count && face < mesh->given.face_count;
             face++) {
            if (!has_uvs(mesh, set, face)) {
                continue;
            }
            size_t group = group_of(run, set, m, face);
            if (faces) {
                faces[starts[group]++] = make_key((uint32_t)m, (uint32_t)face);
            } else {
                starts[group + 1]++;
            }
        }
    }
}

static bool check_set(uv_check *check, uint32_t set) {
    audit *run = check->run;
    size_t group_count = run->scene.material_count + run->scene.mesh_count;
    size_t *starts = ALLOCATE_ZEROED(run->allocator, size_t, group_count + 1);
    uint64_t *faces = ALLOCATE(run->allocator, uint64_t, run->scene.face_count);
    bool ok = starts && faces;
    if (ok) {
        sort_into_groups(run, set, starts, NULL);
        for (size_t g = 0; g < group_count; g++) {
            starts[g + 1] += starts[g];
        }
        sort_into_groups(run, set, starts, faces);
    }
    for (size_t g = 0, start = 0; ok && g < group_count; start = starts[g++]) {
        if (starts[g] > start) {
            uv_group group;
            ok = ov2_build_uv_group(run, set, faces + start, starts[g] - start, &group) &&
                 report_degenerate(check, &group) && report_overlapping(check, &group);
            ov2_free_uv_group(run, &group);
            check->any_uvs = true;
        }
    }
    ov2_release(run->allocator, starts);
    ov2_release(run->allocator, faces);
    return ok;
}

/* The faces that have UVs in none of the sets from `first` up to `end`. */
static bool report_missing(uv_check *check, uint32_t first, uint32_t end) {
    audit *run = check->run;
    for (size_t m = 0; m < run->scene.mesh_count; m++) {
        const scene_mesh *mesh = &run->scene.meshes[m];
        for (size_t face = 0; face < mesh->given.face_count; face++) {
            bool found = false;
            for (uint32_t set = first; set < end && !found; set++) {
                found = has_uvs(mesh, set, face);
            }
            if (!found &&
                !PUSH(run->allocator, &check->faces, make_key((uint32_t)m, (uint32_t)face))) {
                return false;
            }
        }
    }
    bool fatal = run->options.require_uvs && !check->any_uvs;
    return add_note(check,
                    (ov2_finding){OV2_FINDING_UV_MISSING,
                                  fatal ? OV2_SEVERITY_ERROR : OV2_SEVERITY_NOTE, .uv_set = first});
}

bool ov2_audit_uv(audit *run) {
    uv_check check = {run,
                      .marks = ALLOCATE_ZEROED(run->allocator, uint8_t, run->scene.face_count)};
    bool all_sets = run->options.uv_set == OV2_NONE;
    uint32_t first = all_sets ? 0 : run->options.uv_set;
    uint32_t end = all_sets ? (uint32_t)run->scene.uv_set_count : first + 1;
    bool ok = check.marks != NULL;
    for (uint32_t set = first; ok && set < end; set++) {
        ok = check_set(&check, set);
    }
    ok = ok && report_missing(&check, first, end);
    for (size_t face = 0; ok && face < run->scene.face_count; face++) {
        run->report->summary.uv_overlapping_faces += (check.marks[face] & FACE_OVERLAPS) != 0;
        run->report->summary.uv_degenerate_faces += (check.marks[face] & FACE_DEGENERATE) != 0;
    }
    ov2_release(run->allocator, check.marks);
    ov2_release(run->allocator, check.faces.items);
    return ok;
}
