/* Reads the parts of a large file side by side. The first part's parser is the file's. Each later
 * one works without knowing what came before; where that proves to matter, or it fails, the first
 * reads that part again. So the model does not depend on the threads. */
#include "formats/obj/parser.h"
#include "formats/obj/split.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_READERS = 64,
    LEAST_FOR_A_THREAD = 1 << 20,
    COPIED_IN_A_TASK = 1 << 18 /* bytes */
};

/* What a later part takes to be defined before it: so many that any index passes, and any
 * relative one fails. */
static const uint64_t ASSUMED = (uint64_t)1 << 40;

/* The object and the group that a later part begins in. No file can name them. */
static const char CURRENT[] = "\n";

typedef struct part {
    obj_parser parser;
    obj_contents contents;
    read_error error;
    bool parsed;
} part;

typedef struct reading {
    const source *file;
    const ov2_scheduler *scheduler;
    obj_span spans[MOST_READERS * OBJ_PARTS_FOR_A_THREAD];
    part *parts;
} reading;

static bool start_later_part(part *later) {
    later->contents.memory = pool_create();
    later->parser =
        (obj_parser){.contents = &later->contents, .material = OV2_NONE, .error = &later->error};
    for (int kind = 0; kind < OBJ_INDEX_KINDS; kind++) {
        later->parser.kinds[kind].defined = ASSUMED;
    }
    return later->contents.memory && obj_select_object(&later->parser, CURRENT) &&
           name_table_add(&later->contents.group_names, later->contents.memory, CURRENT,
                          &later->parser.group);
}

static void parse_part(void *context, size_t number) {
    const reading *work = context;
    part *own = &work->parts[number];
    own->parsed = (number == 0 || start_later_part(own)) &&
                  obj_parse_span(&own->parser, work->file, work->spans[number]);
}

static bool can_join(const obj_parser *whole, const part *later) {
    const obj_parser *parser = &later->parser;
    /* Before the first vertex, its comments may be the header. */
    bool fits = later->parsed && whole->kinds[OBJ_POSITION].defined > 0 &&
                !parser->cleared_material && !parser->first_unknown.message[0];
    for (int kind = 0; kind < OBJ_INDEX_KINDS; kind++) {
        const index_kind *own = &parser->kinds[kind];
        fits &= own->needed <= whole->kinds[kind].defined + own->defined - ASSUMED;
    }
    return fits;
}

typedef struct copy {
    char *to;
    const char *from;
    size_t size;
} copy;

static void copy_some(void *context, size_t number) {
    const copy *work = context;
    size_t start = number * COPIED_IN_A_TASK, left = work->size - start;
    memcpy(work->to + start, work->from + start, left < COPIED_IN_A_TASK ? left : COPIED_IN_A_TASK);
}

static bool append(const reading *work, list *all, list *more, size_t item_size) {
    if (all->count == 0) {
        list empty = *all;
        *all = *more;
        *more = empty;
    }
    if (more->count == 0) {
        return true;
    }
    if (!list_reserve(all, more->count, item_size)) {
        return false;
    }
    copy bytes = {(char *)all->items + all->count * item_size, more->items,
                  more->count * item_size};
    all->count += more->count;
    if (bytes.size <= COPIED_IN_A_TASK) {
        copy_some(&bytes, 0);
    } else {
        work->scheduler->run(work->scheduler->user, (bytes.size - 1) / COPIED_IN_A_TASK + 1,
                             copy_some, &bytes);
    }
    return true;
}

/* For lists in which missing entries stand for `usual`. */
static bool append_at(const reading *work, list *all, size_t at, list *more, uint32_t usual) {
    return more->count == 0 ||
           (obj_pad_numbers(all, at, usual) && append(work, all, more, sizeof(uint32_t)));
}

static bool append_faces(const reading *work, obj_object *all, obj_object *more) {
    size_t faces = all->face_count, corners = all->position_indices.count;
    all->face_count += more->face_count;
    return append(work, &all->position_indices, &more->position_indices, sizeof(uint32_t)) &&
           append_at(work, &all->uv_indices, corners, &more->uv_indices, OV2_NONE) &&
           append_at(work, &all->normal_indices, corners, &more->normal_indices, OV2_NONE) &&
           append_at(work, &all->face_sizes, faces, &more->face_sizes, 3) &&
           append_at(work, &all->face_materials, faces, &more->face_materials, OV2_NONE);
}

/* Lists the new numbers of the names. */
static bool join_names(name_table *all, pool *memory, const name_table *more, list *numbers) {
    bool ok = true;
    for (size_t i = 0; ok && i < more->names.count; i++) {
        uint32_t number;
        ok = name_table_add(all, memory, name_table_name(more, i), &number) &&
             (!numbers || obj_push_number(numbers, number));
    }
    return ok;
}

static uint32_t renumbered(const obj_parser *whole, const list *materials, uint32_t material) {
    return material < materials->count ? ((const uint32_t *)materials->items)[material]
                                       : whole->material;
}

