#include "report/pictures/drawing.h"

#include "model/sections.h"

#include <stdlib.h>
#include <string.h>

typedef struct point_source {
    const ov2_vectors *vectors;
    size_t width;
    const uint32_t *indices; /* NULL for 0, 1, 2... */
    double divisor;
    const ov2_uv_transform *transform; /* or NULL */
    uint64_t first_serial;             /* earlier points came from another source */
} point_source;

void clear_drawing(drawing *drawn) {
    drawn->serial += drawn->points.count;
    drawn->points.count = drawn->triangles.count = 0;
}

void free_drawing(drawing *drawn) {
    free(drawn->points.items);
    free(drawn->triangles.items);
    free(drawn->serials.items);
    free(drawn->ring.items);
    free(drawn->cuts.items);
}

drawn_point read_vector(const ov2_vectors *vectors, size_t width, size_t index) {
    size_t size = vectors->type == OV2_FLOAT ? sizeof(float) : sizeof(double);
    const char *bytes =
        (const char *)vectors->data + index * (vectors->stride ? vectors->stride : width * size);
    drawn_point point = {{0}};
    for (size_t axis = 0; axis < width; axis++) {
        union {
            float narrow;
            double wide;
        } number;
        memcpy(&number, bytes + axis * size, size);
        point.at[axis] = vectors->type == OV2_FLOAT ? number.narrow : number.wide;
    }
    return point;
}

static drawn_point read_point(const point_source *source, size_t index) {
    drawn_point point = read_vector(source->vectors, source->width, index);
    for (size_t axis = 0; axis < source->width; axis++) {
        point.at[axis] /= source->divisor;
    }
    if (!source->transform) {
        return point;
    }
    const double *m = source->transform->m, u = point.at[0], v = point.at[1];
    return (drawn_point){
        {nearest_float(m[0] * u + m[1] * v + m[2]), nearest_float(m[3] * u + m[4] * v + m[5]), 0}};
}

static size_t vector_at(const point_source *source, size_t corner) {
    return source->indices ? source->indices[corner] : corner;
}

static bool find_or_add_point(drawing *drawn, const point_source *source, size_t corner,
                              uint32_t *number) {
    size_t index = vector_at(source, corner);
    uint64_t *serial = (uint64_t *)drawn->serials.items + index;
    if (*serial <= source->first_serial) {
        drawn_point *added = list_push(&drawn->points, sizeof *added);
        if (!added) {
            return false;
        }
        *added = read_point(source, index);
        *serial = drawn->serial + drawn->points.count;
    }
    *number = (uint32_t)(*serial - 1 - drawn->serial);
    return true;
}

static const uint32_t *cut_face(drawing *drawn, const point_source *source, size_t first,
                                size_t count) {
    static const uint32_t whole[3] = {0, 1, 2};
    if (count == 3) {
        return whole;
    }
    if (!list_reserve(&drawn->ring, count, sizeof(drawn_point)) ||
        !list_reserve(&drawn->cuts, count, 3 * sizeof(uint32_t))) {
        return NULL;
    }
    drawn_point *ring = drawn->ring.items;
    for (size_t c = 0; c < count; c++) {
        ring[c] = read_point(source, vector_at(source, first + c));
    }
    ov2_status status =
        ov2_triangulate_face(drawn->ring.items, count, drawn->cuts.items, NULL, NULL);
    return status == OV2_OK ? drawn->cuts.items : NULL;
}

static bool draw_face(drawing *drawn, const point_source *source, size_t first, size_t count,
                      drawn_triangle triangle) {
    for (size_t c = 0; c < count; c++) {
        if (vector_at(source, first + c) == OV2_NONE) {
            return true;
        }
    }
    const uint32_t *cut = cut_face(drawn, source, first, count);
    if (!cut || !list_reserve(&drawn->triangles, count - 2, sizeof triangle)) {
        return false;
    }
    for (size_t i = 0; i < count - 2; i++, cut += 3) {
        triangle.flags = i == 0 ? STARTS_FACE : 0;
        for (size_t c = 0; c < 3; c++) {
            uint32_t from = cut[c], to = cut[(c + 1) % 3], step = from < to ? to - from : from - to;
            triangle.flags |= (uint32_t)(step == 1 || step == count - 1) << c;
            triangle.mesh_corners[c] = (uint32_t)(first + cut[c]);
            if (!find_or_add_point(drawn, source, first + cut[c], &triangle.corners[c])) {
                return false;
            }
        }
        ((drawn_triangle *)drawn->triangles.items)[drawn->triangles.count++] = triangle;
    }
    return true;
}

static bool draw_run(drawing *drawn, const ov2_mesh *mesh, const face_run *run,
                     point_source source) {
    list *serials = &drawn->serials;
    if (source.vectors->count > serials->count) {
        size_t extra = source.vectors->count - serials->count;
        if (!list_reserve(serials, extra, sizeof(uint64_t))) {
            return false;
        }
        memset((uint64_t *)serials->items + serials->count, 0, extra * sizeof(uint64_t));
        serials->count += extra;
    }
    source.first_serial = drawn->serial + drawn->points.count;
    size_t first = run->first_corner;
    for (uint32_t face = run->first_face; face < run->first_face + run->face_count; face++) {
        size_t count = mesh->face_sizes ? mesh->face_sizes[face] : 3;
        bool is_left_out =
            mesh->section_count > 0 && mesh->sections[section_of_face(mesh, face)].excluded;
        if (!is_left_out && !draw_face(drawn, &source, first, count,
                                       (drawn_triangle){.mesh = run->mesh, .face = face})) {
            return false;
        }
        first += count;
    }
    return true;
}

bool draw_mesh(drawing *drawn, const ov2_scene *scene, uint32_t mesh,
               const ov2_vectors *positions) {
    const ov2_mesh *given = &scene->meshes[mesh];
    face_run all = {.mesh = mesh, .face_count = (uint32_t)given->face_count};
    return draw_run(drawn, given, &all, (point_source){positions, 3, given->indices, .divisor = 1});
}

bool draw_uvs(drawing *drawn, const ov2_scene *scene, const face_run *run, uint32_t set) {
    const ov2_mesh *mesh = &scene->meshes[run->mesh];
    if (set >= mesh->uv_set_count || mesh->uv_sets[set].coordinates.count == 0) {
        return true;
    }
    const ov2_uv_set *uvs = &mesh->uv_sets[set];
    point_source source = {&uvs->coordinates, 2, uvs->indices ? uvs->indices : mesh->indices,
                           .divisor = uvs->divisor ? uvs->divisor : 1};
    if (run->material != OV2_NONE && set < scene->materials[run->material].uv_transform_count) {
        source.transform = &scene->materials[run->material].uv_transforms[set];
    }
    return draw_run(drawn, mesh, run, source);
}

size_t find_drawn_face(const drawing *drawn, uint32_t mesh, uint32_t face) {
    const drawn_triangle *triangles = drawn->triangles.items;
    size_t low = 0, high = drawn->triangles.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (triangles[middle].mesh != mesh ? triangles[middle].mesh < mesh
                                           : triangles[middle].face < face) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}
