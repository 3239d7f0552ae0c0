/* Moves vertices and deletes faces. A primitive's positions change where they are if all that share
 * them agree. If others disagree, it gets a copy of them. If its own corners do, it gets its own
 * vertices, with every attribute and morph target. */
#include "formats/gltf/write/array.h"

#include <string.h>

enum {
    MODE_TRIANGLES = 4
};

/* A primitive with faces. */
typedef struct part {
    const gltf_mesh *mesh;
    const gltf_primitive *primitive;
    const mesh_changes *changes;
    json_span span;
    size_t kept_faces;
    bool moves;
    bool has_own_vertices;
    size_t next; /* with the same positions, plus one */
} part;

typedef struct mesh_patch {
    gltf_writer *writer;
    part *parts;
    size_t part_count;
    size_t *first_part; /* for each accessor, plus one */
} mesh_patch;

static placed_vertex corner_of(const part *one, size_t corner) {
    const uint32_t *indices = one->mesh->merged->indices;
    size_t at = 3 * one->primitive->first_face + corner;
    size_t vertex = (indices ? indices[at] : at) - one->primitive->first_vertex;
    return (placed_vertex){(uint32_t)gltf_primitive_element(one->primitive, vertex),
                           changes_place(one->changes, at)};
}

/* The triangles that only join up a strip go too, when it becomes a list. */
static bool keeps_face(const part *one, size_t face) {
    if (changes_delete(one->changes, one->primitive->first_face + face)) {
        return false;
    }
    if (one->primitive->mode == MODE_TRIANGLES) {
        return true;
    }
    uint32_t a = corner_of(one, 3 * face).vertex, b = corner_of(one, 3 * face + 1).vertex;
    uint32_t c = corner_of(one, 3 * face + 2).vertex;
    return a != b && b != c && c != a;
}

/* The corners of the faces that stay; NULL on failure. */
static placed_vertex *list_corners(gltf_writer *writer, const part *one) {
    placed_vertex *corners = gltf_writer_allocate(writer, 3 * one->kept_faces, sizeof *corners);
    for (size_t face = 0, count = 0; corners && face < one->primitive->face_count; face++) {
        for (size_t corner = 0; corner < 3 && keeps_face(one, face); corner++) {
            corners[count++] = corner_of(one, 3 * face + corner);
        }
    }
    return corners;
}

static bool loses_faces(const part *one) {
    bool loses = false;
    for (size_t i = 0; one->changes->deleted && !loses && i < one->primitive->face_count; i++) {
        loses = one->changes->deleted[one->primitive->first_face + i];
    }
    return loses;
}

/* `vertices` are the primitive's own, or NULL if it keeps those it had. */
static bool write_indices(gltf_writer *writer, const part *one, const placed_vertex *vertices,
                          size_t vertex_count) {
    const gltf_accessor *old = &one->primitive->indices;
    const placed_vertex *corners = list_corners(writer, one);
    gltf_array indices = {ARRAY_OF_INDICES, vertex_count <= UINT16_MAX ? TYPE_UINT16 : TYPE_UINT32,
                          GLTF_SCALAR, .count = 3 * one->kept_faces};
    double least, most = 0;
    if (old->count > 0) {
        gltf_type_range(gltf_accessor_type(old), &least, &most);
    }
    /* The greatest number of a type restarts a strip, so no index may have it. */
    if ((double)vertex_count <= most) {
        indices.type = gltf_accessor_type(old);
        indices.origin = old;
    }
    if (!corners || !gltf_array_allocate(writer, &indices)) {
        return false;
    }
    for (size_t i = 0; i < indices.count; i++) {
        size_t index =
            vertices ? find_placed_vertex(vertices, vertex_count, corners[i]) : corners[i].vertex;
        gltf_array_set(&indices, i, (double)index);
    }
    if (one->primitive->mode != MODE_TRIANGLES) {
        out_format(json_set(&writer->text, one->span, "mode"), "%d", MODE_TRIANGLES);
    }
    return gltf_array_put(writer, &indices, one->span, "indices");
}

static void set_position(gltf_array *positions, size_t element, const double *place) {
    for (size_t axis = 0; place && axis < 3; axis++) {
        gltf_array_set(positions, 3 * element + axis, place[axis] * positions->origin->divisor);
    }
}

