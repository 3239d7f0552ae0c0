/* Turns the contents of an OBJ file into a model. Past the parser, only memory can run out. */
#include "formats/obj/obj.h"

#include "formats/obj/contents.h"
#include "model/attributes.h"
#include "model/building.h"
#include "model/rounding.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* An empty list stays NULL, which the audit reads as the usual value for every entry. */
static bool finish_numbers(pool *memory, list *numbers, size_t count, uint32_t usual,
                           const uint32_t **out) {
    if (numbers->count > 0 && !obj_pad_numbers(numbers, count, usual)) {
        return false;
    }
    *out = numbers->items;
    return building_hand_over(memory, numbers);
}

/* The stretch of the file's vectors that the indices use, which they are made relative to. Work
 * that is done for each vertex of each mesh would otherwise grow with the square of the file. */
static ov2_vectors narrow_to_used(const list *vectors, size_t width, list *indices) {
    uint32_t *index = indices->items;
    size_t count = indices->count;
    uint32_t first = OV2_NONE, end = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t next = index[i] + 1; /* OV2_NONE wraps to 0 */
        first = index[i] < first ? index[i] : first;
        end = next > end ? next : end;
    }
    for (size_t i = 0; first > 0 && i < count; i++) {
        index[i] -= index[i] == OV2_NONE ? 0 : first;
    }
    return (ov2_vectors){(const double *)vectors->items + first * width, end - first, 0,
                         OV2_DOUBLE};
}

static bool build_uv_set(const obj_contents *contents, obj_object *object, ov2_mesh *mesh) {
    if (object->uv_indices.count == 0) {
        return true;
    }
    ov2_uv_set *set = pool_allocate(contents->memory, 1, sizeof *set);
    if (!set) {
        return false;
    }
    mesh->uv_sets = set;
    mesh->uv_set_count = 1;
    set->coordinates = narrow_to_used(&contents->uvs, 2, &object->uv_indices);
    return finish_numbers(contents->memory, &object->uv_indices, object->position_indices.count,
                          OV2_NONE, &set->indices);
}

/* Some importers would smooth a face that has no normals, each in its own way. So where smoothing
 * is on, the last normal is an unknown one, for such faces. */
static bool add_unknown_normal(obj_contents *contents) {
    if (!contents->has_smoothing || contents->normals.count == 0) {
        return true;
    }
    float *normal = list_push(&contents->normals, sizeof(float[3]));
    if (normal) {
        attribute_fill(normal, 1, NAN);
    }
    return normal;
}

/* Before the positions' indices are made relative. */
static bool build_normals(const obj_contents *contents, obj_object *object, ov2_attribute *out) {
    list *own = &object->normal_indices;
    if (own->count == 0) {
        *out = contents->has_smoothing ? attribute_unknown() : (ov2_attribute){0};
        return true;
    }
    out->values = (ov2_vectors){contents->normals.items, contents->normals.count, 0, OV2_FLOAT};
    if (own->count == object->position_indices.count &&
        memcmp(own->items, object->position_indices.items, own->count * sizeof(uint32_t)) == 0) {
        return true;
    }
    uint32_t absent = contents->has_smoothing ? (uint32_t)contents->normals.count - 1 : OV2_NONE;
    uint32_t *index = own->items;
    for (size_t i = 0; absent != OV2_NONE && i < own->count; i++) {
        index[i] = index[i] == OV2_NONE ? absent : index[i];
    }
    return finish_numbers(contents->memory, own, object->position_indices.count, absent,
                          &out->indices);
}

/* Exporters write colours from 0 to 1, or to 255. */
static bool settle_colours(obj_contents *contents) {
    if (contents->colours.count == 0 || !obj_pad_colours(contents, contents->positions.count)) {
        return contents->colours.count == 0;
    }
    float *values = contents->colours.items;
    size_t count = 3 * contents->colours.count;
    double white = 1;
    for (size_t i = 0; i < count; i++) {
        white = values[i] >= 2 ? UINT8_MAX : white;
    }
    for (size_t i = 0; i < count; i++) {
        values[i] = isnan(values[i]) ? 1 : attribute_linear(values[i] / white);
    }
    return true;
}

/* For vectors that are numbered as the file's positions are. */
static void start_at(size_t first, ov2_vectors *vectors) {
    vectors->data = (const float *)vectors->data + 3 * first;
    vectors->count -= first;
}

static bool build_mesh(const obj_contents *contents, obj_object *object, ov2_mesh *mesh) {
    pool *memory = contents->memory;
    size_t faces = object->face_count;
    mesh->size = sizeof *mesh;
    mesh->face_count = faces;
    if (!build_normals(contents, object, &mesh->normals)) {
        return false;
    }
    mesh->positions = narrow_to_used(&contents->positions, 3, &object->position_indices);
    size_t first =
        (size_t)((const double *)mesh->positions.data - (double *)contents->positions.items) / 3;
    if (mesh->normals.values.data && !mesh->normals.indices) {
        start_at(first, &mesh->normals.values);
    }
    if (contents->has_polypaint) {
        mesh->colours = attribute_unknown();
    } else if (contents->colours.count > 0) {
        mesh->colours.values =
            (ov2_vectors){contents->colours.items, contents->colours.count, 0, OV2_FLOAT};
        start_at(first, &mesh->colours.values);
    }
    mesh->indices = object->position_indices.items;
    return build_uv_set(contents, object, mesh) &&
           building_hand_over(memory, &object->position_indices) &&
           finish_numbers(memory, &object->face_sizes, faces, 3, &mesh->face_sizes) &&
           finish_numbers(memory, &object->face_materials, faces, OV2_NONE, &mesh->face_materials);
}

