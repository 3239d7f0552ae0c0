/* The contested regions as a GLB, in world space and metres. */
#include "report/pictures/drawing.h"
#include "report/pictures/labels.h"
#include "report/writer.h"

#include <stdlib.h>
#include <string.h>

enum {
    CORNERS_PER_REGION = 6, /* a triangle on each side of it */
    CORNER_BYTES = 12,
    GLTF_FLOAT = 5126,
    GLTF_ARRAY_BUFFER = 34962,
    ACCEPTED_MATERIAL = OV2_SEVERITY_ERROR + 1
};

/* A finding with regions. Its corners are given from its place, so that floats hold them. */
typedef struct patch {
    const ov2_finding *finding;
    size_t index;
    double lift;
} patch;

typedef struct sandwich {
    float corners[CORNERS_PER_REGION][3];
} sandwich;

/* Clear of both surfaces and of rounding: in their plane, the overlay would join the fight. */
static double lift_of(const ov2_finding *finding, double gap) {
    double lift = fmax(10 * gap, 2 * finding->distance);
    for (size_t axis = 0; axis < 3; axis++) {
        lift = fmax(lift, 0x1p-19 * fmax(fabs(finding->low[axis]), fabs(finding->high[axis])));
    }
    return lift;
}

/* Each region has its own normal, since a patch may be curved. Both copies face outwards. */
static sandwich sandwich_of(const patch *one, size_t region) {
    const double *a = one->finding->triangles + 9 * region, *b = a + 3, *c = a + 6;
    double normal[3];
    for (size_t x = 0; x < 3; x++) {
        size_t y = (x + 1) % 3, z = (x + 2) % 3;
        normal[x] = (b[y] - a[y]) * (c[z] - a[z]) - (b[z] - a[z]) * (c[y] - a[y]);
    }
    double length = hypot(hypot(normal[0], normal[1]), normal[2]);
    sandwich made;
    for (size_t axis = 0; axis < 3; axis++) {
        double lift = length > 0 ? normal[axis] / length * one->lift : 0;
        for (size_t corner = 0; corner < 3; corner++) {
            double offset = a[3 * corner + axis] - one->finding->place[axis];
            made.corners[corner][axis] = nearest_float(offset + lift);
            made.corners[5 - corner][axis] = nearest_float(offset - lift);
        }
    }
    return made;
}

static size_t corners_of(const patch *one) {
    return CORNERS_PER_REGION * one->finding->triangle_count;
}

static void put_accessor(json_writer *json, const patch *one, size_t offset) {
    double low[3] = {INFINITY, INFINITY, INFINITY}, high[3] = {-INFINITY, -INFINITY, -INFINITY};
    for (size_t region = 0; region < one->finding->triangle_count; region++) {
        sandwich both = sandwich_of(one, region);
        for (size_t corner = 0; corner < CORNERS_PER_REGION; corner++) {
            for (size_t axis = 0; axis < 3; axis++) {
                low[axis] = fmin(low[axis], both.corners[corner][axis]);
                high[axis] = fmax(high[axis], both.corners[corner][axis]);
            }
        }
    }
    open_json_object(json, NULL);
    put_json_whole(json, "bufferView", 0);
    put_json_whole(json, "byteOffset", offset);
    put_json_whole(json, "componentType", GLTF_FLOAT);
    put_json_text(json, "type", "VEC3");
    put_json_whole(json, "count", corners_of(one));
    put_json_vector(json, "min", low, 3, 0);
    put_json_vector(json, "max", high, 3, 0);
    close_json_object(json);
}

/* The model's names go in brackets, since engines give meaning to a name's start and end. */
static void put_name(json_writer *json, const ov2_verdict *result, const patch *one) {
    char name[sizeof(label) + 64];
    format_text(name, sizeof name, "%zu %s %s (%s)", one->index + 1, grade_of(result, one->index),
                ov2_finding_kind_name(one->finding->kind),
                parts_label(result->loaded, one->finding).text);
    put_json_text(json, "name", name);
}

