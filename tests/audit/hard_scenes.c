#include "tests/audit/hard_scenes.h"

#include "tests/support/crowds.h"

#include <stdlib.h>
#include <string.h>

static const double TURN = 6.283185307179586;

typedef struct vertex {
    double x, y, z, u, v;
} vertex;

/* The scene in hand. Its faces share no vertices, unless it has indices. */
typedef struct scene_parts {
    vertex *vertices;
    uint32_t *face_sizes, *face_materials, *indices;
    size_t vertex_count, face_count, capacity;
    size_t mesh_count, material_count, instance_count; /* meshes divide the faces evenly */
    bool double_sided, has_levels;
    const ov2_uv_transform *uv_transform;
    ov2_mesh *meshes;
    ov2_uv_set *uv_sets;
    ov2_material *materials;
    ov2_instance *instances;
    double (*transforms)[12];
    ov2_audit_options options;
} scene_parts;

static scene_parts parts;

static void *resized(void *block, size_t count, size_t size) {
    void *moved = realloc(block, (count + 1) * size);
    if (!moved) {
        abort();
    }
    return moved;
}

static void add_vertex(vertex added) {
    if (parts.vertex_count == parts.capacity) {
        parts.capacity = 2 * parts.capacity + 64;
        parts.vertices = resized(parts.vertices, parts.capacity, sizeof added);
        parts.face_sizes = resized(parts.face_sizes, parts.capacity, sizeof(uint32_t));
    }
    parts.vertices[parts.vertex_count++] = added;
}

static void end_face(size_t corners) {
    parts.face_sizes[parts.face_count++] = (uint32_t)corners;
}

/* Its UVs are its x and y. */
static vertex at(double x, double y, double z) {
    return (vertex){x, y, z, x, y};
}

static vertex on_circle(double turns, double radius, double z) {
    return at(0.5 + radius * cos(TURN * turns), 0.5 + radius * sin(TURN * turns), z);
}

static void add_triangle(vertex a, vertex b, vertex c) {
    add_vertex(a);
    add_vertex(b);
    add_vertex(c);
    end_face(3);
}

static void add_quad(vertex a, vertex b, vertex c, vertex d) {
    add_vertex(a);
    add_vertex(b);
    add_vertex(c);
    add_vertex(d);
    end_face(4);
}

static void add_rectangle(double x, double y, double width, double height, double z) {
    add_quad(at(x, y, z), at(x + width, y, z), at(x + width, y + height, z), at(x, y + height, z));
}

static void add_crowd(crowd_kind kind, size_t count) {
    for (size_t i = 0; i < 3 * count; i++) {
        ov2_vec2 corner = crowd_corner(kind, count, i / 3, i % 3);
        add_vertex(at(corner.x, corner.y, 0));
        if (i % 3 == 2) {
            end_face(3);
        }
    }
}

static size_t side_for(size_t count) {
    return (size_t)ceil(sqrt((double)count));
}

/* Squares in rows, of which each fills this share of its cell's width. */
static void add_squares(size_t count, double fill, size_t copies) {
    size_t side = side_for(count);
    double cell = 1 / (double)side;
    for (size_t i = 0; i < count * copies; i++) {
        size_t column = i / copies % side, row = i / copies / side;
        double shift = 0.1 * cell * (double)(i % copies);
        add_rectangle((double)column * cell + shift, (double)row * cell, fill * cell, fill * cell,
                      0);
    }
}

static void sheet(size_t size) {
    add_crowd(CROWD_SHEET, size);
}

static void indexed_sheet(size_t size) {
    size_t side = side_for(size / 2), across = side + 1;
    for (size_t i = 0; i < across * across; i++) {
        ov2_vec2 corner = sheet_vertex(i % across, i / across, side);
        add_vertex(at(corner.x, corner.y, 0));
    }
    parts.face_count = 2 * side * side;
    parts.indices = resized(NULL, 3 * parts.face_count, sizeof(uint32_t));
    for (size_t i = 0; i < 3 * parts.face_count; i++) {
        size_t steps[6] = {0, 1, across, 1, across + 1, across};
        parts.indices[i] = (uint32_t)(i / 6 / side * across + i / 6 % side + steps[i % 6]);
    }
    free(parts.face_sizes);
    parts.face_sizes = NULL;
}

