#include "report/baseline/entry.h"

#include "support/escape.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static int compare_names(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void sort_names(name_set *set) {
    qsort(set->names, set->count, sizeof *set->names, compare_names);
    size_t kept = 0;
    for (size_t i = 0; i < set->count; i++) {
        if (kept == 0 || strcmp(set->names[kept - 1], set->names[i]) != 0) {
            set->names[kept++] = set->names[i];
        }
    }
    set->count = kept;
}

/* Repeats go first, since each of very many instances may give the same name. */
bool adopt_names(pool *memory, name_set *set) {
    for (size_t i = 0; i < set->count; i++) {
        set->names[i] = set->names[i] ? set->names[i] : "";
    }
    sort_names(set);
    for (size_t i = 0; i < set->count; i++) {
        if (!(set->names[i] = copy_as_utf8(memory, set->names[i]))) {
            return false;
        }
    }
    sort_names(set);
    return true;
}

size_t place_of_name(const name_set *set, const char *name) {
    const char **found = bsearch(&name, set->names, set->count, sizeof *set->names, compare_names);
    return found ? (size_t)(found - set->names) : set->count;
}

static bool is_subset(const name_set *some, const name_set *all) {
    bool within = some->count <= all->count;
    for (size_t i = 0; within && i < some->count; i++) {
        within = has_name(all, some->names[i]);
    }
    return within;
}

bool is_named_by(const entry *some, const entry *all) {
    return is_subset(&some->meshes, &all->meshes) && is_subset(&some->materials, &all->materials);
}

static bool gather_meshes(pool *memory, const ov2_model *loaded, const ov2_finding *finding,
                          name_set *out) {
    *out = (name_set){pool_allocate(memory, finding->list_count, sizeof *out->names), 0};
    for (size_t i = 0; out->names && i < finding->list_count; i++) {
        out->names[out->count++] = name_at(loaded->names.meshes, finding->lists[i].mesh);
    }
    return out->names && adopt_names(memory, out);
}

static bool has_own_materials(const ov2_scene *scene, const ov2_face_list *part) {
    return part->instance != OV2_NONE && scene->instances[part->instance].face_materials;
}

/* An entry names the mesh's materials, even where an instance has its own. Baselines from before
 * instances had any must still match. */
static bool gather_materials(pool *memory, const ov2_model *loaded, const ov2_finding *finding,
                             name_set *out) {
    const ov2_scene *scene = &loaded->scene;
    const ov2_face_list *end = finding->lists + finding->list_count;
    size_t most = 0;
    for (const ov2_face_list *part = finding->lists; part < end; part++) {
        most += has_own_materials(scene, part) ? part->face_count : 1;
    }
    *out = (name_set){pool_allocate(memory, most, sizeof *out->names), 0};
    for (const ov2_face_list *part = finding->lists; out->names && part < end; part++) {
        if (!has_own_materials(scene, part)) {
            out->names[out->count++] = name_at(loaded->names.materials, part->material);
            continue;
        }
        const uint32_t *materials = scene->meshes[part->mesh].face_materials;
        for (size_t i = 0; i < part->face_count; i++) {
            out->names[out->count++] =
                name_at(loaded->names.materials, materials ? materials[part->faces[i]] : OV2_NONE);
        }
    }
    return out->names && adopt_names(memory, out);
}

/* Finer digits would only be noise in a diff. */
static double rounded(double coordinate) {
    return isfinite(coordinate) ? round(coordinate * 1e5) / 1e5 + 0.0 : 0;
}

/* The first release took some open contests for buried or tiny, knew nothing of baked images, and
 * let a set or a bake with nothing in it pass. It had no `double_sided`, so a fault that this shows
 * is a new one. */
static bool is_regraded(const ov2_verdict *result, const ov2_finding *finding, const entry *one) {
    if (is_of_contest(one)) {
        return !result->options.double_sided;
    }
    const ov2_uv_group *group = ov2_report_uv_group(result->report, finding->uv_group);
    return finding->reason == OV2_REASON_BAKED || finding->kind == OV2_FINDING_UV_DEGENERATE ||
           (is_uv_cover(one) && group && group->baked_image != OV2_NONE) ||
           (finding->kind == OV2_FINDING_UV_MISSING && finding->severity == OV2_SEVERITY_WARNING);
}

bool entry_of_finding(pool *memory, const ov2_verdict *result, const ov2_finding *finding,
                      entry *out) {
    bool is_uv = finding->uv_set != OV2_NONE;
    *out = (entry){.kind = (int)finding->kind,
                   .profile = (int)(is_uv ? result->options.profile : OV2_PROFILE_DEFAULT),
                   .uv_set = finding->uv_set};
    extent *measures = &out->measures;
    measures->severity = (int)finding->severity;
    measures->distance = finding->kind == OV2_FINDING_UV_PADDING ? finding->distance : 0;
    measures->is_regraded = is_regraded(result, finding, out);
    const ov2_uv_group *group = ov2_report_uv_group(result->report, finding->uv_group);
    out->is_unsteady =
        group && group->looks_shared &&
        (finding->kind == OV2_FINDING_UV_FOLD || finding->kind == OV2_FINDING_UV_STACK);
    for (int axis = 0; axis < (is_uv ? 2 : 3); axis++) {
        measures->around.low[axis] = rounded(finding->low[axis]);
        measures->around.high[axis] = rounded(finding->high[axis]);
    }
    if (is_sized_by_area(finding->kind)) {
        measures->held.size =
            finding->area / (group ? (double)group->resolution[0] * group->resolution[1] : 1);
    }
    return gather_meshes(memory, result->loaded, finding, &out->meshes) &&
           gather_materials(memory, result->loaded, finding, &out->materials);
}
