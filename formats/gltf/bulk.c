#include "formats/gltf/bulk.h"

#include <stdlib.h>

enum {
    ELEMENTS_IN_A_TASK = 1 << 18, /* about a megabyte or more, which is worth waking a thread for */
};

/* Where a primitive's elements come from. They are numbered on from `start` through the mesh. */
typedef struct bulk_source {
    const gltf_primitive *primitive;
    gltf_accessor stored;
    size_t start, count;
} bulk_source;

typedef struct bulk_copy {
    list sources;
    size_t count; /* of all their elements */
    float *values;
    uint32_t *indices; /* if there are no values */
    atomic_bool has_fault;
} bulk_copy;

static bool add_source(bulk_copy *work, const gltf_primitive *primitive,
                       const gltf_accessor *stored, size_t count) {
    bulk_source *added = list_push(&work->sources, sizeof *added);
    if (!added) {
        return read_fail_memory(primitive->object.error);
    }
    *added = (bulk_source){primitive, *stored, work->count, count};
    work->count += count;
    return true;
}

static bool copy_range(const bulk_copy *work, const bulk_source *from, size_t first, size_t count) {
    const gltf_primitive *primitive = from->primitive;
    if (work->values) {
        return gltf_accessor_copy_floats(&from->stored, primitive->picked, first, count,
                                         work->values + (primitive->first_vertex + first) *
                                                            from->stored.shape);
    }
    return gltf_accessor_copy_indices(
        &from->stored, first, count, (uint32_t)primitive->stored_count,
        (uint32_t)primitive->first_vertex, work->indices + 3 * primitive->first_face + first);
}

static void copy_share(void *context, size_t share) {
    bulk_copy *work = context;
    const bulk_source *sources = work->sources.items;
    size_t start = share * ELEMENTS_IN_A_TASK, end = start + ELEMENTS_IN_A_TASK, i = 0;
    for (size_t count = work->sources.count; count > 1; count -= count / 2) {
        i += sources[i + count / 2].start <= start ? count / 2 : 0;
    }
    for (; i < work->sources.count && sources[i].start < end; i++) {
        const bulk_source *from = &sources[i];
        size_t first = start > from->start ? start - from->start : 0;
        size_t stop = end - from->start < from->count ? end - from->start : from->count;
        if (!copy_range(work, from, first, stop - first)) {
            work->has_fault = true;
        }
    }
}

static bool copy_all(const gltf_document *document, bulk_copy *work) {
    const ov2_model_options *options = &document->request->options;
    size_t shares = (work->count + ELEMENTS_IN_A_TASK - 1) / ELEMENTS_IN_A_TASK;
    if (shares > 1 && options->threads > 1) {
        options->scheduler.run(options->scheduler.user, shares, copy_share, work);
    } else {
        for (size_t share = 0; share < shares; share++) {
            copy_share(work, share);
        }
    }
    return !work->has_fault;
}

bool gltf_bulk_read_floats(gltf_document *document, const gltf_mesh *mesh, const char *name,
                           gltf_shape shape, ov2_vectors *out) {
    bulk_copy work = {0};
    bool is_plain = true;
    for (size_t i = 0; is_plain && i < mesh->primitive_count; i++) {
        const gltf_primitive *primitive = &mesh->primitives[i];
        gltf_accessor stored;
        is_plain = !field_member(&primitive->attributes, name).json ||
                   (gltf_primitive_attribute(document, primitive, name, shape, &stored) &&
                    gltf_accessor_has_plain_floats(&stored) &&
                    add_source(&work, primitive, &stored, primitive->vertex_count));
    }
    size_t count = mesh->merged->positions.count;
    work.values =
        is_plain ? gltf_keep(document, &mesh->object, count, shape * sizeof(float)) : NULL;
    bool copied = work.values && copy_all(document, &work);
    if (copied) {
        *out = (ov2_vectors){work.values, count, 0, OV2_FLOAT};
    }
    free(work.sources.items);
    return copied;
}

bool gltf_bulk_write_faces(gltf_document *document, const gltf_mesh *mesh, uint32_t *indices) {
    bulk_copy work = {.indices = indices};
    bool ok = true;
    for (size_t i = 0; ok && i < mesh->primitive_count; i++) {
        const gltf_primitive *primitive = &mesh->primitives[i];
        ok = gltf_primitive_has_plain_faces(primitive)
                 ? add_source(&work, primitive, &primitive->indices, 3 * primitive->face_count)
                 : gltf_primitive_write_faces(primitive, indices);
    }
    if (ok && !copy_all(document, &work)) {
        const bulk_source *sources = work.sources.items;
        for (size_t i = 0; ok && i < work.sources.count; i++) {
            ok = gltf_primitive_write_faces(sources[i].primitive, indices);
        }
    }
    free(work.sources.items);
    return ok;
}
