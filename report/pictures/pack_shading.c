/* What a shape's vertices need to be drawn as an engine would: UVs, normals and colours. */
#include "report/pictures/packer.h"

#include <stdlib.h>
#include <string.h>

/* web/viewer/surface.js has the same three. */
enum {
    UV_STEPS = 1 << 14,
    NORMAL_STEPS = 63,
    COLOUR_STEPS = 255
};

enum {
    MOST_COPIES_SEARCHED = 8 /* the hub of a fan may have thousands */
};

/* Zeroed, it is white and flat. */
typedef struct shading {
    int32_t uv[2];
    int8_t normal[3];
    uint8_t darkness[3]; /* from white, with a gamma of 2 */
} shading;

typedef struct vertex {
    shading shaded;
    uint32_t earlier; /* the last one before it at the same point, plus 1 */
} vertex;

static bool read_corner(const ov2_mesh *mesh, const ov2_attribute *attribute, size_t width,
                        uint32_t corner, drawn_point *out) {
    const uint32_t *indices = attribute->indices ? attribute->indices : mesh->indices;
    uint32_t index = indices ? indices[corner] : corner;
    if (index >= attribute->values.count || !attribute->values.data) {
        return false;
    }
    *out = read_vector(&attribute->values, width, index);
    return isfinite(out->at[0] + out->at[1] + out->at[2]);
}

static int32_t steps_of(double value, double steps, double most) {
    return (int32_t)floor(fmin(fmax(value * steps, -most), most) + 0.5);
}

static void read_uv(const ov2_mesh *mesh, const ov2_texture *texture, uint32_t corner,
                    int32_t *out) {
    const ov2_uv_set *set = &mesh->uv_sets[texture->uv_set];
    drawn_point uv;
    if (!read_corner(mesh, &(ov2_attribute){set->coordinates, set->indices}, 2, corner, &uv)) {
        return;
    }
    static const ov2_uv_transform identity = {{1, 0, 0, 0, 1, 0}};
    const double *m = (texture->transform ? texture->transform : &identity)->m;
    double divisor = set->divisor ? set->divisor : 1;
    for (size_t axis = 0; axis < 2; axis++, m += 3) {
        double value = (m[0] * uv.at[0] + m[1] * uv.at[1]) / divisor + m[2];
        out[axis] = steps_of(value, UV_STEPS, INT32_MAX);
    }
}

static void round_direction(drawn_point direction, int8_t *out) {
    const double *at = direction.at;
    double length = sqrt(at[0] * at[0] + at[1] * at[1] + at[2] * at[2]);
    for (size_t axis = 0; length > 0 && axis < 3; axis++) {
        out[axis] = (int8_t)steps_of(at[axis] / length, NORMAL_STEPS, NORMAL_STEPS);
    }
}

/* The viewer finds a flat face's normal by itself, so such faces can share their vertices. */
static void drop_flat_normals(const drawn_point *points, const uint32_t *corners, shading *out) {
    const double *a = points[corners[0]].at, *b = points[corners[1]].at, *c = points[corners[2]].at;
    drawn_point cross;
    for (size_t axis = 0; axis < 3; axis++) {
        size_t u = (axis + 1) % 3, v = (axis + 2) % 3;
        cross.at[axis] = (b[u] - a[u]) * (c[v] - a[v]) - (b[v] - a[v]) * (c[u] - a[u]);
    }
    int8_t flat[3] = {0};
    round_direction(cross, flat);
    for (size_t i = 0; i < 9; i++) {
        if (abs(out[i / 3].normal[i % 3] - flat[i % 3]) > 1) {
            return;
        }
    }
    for (size_t i = 0; i < 3; i++) {
        memset(out[i].normal, 0, sizeof out[i].normal);
    }
}

static void shade_triangle(const packer *state, const drawn_triangle *triangle, uint32_t material,
                           shading *out) {
    const ov2_scene *scene = &state->result->loaded->scene;
    const ov2_mesh *mesh = &scene->meshes[triangle->mesh];
    const ov2_texture *texture = find_texture(scene, material, OV2_TEXTURE_COLOUR, OV2_NONE);
    memset(out, 0, 3 * sizeof *out);
    for (size_t i = 0; i < 3; i++) {
        uint32_t corner = triangle->mesh_corners[i];
        drawn_point value;
        if (texture && texture->uv_set < mesh->uv_set_count) {
            read_uv(mesh, texture, corner, out[i].uv);
        }
        if (read_corner(mesh, &mesh->normals, 3, corner, &value)) {
            round_direction(value, out[i].normal);
        }
        bool has_colour = read_corner(mesh, &mesh->colours, 3, corner, &value);
        for (size_t c = 0; has_colour && c < 3; c++) {
            double light = sqrt(fmin(fmax(value.at[c], 0), 1));
            out[i].darkness[c] = (uint8_t)steps_of(1 - light, COLOUR_STEPS, COLOUR_STEPS);
        }
    }
    drop_flat_normals(state->drawn.points.items, triangle->corners, out);
}

