#include "formats/fbx/materials.h"

#include "formats/images/table.h"
#include "support/ascii.h"
#include "support/hash.h"

#include <math.h>

/* What a texture is for. Of two colours, the later kind is the one that is drawn. */
typedef enum texture_use {
    USE_OTHER,
    USE_BAKED,
    USE_OPACITY,
    USE_RELIEF,
    USE_DIFFUSE,
    USE_BASE_COLOUR
} texture_use;

typedef struct short_name {
    char text[32];
} short_name;

/* Each program has its own shaders, as in "3dsMax|main|base_color_map" and "Maya|baseColor". This
 * is the last part, in lower case and without underscores. */
static short_name shorten(fbx_value name) {
    short_name made = {{0}};
    size_t length = 0;
    for (size_t i = 0; name.kind == FBX_TEXT && i < name.length; i++) {
        if (name.bytes[i] == '|') {
            length = 0;
        } else if (name.bytes[i] != '_' && length + 1 < sizeof made.text) {
            made.text[length++] = ascii_lower(name.bytes[i]);
        }
    }
    made.text[length] = '\0';
    return made;
}

static texture_use use_of(fbx_value property) {
    static const struct {
        char name[20];
        texture_use use;
    } known[] = {{"diffusecolor", USE_DIFFUSE},    {"diffusetexture", USE_DIFFUSE},
                 {"basecolor", USE_BASE_COLOUR},   {"basecolormap", USE_BASE_COLOUR},
                 {"texcolormap", USE_BASE_COLOUR}, {"aomap", USE_BAKED},
                 {"texaomap", USE_BAKED},          {"ambientocclusionmap", USE_BAKED},
                 {"alphamap", USE_OPACITY},        {"cutoutmap", USE_OPACITY}};
    short_name name = shorten(property);
    for (size_t i = 0; i < sizeof known / sizeof *known; i++) {
        if (strcmp(name.text, known[i].name) == 0) {
            return known[i].use;
        }
    }
    if (strstr(name.text, "transparen") || strstr(name.text, "opacity")) {
        return USE_OPACITY;
    }
    return strstr(name.text, "norm") || strstr(name.text, "bump") || strstr(name.text, "displace")
               ? USE_RELIEF
               : USE_OTHER;
}

void fbx_bind(fbx_bindings *bindings, fbx_object *texture, fbx_value property) {
    bindings->overflows |= bindings->count == FBX_MOST_TEXTURES;
    if (!bindings->overflows) {
        bindings->items[bindings->count++] = (fbx_binding){texture, property};
    }
}

static uint64_t hash_values(uint64_t hash, fbx_cursor values) {
    for (fbx_value value; (value = fbx_next_value(&values)).kind != FBX_NO_VALUE;) {
        hash = value.kind == FBX_NUMBER ? hash_number(hash, value.number)
                                        : hash_bytes(hash, value.bytes, value.length);
    }
    return hash;
}

static uint64_t hash_array(fbx_document *doc, uint64_t hash, const fbx_record *record) {
    fbx_array numbers = fbx_read_array(doc, doc->scratch, record, FBX_DOUBLES);
    for (size_t i = 0; i < numbers.count; i++) {
        hash = hash_number(hash, ((const double *)numbers.items)[i]);
    }
    return hash;
}

/* Gives a hash of how any layers are blended. */
static uint64_t bind_own_textures(fbx_document *doc, const fbx_object *material,
                                  fbx_bindings *bindings) {
    uint64_t blending = 0;
    for (const fbx_link *at = NULL; (at = fbx_next_link(doc, material, at, FBX_TEXTURE));) {
        fbx_bind(bindings, at->object, at->property);
    }
    for (const fbx_link *at = NULL; (at = fbx_next_link(doc, material, at, FBX_LAYERED_TEXTURE));) {
        const fbx_object *stack = at->object;
        for (const fbx_link *layer = NULL;
             (layer = fbx_next_link(doc, stack, layer, FBX_TEXTURE));) {
            fbx_bind(bindings, layer->object, at->property);
        }
        blending += hash_array(doc, hash_array(doc, 0, fbx_find(doc, stack->record, "BlendModes")),
                               fbx_find(doc, stack->record, "Alphas"));
    }
    return blending;
}

typedef struct property_tables {
    fbx_document *doc;
    const fbx_record *own, *defaults;
} property_tables;

static void get_numbers(const property_tables *tables, const char *name, double *numbers,
                        size_t count) {
    fbx_get_numbers(tables->doc, tables->defaults, name, numbers, count);
    fbx_get_numbers(tables->doc, tables->own, name, numbers, count);
}

/* Exporters leave out what equals the template, so only what differs from it counts. */
static void read_finish(const property_tables *tables, ov2_material *out) {
    for (fbx_property own = {0}; fbx_next_property(tables->doc, tables->own, &own);) {
        if (fbx_is_text(own.name, "DiffuseColor") || fbx_is_text(own.name, "DiffuseFactor") ||
            fbx_is_text(own.name, "Diffuse")) {
            continue;
        }
        if (strcmp(shorten(own.name).text, "doublesided") == 0) {
            out->double_sided = fbx_next_value(&own.values).number != 0;
            continue;
        }
        uint64_t name = hash_bytes(0, own.name.bytes, own.name.length);
        uint64_t stated = hash_values(name, own.values);
        fbx_property usual = fbx_find_property(tables->doc, tables->defaults, own.name);
        out->finish += stated == hash_values(name, usual.values) ? 0 : stated;
    }
}