/* In random order, with one face out of range, so that memory is read out of order for islands. */
static void shuffled_lightmap(size_t size) {
    sheet(size);
    rng random = {1};
    for (size_t face = size; face-- > 1;) {
        size_t other = (size_t)(random_bits(&random) % face);
        for (size_t c = 0; c < 3; c++) {
            vertex moved = parts.vertices[3 * face + c];
            parts.vertices[3 * face + c] = parts.vertices[3 * other + c];
            parts.vertices[3 * other + c] = moved;
        }
    }
    add_rectangle(0.99, 0.5, 0.1, 0.1, 0);
    parts.options.profile = OV2_PROFILE_LIGHTMAP;
}

static void doubled_sheet(size_t size) {
    sheet(size / 2);
    sheet(size / 2);
    for (size_t i = parts.vertex_count / 2; i < parts.vertex_count; i++) {
        parts.vertices[i].z = 1e-5;
    }
    parts.options.keep_regions = true;
}

static void sheet_in_levels(size_t size) {
    sheet(size / 2);
    sheet(size / 2);
    parts.mesh_count = 2;
    parts.has_levels = true;
}

static void random_triangles(size_t size) {
    add_crowd(CROWD_HEAP, size);
    parts.options.keep_regions = true;
}

static void copies(size_t size) {
    add_crowd(CROWD_STACK, size);
}

static void mixed_sizes(size_t size) {
    add_crowd(CROWD_MIXED, size);
}

static void slivers(size_t size) {
    add_crowd(CROWD_SLIVERS, size);
}

static void cone(size_t size) {
    for (size_t i = 0; i < size; i++) {
        add_triangle(on_circle((double)i / (double)size, 0.5, 0),
                     on_circle((double)(i + 1) / (double)size, 0.5, 0), at(0.5, 0.5, 1));
    }
}

/* Long thin triangles in all directions. Their UVs cross one another. */
static void hair(size_t size) {
    rng random = {2};
    for (size_t i = 0; i < size; i++) {
        double ends[6];
        for (int k = 0; k < 6; k++) {
            ends[k] = random_real(&random, 0, 1);
        }
        add_triangle(at(ends[0], ends[1], ends[2]), at(ends[3], ends[4], ends[5]),
                     at(ends[3] + 1e-5, ends[4], ends[5]));
    }
}

/* One on the other. Each cap is a fan from a corner of its rim, and the two start apart. */
static void cylinders(size_t sides) {
    double step = 1 / (double)sides;
    for (int level = 0; level < 2; level++) {
        for (size_t i = 0; i < sides; i++) {
            double start = 0.25 * level, from = start + step * (double)i, to = from + step;
            add_quad(on_circle(from, 0.5, level), on_circle(to, 0.5, level),
                     on_circle(to, 0.5, level + 1), on_circle(from, 0.5, level + 1));
            if (i > 0 && i + 1 < sides) {
                add_triangle(on_circle(start, 0.5, level), on_circle(to, 0.5, level),
                             on_circle(from, 0.5, level));
                add_triangle(on_circle(start, 0.5, level + 1), on_circle(from, 0.5, level + 1),
                             on_circle(to, 0.5, level + 1));
            }
        }
    }
    parts.double_sided = true;
    parts.options.checks = OV2_CHECK_ZFIGHT;
}

static void add_box(const double low[3], const double high[3]) {
    for (int face = 0; face < 6; face++) {
        int axis = face / 2, next = (axis + 1) % 3, last = (axis + 2) % 3;
        for (int i = 0; i < 4; i++) {
            int step = face % 2 ? i : 3 - i;
            double corner[3];
            corner[axis] = (face % 2 ? high : low)[axis];
            corner[next] = (step == 1 || step == 2 ? high : low)[next];
            corner[last] = (step >= 2 ? high : low)[last];
            add_vertex(at(corner[0], corner[1], corner[2]));
        }
        end_face(4);
    }
}

/* A kit whose parts were all left at the origin. Many of their sides share planes. */
static void boxes_at_origin(size_t size) {
    rng random = {3};
    for (size_t i = 0; i < size; i++) {
        double low[3], high[3];
        for (int axis = 0; axis < 3; axis++) {
            high[axis] = random_int(&random, 1, 200) / 100.0;
            low[axis] = axis == 2 ? 0 : -high[axis];
        }
        add_box(low, high);
    }
    parts.double_sided = true;
}

/* Slanted, so that their boxes overlap, and too far apart to contest but too near for a cut. */
static void near_stacks(size_t size) {
    for (size_t i = 0; i < size; i++) {
        double z = i % 2 ? 1.2e-4 : 0;
        add_triangle(at(0, 0, z), at(1, 0, z + 0.1), at(0, 1, z + 0.1));
    }
    parts.options.checks = OV2_CHECK_ZFIGHT;
}

