#include "tests/repair/workshop.h"

#include <string.h>

workshop_data shop;

void clear_shop(void) {
    ov2_plan_free(shop.plan);
    shop.plan = NULL;
    shop.before.mesh_count = shop.before.instance_count = 0;
    shop.skinning = NULL;
    shop.material = shop.part = 0;
    shop.has_uvs = shop.has_floats = shop.welds = shop.triangulates = false;
    ov2_audit_defaults(&shop.audit, sizeof shop.audit);
    shop.audit.checks = OV2_CHECK_ZFIGHT;
    shop.options =
        (ov2_repair_options){sizeof shop.options, .meshes = shop.mesh_limits, shop.instance_limits};
    for (size_t i = 0; i < MATERIALS; i++) {
        shop.materials[i] = (ov2_material){.size = sizeof(ov2_material)};
    }
}

uint32_t begin_mesh(void) {
    assert_true(shop.before.mesh_count < MESHES);
    test_mesh *mesh = &shop.before.meshes[shop.before.mesh_count];
    mesh->vertex_count = mesh->corner_count = mesh->face_count = 0;
    shop.mesh_limits[shop.before.mesh_count] = (ov2_mesh_limits){.size = sizeof(ov2_mesh_limits)};
    return (uint32_t)shop.before.mesh_count++;
}

uint32_t place_mesh(uint32_t mesh, point origin, point scale) {
    size_t index = shop.before.instance_count++;
    assert_true(index < INSTANCES);
    double *m = memset(shop.before.transforms[index], 0, sizeof(double[12]));
    for (int axis = 0; axis < 3; axis++) {
        m[5 * axis] = scale.at[axis];
        m[4 * axis + 3] = origin.at[axis];
    }
    shop.before.placed_meshes[index] = mesh;
    shop.instance_limits[index] = (ov2_instance_limits){.size = sizeof(ov2_instance_limits)};
    return (uint32_t)index;
}

uint32_t begin_object(void) {
    return place_mesh(begin_mesh(), AT(0, 0, 0), AT(1, 1, 1));
}

static double distance_between(point a, point b) {
    return hypot(hypot(a.at[0] - b.at[0], a.at[1] - b.at[1]), a.at[2] - b.at[2]);
}

void add_face(const point *corners, size_t count) {
    if (count == 4 && shop.triangulates) {
        FACE(corners[0], corners[1], corners[2]);
        FACE(corners[0], corners[2], corners[3]);
        return;
    }
    test_mesh *mesh = &shop.before.meshes[shop.before.mesh_count - 1];
    assert_true(mesh->face_count < FACES && mesh->corner_count + count <= CORNERS);
    for (size_t c = 0; c < count; c++) {
        size_t vertex = shop.welds ? 0 : mesh->vertex_count;
        while (vertex < mesh->vertex_count &&
               distance_between(mesh->vertices[vertex], corners[c]) > 0) {
            vertex++;
        }
        mesh->vertex_count += vertex == mesh->vertex_count;
        mesh->vertices[vertex] = corners[c];
        memcpy(mesh->uvs[mesh->corner_count], corners[c].at, sizeof(double[2]));
        mesh->indices[mesh->corner_count++] = (uint32_t)vertex;
    }
    mesh->sizes[mesh->face_count] = (uint32_t)count;
    mesh->materials[mesh->face_count] = shop.material;
    mesh->parts[mesh->face_count] = shop.part;
    mesh->is_deleted[mesh->face_count++] = false;
}

void add_side(point low, point high, int axis, bool is_up) {
    int u = (axis + (is_up ? 1 : 2)) % 3, v = 3 - axis - u;
    low.at[axis] = is_up ? high.at[axis] : low.at[axis];
    point corners[4] = {low, low, low, low};
    corners[1].at[u] = corners[2].at[u] = high.at[u];
    corners[2].at[v] = corners[3].at[v] = high.at[v];
    add_face(corners, 4);
}

void add_sheet(double x, double y, double width, double height, double z) {
    shop.part++;
    add_side(AT(x, y, z), AT(x + width, y + height, z), 2, true);
}

void add_box(point low, point high) {
    shop.part++;
    for (int side = 0; side < 6; side++) {
        add_side(low, high, side / 2, side % 2);
    }
}

static point posed_vertex(const test_scene *own, size_t instance, size_t vertex) {
    point stored = own->meshes[own->placed_meshes[instance]].vertices[vertex], posed = stored;
    for (int row = 0; shop.skinning && instance == 0 && row < 3; row++) {
        const double *m = shop.skinning + 3 * row;
        posed.at[row] = m[0] * stored.at[0] + m[1] * stored.at[1] + m[2] * stored.at[2];
    }
    return posed;
}

