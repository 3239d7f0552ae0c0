/* The size of the texture that a group's UVs lie on. */
#include "audit/fixed_point_sum.h"
#include "audit/uv_group.h"
#include "audit/uv_rules.h"

static const double USUAL_RESOLUTION = 2048, LARGEST_LIGHTMAP = 16384;

/* Grows with what the transform does to areas, on average over their directions. */
static double area_scale(const double *transform) {
    static const vec3 axes[3] = {{{1, 0, 0}}, {{0, 1, 0}}, {{0, 0, 1}}};
    double sum = 0;
    for (int i = 0; i < 3; i++) {
        vec3 normal =
            cross3(turned_by(transform, axes[i]), turned_by(transform, axes[(i + 1) % 3]));
        sum += dot3(normal, normal);
    }
    return sum;
}

uint32_t *ov2_smallest_instances(const audit *run) {
    const ov2_instance *instances = run->scene.instances;
    uint32_t *smallest = PAGED_NONES(run->allocator, run->meter, run->scene.mesh_count);
    FOR_EACH_METERED (i, smallest ? run->scene.instance_count : 0, run->meter, MEDIUM_WORK) {
        uint32_t *best = &smallest[instances[i].mesh];
        double scale = area_scale(instances[i].transform);
        if (!instances[i].excluded && scale > 0 &&
            (*best == OV2_NONE || scale < area_scale(instances[*best].transform))) {
            *best = (uint32_t)i;
        }
    }
    return smallest;
}

static double placed_area(const audit *run, const uv_source *source, uint32_t instance_index) {
    const scene_mesh *mesh = &run->scene.meshes[source->mesh];
    const ov2_instance *instance =
        instance_index == OV2_NONE ? &(ov2_instance){0} : &run->scene.instances[instance_index];
    const ov2_vectors *positions = positions_of(mesh, instance);
    vec3 corners[3];
    for (int c = 0; c < 3; c++) {
        corners[c] = position_at(positions, position_index(mesh, source->corners[c]));
    }
    vec3 normal = cross3(turned_by(instance->transform, minus3(corners[1], corners[0])),
                         turned_by(instance->transform, minus3(corners[2], corners[0])));
    return sqrt(dot3(normal, normal)) / 2;
}

/* The side at which the surface gets texels_per_unit along a metre. */
static double lightmap_side(const audit *run, const uv_group *group, const uint32_t *instances) {
    double density = run->options.texels_per_unit * run->options.texels_per_unit;
    double usual_tile = USUAL_RESOLUTION * USUAL_RESOLUTION;
    fixed_point_sum wanted = {0}, given = {0};
    FOR_EACH_METERED (i, group->count, run->meter, MEDIUM_WORK) {
        const uv_source *source = &group->sources[i];
        add_fixed_point(&wanted, density * placed_area(run, source, instances[source->mesh]));
        add_fixed_point(&given, usual_tile * tiles_in(group, i));
    }
    double tiles = total_of(given) > 0 ? total_of(given) / usual_tile : 1;
    return greater(lesser(round(sqrt(total_of(wanted) / tiles)), LARGEST_LIGHTMAP), 1);
}

/* Zero if no material knows its own. */
static ov2_vec2 largest_texture(const audit *run, const uv_group *group) {
    ov2_vec2 best = {0, 0};
    FOR_EACH_METERED (i, group->runs.count, run->meter, LIGHT_WORK) {
        uint32_t index = material_of_run(&run->scene, &group->runs.items[i]);
        const ov2_material *material = index == OV2_NONE ? NULL : &run->scene.materials[index];
        if (material && material->texture_size[0] && material->texture_size[1]) {
            ov2_vec2 size = {material->texture_size[0], material->texture_size[1]};
            double more = size.x * size.y - best.x * best.y;
            best = more > 0 || (more == 0 && size.x > best.x) ? size : best;
        }
    }
    return best;
}

static ov2_vec2 wanted_resolution(const audit *run, const uv_group *group,
                                  const uint32_t *smallest_instances) {
    ov2_vec2 known = run->options.texture_sizes ? largest_texture(run, group) : (ov2_vec2){0, 0};
    if (known.x > 0) {
        return known;
    }
    double side = run->options.resolution;
    if (side == 0) {
        side =
            is_for_lightmap(run) ? lightmap_side(run, group, smallest_instances) : USUAL_RESOLUTION;
    }
    return (ov2_vec2){side, side};
}

ov2_vec2 ov2_uv_resolution(const audit *run, const uv_group *group,
                           const uint32_t *smallest_instances) {
    ov2_vec2 size = wanted_resolution(run, group, smallest_instances);
    double most = (double)run->options.max_lightmap_size;
    return is_for_lightmap(run) && most > 0 ? (ov2_vec2){lesser(size.x, most), lesser(size.y, most)}
                                            : size;
}