/* A section for each run, and one for any faces before them. */
static bool build_sections(const obj_contents *contents, const obj_object *object, ov2_mesh *mesh,
                           const char *const **section_names) {
    const obj_group_run *runs = object->group_runs.items;
    if (object->group_runs.count == 0) {
        return true;
    }
    size_t lead = runs[0].first_face > 0, count = lead + object->group_runs.count;
    ov2_section *sections = pool_allocate(contents->memory, count, sizeof *sections);
    const char **names = pool_allocate(contents->memory, count, sizeof *names);
    if (!sections || !names) {
        return false;
    }
    for (size_t i = lead; i < count; i++) {
        obj_group_run run = runs[i - lead];
        sections[i].first_face = run.first_face;
        names[i] =
            run.group == OV2_NONE ? NULL : name_table_name(&contents->group_names, run.group);
    }
    mesh->sections = sections;
    mesh->section_count = count;
    *section_names = names;
    return true;
}

static bool build_meshes(obj_contents *contents, ov2_model *out) {
    obj_object *objects = contents->objects.items;
    ov2_mesh *meshes = pool_allocate(out->memory, contents->objects.count, sizeof *meshes);
    const char **names = pool_allocate(out->memory, contents->objects.count, sizeof *names);
    const char *const **sections =
        pool_allocate(out->memory, contents->objects.count, sizeof *sections);
    if (!meshes || !names || !sections || !settle_colours(contents) ||
        !add_unknown_normal(contents)) {
        return false;
    }
    out->scene.meshes = meshes;
    out->names.meshes = names;
    out->section_names = contents->group_names.names.count > 0 ? sections : NULL;
    for (size_t i = 0; i < contents->objects.count; i++) {
        if (objects[i].face_count == 0) {
            continue;
        }
        size_t mesh = out->scene.mesh_count++;
        const char *name = name_table_name(&contents->object_names, i);
        names[mesh] = *name ? name : NULL;
        if (!build_mesh(contents, &objects[i], &meshes[mesh]) ||
            !build_sections(contents, &objects[i], &meshes[mesh], &sections[mesh])) {
            return false;
        }
    }
    rounding_find_in_digits(out, OV2_DOUBLE);
    return building_hand_over(out->memory, &contents->positions) &&
           building_hand_over(out->memory, &contents->normals) &&
           building_hand_over(out->memory, &contents->colours) &&
           building_hand_over(out->memory, &contents->uvs);
}

static bool build_materials(const model_request *request, const obj_contents *contents,
                            ov2_model *out) {
    size_t count = contents->material_names.names.count;
    ov2_material *materials = pool_allocate(out->memory, count, sizeof *materials);
    const char **names = pool_allocate(out->memory, count, sizeof *names);
    if (!materials || !names) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        materials[i].size = sizeof *materials;
        names[i] = name_table_name(&contents->material_names, i);
    }
    out->scene.materials = materials;
    out->scene.material_count = count;
    out->names.materials = names;
    return obj_read_libraries(request, contents, materials);
}

void obj_free_contents(obj_contents *contents) {
    obj_object *objects = contents->objects.items;
    for (size_t i = 0; i < contents->objects.count; i++) {
        free(objects[i].group_runs.items);
        free(objects[i].position_indices.items);
        free(objects[i].uv_indices.items);
        free(objects[i].normal_indices.items);
        free(objects[i].face_sizes.items);
        free(objects[i].face_materials.items);
    }
    free(objects);
    free(contents->positions.items);
    free(contents->uvs.items);
    free(contents->normals.items);
    free(contents->colours.items);
    name_table_free(&contents->object_names);
    name_table_free(&contents->group_names);
    name_table_free(&contents->material_names);
    name_table_free(&contents->libraries);
}

/* The host's unit wins, since a header outlives the edits and conversions of its file. */
static bool place_meshes(const model_request *request, const obj_contents *contents,
                         ov2_model *out) {
    out->header_unit = out->has_given_unit ? 0 : contents->header_unit;
    return building_place_each_mesh(out->header_unit > 0 ? out->header_unit : request->options.unit,
                                    out);
}

bool obj_read(const model_request *request, ov2_model *out, read_error *error) {
    obj_contents contents = {.memory = out->memory};
    bool read = obj_parse(request, &contents, error) &&
                ((build_meshes(&contents, out) && build_materials(request, &contents, out) &&
                  place_meshes(request, &contents, out)) ||
                 read_fail_memory(error));
    obj_free_contents(&contents);
    return read;
}