static void crossing_planks(size_t size) {
    size_t each_way = size / 2;
    double pitch = 1 / (double)each_way;
    for (size_t i = 0; i < each_way; i++) {
        add_rectangle((double)i * pitch, 0, pitch / 2, 1, 0);
        add_rectangle(0, (double)i * pitch, 1, pitch / 2, 0);
    }
    parts.options.gap = 1e-7;
}

static void plank_floors(size_t size) {
    size_t each_way = size / 2;
    double pitch = 40 / (double)each_way;
    for (size_t i = 0; i < each_way; i++) {
        add_rectangle((double)i * pitch, 0, pitch, 40, 0);
        add_rectangle(0, (double)i * pitch, 40, pitch, 0);
    }
    parts.options.checks = OV2_CHECK_ZFIGHT;
}

/* Every other corner is drawn in by this share of the radius. */
static void add_star(size_t corners, double depth) {
    for (size_t i = 0; i < corners; i++) {
        add_vertex(on_circle((double)i / (double)corners, i % 2 ? 0.5 * (1 - depth) : 0.5, 0));
    }
    end_face(corners);
}

static void convex_face(size_t corners) {
    add_star(corners, 0);
}

static void toothed_face(size_t corners) {
    add_star(corners, 0.001);
}

static void spiky_face(size_t corners) {
    add_star(corners, 0.9);
}

static void self_crossing_face(size_t corners) {
    rng random = {4};
    for (size_t i = 0; i < corners; i++) {
        double x = random_real(&random, 0, 1);
        add_vertex(at(x, random_real(&random, 0, 1), 0));
    }
    end_face(corners);
}

static void wrapped_sheet(size_t size) {
    sheet(size);
    for (size_t i = 0; i < parts.vertex_count; i++) {
        parts.vertices[i].u *= 30;
        parts.vertices[i].v *= 30;
    }
    parts.options.wrap = true;
    parts.options.profile = OV2_PROFILE_BAKE;
}

static void wrapped_slivers(size_t size) {
    hair(size);
    for (size_t i = 0; i < parts.vertex_count; i++) {
        parts.vertices[i].u *= (double)size;
        parts.vertices[i].v *= (double)size;
    }
    parts.options.wrap = true;
}

/* Edges in different tiles are collinear, which only the slowest exact arithmetic can show. */
static void wrapped_and_turned(size_t size) {
    static const ov2_uv_transform quarter_turn = {{0, -1, 0, 1, 0, 0}};
    for (size_t i = 0; i < size; i++) {
        double x = (double)i;
        add_triangle(at(x, 1e-200, 0), at(x + 1, 1e-200, 0),
                     at(x + (double)(i % 2), i % 4 < 2 ? 1 : 0.5, 0));
    }
    parts.uv_transform = &quarter_turn;
    parts.options.wrap = true;
}

/* Products of these underflow, so every sign needs exact arithmetic. */
static void tiny_uvs(size_t size) {
    add_crowd(CROWD_HEAP, size);
    for (size_t i = 0; i < parts.vertex_count; i++) {
        parts.vertices[i].u *= i % 2 ? 1e-300 : 1e-30;
        parts.vertices[i].v *= 1e-300;
    }
    parts.options.checks = OV2_CHECK_UV;
}

static void tight_islands(size_t size) {
    add_squares(size, 0.9, 1);
    parts.options.profile = OV2_PROFILE_BAKE;
    parts.options.resolution = 2048;
}

static void many_findings(size_t size) {
    add_squares(size, 0.5, 2);
    parts.options.resolution = 65536;
    parts.options.gap = 1e-7;
    parts.options.keep_regions = true;
}

static void many_meshes(size_t size) {
    add_squares(size, 0.5, 1);
    parts.mesh_count = parts.material_count = size;
}

static void many_instances(size_t size) {
    add_rectangle(0, 0, 1, 1, 0);
    parts.instance_count = size;
    parts.options.profile = OV2_PROFILE_LIGHTMAP;
}