static point placed_corner(const test_scene *own, size_t instance, size_t corner) {
    point local = posed_vertex(own, instance,
                               own->meshes[own->placed_meshes[instance]].indices[corner]),
          placed;
    for (int row = 0; row < 3; row++) {
        const double *m = own->transforms[instance] + 4 * row;
        placed.at[row] = m[0] * local.at[0] + m[1] * local.at[1] + m[2] * local.at[2] + m[3];
    }
    return placed;
}

point corner_of(const test_scene *own, size_t instance, size_t face, size_t corner) {
    for (size_t i = 0; i < face; i++) {
        corner += own->meshes[own->placed_meshes[instance]].sizes[i];
    }
    return placed_corner(own, instance, corner);
}

/* A mesh without its deleted faces. */
typedef struct packed_mesh {
    uint32_t indices[CORNERS], uv_indices[CORNERS], sizes[FACES], materials[FACES];
    float floats[CORNERS][3];
    ov2_uv_set uvs;
} packed_mesh;

static ov2_mesh pack_mesh(const test_mesh *own, packed_mesh *packed) {
    size_t faces = 0, corners = 0;
    for (size_t face = 0, first = 0; face < own->face_count; first += own->sizes[face++]) {
        for (size_t c = first; !own->is_deleted[face] && c < first + own->sizes[face]; c++) {
            packed->uv_indices[corners] = (uint32_t)c;
            packed->indices[corners++] = own->indices[c];
        }
        packed->sizes[faces] = own->sizes[face];
        packed->materials[faces] = own->materials[face];
        faces += !own->is_deleted[face];
    }
    assert_true(faces > 0);
    packed->uvs =
        (ov2_uv_set){{own->uvs, .count = own->corner_count}, .indices = packed->uv_indices};
    for (size_t i = 0; i < 3 * own->vertex_count; i++) {
        packed->floats[i / 3][i % 3] = (float)own->vertices[i / 3].at[i % 3];
    }
    return (ov2_mesh){sizeof(ov2_mesh),
                      {shop.has_floats ? (const void *)packed->floats : own->vertices,
                       own->vertex_count, .type = shop.has_floats ? OV2_FLOAT : OV2_DOUBLE},
                      faces,
                      packed->sizes,
                      packed->indices,
                      packed->materials,
                      &packed->uvs,
                      .uv_set_count = shop.has_uvs};
}

const ov2_scene *scene_of(const test_scene *own) {
    static packed_mesh packed[MESHES];
    static ov2_mesh meshes[MESHES];
    static ov2_instance instances[INSTANCES];
    static point posed[CORNERS];
    static ov2_scene scene;
    for (size_t i = 0; i < own->mesh_count; i++) {
        meshes[i] = pack_mesh(&own->meshes[i], &packed[i]);
    }
    for (size_t i = 0; i < own->instance_count; i++) {
        instances[i] = (ov2_instance){sizeof(ov2_instance), own->placed_meshes[i],
                                      .transform = own->transforms[i]};
    }
    if (shop.skinning) {
        instances[0].positions =
            (ov2_vectors){posed, .count = own->meshes[own->placed_meshes[0]].vertex_count};
        for (size_t i = 0; i < instances[0].positions.count; i++) {
            posed[i] = posed_vertex(own, 0, i);
        }
    }
    scene = (ov2_scene){sizeof scene,
                        meshes,
                        own->mesh_count,
                        shop.materials,
                        MATERIALS,
                        instances,
                        .instance_count = own->instance_count};
    return &scene;
}

static void apply_edit(const ov2_edit *edit) {
    test_mesh *mesh = &shop.after.meshes[edit->mesh];
    const ov2_mesh_limits *limits = &shop.mesh_limits[edit->mesh];
    assert_non_null(ov2_report_finding(ov2_plan_before(shop.plan), edit->finding));
    for (int axis = 0; edit->kind == OV2_EDIT_MOVE_INSTANCE && axis < 3; axis++) {
        assert_false(shop.instance_limits[edit->instance].no_moves);
        shop.after.transforms[edit->instance][4 * axis + 3] += edit->move[axis];
    }
    for (size_t i = 0; i < edit->count; i++) {
        if (edit->kind == OV2_EDIT_SPLIT_VERTICES) {
            assert_false(limits->no_splits);
            assert_in_range(edit->vertices[i], shop.before.meshes[edit->mesh].vertex_count,
                            mesh->vertex_count);
            mesh->vertex_count += edit->vertices[i] == mesh->vertex_count;
            mesh->vertices[edit->vertices[i]] = mesh->vertices[mesh->indices[edit->corners[i]]];
            mesh->indices[edit->corners[i]] = edit->vertices[i];
        } else if (edit->kind == OV2_EDIT_MOVE_VERTICES) {
            assert_true(!limits->no_moves && edit->vertices[i] < mesh->vertex_count);
            memcpy(&mesh->vertices[edit->vertices[i]], edit->positions + 3 * i, sizeof(point));
        } else {
            assert_false(limits->no_deletions || mesh->is_deleted[edit->faces[i]]);
            mesh->is_deleted[edit->faces[i]] = true;
        }
    }
}