static void put_colour(json_writer *json, const char *key, const double *channels, size_t count) {
    open_json_array(json, key);
    for (size_t i = 0; i < count; i++) {
        put_json_number(json, NULL, channels[i], 0);
    }
    close_json_array(json);
}

/* The emission keeps the colour where the unlit extension is not known. */
static void put_materials(json_writer *json) {
    static const char *const names[] = {"overlap2d note", "overlap2d warning", "overlap2d error",
                                        "overlap2d accepted"};
    static const double colours[][4] = {
        {0.02, 0.3, 1, 1}, {1, 0.5, 0, 1}, {1, 0.01, 0.04, 1}, {0.3, 0.3, 0.3, 1}};
    open_json_array(json, "extensionsUsed");
    put_json_text(json, NULL, "KHR_materials_unlit");
    close_json_array(json);
    open_json_array(json, "materials");
    for (size_t i = 0; i <= ACCEPTED_MATERIAL; i++) {
        open_json_object(json, NULL);
        put_json_text(json, "name", names[i]);
        put_json_flag(json, "doubleSided", true);
        put_colour(json, "emissiveFactor", colours[i], 3);
        open_json_object(json, "pbrMetallicRoughness");
        put_colour(json, "baseColorFactor", colours[i], 4);
        put_json_whole(json, "metallicFactor", 0);
        close_json_object(json);
        open_json_object(json, "extensions");
        open_json_object(json, "KHR_materials_unlit");
        close_json_object(json);
        close_json_object(json);
        close_json_object(json);
    }
    close_json_array(json);
}

/* These two go around the members of an object that is alone in its array. */
static void open_only_item(json_writer *json, const char *key) {
    open_json_array(json, key);
    open_json_object(json, NULL);
}

static void close_only_item(json_writer *json) {
    close_json_object(json);
    close_json_array(json);
}

static void put_mesh(json_writer *json, const ov2_verdict *result, const patch *one,
                     size_t accessor) {
    open_json_object(json, NULL);
    put_name(json, result, one);
    open_only_item(json, "primitives");
    open_json_object(json, "attributes");
    put_json_whole(json, "POSITION", accessor);
    close_json_object(json);
    put_json_whole(json, "material",
                   is_accepted(result, one->index) ? ACCEPTED_MATERIAL
                                                   : (int)one->finding->severity);
    close_only_item(json);
    close_json_object(json);
}

static void put_geometry(json_writer *json, const ov2_verdict *result, const patch *patches,
                         size_t count) {
    open_json_array(json, "meshes");
    for (size_t i = 0; i < count; i++) {
        put_mesh(json, result, &patches[i], i);
    }
    close_json_array(json);
    size_t size = 0;
    open_json_array(json, "accessors");
    for (size_t i = 0; i < count; i++) {
        put_accessor(json, &patches[i], size);
        size += CORNER_BYTES * corners_of(&patches[i]);
    }
    close_json_array(json);
    open_only_item(json, "bufferViews");
    put_json_whole(json, "buffer", 0);
    put_json_whole(json, "byteLength", size);
    put_json_whole(json, "byteStride", CORNER_BYTES);
    put_json_whole(json, "target", GLTF_ARRAY_BUFFER);
    close_only_item(json);
    open_only_item(json, "buffers");
    put_json_whole(json, "byteLength", size);
    close_only_item(json);
    put_materials(json);
}

static void put_node_numbers(json_writer *json, const char *key, size_t first, size_t count) {
    open_json_array(json, key);
    for (size_t i = 0; i < count; i++) {
        put_json_whole(json, NULL, first + i);
    }
    close_json_array(json);
}

