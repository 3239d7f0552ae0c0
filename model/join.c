/* One scene of several models. Their exclusions and limits have been applied already, each to its
 * own. Levels of detail are found anew, since each level may have a file. */
#include "model/allowance.h"
#include "model/naming.h"
#include "model/sections.h"
#include "model/warnings.h"
#include "support/pool.h"
#include "support/utf8.h"

#include <stdlib.h>
#include <string.h>

/* How many of each thing some models have, and so where the next one's numbers start. */
typedef struct tally {
    uint64_t meshes, materials, instances, nodes, omissions, objects, images;
} tally;

/* The numbers that a model uses for one kind of thing, in order. A host may choose any. */
typedef struct number_set {
    uint32_t *numbers;
    size_t count;
} number_set;

typedef struct joined_part {
    const ov2_model *model;
    tally first;
    number_set objects, images;
} joined_part;

typedef struct joining {
    ov2_model *out;
    joined_part *parts;
    size_t count;
    ov2_mesh *meshes;
    ov2_material *materials;
    ov2_instance *instances;
    ov2_node *nodes;
    omission *omissions;
    const char **mesh_names, **material_names;
    const char *const **section_names;
    uint64_t named_objects; /* the highest number that a name has given */
    uint32_t *instance_nodes, *mesh_members;
    const ov2_model **members;
    bool *v_down;
    bool out_of_memory;
} joining;

static uint64_t larger(uint64_t a, uint64_t b) {
    return a > b ? a : b;
}

static void *allocate(joining *work, uint64_t count, size_t item_size) {
    void *block = pool_allocate(work->out->memory, (size_t)count, item_size);
    work->out_of_memory |= !block;
    return block;
}