static void apply_plan(void) {
    memcpy(shop.after.meshes, shop.before.meshes, shop.before.mesh_count * sizeof(test_mesh));
    memcpy(shop.after.placed_meshes, shop.before.placed_meshes, sizeof shop.after.placed_meshes);
    memcpy(shop.after.transforms, shop.before.transforms, sizeof shop.after.transforms);
    shop.after.mesh_count = shop.before.mesh_count;
    shop.after.instance_count = shop.before.instance_count;
    const ov2_edit *edit;
    for (size_t i = 0; (edit = ov2_plan_edit(shop.plan, i)); i++) {
        assert_true(i == 0 || ov2_plan_edit(shop.plan, i - 1)->kind <= edit->kind);
        apply_edit(edit);
    }
}

/* Twice the area, along the normal, of the triangle of a face's first three corners. */
static point normal_at(const test_scene *own, size_t instance, size_t first) {
    point a = placed_corner(own, instance, first), b = placed_corner(own, instance, first + 1),
          c = placed_corner(own, instance, first + 2), normal;
    for (int axis = 0; axis < 3; axis++) {
        int u = (axis + 1) % 3, v = (axis + 2) % 3;
        normal.at[axis] =
            (b.at[u] - a.at[u]) * (c.at[v] - a.at[v]) - (b.at[v] - a.at[v]) * (c.at[u] - a.at[u]);
    }
    return normal;
}

typedef struct moved_corner {
    point before, after;
    size_t part;
    size_t next; /* round its face */
} moved_corner;

/* Also checks that no face has turned over. The placements of a shared mesh are different parts. */
static size_t list_moved_corners(moved_corner *corners) {
    size_t count = 0;
    for (size_t i = 0; i < shop.before.instance_count; i++) {
        const test_mesh *mesh = &shop.after.meshes[shop.before.placed_meshes[i]];
        size_t copy = 0;
        for (size_t k = 0; k < i; k++) {
            copy += shop.before.placed_meshes[k] == shop.before.placed_meshes[i];
        }
        for (size_t face = 0, first = 0; face < mesh->face_count; first += mesh->sizes[face++]) {
            if (mesh->is_deleted[face]) {
                continue;
            }
            point was = normal_at(&shop.before, i, first), is = normal_at(&shop.after, i, first);
            assert_true(was.at[0] * is.at[0] + was.at[1] * is.at[1] + was.at[2] * is.at[2] > 0);
            for (size_t c = first; c < first + mesh->sizes[face]; c++) {
                corners[count] = (moved_corner){
                    placed_corner(&shop.before, i, c), placed_corner(&shop.after, i, c),
                    mesh->parts[face] * INSTANCES + copy,
                    count + 1 - (c + 1 == first + mesh->sizes[face] ? mesh->sizes[face] : 0)};
                count++;
            }
        }
    }
    return count;
}

static point nearest_on_edge(point own, point from, point to) {
    double along = 0, squared = 0;
    for (int axis = 0; axis < 3; axis++) {
        along += (own.at[axis] - from.at[axis]) * (to.at[axis] - from.at[axis]);
        squared += (to.at[axis] - from.at[axis]) * (to.at[axis] - from.at[axis]);
    }
    for (int axis = 0; axis < 3; axis++) {
        from.at[axis] += (to.at[axis] - from.at[axis]) * fmin(fmax(along / squared, 0), 1);
    }
    return from;
}

static double distance_to_edge(point own, point from, point to) {
    return distance_between(own, nearest_on_edge(own, from, to));
}

/* Whether a point has gone from an edge into its face, where it leaves no slit. */
static bool is_inside_edge(const moved_corner *corners, const moved_corner *from, point own,
                           double near) {
    const moved_corner *to = &corners[from->next];
    point third = corners[to->next].after, foot = nearest_on_edge(own, from->after, to->after);
    double along = 0, squared = 0, inward = 0;
    for (int axis = 0; axis < 3; axis++) {
        double edge = to->after.at[axis] - from->after.at[axis];
        along += (third.at[axis] - foot.at[axis]) * edge;
        squared += edge * edge;
    }
    for (int axis = 0; axis < 3; axis++) {
        third.at[axis] -= (to->after.at[axis] - from->after.at[axis]) * along / squared;
    }
    double height = distance_between(third, foot);
    for (int axis = 0; axis < 3; axis++) {
        inward += (own.at[axis] - foot.at[axis]) * (third.at[axis] - foot.at[axis]) / height;
    }
    return inward > near / 2 && distance_to_edge(own, foot, third) <= near;
}

