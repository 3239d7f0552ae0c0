#include "audit/shading.h"

/* A placed triangle does not keep its corners' numbers, so they are found again by position. */
void ov2_find_mesh_corners(const surface *placed, const placed_triangle *one, size_t corners[3]) {
    const ov2_instance *instance = &placed->scene->instances[key_group(one->face)];
    const scene_mesh *mesh = &placed->scene->meshes[instance->mesh];
    size_t first = first_corner(mesh, key_member(one->face)),
           count = corners_in(mesh, key_member(one->face));
    const double *transform = instance->transform;
    vec3 move = transform ? (vec3){{transform[3], transform[7], transform[11]}} : (vec3){{0, 0, 0}};
    double nearest[3] = {INFINITY, INFINITY, INFINITY};
    corners[0] = corners[1] = corners[2] = first;
    for (size_t corner = first; corner < first + count; corner++) {
        vec3 stored = position_at(positions_of(mesh, instance), position_index(mesh, corner));
        vec3 point = plus3(turned_by(transform, stored), move);
        for (int c = 0; c < 3; c++) {
            vec3 offset = minus3(point, one->corners[c]);
            if (dot3(offset, offset) < nearest[c]) {
                nearest[c] = dot3(offset, offset);
                corners[c] = corner;
            }
        }
    }
}

/* False if any corner has none. */
static bool read_attribute(shaded_triangle *one, const ov2_attribute *given, vec3 values[3]) {
    for (int c = 0; c < 3; c++) {
        size_t corner = one->corners[c];
        size_t index = given->indices && given->values.count > 0
                           ? given->indices[corner]
                           : position_index(one->mesh, corner);
        if (index >= given->values.count) {
            return false;
        }
        values[c] = position_at(&given->values, index);
        if (!isfinite(dot3(values[c], values[c]))) {
            one->is_unknown = true;
            return false;
        }
    }
    return true;
}

/* By the inverse transpose, which is the cofactors over the determinant. */
static vec3 turned_normal(const double *transform, vec3 normal) {
    if (!transform) {
        return normal;
    }
    vec3 x = row_of(transform, 0), y = row_of(transform, 1), z = row_of(transform, 2);
    vec3 turned = {
        {dot3(cross3(y, z), normal), dot3(cross3(z, x), normal), dot3(cross3(x, y), normal)}};
    return scaled3(turned, dot3(x, cross3(y, z)) < 0 ? -1 : 1);
}

size_t ov2_shade_triangle(const surface *placed, const placed_triangle *one, shaded_triangle *out) {
    assert(!is_ground(one));
    const ov2_instance *instance = &placed->scene->instances[key_group(one->face)];
    const scene_mesh *mesh = &placed->scene->meshes[instance->mesh];
    size_t face = key_member(one->face), count = corners_in(mesh, face);
    out->placed = one;
    out->mesh = mesh;
    out->is_unknown = false;
    out->material = material_on(placed, one);
    ov2_find_mesh_corners(placed, one, out->corners);
    bool has_normals = read_attribute(out, &mesh->given.normals, out->normals);
    bool has_colours = read_attribute(out, &mesh->given.colours, out->colours);
    for (int c = 0; c < 3; c++) {
        vec3 normal =
            has_normals ? turned_normal(instance->transform, out->normals[c]) : one->normal;
        double square = dot3(normal, normal);
        out->normals[c] = square > 0 && isfinite(square) ? unit3(normal) : one->normal;
        out->colours[c] = has_colours ? out->colours[c] : (vec3){{1, 1, 1}};
    }
    return count;
}

bool ov2_uvs_of(const shaded_triangle *one, uint32_t set, const ov2_uv_transform *transform,
                ov2_vec2 uvs[3]) {
    if (set >= one->mesh->given.uv_set_count) {
        return false;
    }
    const ov2_uv_set *given = &one->mesh->given.uv_sets[set];
    for (int c = 0; c < 3; c++) {
        if (given->coordinates.count == 0) {
            return false;
        }
        size_t index = uv_index(one->mesh, given, one->corners[c]);
        if (index >= given->coordinates.count) {
            return false;
        }
        ov2_vec2 uv = scaled(uv_at(given, index), given->divisor ? 1.0 / given->divisor : 1);
        const double *m = transform ? transform->m : (const double[]){1, 0, 0, 0, 1, 0};
        uvs[c] = (ov2_vec2){m[0] * uv.x + m[1] * uv.y + m[2], m[3] * uv.x + m[4] * uv.y + m[5]};
        if (!(largest_part(uvs[c]) <= LARGEST_COORDINATE) || !is_finite_point(uvs[c])) {
            return false;
        }
    }
    return true;
}

bool ov2_tangents_of(const placed_triangle *one, const ov2_vec2 uvs[3], vec3 tangents[2]) {
    vec3 first = minus3(one->corners[1], one->corners[0]);
    vec3 second = minus3(one->corners[2], one->corners[0]);
    ov2_vec2 a = minus(uvs[1], uvs[0]), b = minus(uvs[2], uvs[0]);
    double turn = cross(a, b), sign = turn < 0 ? -1 : 1;
    tangents[0] = minus3(scaled3(first, b.y), scaled3(second, a.y));
    tangents[1] = minus3(scaled3(second, a.x), scaled3(first, b.x));
    for (int i = 0; i < 2; i++) {
        if (turn == 0 || !(dot3(tangents[i], tangents[i]) > 0)) {
            return false;
        }
        tangents[i] = scaled3(unit3(tangents[i]), sign);
    }
    return true;
}