/* Opacity is what older programs read. Where it is absent, it follows from the transparency. */
static bool is_opaque(const property_tables *tables) {
    double colour[3] = {0, 0, 0}, factor = 0;
    get_numbers(tables, "TransparentColor", colour, 3);
    get_numbers(tables, "TransparencyFactor", &factor, 1);
    double opacity = 1 - factor * (colour[0] + colour[1] + colour[2]) / 3;
    get_numbers(tables, "Opacity", &opacity, 1);
    return !((float)opacity < 1);
}

static void read_colour(const property_tables *tables, bool has_texture, ov2_material *out) {
    double colour[3] = {NAN, NAN, NAN}, factor = 1;
    if (has_texture) {
        colour[0] = colour[1] = colour[2] = 1;
    }
    get_numbers(tables, "DiffuseColor", colour, 3);
    get_numbers(tables, "DiffuseFactor", &factor, 1);
    out->has_colour = isfinite((colour[0] + colour[1] + colour[2]) * factor);
    for (int i = 0; i < 3; i++) {
        out->has_colour &= isfinite(colour[i] * factor) != 0;
    }
    for (int i = 0; i < 3; i++) {
        out->colour[i] = out->has_colour ? colour[i] * factor : 1;
    }
}

/* The colour's binding, or the count if none is. */
static size_t find_colour(const fbx_bindings *bindings) {
    size_t found = bindings->count;
    texture_use best = USE_RELIEF;
    for (size_t i = 0; i < bindings->count; i++) {
        texture_use use = use_of(bindings->items[i].property);
        found = use > best ? i : found;
        best = use > best ? use : best;
    }
    return found;
}

/* A property's layers differ by their order. */
static uint64_t purpose_of(const fbx_bindings *bindings, size_t index) {
    uint64_t purpose = 0;
    fbx_value own = bindings->items[index].property;
    for (size_t i = 0; i <= index; i++) {
        if (i == index || bindings->items[i].property.bytes == own.bytes) {
            purpose = hash_bytes(purpose, own.bytes, own.length);
        }
    }
    return purpose;
}

/* It says how the set's UVs count for sizes, range and wrapping. */
static void keep_transform(fbx_document *doc, const texture_slot *slot, ov2_material *out) {
    bool moves = false;
    for (int i = 0; i < 6; i++) {
        moves |= slot->transform.m[i] != NO_UV_TRANSFORM.m[i];
    }
    ov2_uv_transform *transforms =
        moves ? fbx_keep(doc, slot->uv_set + 1, sizeof *transforms) : NULL;
    for (size_t set = 0; transforms && set <= slot->uv_set; set++) {
        transforms[set] = set == slot->uv_set ? slot->transform : NO_UV_TRANSFORM;
        out->uv_transforms = transforms;
        out->uv_transform_count = set + 1;
    }
}

static void add_textures(fbx_textures *textures, const fbx_geometry *geometry,
                         const fbx_bindings *bindings, size_t colour, ov2_material *out) {
    if (bindings->count == 0) {
        return;
    }
    fbx_document *doc = textures->doc;
    texture_slot slots[FBX_MOST_TEXTURES];
    bool is_solid = !out->see_through;
    for (size_t i = 0; i < bindings->count; i++) {
        texture_use use = use_of(bindings->items[i].property);
        texture_slot *slot = &slots[i];
        *slot = fbx_describe_texture(textures, bindings->items[i].texture, geometry);
        bool is_colour = i == colour && !slot->is_relief;
        slot->role = is_colour          ? OV2_TEXTURE_COLOUR
                     : use == USE_BAKED ? OV2_TEXTURE_BAKED
                                        : OV2_TEXTURE_OTHER;
        slot->purpose = is_colour ? 0 : purpose_of(bindings, i);
        slot->tangent_space = use == USE_RELIEF;
        slot->is_relief |= use == USE_RELIEF;
        slot->is_opacity = use == USE_OPACITY && is_solid;
        out->see_through |= use == USE_OPACITY;
    }
    const texture_slot *chief = &slots[colour < bindings->count ? colour : 0];
    keep_transform(doc, chief, out);
    if (doc->request->options.texture_sizes) {
        image_table_measure(doc->request->images, chief->image, out->texture_size);
    }
    if (!texture_slots_apply(doc->out->memory, slots, bindings->count, out)) {
        fbx_fail_memory(doc);
    }
}

bool fbx_describe_material(fbx_textures *textures, const fbx_record *defaults,
                           const fbx_object *material, const fbx_geometry *geometry,
                           fbx_bindings *bindings, ov2_material *out) {
    fbx_document *doc = textures->doc;
    const property_tables tables = {doc, fbx_properties_of(doc, material->record), defaults};
    short_name shading = shorten(fbx_field(doc, material->record, "ShadingModel"));
    *out = (ov2_material){.size = sizeof *out, .see_through = !is_opaque(&tables)};
    out->finish = hash_text(bind_own_textures(doc, material, bindings), shading.text);
    out->untextured = bindings->count == 0;
    size_t colour = find_colour(bindings);
    read_finish(&tables, out);
    read_colour(&tables, colour < bindings->count, out);
    out->has_colour &= !bindings->overflows;
    add_textures(textures, geometry, bindings, colour, out);
    return !doc->failed;
}
