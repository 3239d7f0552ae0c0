/* The scene and the UV layouts, for the viewer. */
#include "report/pictures/labels.h"
#include "report/pictures/layouts.h"
#include "report/pictures/packer.h"
#include "report/text/overview.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_DRESSINGS_SEARCHED = 64 /* of one mesh; past that, like ones may be stored twice */
};

/* A mesh in one pose and one set of materials. Its points are given from the first of them. */
typedef struct packed_shape {
    drawn_point origin;
    const uint32_t *materials;
    uint32_t earlier; /* the last one before it of the same mesh at rest, plus 1 */
} packed_shape;

typedef struct shape_table {
    list shapes;           /* packed_shape */
    uint32_t *of_instance; /* OV2_NONE for one that is left out */
    uint32_t *latest;      /* for each mesh, its last shape at rest, plus 1 */
} shape_table;

static void put_drawing(packer *state, size_t width, drawn_point origin) {
    stream_writer *streams = &state->streams;
    const drawn_point *points = state->drawn.points.items;
    const drawn_triangle *triangles = state->drawn.triangles.items;
    size_t point_count = state->drawn.points.count, count = state->drawn.triangles.count;
    put_json_whole(state->json, "points", begin_stream(streams, point_count, width));
    for (size_t i = 0; i < point_count; i++) {
        for (size_t axis = 0; axis < width; axis++) {
            stream_float(streams, points[i].at[axis] - origin.at[axis]);
        }
    }
    put_json_whole(state->json, "corners", begin_stream(streams, count, 3));
    bool cut = false;
    for (size_t i = 0; i < count; i++) {
        cut |= !(triangles[i].flags & STARTS_FACE);
        for (size_t c = 0; c < 3; c++) {
            stream_whole(streams, triangles[i].corners[c]);
        }
    }
    if (cut) {
        put_json_whole(state->json, "flags", begin_stream(streams, count, 1));
        for (size_t i = 0; i < count; i++) {
            stream_whole(streams, triangles[i].flags);
        }
    }
}

static ov2_instance instance_at(const ov2_scene *scene, size_t index) {
    static const double identity[12] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0};
    ov2_instance found = scene->instances[index];
    const ov2_mesh *mesh = &scene->meshes[found.mesh];
    found.transform = found.transform ? found.transform : identity;
    found.face_materials = found.face_materials ? found.face_materials : mesh->face_materials;
    found.excluded |= mesh->excluded || mesh->face_count == 0;
    return found;
}

static uint32_t find_shape(const shape_table *table, const ov2_instance *instance, size_t faces) {
    const uint32_t *materials = instance->face_materials;
    uint32_t next = instance->positions.data ? 0 : table->latest[instance->mesh];
    for (size_t tries = 0; next && table->shapes.items && tries < MOST_DRESSINGS_SEARCHED;
         tries++) {
        const packed_shape *shape = (const packed_shape *)table->shapes.items + next - 1;
        if (shape->materials == materials ||
            (shape->materials && materials &&
             memcmp(shape->materials, materials, faces * sizeof *materials) == 0)) {
            return next - 1;
        }
        next = shape->earlier;
    }
    return OV2_NONE;
}

static double placed_along(const double *transform, size_t axis, drawn_point point) {
    const double *row = transform + 4 * axis;
    return row[0] * point.at[0] + row[1] * point.at[1] + row[2] * point.at[2] + row[3];
}

/* Only if some are left out, so that counting faces would go wrong. */
static void put_face_numbers(packer *state, const ov2_mesh *mesh) {
    const drawn_triangle *triangles = state->drawn.triangles.items;
    size_t count = state->drawn.triangles.count, faces = 0;
    for (size_t i = 0; i < count; i++) {
        faces += (triangles[i].flags & STARTS_FACE) != 0;
    }
    if (faces < mesh->face_count) {
        put_json_whole(state->json, "faceNumbers", begin_stream(&state->streams, count, 1));
        for (size_t i = 0; i < count; i++) {
            stream_whole(&state->streams, triangles[i].face);
        }
    }
}

static bool put_shape(packer *state, const ov2_instance *instance, shape_table *table) {
    const ov2_scene *scene = &state->result->loaded->scene;
    const ov2_mesh *mesh = &scene->meshes[instance->mesh];
    packed_shape *shape = list_push(&table->shapes, sizeof *shape);
    clear_drawing(&state->drawn);
    if (!shape || !draw_mesh(&state->drawn, scene, instance->mesh,
                             instance->positions.data ? &instance->positions : &mesh->positions)) {
        return false;
    }
    const drawn_point *first = state->drawn.points.count ? state->drawn.points.items : NULL;
    *shape = (packed_shape){first ? *first : (drawn_point){{0}}, instance->face_materials,
                            table->latest[instance->mesh]};
    if (!instance->positions.data) {
        table->latest[instance->mesh] = (uint32_t)table->shapes.count;
    }
    for (size_t axis = 0; !state->has_origin && axis < 3; axis++) {
        state->origin.at[axis] = placed_along(instance->transform, axis, shape->origin);
    }
    state->has_origin = true;
    open_json_object(state->json, NULL);
    put_json_whole(state->json, "mesh", instance->mesh);
    if (!put_shading(state, instance->face_materials)) {
        return false;
    }
    put_drawing(state, 3, shape->origin);
    put_face_numbers(state, mesh);
    close_json_object(state->json);
    return true;
}