/* Gives a primitive's attributes, or a morph target's, just these vertices. */
static bool write_attributes(gltf_writer *writer, const part *one, const field *attributes,
                             json_span span, const placed_vertex *vertices, size_t count) {
    gltf_document *document = &writer->document;
    const char *key;
    for (size_t i = 0; (key = value_key(attributes->json, i)); i++) {
        field object = field_follow(attributes, key, &document->accessors);
        gltf_accessor origin;
        gltf_array array;
        if (!gltf_accessor_open(document, attributes, key,
                                gltf_vector_shape(field_text(&object, "type")),
                                one->primitive->stored_count, &origin) ||
            !gltf_array_take(writer, &origin, ARRAY_OF_VERTICES, vertices, count, &array)) {
            return false;
        }
        bool is_position = attributes == &one->primitive->attributes && !strcmp(key, "POSITION");
        for (size_t k = 0; is_position && k < count; k++) {
            set_position(&array, k, vertices[k].place);
        }
        if (!gltf_array_put(writer, &array, span, key)) {
            return false;
        }
    }
    return true;
}

static bool write_own_vertices(gltf_writer *writer, const part *one, const placed_vertex *vertices,
                               size_t count) {
    const gltf_primitive *primitive = one->primitive;
    splicer *text = &writer->text;
    size_t target_count = field_length(&primitive->targets);
    const json_span *targets =
        json_items(text, json_find(text, one->span, "targets"), target_count, writer->memory);
    bool ok = (targets || gltf_writer_fail_memory(writer)) &&
              write_attributes(writer, one, &primitive->attributes,
                               json_find(text, one->span, "attributes"), vertices, count);
    for (size_t i = 0; ok && i < target_count; i++) {
        field target = field_object_at(&primitive->targets, i);
        ok = write_attributes(writer, one, &target, targets[i], vertices, count);
    }
    return ok && write_indices(writer, one, vertices, count);
}

static bool write_apart(gltf_writer *writer, part *one, const gltf_accessor *shared) {
    placed_vertex *vertices = list_corners(writer, one);
    if (!vertices) {
        return false;
    }
    size_t count = sort_placed_vertices(vertices, 3 * one->kept_faces);
    /* A copy of positions that it uses little of would be mostly waste. */
    one->has_own_vertices =
        2 * count < shared->count && gltf_can_renumber(&writer->document, one->primitive);
    for (size_t i = 1; i < count; i++) {
        one->has_own_vertices |= vertices[i].vertex == vertices[i - 1].vertex;
    }
    if (one->has_own_vertices) {
        return write_own_vertices(writer, one, vertices, count);
    }
    gltf_array copy;
    if (!gltf_array_take(writer, shared, ARRAY_OF_VERTICES, NULL, 0, &copy)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        set_position(&copy, vertices[i].vertex, vertices[i].place);
    }
    return gltf_array_put(writer, &copy, json_find(&writer->text, one->span, "attributes"),
                          "POSITION");
}

/* Where an element of the shared positions must be, and the first part to say so. */
typedef struct claim {
    const part *owner;
    const double *place;
} claim;

/* Claims all of the part's vertices, or else none. */
static bool try_to_claim(const part *one, claim *claims) {
    bool agrees = true;
    size_t corner_count = 3 * one->primitive->face_count;
    for (size_t i = 0; agrees && i < corner_count; i++) {
        if (keeps_face(one, i / 3)) {
            placed_vertex corner = corner_of(one, i);
            claim *known = &claims[corner.vertex];
            *known = known->owner ? *known : (claim){one, corner.place};
            agrees =
                !compare_placed_vertices(&corner, &(placed_vertex){corner.vertex, known->place});
        }
    }
    for (size_t i = 0; !agrees && i < corner_count; i++) {
        claim *known = &claims[corner_of(one, i).vertex];
        *known = known->owner == one ? (claim){0} : *known;
    }
    return agrees;
}

