/* Rewrites the `v` lines that move, and drops the `f` lines that go. Where corners want one vertex
 * in several places, copies follow its line, since many importers refuse a face that comes before
 * its vertices. The indices of the vertices after them go up to match. */
#include "formats/obj/parser.h"
#include "formats/obj/write/patch.h"

#include <stdlib.h>
#include <string.h>

typedef enum statement_kind {
    STATEMENT_VERTEX,
    STATEMENT_FACE,
    STATEMENT_LINE, /* or points: each word is a vertex */
    STATEMENT_CURVE /* the same, after two numbers */
} statement_kind;

typedef struct statement {
    size_t start, end;
    statement_kind kind;
    uint32_t object; /* of a face */
} statement;

/* How far the rewriting has come in one object. */
typedef struct object_cursor {
    const mesh_changes *changes;
    const ov2_mesh *mesh;
    size_t face, corner;
} object_cursor;

typedef struct rewriter {
    splicer *text;
    obj_contents contents;
    list statements;
    object_cursor *objects;
    list placed; /* placed_vertex, sorted: each version of each vertex that some corner moves */
    uint32_t *copies; /* for each vertex, and one past the last: how many are added before it */
} rewriter;

static bool starts_with_word(const char *text, const char *word) {
    size_t length = strlen(word);
    return !strncmp(text, word, length) && obj_is_blank(text[length]);
}

/* The reader's own parser says what each statement is, so the two cannot disagree. */
static bool note_statement(rewriter *work, obj_parser *parser, const obj_walk *walk) {
    const char *text = walk->statement;
    statement found = {walk->start, walk->end, STATEMENT_LINE, 0};
    bool is_wanted = starts_with_word(text, "l") || starts_with_word(text, "p");
    if (starts_with_word(text, "curv")) {
        found.kind = STATEMENT_CURVE;
        is_wanted = true;
    }
    bool is_face = starts_with_word(text, "f") || starts_with_word(text, "fo");
    size_t vertex_count = work->contents.positions.count;
    if (!obj_parse_statement(parser, walk->statement)) {
        return false;
    }
    if (is_face) {
        found.kind = STATEMENT_FACE;
        found.object = (uint32_t)(parser->object - (obj_object *)work->contents.objects.items);
    } else if (work->contents.positions.count > vertex_count) {
        found.kind = STATEMENT_VERTEX;
    } else if (!is_wanted) {
        return true;
    }
    statement *slot = list_push(&work->statements, sizeof *slot);
    if (slot) {
        *slot = found;
    }
    return slot || read_fail_memory(parser->error);
}

static bool find_statements(rewriter *work, work_meter *meter, read_error *error) {
    obj_parser parser = {
        .contents = &work->contents, .material = OV2_NONE, .group = OV2_NONE, .error = error};
    obj_walk walk;
    bool read = obj_walk_open(&walk, work->text, meter, error);
    while (read && (read = obj_walk_next(&walk)) && walk.statement) {
        read = note_statement(work, &parser, &walk);
    }
    obj_lines_close(&walk.lines);
    return read;
}

static bool add_placed(rewriter *work, placed_vertex one) {
    placed_vertex *slot = list_push(&work->placed, sizeof *slot);
    if (slot) {
        *slot = one;
    }
    return slot;
}

static size_t count_corners(const object_cursor *object, size_t face) {
    return object->mesh->face_sizes ? object->mesh->face_sizes[face] : 3;
}

static bool gather_places(rewriter *work, const obj_object *object, const object_cursor *cursor,
                          bool *stays) {
    const uint32_t *vertices = object->position_indices.items;
    for (size_t face = 0, first = 0; face < object->face_count; face++) {
        size_t end = first + count_corners(cursor, face);
        for (size_t at = first; at < end && !changes_delete(cursor->changes, face); at++) {
            const double *place = changes_place(cursor->changes, at);
            stays[vertices[at]] |= !place;
            if (place && !add_placed(work, (placed_vertex){vertices[at], place})) {
                return false;
            }
        }
        first = end;
    }
    return true;
}

