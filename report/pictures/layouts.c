#include "report/pictures/layouts.h"

#include <stdlib.h>
#include <string.h>

static bool add_runs(list *runs, const ov2_mesh *mesh, uint32_t index, uint32_t variant) {
    const uint32_t *materials = mesh->face_materials;
    if (variant > 0 && variant <= mesh->material_variant_count &&
        mesh->material_variants[variant - 1]) {
        materials = mesh->material_variants[variant - 1];
    }
    face_run *run = NULL;
    size_t corner = 0;
    for (uint32_t face = 0; face < mesh->face_count; face++) {
        uint32_t material = materials ? materials[face] : OV2_NONE;
        if (!run || run->material != material) {
            run = list_push(runs, sizeof *run);
            if (!run) {
                return false;
            }
            *run = (face_run){index, material, face, 0, corner};
        }
        run->face_count++;
        corner += mesh->face_sizes ? mesh->face_sizes[face] : 3;
    }
    return true;
}

static int compare_by_material(const void *first, const void *second) {
    const face_run *a = first, *b = second;
    bool before = a->material != b->material ? a->material < b->material
                  : a->mesh != b->mesh       ? a->mesh < b->mesh
                                             : a->first_face < b->first_face;
    return a == b ? 0 : before ? -1 : 1;
}

static bool find_runs(const ov2_scene *scene, uint32_t variant, layouts *out) {
    for (uint32_t i = 0; i < scene->mesh_count; i++) {
        if (!scene->meshes[i].excluded && !add_runs(&out->by_mesh, &scene->meshes[i], i, variant)) {
            return false;
        }
    }
    size_t count = out->by_mesh.count;
    if (count == 0 || !list_reserve(&out->by_material, count, sizeof(face_run))) {
        return count == 0;
    }
    memcpy(out->by_material.items, out->by_mesh.items, count * sizeof(face_run));
    qsort(out->by_material.items, count, sizeof(face_run), compare_by_material);
    out->by_material.count = count;
    return true;
}

bool find_layouts(const ov2_verdict *result, layouts *out) {
    *out = (layouts){.result = result};
    size_t finding_count = count_findings(result);
    while (ov2_report_uv_group(result->report, out->group_count)) {
        out->group_count++;
    }
    out->first_finding = calloc(out->group_count + 1, sizeof(uint32_t));
    out->next_finding = calloc(finding_count + 1, sizeof(uint32_t));
    if (!out->first_finding || !out->next_finding) {
        return false;
    }
    memset(out->first_finding, 0xff, out->group_count * sizeof(uint32_t));
    for (size_t i = finding_count; i-- > 0;) {
        const ov2_finding *finding = ov2_report_finding(result->report, i);
        if (finding->uv_set != OV2_NONE && finding->uv_group < out->group_count) {
            out->next_finding[i] = out->first_finding[finding->uv_group];
            out->first_finding[finding->uv_group] = (uint32_t)i;
        }
    }
    return find_runs(&result->loaded->scene, 0, out);
}

/* The first run of the mesh or material, or of a later one. */
static size_t find_run(const list *runs, bool by_material, uint32_t wanted) {
    size_t low = 0, high = runs->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        const face_run *run = (const face_run *)runs->items + middle;
        if ((by_material ? run->material : run->mesh) < wanted) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static bool draw_runs(const layouts *all, const ov2_uv_group *wanted, drawing *drawn) {
    bool by_material = wanted->mesh == OV2_NONE && wanted->material != OV2_NONE;
    const list *runs = by_material ? &all->by_material : &all->by_mesh;
    uint32_t key = by_material ? wanted->material : wanted->mesh;
    size_t first = key == OV2_NONE ? 0 : find_run(runs, by_material, key);
    size_t end = key == OV2_NONE ? runs->count : find_run(runs, by_material, key + 1);
    bool any_material = wanted->material == OV2_NONE && !wanted->without_material;
    clear_drawing(drawn);
    for (size_t i = first; i < end; i++) {
        const face_run *run = (const face_run *)runs->items + i;
        if ((any_material || run->material == wanted->material) &&
            !draw_uvs(drawn, &all->result->loaded->scene, run, wanted->uv_set)) {
            return false;
        }
    }
    return true;
}

bool draw_layout(const layouts *all, size_t group, drawing *drawn) {
    const ov2_uv_group *wanted = ov2_report_uv_group(all->result->report, group);
    if (wanted->material_variant == 0) {
        return draw_runs(all, wanted, drawn);
    }
    layouts worn = {.result = all->result};
    bool ok = find_runs(&all->result->loaded->scene, wanted->material_variant, &worn) &&
              draw_runs(&worn, wanted, drawn);
    free_layouts(&worn);
    return ok;
}

bool list_finding_triangles(const drawing *drawn, const ov2_finding *finding, list *triangles) {
    triangles->count = 0;
    for (size_t p = 0; p < finding->list_count; p++) {
        const ov2_face_list *part = &finding->lists[p];
        for (size_t i = 0; i < part->face_count; i++) {
            for (size_t at = find_drawn_face(drawn, part->mesh, part->faces[i]);
                 is_drawn_face(drawn, at, part->mesh, part->faces[i]); at++) {
                uint32_t *added = list_push(triangles, sizeof *added);
                if (!added) {
                    return false;
                }
                *added = (uint32_t)at;
            }
        }
    }
    return true;
}

void free_layouts(layouts *all) {
    free(all->by_mesh.items);
    free(all->by_material.items);
    free(all->first_finding);
    free(all->next_finding);
}