static bool move_positions(mesh_patch *work, size_t accessor) {
    gltf_writer *writer = work->writer;
    const accessor_note *note = &writer->notes[accessor];
    size_t first = work->first_part[accessor];
    gltf_accessor shared;
    claim *claims = gltf_primitive_attribute(&writer->document, work->parts[first - 1].primitive,
                                             "POSITION", GLTF_VEC3, &shared)
                        ? gltf_writer_allocate(writer, shared.count, sizeof *claims)
                        : NULL;
    bool ok = claims, changes = false;
    for (size_t at = first; ok && at; at = work->parts[at - 1].next) {
        if (!work->parts[at - 1].moves) {
            try_to_claim(&work->parts[at - 1], claims);
        }
    }
    for (size_t at = first; ok && at; at = work->parts[at - 1].next) {
        part *one = &work->parts[at - 1];
        if (one->moves && note->uses == note->position_uses && try_to_claim(one, claims)) {
            changes = true;
        } else if (one->moves) {
            ok = write_apart(writer, one, &shared);
        }
    }
    gltf_array positions;
    if (!ok || !changes ||
        !(ok = gltf_array_take(writer, &shared, ARRAY_OF_VERTICES, NULL, 0, &positions))) {
        return ok;
    }
    for (size_t i = 0; i < shared.count; i++) {
        set_position(&positions, i, claims[i].place);
    }
    return gltf_array_put_back(writer, &positions);
}

static void describe_part(mesh_patch *work, part *one) {
    const gltf_primitive *primitive = one->primitive;
    for (size_t face = 0; face < primitive->face_count; face++) {
        bool stays = keeps_face(one, face);
        one->kept_faces += stays;
        for (size_t corner = 0; stays && one->changes->places && corner < 3; corner++) {
            one->moves |= corner_of(one, 3 * face + corner).place != NULL;
        }
    }
    size_t accessor =
        field_index(&primitive->attributes, "POSITION", &work->writer->document.accessors);
    one->next = work->first_part[accessor];
    work->first_part[accessor] = (size_t)(one - work->parts) + 1;
}

/* A primitive must have a face, so one that loses them all is removed. */
static bool add_parts(mesh_patch *work, const gltf_mesh *mesh, const mesh_changes *changes) {
    gltf_writer *writer = work->writer;
    splicer *text = &writer->text;
    size_t count = field_length(&mesh->primitive_list), removed_count = 0;
    bool *removed = gltf_writer_allocate(writer, count, sizeof *removed);
    const json_span *spans =
        json_items(text, json_find(text, writer->meshes[mesh->object.index], "primitives"), count,
                   writer->memory);
    if (!removed || !spans) {
        return gltf_writer_fail_memory(writer);
    }
    for (size_t i = 0; i < mesh->primitive_count; i++) {
        size_t number = mesh->primitives[i].object.index;
        part *one = &work->parts[work->part_count++];
        *one = (part){.mesh = mesh, &mesh->primitives[i], changes, spans[number]};
        describe_part(work, one);
        removed[number] = one->kept_faces == 0 && loses_faces(one);
        removed_count += removed[number];
    }
    if (removed_count < count) {
        json_remove_items(text, spans, removed, count);
    }
    return true;
}

static bool read_parts(mesh_patch *work, const mesh_changes *changes) {
    gltf_writer *writer = work->writer;
    gltf_document *document = &writer->document;
    size_t count = field_length(&document->meshes), part_count = 0;
    gltf_mesh *meshes = gltf_writer_allocate(writer, count, sizeof *meshes);
    ov2_mesh *merged = gltf_writer_allocate(writer, count, sizeof *merged);
    bool ok = meshes && merged;
    for (size_t i = 0; ok && i < count; i++) {
        ok = gltf_mesh_read(document, i, &meshes[i], &merged[i]);
        part_count += meshes[i].primitive_count;
    }
    ok = ok && (work->parts = gltf_writer_allocate(writer, part_count, sizeof *work->parts)) &&
         (work->first_part = gltf_writer_allocate(writer, field_length(&document->accessors),
                                                  sizeof *work->first_part));
    for (size_t i = 0; ok && i < count; i++) {
        ok = add_parts(work, &meshes[i], &changes[i]);
    }
    return ok;
}

bool gltf_patch_meshes(gltf_writer *writer, const mesh_changes *changes) {
    mesh_patch work = {.writer = writer};
    bool ok = read_parts(&work, changes);
    for (size_t i = 0; ok && i < field_length(&writer->document.accessors); i++) {
        bool moves = false;
        for (size_t at = work.first_part[i]; at; at = work.parts[at - 1].next) {
            moves |= work.parts[at - 1].moves;
        }
        ok = !moves || move_positions(&work, i);
    }
    for (size_t i = 0; ok && i < work.part_count; i++) {
        const part *one = &work.parts[i];
        if (!one->has_own_vertices && one->kept_faces > 0 && loses_faces(one)) {
            ok = write_indices(writer, one, NULL, one->primitive->stored_count);
        }
    }
    return ok;
}