/* glTF allows no empty array. */
static void put_document(json_writer *json, const ov2_verdict *result, const patch *patches,
                         size_t count) {
    open_json_object(json, NULL);
    open_json_object(json, "asset");
    put_json_text(json, "version", "2.0");
    put_json_text(json, "generator", "overlap2d " OV2_VERSION);
    close_json_object(json);
    put_json_whole(json, "scene", 0);
    open_only_item(json, "scenes");
    put_node_numbers(json, "nodes", 0, 1);
    close_only_item(json);
    open_json_array(json, "nodes");
    open_json_object(json, NULL);
    put_json_text(json, "name", "overlap2d");
    if (count > 0) {
        put_node_numbers(json, "children", 1, count);
    }
    close_json_object(json);
    for (size_t i = 0; i < count; i++) {
        open_json_object(json, NULL);
        put_json_whole(json, "mesh", i);
        put_name(json, result, &patches[i]);
        put_json_vector(json, "translation", patches[i].finding->place, 3, 0);
        close_json_object(json);
    }
    close_json_array(json);
    if (count > 0) {
        put_geometry(json, result, patches, count);
    }
    close_json_object(json);
}

static void put_word(output *out, uint64_t word) {
    for (int shift = 0; shift < 32; shift += 8) {
        out_char(out, (int)(word >> shift & 0xff));
    }
}

static void put_corners(output *out, const patch *one) {
    for (size_t region = 0; region < one->finding->triangle_count; region++) {
        sandwich both = sandwich_of(one, region);
        uint32_t words[3 * CORNERS_PER_REGION];
        memcpy(words, &both, sizeof words);
        for (size_t i = 0; i < sizeof words / sizeof *words; i++) {
            put_word(out, words[i]);
        }
    }
}

static bool put_chunks(output *out, const list *json, const patch *patches, size_t count) {
    uint64_t padding = -json->count & 3, binary_size = 0;
    for (size_t i = 0; i < count; i++) {
        binary_size += CORNER_BYTES * (uint64_t)corners_of(&patches[i]);
    }
    uint64_t size = 20 + json->count + padding + (count ? 8 + binary_size : 0);
    if (size > UINT32_MAX) {
        return false;
    }
    out_text(out, "glTF");
    put_word(out, 2);
    put_word(out, size);
    put_word(out, json->count + padding);
    out_text(out, "JSON");
    out_bytes(out, json->items, json->count);
    out_bytes(out, "   ", padding);
    if (count > 0) {
        put_word(out, binary_size);
        out_bytes(out, "BIN", sizeof "BIN");
    }
    for (size_t i = 0; i < count; i++) {
        put_corners(out, &patches[i]);
    }
    return true;
}

static bool find_patches(const ov2_report *report, list *patches) {
    const ov2_finding *finding;
    for (size_t i = 0; (finding = ov2_report_finding(report, i)); i++) {
        if (finding->triangle_count == 0) {
            continue;
        }
        patch *added = list_push(patches, sizeof *added);
        if (!added) {
            return false;
        }
        *added = (patch){finding, i, lift_of(finding, ov2_report_summary(report)->gap)};
    }
    return true;
}

static bool put_overlay(ov2_writer *writer, const ov2_verdict *result) {
    list patches = {0};
    output text = {0};
    bool had_memory = find_patches(result->report, &patches);
    if (had_memory) {
        put_document(&(json_writer){&text, .compact = true}, result, patches.items, patches.count);
        had_memory = !text.out_of_memory;
    }
    if (had_memory && !put_chunks(&writer->out, &text.held, patches.items, patches.count)) {
        read_fail(&writer->failure, "the overlay is past the 4 GiB of a GLB");
        read_mark(&writer->failure, OV2_ERROR_LIMIT, OV2_CAUSE_OTHER);
    }
    free(text.held.items);
    free(patches.items);
    return had_memory;
}

const report_format overlay_format = {.name = "overlay",
                                      .add = put_overlay,
                                      .holds_one = true,
                                      .needed_checks = OV2_CHECK_ZFIGHT,
                                      .shows_regions = true};