static const struct {
    const char *name;
    void (*build)(size_t size);
    double size;
} recipes[] = {
    {"sheet", sheet, 1e6},
    {"indexed sheet", indexed_sheet, 1e6},
    {"shuffled lightmap", shuffled_lightmap, 1e6},
    {"doubled sheet", doubled_sheet, 1e6},
    {"sheet in two levels", sheet_in_levels, 1e6},
    {"random triangles", random_triangles, 1e5},
    {"copies of a square", copies, 1e5},
    {"mixed sizes", mixed_sizes, 1e5},
    {"slivers", slivers, 1e5},
    {"cone", cone, 1e5},
    {"hair", hair, 2e4},
    {"sides of two cylinders", cylinders, 2e4},
    {"boxes at the origin", boxes_at_origin, 1e3},
    {"two near stacks", near_stacks, 2e4},
    {"crossing planks", crossing_planks, 4e3},
    {"planks of two floors", plank_floors, 2e4},
    {"corners of a convex face", convex_face, 2e5},
    {"corners of a toothed face", toothed_face, 2e5},
    {"corners of a spiky face", spiky_face, 1e5},
    {"corners of a crossing face", self_crossing_face, 1e4},
    {"wrapped sheet", wrapped_sheet, 2e5},
    {"wrapped slivers", wrapped_slivers, 1e3},
    {"wrapped and turned", wrapped_and_turned, 2e3},
    {"tiny UVs", tiny_uvs, 1e5},
    {"tight islands", tight_islands, 5e5},
    {"separate overlaps", many_findings, 2e5},
    {"meshes and materials", many_meshes, 5e5},
    {"instances", many_instances, 5e5},
};

size_t hard_scene_count(void) {
    return sizeof recipes / sizeof *recipes;
}

static void make_meshes(void) {
    parts.meshes = resized(NULL, parts.mesh_count, sizeof *parts.meshes);
    parts.uv_sets = resized(NULL, parts.mesh_count, sizeof *parts.uv_sets);
    parts.face_materials = resized(NULL, parts.face_count, sizeof(uint32_t));
    for (size_t face = 0; face < parts.face_count; face++) {
        parts.face_materials[face] = (uint32_t)(face % parts.material_count);
    }
    size_t faces = parts.face_count / parts.mesh_count;
    size_t vertices = parts.vertex_count / parts.mesh_count;
    for (size_t m = 0; m < parts.mesh_count; m++) {
        const vertex *first = parts.vertices + m * vertices;
        parts.uv_sets[m] =
            (ov2_uv_set){.coordinates = {&first->u, vertices, .stride = sizeof *first}};
        parts.meshes[m] =
            (ov2_mesh){.size = sizeof(ov2_mesh),
                       .positions = {&first->x, vertices, .stride = sizeof *first},
                       .face_count = faces,
                       .face_sizes = parts.face_sizes ? parts.face_sizes + m * faces : NULL,
                       .indices = parts.indices,
                       .face_materials = parts.face_materials + m * faces,
                       .uv_sets = &parts.uv_sets[m],
                       .uv_set_count = 1,
                       .variant = {parts.has_levels, (uint32_t)m}};
    }
}

/* In rows, where each overlaps the next. */
static void make_instances(void) {
    parts.instances = resized(NULL, parts.instance_count, sizeof *parts.instances);
    parts.transforms = resized(NULL, parts.instance_count, sizeof *parts.transforms);
    size_t side = side_for(parts.instance_count);
    for (size_t i = 0; i < parts.instance_count; i++) {
        size_t row = i / side;
        double moves[12] = {1, 0, 0, 0.75 * (double)(i % side), 0, 1, 0, 2 * (double)row, 0,
                            0, 1, 0};
        memcpy(parts.transforms[i], moves, sizeof moves);
        parts.instances[i] = (ov2_instance){sizeof(ov2_instance), .transform = parts.transforms[i]};
    }
}

hard_scene build_hard_scene(size_t index, double scale) {
    free_hard_scene();
    parts.mesh_count = parts.material_count = 1;
    ov2_audit_defaults(&parts.options, sizeof parts.options);
    size_t size = (size_t)fmax(recipes[index].size * scale, 16);
    recipes[index].build(size);
    make_meshes();
    parts.materials = resized(NULL, parts.material_count, sizeof *parts.materials);
    for (size_t i = 0; i < parts.material_count; i++) {
        parts.materials[i] = (ov2_material){
            sizeof(ov2_material), .double_sided = parts.double_sided,
            .uv_transforms = parts.uv_transform, .uv_transform_count = parts.uv_transform != NULL};
    }
    if (parts.instance_count > 0) {
        make_instances();
    }
    ov2_scene scene = {sizeof scene,
                       parts.meshes,
                       parts.mesh_count,
                       parts.materials,
                       parts.material_count,
                       parts.instances,
                       .instance_count = parts.instance_count};
    return (hard_scene){recipes[index].name, size, scene, parts.options};
}

void free_hard_scene(void) {
    void *blocks[] = {parts.vertices,  parts.face_sizes, parts.face_materials,
                      parts.indices,   parts.meshes,     parts.uv_sets,
                      parts.materials, parts.instances,  parts.transforms};
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++) {
        free(blocks[i]);
    }
    parts = (scene_parts){0};
}