static int compare_numbers(const void *left, const void *right) {
    uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

static void drop_repeats(number_set *set) {
    qsort(set->numbers, set->count, sizeof *set->numbers, compare_numbers);
    size_t kept = 0;
    for (size_t i = 0; i < set->count; i++) {
        if (kept == 0 || set->numbers[kept - 1] != set->numbers[i]) {
            set->numbers[kept++] = set->numbers[i];
        }
    }
    set->count = kept;
}

static uint32_t renumbered(const number_set *set, uint32_t number, uint64_t first) {
    const uint32_t *at = bsearch(&number, set->numbers, set->count, sizeof number, compare_numbers);
    return (uint32_t)(first + (uint64_t)(at - set->numbers));
}

/* A host's NULL is left for the audit to refuse. */
static size_t count_sections(const ov2_mesh *mesh) {
    return mesh->sections ? mesh->section_count : 0;
}

/* False when out of memory. */
static bool gather_numbers(joining *work, joined_part *part) {
    const ov2_scene *scene = &part->model->scene;
    number_set *objects = &part->objects, *images = &part->images;
    size_t textures = 0, levels = scene->mesh_count + scene->instance_count;
    for (size_t i = 0; i < scene->mesh_count; i++) {
        levels += count_sections(&scene->meshes[i]);
    }
    for (size_t i = 0; i < scene->material_count; i++) {
        textures += scene->materials[i].texture_count;
    }
    objects->numbers = allocate(work, levels, sizeof(uint32_t));
    images->numbers = allocate(work, textures, sizeof(uint32_t));
    if (work->out_of_memory) {
        return false;
    }
    for (size_t i = 0; i < scene->mesh_count; i++) {
        objects->numbers[objects->count++] = scene->meshes[i].variant.object;
        for (size_t j = 0; j < count_sections(&scene->meshes[i]); j++) {
            objects->numbers[objects->count++] = scene->meshes[i].sections[j].variant.object;
        }
    }
    for (size_t i = 0; i < scene->instance_count; i++) {
        objects->numbers[objects->count++] = scene->instances[i].variant.object;
    }
    for (size_t i = 0; i < scene->material_count; i++) {
        for (size_t j = 0; j < scene->materials[i].texture_count; j++) {
            images->numbers[images->count++] = scene->materials[i].textures[j].image;
        }
    }
    drop_repeats(objects);
    drop_repeats(images);
    return true;
}

static tally tally_after(const joined_part *part) {
    const ov2_model *model = part->model;
    tally sum = part->first;
    return (tally){sum.meshes + model->scene.mesh_count,
                   sum.materials + model->scene.material_count,
                   sum.instances + model->scene.instance_count,
                   sum.nodes + model->names.node_count,
                   sum.omissions + model->omission_count,
                   sum.objects + part->objects.count,
                   sum.images + part->images.count};
}

/* A part with no name is called by its kind and its number in its own model, if those are given. */
static const char *name_part(joining *work, const ov2_model *model, const char *name,
                             const char *kind, size_t number) {
    char numbered[40];
    if (!name && !kind) {
        return model->name;
    }
    if (!name) {
        format_text(numbered, sizeof numbered, "%s %zu", kind, number);
        name = numbered;
    }
    size_t lead = strlen(model->name), size = strlen(name) + 1;
    char *whole = allocate(work, lead + strlen(": ") + size, 1);
    if (whole) {
        memcpy(whole, model->name, lead);
        whole[lead] = ':';
        whole[lead + 1] = ' ';
        memcpy(whole + lead + 2, name, size);
    }
    return whole;
}

static uint32_t shifted(uint32_t number, uint64_t first) {
    return number == OV2_NONE ? OV2_NONE : (uint32_t)(number + first);
}

/* A host's number for a material that does not exist stays one, for the audit to refuse. */
static const uint32_t *shift_materials(joining *work, const joined_part *part,
                                       const uint32_t *materials, size_t count) {
    uint32_t *numbers = materials ? allocate(work, count, sizeof *numbers) : NULL;
    for (size_t i = 0; numbers && i < count; i++) {
        uint32_t own = materials[i];
        bool is_valid = own == OV2_NONE || own < part->model->scene.material_count;
        numbers[i] = is_valid ? shifted(own, part->first.materials) : OV2_NONE - 1;
    }
    return numbers;
}

static void shift_material_variants(joining *work, const joined_part *part, ov2_mesh *mesh) {
    size_t count = mesh->material_variant_count;
    const uint32_t **variants = allocate(work, count, sizeof *variants);
    for (size_t i = 0; variants && i < count; i++) {
        variants[i] = shift_materials(work, part, mesh->material_variants[i], mesh->face_count);
    }
    mesh->material_variants = variants;
}

static void copy_sections(joining *work, ov2_mesh *mesh) {
    ov2_section *sections = allocate(work, mesh->section_count, sizeof *sections);
    for (size_t i = 0; sections && i < mesh->section_count; i++) {
        sections[i] = mesh->sections[i];
        sections[i].variant = (ov2_variant){0};
    }
    mesh->sections = sections;
}

static void add_meshes(joining *work, const joined_part *part) {
    const ov2_model *model = part->model;
    for (uint32_t i = 0; i < model->scene.mesh_count; i++) {
        size_t at = (size_t)part->first.meshes + i;
        ov2_mesh *mesh = &work->meshes[at];
        *mesh = model->scene.meshes[i];
        mesh->face_materials = shift_materials(work, part, mesh->face_materials, mesh->face_count);
        if (mesh->material_variants) {
            shift_material_variants(work, part, mesh);
        }
        if (mesh->sections) {
            copy_sections(work, mesh);
        }
        work->section_names[at] = section_names_of(model, i);
        mesh->variant = (ov2_variant){0};
        work->mesh_names[at] = name_part(work, model, name_at(model->names.meshes, i), "mesh", i);
        work->v_down[at] = mesh_v_points_down(model, i);
        work->mesh_members[at] = (uint32_t)(part - work->parts);
    }
}

static void add_materials(joining *work, const joined_part *part) {
    const ov2_model *model = part->model;
    for (uint32_t i = 0; i < model->scene.material_count; i++) {
        size_t at = (size_t)part->first.materials + i;
        ov2_material *material = &work->materials[at];
        *material = model->scene.materials[i];
        ov2_texture *textures = allocate(work, material->texture_count, sizeof *textures);
        for (size_t j = 0; textures && j < material->texture_count; j++) {
            textures[j] = material->textures[j];
            textures[j].image = renumbered(&part->images, textures[j].image, part->first.images);
        }
        material->textures = textures;
        work->material_names[at] =
            name_part(work, model, name_at(model->names.materials, i), "material", i);
    }
}

static void add_placements(joining *work, const joined_part *part) {
    const ov2_model *model = part->model;
    for (size_t i = 0; i < model->scene.instance_count; i++) {
        size_t at = (size_t)part->first.instances + i;
        work->instances[at] = model->scene.instances[i];
        work->instances[at].mesh += (uint32_t)part->first.meshes;
        work->instances[at].variant = (ov2_variant){0};
        work->instances[at].face_materials =
            shift_materials(work, part, work->instances[at].face_materials,
                            model->scene.meshes[model->scene.instances[i].mesh].face_count);
        work->instance_nodes[at] = shifted(node_of_instance(model, i), part->first.nodes);
    }
    for (size_t i = 0; i < model->names.node_count; i++) {
        const ov2_node *node = &model->names.nodes[i];
        work->nodes[part->first.nodes + i] =
            (ov2_node){name_part(work, model, node->name, "node", i),
                       shifted(node->parent, part->first.nodes)};
    }
    for (size_t i = 0; i < model->omission_count; i++) {
        const omission *own = &model->omissions[i];
        work->omissions[part->first.omissions + i] =
            (omission){name_part(work, model, own->name, NULL, 0), own->reason};
    }
}

/* The name by which a part's level is found. A bare level with no parent is its own model's. */
static const char *level_name(joining *work, const joined_part *part, const char *name,
                              uint32_t parent) {
    if (part->model->has_given_levels) {
        return NULL;
    }
    if (parent != OV2_NONE || !naming_is_bare_level(name)) {
        return name;
    }
    size_t size = strlen(name) + sizeof "18446744073709551615/_";
    char *own = allocate(work, size, 1);
    if (own) {
        format_text(own, size, "%zu/_%s", (size_t)(part - work->parts), name);
    }
    return own;
}

static void find_named_levels(joining *work) {
    ov2_model unprefixed = *work->out;
    const char **meshes = allocate(work, unprefixed.scene.mesh_count, sizeof *meshes);
    ov2_node *nodes = allocate(work, unprefixed.names.node_count, sizeof *nodes);
    const char *const **sections = allocate(work, unprefixed.scene.mesh_count, sizeof *sections);
    for (size_t p = 0; !work->out_of_memory && p < work->count; p++) {
        const joined_part *part = &work->parts[p];
        const ov2_scene_names *names = &part->model->names;
        for (uint32_t i = 0; i < part->model->scene.mesh_count; i++) {
            meshes[part->first.meshes + i] =
                level_name(work, part, name_at(names->meshes, i), OV2_NONE);
            sections[part->first.meshes + i] =
                part->model->has_given_levels ? NULL : section_names_of(part->model, i);
        }
        for (size_t i = 0; i < names->node_count; i++) {
            uint32_t parent = work->nodes[part->first.nodes + i].parent;
            nodes[part->first.nodes + i] =
                (ov2_node){level_name(work, part, names->nodes[i].name, parent), parent};
        }
    }
    unprefixed.names.meshes = meshes;
    unprefixed.names.nodes = nodes;
    unprefixed.section_names = sections;
    work->out_of_memory = work->out_of_memory || !naming_find_levels(&unprefixed);
    work->out->objects_with_levels = unprefixed.objects_with_levels;
}

static uint64_t highest_object(const ov2_scene *scene) {
    uint64_t highest = 0;
    for (size_t i = 0; i < scene->mesh_count; i++) {
        highest = larger(highest, scene->meshes[i].variant.object);
        for (size_t j = 0; j < count_sections(&scene->meshes[i]); j++) {
            highest = larger(highest, scene->meshes[i].sections[j].variant.object);
        }
    }
    for (size_t i = 0; i < scene->instance_count; i++) {
        highest = larger(highest, scene->instances[i].variant.object);
    }
    return highest;
}

/* These are numbered after all that the names have made. */
static ov2_variant shifted_variant(const joining *work, const joined_part *part, ov2_variant own) {
    if (own.object != 0) {
        own.object =
            renumbered(&part->objects, own.object, work->named_objects + part->first.objects + 1);
    }
    return own;
}

static void keep_given_levels(joining *work, const joined_part *part) {
    const ov2_scene *scene = &part->model->scene;
    for (size_t i = 0; i < scene->mesh_count; i++) {
        work->meshes[part->first.meshes + i].variant =
            shifted_variant(work, part, scene->meshes[i].variant);
        ov2_section *sections = (ov2_section *)work->meshes[part->first.meshes + i].sections;
        for (size_t j = 0; sections && j < scene->meshes[i].section_count; j++) {
            sections[j].variant = shifted_variant(work, part, scene->meshes[i].sections[j].variant);
        }
    }
    for (size_t i = 0; i < scene->instance_count; i++) {
        work->instances[part->first.instances + i].variant =
            shifted_variant(work, part, scene->instances[i].variant);
    }
    work->out->objects_with_levels += part->model->objects_with_levels;
}

static void find_levels(joining *work) {
    find_named_levels(work);
    work->named_objects = highest_object(&work->out->scene);
    for (size_t i = 0; i < work->count; i++) {
        if (work->parts[i].model->has_given_levels) {
            keep_given_levels(work, &work->parts[i]);
        }
    }
    work->out->has_given_levels = true;
}

/* The pixels are copied, since `release` is not told which model they are of. */
static bool load_image(void *user, uint32_t image, ov2_image *out) {
    const joining *work = user;
    const joined_part *part = &work->parts[work->count - 1];
    while (part->first.images > image) {
        part--;
    }
    const ov2_image_source *images = &part->model->scene.images;
    size_t at = image - (size_t)part->first.images;
    ov2_image own = {0};
    if (at >= part->images.count || !images->load ||
        !images->load(images->user, part->images.numbers[at], &own)) {
        return false;
    }
    size_t size = (size_t)4 * own.width * own.height;
    uint8_t *pixels = own.pixels && size > 0 ? malloc(size) : NULL;
    if (pixels) {
        *out = (ov2_image){own.width, own.height, memcpy(pixels, own.pixels, size)};
    }
    if (images->release) {
        images->release(images->user, &own);
    }
    return pixels;
}

static void release_image(void *user, const ov2_image *image) {
    (void)user;
    free((void *)image->pixels);
}

static void make_room(joining *work, tally total) {
    ov2_model *out = work->out;
    ov2_scene *scene = &out->scene;
    scene->meshes = work->meshes = allocate(work, total.meshes, sizeof *work->meshes);
    scene->materials = work->materials = allocate(work, total.materials, sizeof *work->materials);
    scene->instances = work->instances = allocate(work, total.instances, sizeof *work->instances);
    out->names.meshes = work->mesh_names = allocate(work, total.meshes, sizeof(char *));
    out->section_names = work->section_names =
        allocate(work, total.meshes, sizeof *work->section_names);
    out->names.materials = work->material_names = allocate(work, total.materials, sizeof(char *));
    out->names.nodes = work->nodes = allocate(work, total.nodes, sizeof *work->nodes);
    out->names.instance_nodes = work->instance_nodes =
        allocate(work, total.instances, sizeof(uint32_t));
    out->omissions = work->omissions = allocate(work, total.omissions, sizeof *work->omissions);
    out->joined_v_down = work->v_down = allocate(work, total.meshes, sizeof(bool));
    out->mesh_members = work->mesh_members = allocate(work, total.meshes, sizeof(uint32_t));
    out->members = work->members = allocate(work, work->count, sizeof(ov2_model *));
    out->member_count = work->count;
    scene->mesh_count = (size_t)total.meshes;
    scene->material_count = (size_t)total.materials;
    scene->instance_count = (size_t)total.instances;
    out->names.node_count = (size_t)total.nodes;
    out->omission_count = (size_t)total.omissions;
    scene->images = (ov2_image_source){load_image, release_image, work};
}

static bool join(const ov2_model *const *models, size_t count, ov2_model *out, read_error *error) {
    joining *work = pool_allocate(out->memory, 1, sizeof *work);
    joined_part *parts = pool_allocate(out->memory, count, sizeof *parts);
    if (!work || !parts) {
        return read_fail_memory(error);
    }
    *work = (joining){.out = out, .parts = parts, .count = count};
    tally total = {0};
    for (size_t i = 0; i < count; i++) {
        read_error cause;
        if (!models[i]) {
            return read_fail_argument(error, "a model is NULL");
        }
        if (!allowance_check_placed(models[i], &cause)) {
            return read_fail_from(error, &cause, "%.*s: %s", UTF8_EXCERPT(models[i]->name, 200),
                                  cause.message);
        }
        parts[i] = (joined_part){.model = models[i], .first = total};
        if (!gather_numbers(work, &parts[i])) {
            return read_fail_memory(error);
        }
        total = tally_after(&parts[i]);
    }
    if (larger(larger(larger(total.meshes, total.materials), larger(total.instances, total.nodes)),
               larger(total.meshes + total.nodes + total.objects, total.images)) >= OV2_NONE - 1) {
        return read_fail(error, "the models have too many parts to number in 32 bits") ||
               read_mark(error, OV2_ERROR_LIMIT, OV2_CAUSE_OTHER);
    }
    make_room(work, total);
    out->v_points_down = models[0]->v_points_down;
    for (size_t i = 0; !work->out_of_memory && i < count; i++) {
        work->members[i] = models[i];
        add_meshes(work, &parts[i]);
        add_materials(work, &parts[i]);
        add_placements(work, &parts[i]);
        work->out_of_memory |= !model_adopt_warnings(out, models[i]);
        out->has_chosen_scene |= models[i]->has_chosen_scene;
        out->other_scenes += models[i]->other_scenes;
        out->hidden_nodes += models[i]->hidden_nodes;
    }
    if (!work->out_of_memory) {
        find_levels(work);
    }
    return !work->out_of_memory || read_fail_memory(error);
}

ov2_status ov2_model_join(const char *name, const ov2_model *const *models, size_t count,
                          ov2_model **model, ov2_model_error *error) {
    read_error fault;
    ov2_model_options unused;
    if (!model_begin(name, NULL, &unused, model, &fault)) {
        return read_status(false, &fault, error);
    }
    bool joined = models && count > 0 ? join(models, count, *model, &fault)
                                      : read_fail_argument(&fault, "there are no models to join");
    if (!joined) {
        ov2_model_free(*model);
        *model = NULL;
    }
    return read_status(joined, &fault, error);
}