static bool put_shapes(packer *state, const ov2_scene *scene, shape_table *table) {
    open_json_array(state->json, "shapes");
    for (size_t i = 0; i < scene->instance_count; i++) {
        ov2_instance instance = instance_at(scene, i);
        size_t faces = scene->meshes[instance.mesh].face_count;
        table->of_instance[i] = instance.excluded ? OV2_NONE : find_shape(table, &instance, faces);
        if (!instance.excluded && table->of_instance[i] == OV2_NONE) {
            table->of_instance[i] = (uint32_t)table->shapes.count;
            if (!put_shape(state, &instance, table)) {
                return false;
            }
        }
    }
    close_json_array(state->json);
    return true;
}

static void put_instances(packer *state, const ov2_scene *scene, const shape_table *table) {
    const packed_shape *shapes = table->shapes.items;
    size_t count = scene->instance_count;
    put_json_whole(state->json, "instanceShapes",
                   stream_array(&state->streams, table->of_instance, count));
    put_json_whole(state->json, "instanceRows", begin_stream(&state->streams, count, 12));
    for (size_t i = 0; i < count; i++) {
        const double *transform = instance_at(scene, i).transform;
        uint32_t shape = table->of_instance[i];
        drawn_point from = shape < table->shapes.count ? shapes[shape].origin : (drawn_point){{0}};
        for (size_t axis = 0; axis < 3; axis++) {
            for (size_t column = 0; column < 3; column++) {
                stream_float(&state->streams, transform[4 * axis + column]);
            }
            stream_float(&state->streams,
                         placed_along(transform, axis, from) - state->origin.at[axis]);
        }
    }
}

bool pack_scene(packer *state) {
    const ov2_scene *scene = &state->result->loaded->scene;
    shape_table table = {.of_instance = calloc(scene->instance_count + 1, sizeof(uint32_t)),
                         .latest = calloc(scene->mesh_count + 1, sizeof(uint32_t))};
    bool ok = table.of_instance && table.latest && put_shapes(state, scene, &table);
    if (ok) {
        put_instances(state, scene, &table);
    }
    free(table.shapes.items);
    free(table.of_instance);
    free(table.latest);
    return ok;
}

/* The image under the layout that is drawn, if all its faces sample the same one. */
static bool put_backdrop(packer *state, const ov2_uv_group *group) {
    const ov2_scene *scene = &state->result->loaded->scene;
    const drawn_triangle *triangles = state->drawn.triangles.items;
    const ov2_texture *shared = NULL;
    uint32_t material = group->material;
    for (size_t i = 0; i < state->drawn.triangles.count; i++) {
        const uint32_t *materials = scene->meshes[triangles[i].mesh].face_materials;
        if (group->material == OV2_NONE) {
            material = materials ? materials[triangles[i].face] : OV2_NONE;
        }
        const ov2_texture *own =
            group->baked_image == OV2_NONE || group->material != OV2_NONE
                ? find_texture(scene, material, OV2_TEXTURE_COLOUR, group->uv_set)
                : NULL;
        own = own ? own : find_texture(scene, material, OV2_TEXTURE_BAKED, group->uv_set);
        if (!own || (shared && own->image != shared->image)) {
            return true;
        }
        shared = own;
    }
    return !shared || put_paint(state, material, shared);
}

static bool put_layout(packer *state, const layouts *all, size_t index, list *triangles) {
    const ov2_report *report = state->result->report;
    const ov2_uv_group *group = ov2_report_uv_group(report, index);
    if (!draw_layout(all, index, &state->drawn)) {
        return false;
    }
    json_writer *json = state->json;
    open_json_object(json, NULL);
    put_json_text(json, "name", group_label(state->result->loaded, group).text);
    open_json_array(json, "resolution");
    put_json_whole(json, NULL, group->resolution[0]);
    put_json_whole(json, NULL, group->resolution[1]);
    close_json_array(json);
    put_json_whole(json, "faces", group->face_count);
    put_json_whole(json, "islands", group->island_count);
    put_json_number(json, "twice", share_covered_twice(group), 4);
    put_drawing(state, 2, (drawn_point){{0}});
    if (!put_backdrop(state, group)) {
        return false;
    }
    uint32_t shared_kinds = 0;
    open_json_array(json, "marks");
    for (uint32_t i = all->first_finding[index]; i != OV2_NONE; i = all->next_finding[i]) {
        const ov2_finding *finding = ov2_report_finding(report, i);
        if (!list_finding_triangles(&state->drawn, finding, triangles)) {
            return false;
        }
        shared_kinds |= (uint32_t)looks_shared_on_purpose(state->result, i) << finding->kind;
        open_json_object(json, NULL);
        put_json_whole(json, "finding", i);
        put_json_flag(json, "overlaps", is_sized_by_area(finding->kind));
        put_json_whole(json, "triangles",
                       stream_array(&state->streams, triangles->items, triangles->count));
        close_json_object(json);
    }
    close_json_array(json);
    bool ok = shared_kinds == 0 || put_sharing_advice(state, group, shared_kinds);
    close_json_object(json);
    return ok;
}

bool pack_layouts(packer *state) {
    layouts all;
    list triangles = {0};
    bool ok = find_layouts(state->result, &all);
    put_json_flag(state->json, "vDown", state->result->loaded->v_points_down);
    open_json_array(state->json, "layouts");
    for (size_t i = 0; ok && i < all.group_count; i++) {
        ok = put_layout(state, &all, i, &triangles);
    }
    close_json_array(state->json);
    free(triangles.items);
    free_layouts(&all);
    return ok;
}
