/* Reads and writes the baseline's file. */
#include "report/baseline/store.h"

#include "platform/files.h"
#include "report/baseline/line.h"
#include "report/baseline/match.h"
#include "support/file.h"
#include "support/path.h"

#include <stdlib.h>
#include <string.h>

/* A header may come again, where files have been joined. */
static bool take_line(ov2_baseline *known, const char *line, bool first, read_error *error) {
    double version;
    if (!read_version(line, &version, error)) {
        return false;
    }
    if (first || version != 0) {
        return check_version(version, error);
    }
    entry *next = list_push(&known->entries, sizeof *next);
    return next ? parse_entry(known->memory, line, next, error) : read_fail_memory(error);
}

static bool take_lines(ov2_baseline *known, char *text, bool may_be_empty, read_error *error) {
    bool first = true;
    for (size_t number = 1; *text; number++) {
        char *line = file_take_line(&text);
        size_t length = strlen(line);
        while (length > 0 && strchr(" \t", line[length - 1])) {
            length--;
        }
        line[length] = '\0';
        read_error fault;
        if (length > 0 && !take_line(known, line, first, &fault)) {
            return read_fail_from(error, &fault, "line %zu: %s", number, fault.message);
        }
        first &= length == 0;
    }
    return !first || may_be_empty || read_fail(error, "the file is empty, and so not a baseline");
}

static bool sort_entries(ov2_baseline *known) {
    entry *entries = known->entries.items;
    size_t count = known->entries.count;
    if (count > 0) {
        qsort(entries, count, sizeof *entries, compare_entries);
    }
    for (size_t i = 0; i < count; i++) {
        bool is_next = i == 0 || strcmp(entries[i].file, entries[i - 1].file) != 0;
        if (is_next && !list_push_text(&known->models, entries[i].file)) {
            return false;
        }
    }
    known->replaced = pool_allocate(known->memory, count, sizeof(bool));
    return known->replaced;
}

/* Takes over the text. */
static bool load(const char *path, file_data text, bool may_be_empty, ov2_baseline **baseline,
                 read_error *error) {
    ov2_baseline *known = calloc(1, sizeof *known);
    bool has_memory = known && (known->memory = pool_create()) &&
                      (known->origin = path_from_root(known->memory, path ? path : "."));
    if (!has_memory || !file_decode_text(&text, error) ||
        !(has_memory = pool_adopt(known->memory, text.bytes))) {
        free(text.bytes);
        ov2_baseline_free(known);
        return has_memory ? false : read_fail_memory(error);
    }
    if (!take_lines(known, text.bytes, may_be_empty, error) ||
        !(sort_entries(known) || read_fail_memory(error))) {
        ov2_baseline_free(known);
        return false;
    }
    *baseline = known;
    return true;
}

static bool begin_reading(bool has_input, ov2_baseline **baseline, read_error *error) {
    if (baseline) {
        *baseline = NULL;
    }
    return (baseline && has_input) ||
           read_fail_argument(error, "the input, or the pointer for the baseline, is NULL");
}

ov2_status ov2_baseline_read(const char *path, ov2_baseline **baseline, ov2_model_error *error) {
    read_error fault;
    file_data text;
    file_facts facts;
    /* A pipe has no folder of its own. */
    bool is_file = path && file_examine(path, &facts) && facts.kind == FILE_KIND_REGULAR;
    return read_status(begin_reading(path, baseline, &fault) && file_read(path, &text, &fault) &&
                           load(is_file ? path : NULL, text, false, baseline, &fault),
                       &fault, error);
}

ov2_status ov2_baseline_read_memory(const char *path, const void *bytes, size_t size,
                                    ov2_baseline **baseline, ov2_model_error *error) {
    read_error fault;
    file_data text;
    return read_status(begin_reading(bytes || size == 0, baseline, &fault) &&
                           file_copy(bytes, size, &text, &fault) &&
                           load(path, text, true, baseline, &fault),
                       &fault, error);
}

static int compare_lines(const void *first, const void *second) {
    const new_line *a = first, *b = second;
    int order = strcmp(a->file, b->file);
    return order ? order : strcmp(a->text, b->text);
}

/* The lines, new and old, that no later record has replaced. */
static bool gather_lines(const ov2_baseline *known, list *all) {
    if (!list_reserve(all, known->new_lines.count + known->entries.count + 1, sizeof(new_line))) {
        return false;
    }
    new_line *lines = all->items;
    for (size_t i = 0; i < known->new_lines.count; i++) {
        lines[all->count] = ((const new_line *)known->new_lines.items)[i];
        all->count += !lines[all->count].replaced;
    }
    for (size_t i = 0; i < known->entries.count; i++) {
        const entry *one = (const entry *)known->entries.items + i;
        lines[all->count] = (new_line){.file = one->file, .text = one->line};
        all->count += !known->replaced[i];
    }
    qsort(lines, all->count, sizeof *lines, compare_lines);
    return true;
}

static void put_lines(output *out, const list *all) {
    out_text(out, BASELINE_HEADER "\n");
    for (size_t i = 0; i < all->count; i++) {
        out_format(out, "%s\n", ((const new_line *)all->items)[i].text);
    }
}

static bool write_lines(const ov2_baseline *known, const ov2_sink *sink, read_error *error) {
    if (!known || !sink || !sink->write) {
        return read_fail_argument(error, "the baseline, the sink or its function is NULL");
    }
    if (known->update_failed) {
        return read_fail_argument(error, "not written, since it would be incomplete");
    }
    list lines = {0};
    output out = {.sink = *sink};
    bool gathered = gather_lines(known, &lines);
    if (gathered) {
        put_lines(&out, &lines);
    }
    bool written = (gathered && out_flush(&out)) || read_fail_output(error, &out);
    free(out.held.items);
    free(lines.items);
    return written;
}

ov2_status ov2_baseline_write(const ov2_baseline *baseline, const ov2_sink *sink,
                              ov2_model_error *error) {
    read_error fault;
    return read_status(write_lines(baseline, sink, &fault), &fault, error);
}

const char *ov2_baseline_model(const ov2_baseline *baseline, size_t index) {
    return baseline && index < baseline->models.count
               ? ((const char *const *)baseline->models.items)[index]
               : NULL;
}

void ov2_baseline_free(ov2_baseline *baseline) {
    if (baseline) {
        free(baseline->entries.items);
        free(baseline->models.items);
        free(baseline->new_lines.items);
        free(baseline->last_lines.items);
        name_table_free(&baseline->recorded);
        pool_free(baseline->memory);
        free(baseline);
    }
}