/* Whether one side of a T-junction still ends on the other. */
static bool is_lapped(const moved_corner *corners, size_t count, const moved_corner *own,
                      const moved_corner *edge, double near) {
    point foot = nearest_on_edge(own->after, edge->after, corners[edge->next].after);
    bool laps = is_inside_edge(corners, edge, own->after, near);
    for (const moved_corner *other = corners; !laps && other < corners + count; other++) {
        laps = other->part == own->part &&
               distance_to_edge(own->before, other->before, corners[other->next].before) <= near &&
               is_inside_edge(corners, other, foot, near);
    }
    return laps;
}

/* In one part, a corner stays on each corner and edge that it was on, but for rounding and laps. */
static void check_seams(const moved_corner *corners, size_t count) {
    double gap = ov2_report_summary(ov2_plan_before(shop.plan))->gap;
    for (const moved_corner *own = corners; own < corners + count; own++) {
        double rounding = 0x1p-22 * distance_between(own->before, AT(0, 0, 0));
        double on = 1e-9 + (shop.has_floats ? rounding / 2 : 0), near = gap / 50 + 2 * rounding;
        for (const moved_corner *from = corners; from < corners + count; from++) {
            const moved_corner *to = &corners[from->next];
            if (own->part != from->part ||
                distance_to_edge(own->before, from->before, to->before) > on) {
                continue;
            }
            if (distance_between(own->before, from->before) <= on) {
                assert_near(distance_between(own->after, from->after), 0, near);
            } else if (distance_to_edge(own->after, from->after, to->after) > near) {
                assert_true(is_lapped(corners, count, own, from, near));
            }
        }
    }
}

static void check_corners(const ov2_plan_summary *summary) {
    static moved_corner corners[INSTANCES * CORNERS];
    size_t count = list_moved_corners(corners);
    double largest = 0;
    for (size_t i = 0; i < count; i++) {
        largest = fmax(largest, distance_between(corners[i].before, corners[i].after));
    }
    check_seams(corners, count);
    assert_true(largest <= summary->max_move * (1 + 1e-6));
    assert_near(largest, summary->largest_move, 1e-9);
}

static size_t count_errors(const test_scene *own) {
    ov2_report *report;
    assert_int_equal(ov2_audit(scene_of(own), &shop.audit, &report, NULL), OV2_OK);
    size_t errors = ov2_report_summary(report)->errors;
    ov2_report_free(report);
    return errors;
}

const ov2_plan_summary *mend(void) {
    ov2_plan_free(shop.plan);
    assert_int_equal(
        ov2_repair_plan(scene_of(&shop.before), &shop.audit, &shop.options, &shop.plan, NULL),
        OV2_OK);
    const ov2_plan_summary *summary = ov2_plan_summary_of(shop.plan);
    apply_plan();
    check_corners(summary);
    if (!shop.options.filter.choose) {
        assert_int_equal(summary->mended + summary->left,
                         ov2_report_summary(ov2_plan_before(shop.plan))->errors);
        assert_int_equal(count_errors(&shop.after) == 0, summary->left == 0);
    }
    ov2_plan *again;
    assert_int_equal(
        ov2_repair_plan(scene_of(&shop.after), &shop.audit, &shop.options, &again, NULL), OV2_OK);
    assert_true(summary->left > 0 || ov2_plan_edit(again, 0) == NULL);
    ov2_plan_free(again);
    return summary;
}

const ov2_plan_summary *mend_all(void) {
    const ov2_plan_summary *summary = mend();
    assert_int_equal(summary->left, 0);
    assert_true(summary->mended > 0);
    return summary;
}

void expect_left(ov2_obstacle obstacle) {
    const ov2_plan_summary *summary = mend();
    assert_true(summary->left == 1 && summary->edits == 0);
    assert_string_equal(ov2_obstacle_name(ov2_plan_leftover(shop.plan, 0)->obstacle),
                        ov2_obstacle_name(obstacle));
    assert_null(ov2_plan_leftover(shop.plan, 1));
}

void add_wall_and_decal(void) {
    clear_shop();
    begin_object();
    add_sheet(0, 0, 2, 2, 0);
    shop.material = 1;
    add_sheet(0.5, 0.5, 1, 1, 0);
}

double z_after(size_t instance, size_t face) {
    return corner_of(&shop.after, instance, face, 0).at[2];
}

bool choose_all(void *user, const ov2_scene *scene, const ov2_report *report, bool *fails) {
    (void)scene;
    for (size_t i = 0; ov2_report_finding(report, i); i++) {
        fails[i] = !user || ov2_report_finding(report, i)->place[0] < *(const double *)user;
    }
    return true;
}
