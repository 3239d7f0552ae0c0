#include "tests/robust/town.h"

#include "tests/robust/workloads.h"

enum {
    GROUND,
    DECALS,
    CRATE,
    SIGN,
    FAR_SIGN,
    MESHES,
    CRATES = 6,
    MOST_FACES = (LARGEST_TOWN + 3) * LARGEST_TOWN
};

typedef struct vertex {
    float position[3], uvs[2][2];
} vertex;

static struct {
    vertex vertices[4 * MOST_FACES];
    uint32_t face_sizes[MOST_FACES], face_materials[MOST_FACES];
    size_t vertex_count, face_count;
    ov2_uv_set uv_sets[MESHES][2];
    ov2_mesh meshes[MESHES], *mesh;
    double transforms[CRATES][12];
    ov2_instance instances[MESHES + CRATES];
    ov2_scene scene;
} town;

static const ov2_material materials[] = {
    {sizeof(ov2_material), .texture_size = {512, 256}},
    {sizeof(ov2_material), .double_sided = true},
    {sizeof(ov2_material), .uv_transforms = &(ov2_uv_transform){{0.5, 0, 0.75, 0, 0.25, 0}}, 1}};

static void begin_mesh(int index) {
    const vertex *first = &town.vertices[town.vertex_count];
    for (int set = 0; set < 2; set++) {
        town.uv_sets[index][set] =
            (ov2_uv_set){.coordinates = {first->uvs[set], 0, sizeof *first, OV2_FLOAT}};
    }
    town.mesh = &town.meshes[index];
    *town.mesh = (ov2_mesh){sizeof(ov2_mesh),
                            {first->position, 0, sizeof *first, OV2_FLOAT},
                            .face_sizes = &town.face_sizes[town.face_count],
                            .face_materials = &town.face_materials[town.face_count],
                            town.uv_sets[index],
                            index == FAR_SIGN ? 1 : 2};
    town.instances[index] = (ov2_instance){sizeof(ov2_instance), .mesh = (uint32_t)index};
}

static void add_vertex(double x, double y, double z, ov2_vec2 uv, ov2_vec2 second_uv) {
    town.vertices[town.vertex_count++] =
        (vertex){{(float)x, (float)y, (float)z},
                 {{(float)uv.x, (float)uv.y}, {(float)second_uv.x, (float)second_uv.y}}};
    ov2_uv_set *sets = town.uv_sets[town.mesh - town.meshes];
    sets[0].coordinates.count = sets[1].coordinates.count = ++town.mesh->positions.count;
}

static void end_face(uint32_t size, uint32_t material) {
    town.face_sizes[town.face_count] = size;
    town.face_materials[town.face_count++] = material;
    town.mesh->face_count++;
}

static const int square[4][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};

/* Each UV is jittered, and one in twenty so far that it folds the layout. */
static void add_ground_quad(int side, int column, int row, double lift, double shift) {
    for (int c = 0; c < 4; c++) {
        int x = column + square[c][0], y = row + square[c][1];
        rng random = {(uint64_t)(x * 1000 + y)};
        double jitter = random_int(&random, 0, 19) ? random_real(&random, 0, 0.3) : 1.4;
        ov2_vec2 uv = {(x + jitter) / side + shift, (double)y / side};
        add_vertex(x, y, 3 + lift + random_real(&random, 0, 0.2), uv,
                   (ov2_vec2){(x + shift) / (side + 1), uv.y});
    }
    end_face(4, 0);
}

/* Its sides are stacked in set 0, and crowded in set 1, where one has no area. */
static void add_cube(void) {
    for (int face = 0; face < 6; face++) {
        for (int c = 0; c < 4; c++) {
            const int *corner = square[face % 2 ? c : 3 - c];
            double at[3];
            at[face / 2] = face % 2;
            at[(face / 2 + 1) % 3] = corner[0];
            at[(face / 2 + 2) % 3] = corner[1];
            add_vertex(at[0], at[1], at[2], (ov2_vec2){corner[0], corner[1]},
                       (ov2_vec2){(face + 0.999 * corner[0]) / 6, face ? corner[1] : 0});
        }
        end_face(4, 1);
    }
}

static void add_sign(double shift) {
    ov2_vec2 comb[COMB_CORNERS];
    draw_comb(comb);
    for (int c = 0; c < COMB_CORNERS; c++) {
        add_vertex(comb[c].x + shift, -1, comb[c].y, (ov2_vec2){comb[c].x + shift, comb[c].y},
                   comb[c]);
    }
    end_face(COMB_CORNERS, 2);
}

/* The first is the slab. The rest stand on it in pairs that overlap: turned, or mirrored. */
static void place_crates(void) {
    for (int i = 0; i < CRATES; i++) {
        int pair = (i + 1) / 2;
        double slab[12] = {20, 0, 0, -5, 0, 20, 0, -5, 0, 0, 1, -1};
        double turned[12] = {0.6, -0.8, 0, 3 * pair, 0.8, 0.6, 0, 1, 0, 0, 1, 0};
        double mirrored[12] = {-1, 0, 0, 3 * pair, 0, 1, 0, 1, 0, 0, 1, 0};
        memcpy(town.transforms[i], i == 0 ? slab : i % 2 ? turned : mirrored, sizeof slab);
        town.instances[MESHES + i] =
            (ov2_instance){sizeof(ov2_instance), CRATE, .transform = town.transforms[i]};
    }
}

const ov2_scene *build_town(int side) {
    town.vertex_count = town.face_count = 0;
    begin_mesh(GROUND);
    for (int i = 0; i < side * side; i++) {
        add_ground_quad(side, i % side, i / side, 0, 0);
    }
    begin_mesh(DECALS);
    rng random = {6};
    for (int i = 0; i < 2 * side; i++) {
        int at = random_int(&random, 0, side * side - 1);
        add_ground_quad(side, at % side, at / side, 2e-5, i % 3 * 0.49);
    }
    begin_mesh(CRATE);
    add_cube();
    for (uint32_t level = 0; level < 2; level++) {
        begin_mesh(SIGN + (int)level);
        town.mesh->variant = (ov2_variant){1, level};
        add_sign(0);
        add_sign(0.51);
    }
    place_crates();
    town.scene = (ov2_scene){sizeof(ov2_scene),
                             town.meshes,
                             MESHES,
                             materials,
                             3,
                             town.instances,
                             .instance_count = MESHES + CRATES};
    return &town.scene;
}
