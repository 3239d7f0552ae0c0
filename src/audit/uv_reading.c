#include "audit/uv_reading.h"

/* With a constant type, and with or without indices, this is a few instructions a corner. */
ALWAYS_INLINE void gather_uvs(const ov2_vectors *uvs, ov2_number_type type, const uint32_t *indices,
                              size_t first, size_t triangles, ov2_vec2 *restrict corners) {
    const char *data = uvs->data;
    size_t size = number_size(type), stride = uvs->stride ? uvs->stride : 2 * size;
    for (size_t i = 0; i < 3 * triangles; i += 3) {
        for (size_t c = i; c < i + 3; c++) {
            const char *at = data + (indices ? indices[first + c] : first + c) * stride;
            corners[c] = (ov2_vec2){load_number(at, type), load_number(at + size, type)};
        }
    }
}

const ov2_vec2 *ov2_read_uv_batch(const audit *run, const uv_group *group, const uv_batch *batch,
                                  ov2_vec2 *room) {
    if (group->corners) {
        return group->corners + 3 * batch->first;
    }
    const scene_mesh *mesh = &run->scene.meshes[batch->mesh];
    const ov2_uv_set *set = &mesh->given.uv_sets[group->set];
    const ov2_vectors *uvs = &set->coordinates;
    const uint32_t *indices = set->indices ? set->indices : mesh->given.indices;
    size_t first = first_corner(mesh, batch->face), count = batch->end - batch->first;
    if (!indices) {
        gather_uvs(uvs, uvs->type, NULL, first, count, room);
    } else if (uvs->type == OV2_FLOAT) {
        gather_uvs(uvs, OV2_FLOAT, indices, first, count, room);
    } else {
        gather_uvs(uvs, OV2_DOUBLE, indices, first, count, room);
    }
    double factor = group->common_divisor / divisor_of(mesh, group->set);
    for (size_t c = 0; factor != 1 && c < 3 * count; c++) {
        room[c] = scaled(room[c], factor);
    }
    return room;
}