/* Gives the vertex plus 1, or 0. */
static uint32_t find_vertex(const vertex *vertices, uint32_t latest, const shading *shaded) {
    for (size_t tries = 0; latest && tries < MOST_COPIES_SEARCHED; tries++) {
        if (memcmp(&vertices[latest - 1].shaded, shaded, offsetof(shading, darkness) + 3) == 0) {
            return latest;
        }
        latest = vertices[latest - 1].earlier;
    }
    return 0;
}

/* Copies each point of the drawing for each way that it is shaded. */
static bool split_points(packer *state, const uint32_t *materials, list *vertices) {
    drawing *drawn = &state->drawn;
    list points = {0};
    uint32_t *latest = calloc(drawn->points.count + 1, sizeof *latest);
    bool ok = latest;
    for (size_t i = 0; ok && i < drawn->triangles.count; i++) {
        drawn_triangle *triangle = (drawn_triangle *)drawn->triangles.items + i;
        shading shaded[3];
        shade_triangle(state, triangle, materials ? materials[triangle->face] : OV2_NONE, shaded);
        ok = list_reserve(vertices, 3, sizeof(vertex)) &&
             list_reserve(&points, 3, sizeof(drawn_point));
        for (size_t c = 0; ok && c < 3; c++) {
            uint32_t point = triangle->corners[c];
            uint32_t found = find_vertex(vertices->items, latest[point], &shaded[c]);
            if (!found) {
                ((vertex *)vertices->items)[vertices->count++] = (vertex){shaded[c], latest[point]};
                ((drawn_point *)points.items)[points.count++] =
                    ((const drawn_point *)drawn->points.items)[point];
                found = latest[point] = (uint32_t)points.count;
            }
            triangle->corners[c] = found - 1;
        }
    }
    free(latest);
    free(ok ? drawn->points.items : points.items);
    drawn->points = ok ? points : drawn->points;
    return ok;
}

static int32_t uv_of(const shading *shaded, size_t axis) {
    return shaded->uv[axis];
}

static int32_t normal_of(const shading *shaded, size_t axis) {
    return shaded->normal[axis];
}

static int32_t darkness_of(const shading *shaded, size_t channel) {
    return shaded->darkness[channel];
}

/* Unless it is all zeros. */
static void put_attribute(packer *state, const char *key, const list *vertices, size_t width,
                          int32_t (*value_of)(const shading *, size_t)) {
    const vertex *all = vertices->items;
    size_t count = width * vertices->count, zeros = 0;
    while (zeros < count && value_of(&all[zeros / width].shaded, zeros % width) == 0) {
        zeros++;
    }
    if (zeros == count) {
        return;
    }
    put_json_whole(state->json, key, begin_stream(&state->streams, vertices->count, width));
    for (size_t i = 0; i < count; i++) {
        stream_whole(&state->streams, (uint32_t)value_of(&all[i / width].shaded, i % width));
    }
}

static void put_material_runs(packer *state, const uint32_t *materials) {
    const drawn_triangle *triangles = state->drawn.triangles.items;
    size_t count = state->drawn.triangles.count, runs = 0;
    for (size_t i = 0; i < count; i++) {
        runs += i == 0 || materials[triangles[i].face] != materials[triangles[i - 1].face];
    }
    put_json_whole(state->json, "materialRuns", begin_stream(&state->streams, runs, 2));
    for (size_t i = 0; i < count; i++) {
        uint32_t material = materials[triangles[i].face];
        if (i == 0 || material != materials[triangles[i - 1].face]) {
            stream_whole(&state->streams, (uint32_t)i);
            stream_whole(&state->streams, material);
        }
        if (material < state->result->loaded->scene.material_count) {
            state->material_uses[material] |= MATERIAL_DRAWN;
        }
    }
}

bool put_shading(packer *state, const uint32_t *materials) {
    list vertices = {0};
    bool ok = split_points(state, materials, &vertices);
    if (ok) {
        put_attribute(state, "uvs", &vertices, 2, uv_of);
        put_attribute(state, "normals", &vertices, 3, normal_of);
        put_attribute(state, "darkness", &vertices, 3, darkness_of);
    }
    if (ok && materials) {
        put_material_runs(state, materials);
    }
    free(vertices.items);
    return ok;
}
