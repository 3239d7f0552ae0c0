/* What the statements of an OBJ file add up to, before it is turned into a model. */
#ifndef FORMATS_OBJ_CONTENTS_H
#define FORMATS_OBJ_CONTENTS_H

#include "formats/source.h"
#include "support/name_table.h"

/* Faces in a row, from this one, that follow one `g`. */
typedef struct obj_group_run {
    uint32_t first_face;
    uint32_t group; /* in group_names, or OV2_NONE */
} obj_group_run;

/* The lists hold uint32_t, but for the runs. The last four stop at the last face that needs them,
 * so that a mesh of bare triangles pays for none. */
typedef struct obj_object {
    size_t face_count;
    list group_runs; /* faces before the first are in no group */
    list position_indices;
    list uv_indices;
    list normal_indices;
    list face_sizes;
    list face_materials;
} obj_object;

typedef struct obj_contents {
    list positions;     /* double[3] */
    list uvs;           /* double[2] */
    list normals;       /* float[3] */
    list colours;       /* float[3], as written; it stops at the last position that has one */
    double header_unit; /* metres, if a comment before the first vertex says; else 0 */
    bool has_smoothing; /* some `s` statement turns it on */
    bool has_polypaint; /* ZBrush's vertex colours, which are in comments */
    list objects;       /* obj_object, numbered as object_names */
    name_table object_names;
    name_table group_names;
    name_table material_names;
    name_table libraries; /* the text after each mtllib */
    pool *memory;         /* the model's */
} obj_contents;

bool obj_parse(const model_request *request, obj_contents *contents, read_error *error);
void obj_free_contents(obj_contents *contents);

/* Describes the materials. An unreadable library is passed over; false means out of memory. */
bool obj_read_libraries(const model_request *request, const obj_contents *contents,
                        ov2_material *materials);

/* Brings the colours up to `count` with NaN, which here stands for none. */
bool obj_pad_colours(obj_contents *contents, size_t count);

/* Puts the object's faces from this one on in a group. */
static inline bool obj_start_group_run(obj_object *object, size_t face, uint32_t group) {
    const list *runs = &object->group_runs;
    uint32_t last = runs->count ? ((obj_group_run *)runs->items)[runs->count - 1].group : OV2_NONE;
    if (group == last) {
        return true;
    }
    obj_group_run *run = list_push(&object->group_runs, sizeof *run);
    if (run) {
        *run = (obj_group_run){(uint32_t)face, group};
    }
    return run != NULL;
}

static inline bool obj_push_number(list *numbers, uint32_t number) {
    uint32_t *slot = list_push(numbers, sizeof *slot);
    if (slot) {
        *slot = number;
    }
    return slot != NULL;
}

/* Brings a list that stopped early up to `count`. */
static inline bool obj_pad_numbers(list *numbers, size_t count, uint32_t filler) {
    while (numbers->count < count) {
        if (!obj_push_number(numbers, filler)) {
            return false;
        }
    }
    return true;
}

#endif