static bool renumber_materials(const obj_parser *whole, const list *materials, obj_object *object) {
    list *own = &object->face_materials;
    if (whole->material != OV2_NONE && !obj_pad_numbers(own, object->face_count, OV2_NONE)) {
        return false;
    }
    uint32_t *numbers = own->items;
    for (size_t face = 0; face < own->count; face++) {
        numbers[face] = renumbered(whole, materials, numbers[face]);
    }
    return true;
}

/* Gives a later part's group its number in the whole file. */
static bool renumber_group(const obj_parser *whole, const part *later, uint32_t *group) {
    obj_contents *all = whole->contents;
    if (*group == 0 || *group == OV2_NONE) {
        *group = *group == 0 ? whole->group : OV2_NONE;
        return true;
    }
    return name_table_add(&all->group_names, all->memory,
                          name_table_name(&later->contents.group_names, *group), group);
}

/* Before the faces themselves. */
static bool append_group_runs(const obj_parser *whole, const part *later, const obj_object *more) {
    const obj_group_run *runs = more->group_runs.items;
    size_t count = more->group_runs.count, faces = whole->object->face_count;
    bool ok = more->face_count == 0 || (count > 0 && runs[0].first_face == 0) ||
              obj_start_group_run(whole->object, faces, OV2_NONE);
    for (size_t i = 0; ok && i < count; i++) {
        uint32_t group = runs[i].group;
        ok = renumber_group(whole, later, &group) &&
             obj_start_group_run(whole->object, faces + runs[i].first_face, group);
    }
    return ok;
}

static bool join_objects(const reading *work, obj_parser *whole, const part *later,
                         const list *materials) {
    const name_table *names = &later->contents.object_names;
    obj_object *objects = later->contents.objects.items;
    bool ok = true;
    for (size_t i = objects[0].face_count == 0; ok && i < later->contents.objects.count; i++) {
        ok = (i > 0 ? obj_select_object(whole, name_table_name(names, i))
                    : whole->object || obj_select_object(whole, "")) &&
             renumber_materials(whole, materials, &objects[i]) &&
             append_group_runs(whole, later, &objects[i]) &&
             append_faces(work, whole->object, &objects[i]);
    }
    size_t last = (size_t)(later->parser.object - objects);
    return ok && (last == 0 || obj_select_object(whole, name_table_name(names, last)));
}

static bool join(const reading *work, obj_parser *whole, part *later) {
    obj_contents *all = whole->contents, *more = &later->contents;
    list materials = {0};
    all->has_smoothing |= more->has_smoothing;
    all->has_polypaint |= more->has_polypaint;
    bool ok = (more->colours.count == 0 || obj_pad_colours(all, all->positions.count)) &&
              append(work, &all->colours, &more->colours, sizeof(float[3])) &&
              append(work, &all->normals, &more->normals, sizeof(float[3])) &&
              append(work, &all->positions, &more->positions, sizeof(double[3])) &&
              append(work, &all->uvs, &more->uvs, sizeof(double[2])) &&
              join_names(&all->libraries, all->memory, &more->libraries, NULL) &&
              join_names(&all->material_names, all->memory, &more->material_names, &materials) &&
              join_objects(work, whole, later, &materials) &&
              renumber_group(whole, later, &later->parser.group);
    whole->group = later->parser.group;
    whole->material = renumbered(whole, &materials, later->parser.material);
    free(materials.items);
    for (int kind = 0; kind < OBJ_INDEX_KINDS; kind++) {
        whole->kinds[kind].defined += later->parser.kinds[kind].defined - ASSUMED;
    }
    whole->lines_before += later->parser.lines_before;
    whole->has_faces |= later->parser.has_faces;
    return ok || read_fail_memory(whole->error);
}

bool obj_parse(const model_request *request, obj_contents *contents, read_error *error) {
    const ov2_model_options *options = &request->options;
    const source *file = &request->file;
    file->meter->total = file->size;
    reading work = {file, &options->scheduler, .spans = {OBJ_WHOLE_FILE}};
    size_t count = 1;
    if (options->threads > 1) {
        count = obj_split(
            file, request->least_for_a_thread ? request->least_for_a_thread : LEAST_FOR_A_THREAD,
            options->threads < MOST_READERS ? options->threads : MOST_READERS, work.spans);
    }
    if (!(work.parts = calloc(count, sizeof *work.parts))) {
        return read_fail_memory(error);
    }
    obj_parser *whole = &work.parts[0].parser;
    *whole =
        (obj_parser){.contents = contents, .material = OV2_NONE, .group = OV2_NONE, .error = error};
    if (count > 1) {
        options->scheduler.run(options->scheduler.user, count, parse_part, &work);
    } else {
        parse_part(&work, 0);
    }
    bool ok = work.parts[0].parsed;
    for (size_t i = 1; i < count; i++) {
        part *later = &work.parts[i];
        ok = ok && (can_join(whole, later) ? join(&work, whole, later)
                                           : obj_parse_span(whole, file, work.spans[i]));
        obj_free_contents(&later->contents);
        pool_free(later->contents.memory);
    }
    ok = ok && obj_check_whole_file(whole);
    free(work.parts);
    return ok;
}