/* False when out of memory. */
static bool plan_vertices(rewriter *work, const ov2_model *model, const model_changes *changes) {
    pool *memory = work->contents.memory;
    const obj_object *objects = work->contents.objects.items;
    size_t vertex_count = work->contents.positions.count;
    bool *stays = pool_allocate(memory, vertex_count, sizeof *stays);
    work->copies = pool_allocate(memory, vertex_count + 1, sizeof *work->copies);
    work->objects = pool_allocate(memory, work->contents.objects.count, sizeof *work->objects);
    bool ok = stays && work->copies && work->objects;
    for (size_t i = 0, mesh = 0; ok && i < work->contents.objects.count; i++) {
        if (objects[i].face_count > 0) {
            work->objects[i] =
                (object_cursor){.changes = &changes->meshes[mesh], &model->scene.meshes[mesh]};
            ok = gather_places(work, &objects[i], &work->objects[i], stays);
            mesh++;
        }
    }
    for (size_t i = 0, moved = work->placed.count; ok && i < moved; i++) {
        uint32_t vertex = ((placed_vertex *)work->placed.items)[i].vertex;
        ok = !stays[vertex] || add_placed(work, (placed_vertex){vertex, NULL});
    }
    if (!ok) {
        return false;
    }
    const placed_vertex *placed = work->placed.items;
    work->placed.count = sort_placed_vertices(work->placed.items, work->placed.count);
    for (size_t i = 1; placed && i < work->placed.count; i++) {
        work->copies[placed[i].vertex + 1] += placed[i].vertex == placed[i - 1].vertex;
    }
    for (size_t i = 0; i < vertex_count; i++) {
        work->copies[i + 1] += work->copies[i];
    }
    return true;
}

/* Moves *word to the statement's next, and sets its length. False if there is none. */
static bool next_word(const char **word, size_t *length, const char *end) {
    static const char separators[] = " \t\r\n\\";
    for (*word += *length; *word < end && strchr(separators, **word);) {
        ++*word;
    }
    *length = strcspn(*word, " \t\r\n\\#");
    return (*word < end) && *length > 0;
}

static size_t count_decimals(const char *number, size_t length) {
    const char *point = memchr(number, '.', length);
    return point ? strspn(point + 1, "0123456789") : 0;
}

/* It has at least the decimals that it had, so that columns stay in line. */
static void put_coordinate(output *out, double value, double old, size_t old_decimals) {
    number_text number = format_moved(value, old, 0);
    if (strchr(number.text, 'e')) {
        out_text(out, number.text);
        return;
    }
    size_t decimals = count_decimals(number.text, strlen(number.text));
    out_format(out, "%s%s", number.text, decimals == 0 && old_decimals > 0 ? "." : "");
    for (; decimals < old_decimals; decimals++) {
        out_char(out, '0');
    }
}

static void put_vertex(output *out, const char *line, const char *end, const double *old,
                       const double *place) {
    const char *word = line;
    size_t length = 0;
    next_word(&word, &length, end);
    for (int axis = 0; place && axis < 3 && next_word(&word, &length, end); axis++) {
        if (place[axis] != old[axis]) {
            out_bytes(out, line, (size_t)(word - line));
            put_coordinate(out, place[axis], old[axis], count_decimals(word, length));
            line = word + length;
        }
    }
    out_bytes(out, line, (size_t)(end - line));
}

/* The same as the text's first. */
static void put_line_end(output *out, const char *text) {
    const char *end = text + strcspn(text, "\r\n");
    out_bytes(out, end, end[0] == '\r' && end[1] == '\n' ? 2 : 1);
}

