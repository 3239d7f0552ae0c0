#include "formats/obj/write/patch.h"

#include <math.h>

/* A step is at most this share of the gap, so that a move is hardly more than it must be. */
#define FINE_STEP 0.1
/* A file's own last digit serves up to this many gaps: a fifth of the usual largest move. */
#define COARSEST_STEP 10.0

/* The greatest that is no more than the limit, give or take rounding. */
static double power_of_ten_within(double limit) {
    double up = 1, down = 1;
    limit *= 1 + 1e-9;
    while (up * 10 <= limit && up < 1e22) {
        up *= 10;
    }
    while (1 / down > limit && down < 1e22) {
        down *= 10;
    }
    return up / down;
}

/* With more digits than the rest, moved vertices would make the file seem less rounded than it is,
 * and slivers that rounding explained would become findings. */
static bool find_limits(const model_request *request, const ov2_model *model, patch_limits *limits,
                        read_error *error) {
    (void)request;
    (void)error;
    const ov2_scene *scene = &model->scene;
    double gap = limits->gap / scene->instances->transform[0], rounding = 0;
    for (size_t i = 0; i < scene->mesh_count; i++) {
        rounding = fmax(rounding, scene->meshes[i].rounding);
    }
    double fine = power_of_ten_within(FINE_STEP * gap);
    double own = rounding > 0 ? power_of_ten_within(9.9 * rounding) : 0;
    limits->could_be_finer =
        !limits->may_add_digits && own > fine && own <= power_of_ten_within(COARSEST_STEP * gap);
    for (size_t i = 0; i < scene->mesh_count; i++) {
        ov2_mesh_limits *mesh = &limits->meshes[i];
        mesh->step[0] = mesh->step[1] = mesh->step[2] = limits->could_be_finer ? own : fine;
        /* Colours are unknown only where ZBrush lists them in comments, one for each vertex. */
        const ov2_vectors *colours = &scene->meshes[i].colours.values;
        mesh->no_splits = colours->count > 0 && isnan(*(const float *)colours->data);
    }
    for (size_t i = 0; i < scene->instance_count; i++) {
        limits->instances[i].no_moves = true;
    }
    return true;
}

bool obj_walk_open(obj_walk *walk, const splicer *text, work_meter *meter, read_error *error) {
    *walk =
        (obj_walk){.file = {.bytes = text->text.bytes, .size = text->text.size, .meter = meter}};
    return obj_lines_open(&walk->lines, &walk->file, (obj_span){0, walk->file.size}, 0, error);
}

size_t obj_walk_offset(const obj_walk *walk, const char *place) {
    const obj_lines *lines = &walk->lines;
    size_t held_from = (size_t)(walk->file.size - lines->unread) - lines->text.count;
    return held_from + (size_t)(place - (const char *)lines->text.items);
}

bool obj_walk_next(obj_walk *walk) {
    if (!obj_lines_next(&walk->lines, &walk->statement)) {
        return false;
    }
    walk->start = walk->end;
    walk->end = obj_walk_offset(walk, (char *)walk->lines.text.items + walk->lines.start);
    return true;
}

static bool patch(const ov2_model *model, const model_changes *changes, bundle *out,
                  read_error *error) {
    const source *file = &out->request->file;
    splicer text;
    bool done =
        splicer_open(&text, file->bytes, (size_t)file->size, error) &&
        (out->keeps_bytes || obj_patch_geometry(&text, model, changes, file->meter, error)) &&
        (!out->route || obj_patch_libraries(&text, out, error)) &&
        (out->keeps_bytes || splicer_write(&text, &out->model) || read_fail_memory(error));
    splicer_close(&text);
    return done;
}

const patcher obj_patcher = {find_limits, patch};
