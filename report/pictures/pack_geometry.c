/* The scene and the UV layouts, for the viewer. */
#include "report/pictures/labels.h"
#include "report/pictures/layouts.h"
#include "report/pictures/packer.h"

#include <stdlib.h>

/* A mesh, or one instance's pose of it. Its points are given from the first of them. */
typedef struct packed_shape {
    uint32_t number; /* from 1; 0 until it is packed */
    drawn_point origin;
} packed_shape;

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
    found.excluded |= mesh->excluded || mesh->face_count == 0;
    return found;
}

/* The meshes' shapes come first, then the poses. */
static size_t shape_slot(const ov2_scene *scene, size_t index) {
    ov2_instance instance = instance_at(scene, index);
    return instance.positions.data ? scene->mesh_count + index : instance.mesh;
}

static double placed_along(const double *transform, size_t axis, drawn_point point) {
    const double *row = transform + 4 * axis;
    return row[0] * point.at[0] + row[1] * point.at[1] + row[2] * point.at[2] + row[3];
}

static bool put_shapes(packer *state, const ov2_scene *scene, packed_shape *shapes) {
    open_json_array(state->json, "shapes");
    uint32_t count = 0;
    for (size_t i = 0; i < scene->instance_count; i++) {
        ov2_instance instance = instance_at(scene, i);
        packed_shape *shape = &shapes[shape_slot(scene, i)];
        if (instance.excluded || shape->number) {
            continue;
        }
        clear_drawing(&state->drawn);
        if (!draw_mesh(&state->drawn, scene, instance.mesh,
                       instance.positions.data ? &instance.positions
                                               : &scene->meshes[instance.mesh].positions)) {
            return false;
        }
        *shape = (packed_shape){++count, *(drawn_point *)state->drawn.points.items};
        for (size_t axis = 0; !state->has_origin && axis < 3; axis++) {
            state->origin.at[axis] = placed_along(instance.transform, axis, shape->origin);
        }
        state->has_origin = true;
        open_json_object(state->json, NULL);
        put_json_whole(state->json, "mesh", instance.mesh);
        put_drawing(state, 3, shape->origin);
        close_json_object(state->json);
    }
    close_json_array(state->json);
    return true;
}

static void put_instances(packer *state, const ov2_scene *scene, const packed_shape *shapes) {
    size_t count = scene->instance_count;
    put_json_whole(state->json, "instanceShapes", begin_stream(&state->streams, count, 1));
    for (size_t i = 0; i < count; i++) {
        bool drawn = !instance_at(scene, i).excluded;
        stream_whole(&state->streams, drawn ? shapes[shape_slot(scene, i)].number - 1 : OV2_NONE);
    }
    put_json_whole(state->json, "instanceRows", begin_stream(&state->streams, count, 12));
    for (size_t i = 0; i < count; i++) {
        const double *transform = instance_at(scene, i).transform;
        drawn_point from = shapes[shape_slot(scene, i)].origin;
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
    packed_shape *shapes = calloc(scene->mesh_count + scene->instance_count + 1, sizeof *shapes);
    bool ok = shapes && put_shapes(state, scene, shapes);
    if (ok) {
        put_instances(state, scene, shapes);
    }
    free(shapes);
    return ok;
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
    open_json_array(json, "marks");
    for (uint32_t i = all->first_finding[index]; i != OV2_NONE; i = all->next_finding[i]) {
        const ov2_finding *finding = ov2_report_finding(report, i);
        if (!list_finding_triangles(&state->drawn, finding, triangles)) {
            return false;
        }
        open_json_object(json, NULL);
        put_json_whole(json, "finding", i);
        put_json_flag(json, "overlaps", is_sized_by_area(finding->kind));
        put_json_whole(json, "triangles",
                       stream_array(&state->streams, triangles->items, triangles->count));
        close_json_object(json);
    }
    close_json_array(json);
    close_json_object(json);
    return true;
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
