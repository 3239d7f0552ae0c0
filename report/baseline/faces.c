#include "report/baseline/faces.h"

#include "model/affine.h"

#include <string.h>

/* The first release measured only some pairs of faces where many slivers cross, and none that were
 * narrower than ten gaps. A face is fine if it is narrow beside its length or in gaps, or has so
 * many corners that its triangles are. A few fine triangles lose too little to matter. */
static const double FINE_SHARE = 1.0 / 8, FINE_GAPS = 40;
enum {
    FINE_CORNERS = 9,
    FEWEST_FINE_TRIANGLES = 16
};

/* Two strips of ten gaps, each as long as the contest. */
static const double HAIRLINE_GAPS = 20;

typedef struct face_reader {
    const ov2_scene *scene;
    size_t **first_corners; /* by mesh and face; made when first needed */
    pool *memory;
} face_reader;

typedef struct face_shape {
    size_t corners;
    double area;
    box around;
} face_shape;

static bool find_first_corners(const face_reader *reader, uint32_t number) {
    const ov2_mesh *mesh = &reader->scene->meshes[number];
    if (!mesh->face_sizes || reader->first_corners[number]) {
        return true;
    }
    size_t *firsts = pool_allocate(reader->memory, mesh->face_count, sizeof *firsts);
    for (size_t face = 1; firsts && face < mesh->face_count; face++) {
        firsts[face] = firsts[face - 1] + mesh->face_sizes[face - 1];
    }
    return (reader->first_corners[number] = firsts) != NULL;
}

/* In the world if the part is placed, and else in its mesh. */
static void read_corner(const ov2_scene *scene, const ov2_face_list *part, size_t corner,
                        double point[3]) {
    const ov2_mesh *mesh = &scene->meshes[part->mesh];
    const ov2_instance *placed =
        part->instance < scene->instance_count ? &scene->instances[part->instance] : NULL;
    const ov2_vectors *all =
        placed && placed->positions.data ? &placed->positions : &mesh->positions;
    float narrow[3];
    size_t size = all->type == OV2_FLOAT ? sizeof narrow : 3 * sizeof *point;
    size_t index = mesh->indices ? mesh->indices[corner] : corner;
    const char *bytes = (const char *)all->data + index * (all->stride ? all->stride : size);
    if (all->type == OV2_FLOAT) {
        memcpy(narrow, bytes, size);
        memcpy(point, (double[]){narrow[0], narrow[1], narrow[2]}, 3 * sizeof *point);
    } else {
        memcpy(point, bytes, size);
    }
    if (placed && placed->transform) {
        affine transform;
        memcpy(&transform, placed->transform, sizeof transform);
        affine_apply(&transform, point);
    }
}

static double length_of(const double v[3]) {
    return sqrt(v[0] * v[0] + v[1] * v[1] + v[2] * v[2]);
}

static face_shape shape_of(const face_reader *reader, const ov2_face_list *part, uint32_t face) {
    const uint32_t *sizes = reader->scene->meshes[part->mesh].face_sizes;
    size_t first = sizes ? reader->first_corners[part->mesh][face] : 3 * (size_t)face;
    face_shape shape = {sizes ? sizes[face] : 3, .area = 0};
    double origin[3], last[3] = {0}, normal[3] = {0};
    read_corner(reader->scene, part, first, origin);
    memcpy(shape.around.low, origin, sizeof origin);
    memcpy(shape.around.high, origin, sizeof origin);
    for (size_t c = 1; c < shape.corners; c++) {
        double next[3];
        read_corner(reader->scene, part, first + c, next);
        for (int axis = 0; axis < 3; axis++) {
            shape.around.low[axis] = fmin(shape.around.low[axis], next[axis]);
            shape.around.high[axis] = fmax(shape.around.high[axis], next[axis]);
            next[axis] -= origin[axis];
        }
        for (int axis = 0; axis < 3; axis++) {
            int u = (axis + 1) % 3, v = (axis + 2) % 3;
            normal[axis] += last[u] * next[v] - last[v] * next[u];
        }
        memcpy(last, next, sizeof next);
    }
    shape.area = length_of(normal) / 2;
    return shape;
}

static bool is_fine(const face_shape *shape, double gap) {
    double length = longest_side(&shape->around);
    double width_by_length = shape->corners == 3 ? 2 * shape->area : shape->area;
    return shape->corners >= FINE_CORNERS ||
           width_by_length < length * fmax(FINE_SHARE * length, FINE_GAPS * gap);
}

static bool measure_finding(const face_reader *reader, const ov2_finding *finding, double gap,
                            entry *out) {
    amount all = {0};
    size_t fine = 0;
    box reached = EMPTY_BOX;
    for (size_t i = 0; i < finding->list_count; i++) {
        const ov2_face_list *part = &finding->lists[i];
        if (!find_first_corners(reader, part->mesh)) {
            return false;
        }
        for (size_t j = 0; j < part->face_count; j++) {
            face_shape shape = shape_of(reader, part, part->faces[j]);
            all = amount_plus(all, (amount){(double)(shape.corners - 2), shape.area});
            fine += is_fine(&shape, gap) ? shape.corners - 2 : 0;
            for (int axis = 0; axis < 3; axis++) {
                reached.low[axis] = fmin(reached.low[axis], shape.around.high[axis]);
                reached.high[axis] = fmax(reached.high[axis], shape.around.low[axis]);
            }
        }
    }
    if (is_of_contest(out)) {
        out->is_finely_cut = fine >= FEWEST_FINE_TRIANGLES;
        out->has_only_fine_faces = (double)fine == all.size;
        out->hairlines = HAIRLINE_GAPS * gap * longest_side(&out->measures.around);
        out->reached = reached;
    } else {
        out->measures.held = (amount){all.size, isfinite(all.surface) ? all.surface : 0};
    }
    return true;
}

bool measure_faces(pool *memory, const ov2_verdict *result, entry *findings) {
    const ov2_scene *scene = &result->loaded->scene;
    face_reader reader = {scene, pool_allocate(memory, scene->mesh_count, sizeof(size_t *)),
                          memory};
    double gap = ov2_report_summary(result->report)->gap;
    bool ok = reader.first_corners != NULL;
    const ov2_finding *finding;
    for (size_t i = 0; ok && (finding = ov2_report_finding(result->report, i)); i++) {
        ok = is_uv_cover(&findings[i]) || measure_finding(&reader, finding, gap, &findings[i]);
    }
    return ok;
}
