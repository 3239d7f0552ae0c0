#include "formats/fbx/slots.h"

#include "formats/fbx/layers.h"
#include "formats/fbx/materials.h"
#include "model/attributes.h"
#include "model/warnings.h"

enum {
    MOST_SLOTS = 1 << 20 /* a later one is empty, as a negative one is */
};

typedef struct slot_use {
    uint32_t slot, first_face;
} slot_use;

/* One way to fill a geometry's slots. */
typedef struct filling {
    const uint32_t *by_use, *by_face;
    const struct filling *next;
} filling;

/* Before version 7, textures are connected to the node, and layers say which a face has. */
typedef struct texture_layer {
    fbx_value property;
    const int32_t *by_face;
} texture_layer;

typedef struct fbx_slots {
    uint32_t *face_uses; /* for each face, its place among the uses, or OV2_NONE */
    slot_use *uses;      /* the slots that faces have, in order of first use */
    size_t use_count;
    const filling *fillings;
    texture_layer *layers;
    size_t layer_count;
    bool is_implied; /* there is no material layer */
} fbx_slots;

bool fbx_start_materials(fbx_document *doc, const fbx_objects *objects, fbx_materials *out) {
    size_t most = objects->counts[FBX_MATERIAL];
    out->defaults = fbx_find_template(doc, "Material");
    doc->out->scene.materials = out->items = fbx_keep(doc, most, sizeof *out->items);
    doc->out->names.materials = out->names = fbx_keep(doc, most, sizeof *out->names);
    doc->out->implied_materials = out->implied = fbx_keep(doc, most, sizeof *out->implied);
    return fbx_start_textures(doc, objects, &out->textures);
}

/* With no layer, every face has the first slot. A flaw in the layer leaves no doubt about the
 * geometry, and then no face has a slot. NULL on failure. */
static uint32_t *read_face_slots(fbx_document *doc, const fbx_geometry *geometry,
                                 fbx_slots *slots) {
    const fbx_record *layer = fbx_find(doc, geometry->object->record, "LayerElementMaterial");
    slots->is_implied = !layer;
    fbx_start_forgiving(doc);
    uint32_t *numbers = (uint32_t *)fbx_map_faces(doc, geometry, layer, "Materials");
    bool is_flawed = fbx_stop_forgiving(doc);
    if (is_flawed &&
        !model_warn(
            doc->out,
            "mesh \"%s\": LayerElementMaterial is short or damaged, so no face has a material",
            geometry->name)) {
        fbx_fail_memory(doc);
    }
    size_t count = geometry->mesh->face_count;
    numbers = numbers ? numbers : fbx_borrow(doc, count, sizeof *numbers);
    for (size_t face = 0; numbers && is_flawed && face < count; face++) {
        numbers[face] = OV2_NONE;
    }
    return numbers;
}

static bool find_uses(fbx_document *doc, const fbx_geometry *geometry, fbx_slots *slots) {
    size_t count = geometry->mesh->face_count, slot_count = 0;
    uint32_t *numbers = read_face_slots(doc, geometry, slots);
    if (!numbers) {
        return false;
    }
    for (size_t face = 0; face < count; face++) {
        if (numbers[face] < MOST_SLOTS && numbers[face] >= slot_count) {
            slot_count = numbers[face] + 1;
        }
    }
    slots->face_uses = numbers;
    slots->uses = fbx_borrow(doc, slot_count < count ? slot_count : count, sizeof *slots->uses);
    uint32_t *places = fbx_borrow(doc, slot_count, sizeof *places); /* plus one */
    if (!slots->uses || !places) {
        return false;
    }
    for (uint32_t face = 0; face < count; face++) {
        uint32_t slot = numbers[face];
        if (slot < slot_count && !places[slot]) {
            slots->uses[slots->use_count++] = (slot_use){slot, face};
            places[slot] = (uint32_t)slots->use_count;
        }
        numbers[face] = slot < slot_count ? places[slot] - 1 : OV2_NONE;
    }
    pool_release(doc->scratch, places);
    return true;
}

/* "LayerElementTexture" is the colour's, and the others are like "LayerElementBumpTextures". */
static fbx_value property_of_layer(const fbx_record *layer) {
    static const char start[] = "LayerElement", end[] = "Textures";
    size_t frame = strlen(start) + strlen(end);
    if (fbx_has_key(layer, "LayerElementTexture")) {
        return fbx_text("DiffuseColor");
    }
    if (layer->key_length <= frame || memcmp(layer->key, start, strlen(start)) != 0 ||
        memcmp(layer->key + layer->key_length - strlen(end), end, strlen(end)) != 0) {
        return (fbx_value){0};
    }
    return (fbx_value){
        .kind = FBX_TEXT, .bytes = layer->key + strlen(start), .length = layer->key_length - frame};
}

/* A material takes the textures of its first face. */
static bool varies_within_a_slot(const fbx_slots *slots, const int32_t *by_face, size_t count) {
    for (size_t face = 0; face < count; face++) {
        uint32_t use = slots->face_uses[face];
        if (use != OV2_NONE && by_face[face] != by_face[slots->uses[use].first_face]) {
            return true;
        }
    }
    return false;
}