static void rewrite_vertex(rewriter *work, const statement *line, const placed_vertex *versions,
                           size_t count) {
    const char *start = work->text->text.bytes + line->start;
    const char *end = work->text->text.bytes + line->end;
    const double *old = (double *)work->contents.positions.items + 3 * (size_t)versions->vertex;
    output *out = splice(work->text, line->start, line->end);
    for (size_t i = 0; i < count; i++) {
        if (i > 0 && !strchr("\r\n", end[-1])) {
            put_line_end(out, work->text->text.bytes);
        }
        put_vertex(out, start, end, old, versions[i].place);
    }
}

/* Counted from 0, in the new file. */
static uint64_t new_index(const rewriter *work, uint32_t vertex, const double *place) {
    uint64_t index = (uint64_t)vertex + work->copies[vertex];
    if (place && work->copies[vertex + 1] > work->copies[vertex]) {
        const placed_vertex *placed = work->placed.items;
        size_t at = find_placed_vertex(placed, work->placed.count, (placed_vertex){vertex, place});
        for (; at > 0 && placed[at - 1].vertex == vertex; at--) {
            index++;
        }
    }
    return index;
}

/* `object` is NULL unless it is a face. A relative index stays one. */
static void renumber(rewriter *work, const statement *line, const object_cursor *object,
                     uint32_t defined) {
    const char *text = work->text->text.bytes, *word = text + line->start;
    size_t length = 0, passed = line->kind == STATEMENT_CURVE ? 3 : 1;
    for (size_t i = 0; next_word(&word, &length, text + line->end); i++) {
        char *end;
        long long old = i < passed ? 0 : strtoll(word, &end, 10);
        long long vertex = old < 0 ? defined + old : old - 1;
        if (vertex < 0 || vertex >= (long long)work->contents.positions.count) {
            continue;
        }
        const double *place =
            object ? changes_place(object->changes, object->corner + i - 1) : NULL;
        long long index = (long long)new_index(work, (uint32_t)vertex, place);
        index += old < 0 ? -((long long)defined + work->copies[defined]) : 1;
        if (index != old) {
            out_format(splice(work->text, (size_t)(word - text), (size_t)(end - text)), "%lld",
                       index);
        }
    }
}

/* A comment after it stays. */
static void drop_statement(rewriter *work, const statement *line) {
    const char *text = work->text->text.bytes;
    const char *comment = memchr(text + line->start, '#', line->end - line->start);
    splice(work->text, line->start, comment ? (size_t)(comment - text) : line->end);
}

static void rewrite_statements(rewriter *work) {
    const placed_vertex *placed = work->placed.items;
    bool has_copies = work->copies[work->contents.positions.count] > 0;
    uint32_t defined = 0;
    for (size_t i = 0, next = 0; i < work->statements.count; i++) {
        const statement *line = (statement *)work->statements.items + i;
        object_cursor *object = line->kind == STATEMENT_FACE ? &work->objects[line->object] : NULL;
        if (line->kind == STATEMENT_VERTEX) {
            if (next < work->placed.count && placed[next].vertex == defined) {
                size_t count = 1 + work->copies[defined + 1] - work->copies[defined];
                rewrite_vertex(work, line, &placed[next], count);
                next += count;
            }
            defined++;
        } else if (object && changes_delete(object->changes, object->face)) {
            drop_statement(work, line);
        } else if (has_copies) {
            renumber(work, line, object, defined);
        }
        if (object) {
            object->corner += count_corners(object, object->face++);
        }
    }
}

bool obj_patch_geometry(splicer *text, const ov2_model *model, const model_changes *changes,
                        work_meter *meter, read_error *error) {
    rewriter work = {.text = text, .contents.memory = pool_create()};
    bool planned = (work.contents.memory || read_fail_memory(error)) &&
                   find_statements(&work, meter, error) &&
                   (plan_vertices(&work, model, changes) || read_fail_memory(error));
    if (planned) {
        rewrite_statements(&work);
    }
    free(work.statements.items);
    free(work.placed.items);
    obj_free_contents(&work.contents);
    pool_free(work.contents.memory);
    return planned;
}
