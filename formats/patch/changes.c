#include "formats/patch/changes.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    LARGEST_EXACT_POWER = 22 /* of ten, in a double */
};

static size_t count_corners(const ov2_mesh *mesh) {
    size_t count = mesh->face_sizes ? 0 : 3 * mesh->face_count;
    for (size_t i = 0; mesh->face_sizes && i < mesh->face_count; i++) {
        count += mesh->face_sizes[i];
    }
    return count;
}

/* An edit, and its place in the plan. */
typedef struct queued_edit {
    const ov2_edit *edit;
    size_t number;
} queued_edit;

static int compare_by_mesh(const void *first, const void *second) {
    const queued_edit *a = first, *b = second;
    return a->edit->mesh != b->edit->mesh ? (a->edit->mesh > b->edit->mesh ? 1 : -1)
                                          : (a->number > b->number) - (a->number < b->number);
}

static bool find_places(const ov2_mesh *mesh, const queued_edit *edits, size_t count, pool *memory,
                        mesh_changes *out) {
    size_t corners = count_corners(mesh);
    /* Each corner can have been split off once. */
    const double **moved = calloc(mesh->positions.count + corners, sizeof *moved);
    out->places = moved ? pool_allocate(memory, corners, sizeof *out->places) : NULL;
    for (size_t i = 0; out->places && i < count; i++) {
        const ov2_edit *edit = edits[i].edit;
        for (size_t k = 0; edit->kind == OV2_EDIT_MOVE_VERTICES && k < edit->count; k++) {
            moved[edit->vertices[k]] = edit->positions + 3 * k;
        }
    }
    for (size_t i = 0; out->places && i < corners; i++) {
        out->places[i] = moved[mesh->indices ? mesh->indices[i] : i];
    }
    for (size_t i = 0; out->places && i < count; i++) {
        const ov2_edit *edit = edits[i].edit;
        for (size_t k = 0; edit->kind == OV2_EDIT_SPLIT_VERTICES && k < edit->count; k++) {
            out->places[edit->corners[k]] = moved[edit->vertices[k]];
        }
    }
    free(moved);
    return out->places;
}

static bool gather_mesh(const ov2_mesh *mesh, const queued_edit *edits, size_t count, pool *memory,
                        model_changes *out) {
    mesh_changes *changes = &out->meshes[edits->edit->mesh];
    bool moves = false;
    for (size_t i = 0; i < count; i++) {
        const ov2_edit *edit = edits[i].edit;
        switch (edit->kind) {
        case OV2_EDIT_SPLIT_VERTICES:
            break;
        case OV2_EDIT_MOVE_VERTICES:
            moves = true;
            break;
        case OV2_EDIT_MOVE_INSTANCE:
            out->instance_moves[edit->instance] = edit->move;
            break;
        case OV2_EDIT_DELETE_FACES:
            if (!changes->deleted &&
                !(changes->deleted = pool_allocate(memory, mesh->face_count, sizeof(bool)))) {
                return false;
            }
            for (size_t k = 0; k < edit->count; k++) {
                changes->deleted[edit->faces[k]] = true;
            }
            break;
        }
    }
    return !moves || find_places(mesh, edits, count, memory, changes);
}

bool changes_gather(const ov2_scene *scene, const ov2_plan *plan, pool *memory,
                    model_changes *out) {
    size_t count = plan ? ov2_plan_summary_of(plan)->edits : 0;
    out->meshes = pool_allocate(memory, scene->mesh_count, sizeof *out->meshes);
    out->instance_moves = pool_allocate(memory, scene->instance_count, sizeof *out->instance_moves);
    queued_edit *queue = pool_allocate(memory, count, sizeof *queue);
    if (!out->meshes || !out->instance_moves || !queue) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        queue[i] = (queued_edit){ov2_plan_edit(plan, i), i};
    }
    qsort(queue, count, sizeof *queue, compare_by_mesh);
    for (size_t first = 0, end = 0; first < count; first = end) {
        uint32_t mesh = queue[first].edit->mesh;
        while (end < count && queue[end].edit->mesh == mesh) {
            end++;
        }
        if (!gather_mesh(&scene->meshes[mesh], queue + first, end - first, memory, out)) {
            return false;
        }
    }
    return true;
}

static bool empties_a_section(const ov2_mesh *mesh, const bool *deleted) {
    bool empties = false;
    for (size_t i = 0; !empties && i < mesh->section_count; i++) {
        size_t first = mesh->sections[i].first_face;
        size_t end =
            i + 1 < mesh->section_count ? mesh->sections[i + 1].first_face : mesh->face_count;
        empties = first < end && !memchr(deleted + first, false, end - first);
    }
    return empties;
}

bool changes_spare_sections(const ov2_scene *scene, const model_changes *changes,
                            ov2_mesh_limits *limits) {
    bool spared = false;
    for (size_t i = 0; i < scene->mesh_count; i++) {
        const bool *deleted = changes->meshes[i].deleted;
        if (deleted && empties_a_section(&scene->meshes[i], deleted)) {
            spared = limits[i].no_deletions = true;
        }
    }
    return spared;
}

int compare_placed_vertices(const void *first, const void *second) {
    const placed_vertex *a = first, *b = second;
    if (a->vertex != b->vertex) {
        return a->vertex > b->vertex ? 1 : -1;
    }
    for (int axis = 0; a->place && b->place && axis < 3; axis++) {
        if (a->place[axis] != b->place[axis]) {
            return a->place[axis] > b->place[axis] ? 1 : -1;
        }
    }
    return !b->place - !a->place;
}

size_t sort_placed_vertices(placed_vertex *vertices, size_t count) {
    if (count > 1) {
        qsort(vertices, count, sizeof *vertices, compare_placed_vertices);
    }
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (kept == 0 || compare_placed_vertices(&vertices[kept - 1], &vertices[i]) != 0) {
            vertices[kept++] = vertices[i];
        }
    }
    return kept;
}

size_t find_placed_vertex(const placed_vertex *vertices, size_t count, placed_vertex wanted) {
    const placed_vertex *found =
        bsearch(&wanted, vertices, count, sizeof wanted, compare_placed_vertices);
    return (size_t)(found - vertices);
}

number_text format_moved(double number, double old, double tolerance) {
    tolerance = fmax(tolerance, 4 * DBL_EPSILON * fmax(fabs(number), fabs(old)));
    double scale = 1;
    for (int decimals = 0; decimals <= LARGEST_EXACT_POWER; decimals++) {
        double rounded = round(number * scale) / scale;
        if (fabs(rounded - number) <= tolerance) {
            return number_format(rounded + 0.0); /* the sum turns -0 into 0 */
        }
        scale *= 10;
    }
    return number_format(number);
}