static void find_texture_layers(fbx_document *doc, const fbx_geometry *geometry, fbx_slots *slots) {
    const fbx_record *record = geometry->object->record;
    bool is_unknown = false;
    slots->layers = fbx_borrow(doc, FBX_MOST_TEXTURES, sizeof *slots->layers);
    fbx_start_forgiving(doc);
    for (const fbx_record *at = NULL; slots->layers && slots->layer_count < FBX_MOST_TEXTURES &&
                                      (at = fbx_find_next(doc, record, at, NULL));) {
        texture_layer layer = {property_of_layer(at), NULL};
        if (layer.property.kind == FBX_TEXT &&
            (layer.by_face = fbx_map_faces(doc, geometry, at, "TextureId"))) {
            slots->layers[slots->layer_count++] = layer;
            is_unknown |= varies_within_a_slot(slots, layer.by_face, geometry->mesh->face_count);
        }
    }
    if (fbx_stop_forgiving(doc) || is_unknown) {
        geometry->mesh->colours = attribute_unknown();
    }
}

/* NULL if it holds fewer of that kind. */
static fbx_object *held_at(fbx_document *doc, const fbx_object *node, fbx_kind kind, size_t index) {
    const fbx_link *link = fbx_next_link(doc, node, NULL, kind);
    for (; link && index > 0; index--) {
        link = fbx_next_link(doc, node, link, kind);
    }
    return link ? link->object : NULL;
}

static void add_material(fbx_materials *materials, fbx_object *material,
                         const fbx_geometry *geometry, const fbx_object *node, uint32_t face) {
    fbx_document *doc = materials->textures.doc;
    fbx_bindings bindings = {0};
    for (size_t i = 0; i < geometry->slots->layer_count; i++) {
        const texture_layer *layer = &geometry->slots->layers[i];
        fbx_object *texture = held_at(doc, node, FBX_TEXTURE, (uint32_t)layer->by_face[face]);
        if (texture) {
            fbx_bind(&bindings, texture, layer->property);
        }
    }
    material->number = (uint32_t)doc->out->scene.material_count++;
    materials->names[material->number] = fbx_copy_text(doc, doc->out->memory, material->name);
    fbx_describe_material(&materials->textures, materials->defaults, material, geometry, &bindings,
                          &materials->items[material->number]);
}

/* For each use, the number of the node's material. NULL on failure. */
static const uint32_t *number_materials(fbx_materials *materials, const fbx_geometry *geometry,
                                        const fbx_object *node) {
    fbx_document *doc = materials->textures.doc;
    const fbx_slots *slots = geometry->slots;
    size_t count = 0;
    for (const fbx_link *at = NULL; (at = fbx_next_link(doc, node, at, FBX_MATERIAL));) {
        count++;
    }
    uint32_t *numbers = fbx_borrow(doc, slots->use_count, sizeof *numbers);
    fbx_object **held = fbx_borrow(doc, count, sizeof(fbx_object *));
    count = 0;
    for (const fbx_link *at = NULL; held && (at = fbx_next_link(doc, node, at, FBX_MATERIAL));) {
        held[count++] = at->object;
    }
    for (size_t i = 0; numbers && i < slots->use_count; i++) {
        fbx_object *material = slots->uses[i].slot < count ? held[slots->uses[i].slot] : NULL;
        if (material && material->number == OV2_NONE) {
            add_material(materials, material, geometry, node, slots->uses[i].first_face);
        }
        if (material && slots->is_implied) {
            materials->implied[material->number] = true;
        }
        numbers[i] = material ? material->number : OV2_NONE;
    }
    pool_release(doc->scratch, held);
    return doc->failed ? NULL : numbers;
}

const uint32_t *fbx_fill_slots(fbx_materials *materials, fbx_geometry *geometry,
                               const fbx_object *node) {
    fbx_document *doc = materials->textures.doc;
    fbx_slots *slots = geometry->slots;
    if (!slots) {
        slots = geometry->slots = fbx_borrow(doc, 1, sizeof *slots);
        if (!slots || !find_uses(doc, geometry, slots)) {
            return NULL;
        }
        if (fbx_first_held(doc, node, FBX_TEXTURE)) {
            find_texture_layers(doc, geometry, slots);
        }
    }
    const uint32_t *by_use = number_materials(materials, geometry, node);
    size_t size = slots->use_count * sizeof *by_use, count = geometry->mesh->face_count;
    for (const filling *known = slots->fillings; by_use && known && fbx_spend(doc, size);
         known = known->next) {
        if (memcmp(known->by_use, by_use, size) == 0) {
            return known->by_face;
        }
    }
    filling *made = fbx_borrow(doc, 1, sizeof *made);
    uint32_t *by_face = fbx_keep(doc, count, sizeof *by_face);
    if (!by_use || !made || !by_face) {
        return NULL;
    }
    for (size_t face = 0; face < count; face++) {
        uint32_t use = slots->face_uses[face];
        by_face[face] = use == OV2_NONE ? OV2_NONE : by_use[use];
    }
    *made = (filling){by_use, by_face, slots->fillings};
    slots->fillings = made;
    return by_face;
}
