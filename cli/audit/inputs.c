#include "cli/audit/inputs.h"

#include "cli/audit/listing.h"
#include "cli/audit/wildcards.h"
#include "cli/streams.h"
#include "platform/folders.h"
#include "platform/program.h"
#include "support/path.h"

#include <stdlib.h>
#include <string.h>

typedef struct folder_search {
    input_list *found;
    const char *named;
    list roots; /* the real paths of the named folder, and of those that links have led to */
} folder_search;

/* This and the other steps of a search fail only when out of memory. */
static bool add_input(input_list *found, input one) {
    input *place = list_push(&found->inputs, sizeof one);
    if (place) {
        *place = one;
    }
    return place;
}

static bool add_fault(input_list *found, const char *path, const char *fault) {
    const char *copy = pool_copy_text(found->memory, fault);
    return copy && add_input(found, (input){.path = path, .fault = copy});
}

static bool add_system_fault(input_list *found, const char *path, const char *action) {
    read_error error;
    read_fail_system(&error, action);
    return add_fault(found, path, error.message);
}

static bool search_folder(folder_search *search, const char *folder);

/* A link into a tree that is searched anyway adds nothing, and one above the first would loop. */
static bool search_root(folder_search *search, const char *path) {
    char real[PATH_SIZE];
    if (!path_resolve(path, real)) {
        return add_system_fault(search->found, path, "open the folder");
    }
    const char **roots = search->roots.items;
    for (size_t i = 0; i < search->roots.count; i++) {
        if (path_is_within(real, roots[i]) || path_is_within(roots[0], real)) {
            return true;
        }
    }
    const char **root = list_push(&search->roots, sizeof *root);
    return root && (*root = pool_copy_text(search->found->memory, real)) &&
           search_folder(search, path);
}

static bool search_entry(folder_search *search, const char *folder, const char *name) {
    input_list *found = search->found;
    size_t length = strlen(folder), size = length + strlen(name) + 2;
    char *path = pool_allocate(found->memory, size, 1);
    if (!path) {
        return false;
    }
    /* On Windows, "C:" is the working directory of that drive, and "C:/" is its root. */
    bool has_end = folder[length - 1] == '/' ||
                   (folder[length - 1] == ':' && path_root_length(folder) == length);
    snprintf(path, size, "%s%s%s", folder, has_end ? "" : "/", name);
    bool is_link;
    file_facts target;
    if (!folder_entry_is_link(path, &is_link)) {
        return add_system_fault(found, path, "open");
    }
    if (!file_examine(path, &target)) {
        return !ov2_is_model_name(name) || add_system_fault(found, path, "follow the link");
    }
    if (target.kind == FILE_KIND_FOLDER) {
        return is_link ? search_root(search, path) : search_folder(search, path);
    }
    const char *why = ov2_why_unsupported(name);
    if (target.kind != FILE_KIND_REGULAR || !(why || ov2_is_model_name(name))) {
        return true;
    }
    found->unsupported_count += why != NULL;
    return add_input(found, (input){path, why, why ? 0 : (size_t)target.size, search->named,
                                    .is_unsupported = why != NULL});
}

static bool search_folder(folder_search *search, const char *folder) {
    pool *scratch = pool_create();
    list names = {0};
    bool ok = scratch && (list_visible_names(scratch, folder, &names) ||
                          add_system_fault(search->found, folder, "open the folder"));
    for (size_t i = 0; ok && i < names.count; i++) {
        ok = search_entry(search, folder, ((const char **)names.items)[i]);
    }
    free(names.items);
    pool_free(scratch);
    return ok;
}

static bool add_named(input_list *found, const char *path) {
    file_facts facts;
    if (!file_examine(path, &facts) || facts.kind != FILE_KIND_FOLDER) {
        return add_input(found, (input){.path = path, .size = (size_t)facts.size});
    }
    folder_search search = {found, .named = path};
    size_t before = found->inputs.count, readable = before - found->unsupported_count;
    bool ok = search_root(&search, path);
    if (ok && found->inputs.count - found->unsupported_count == readable) {
        ok = add_fault(found, path,
                       found->inputs.count > before ? "the folder has no models that can be read"
                                                    : "the folder has no models");
    }
    free(search.roots.items);
    return ok;
}

/* Reports name a file alike on every system. A pattern that matches nothing stays as it is, and so
 * is told of as a missing file. */
static bool add_operand(input_list *found, char *word) {
    path_respell_separators(word);
    list matches = {0};
    bool ok = !program_expands_wildcards() || expand_wildcards(found->memory, word, &matches);
    ok = ok && (matches.count > 0 || add_named(found, word));
    for (size_t i = 0; ok && i < matches.count; i++) {
        ok = add_named(found, ((const char **)matches.items)[i]);
    }
    free(matches.items);
    return ok;
}

/* "a\0b\0" is a list of two, so only a byte order mark or a line's end shows UTF-16. */
static bool is_split_by_nuls(const file_data *text) {
    bool utf16 = file_is_utf16(text->bytes, text->size) &&
                 ((unsigned char)text->bytes[0] >= 0xfe || memchr(text->bytes, '\n', text->size));
    return !utf16 && memchr(text->bytes, '\0', text->size);
}

static bool add_listed(input_list *found, const char *list_path, read_error *error) {
    file_data text;
    if (!read_source(list_path, &text, error)) {
        return false;
    }
    bool by_nuls = is_split_by_nuls(&text);
    if (!(by_nuls || file_decode_text(&text, error)) ||
        !(pool_adopt(found->memory, text.bytes) || read_fail_memory(error))) {
        free(text.bytes);
        return false;
    }
    for (char *path = text.bytes; path < text.bytes + text.size;) {
        size_t length = strcspn(path, by_nuls ? "" : "\r\n");
        path[length] = '\0';
        path_respell_separators(path);
        if (length > 0 && !add_named(found, path)) {
            return read_fail_memory(error);
        }
        path += length + 1;
    }
    return found->inputs.count > 0 || read_fail(error, "the list names no files");
}

bool gather_inputs(char *const *paths, size_t count, const char *list_path, input_list *out) {
    *out = (input_list){.memory = pool_create()};
    bool ok = out->memory;
    for (size_t i = 0; ok && i < count; i++) {
        ok = add_operand(out, paths[i]);
    }
    if (!ok) {
        complain("out of memory");
        return false;
    }
    read_error error;
    if (list_path && !add_listed(out, list_path, &error)) {
        complain("%s: %s", source_name(list_path), error.message);
        return false;
    }
    return true;
}

/* The library puts the names of options in quotes. */
static void complain_in_flags(const char *message) {
    char text[2 * sizeof(ov2_model_error)];
    size_t length = 0;
    for (bool is_name = false; *message; message++) {
        if (*message != '"') {
            text[length++] = (char)(is_name && *message == '_' ? '-' : *message);
        } else if ((is_name = !is_name)) {
            text[length++] = '-';
            text[length++] = '-';
        }
    }
    complain("%.*s", (int)length, text);
}

bool find_settings(input_list *found, ov2_project *project) {
    input *inputs = found->inputs.items;
    for (size_t i = 0; i < found->inputs.count; i++) {
        input *one = &inputs[i];
        ov2_model_error error;
        if (one->fault ||
            ov2_project_settings(project, &one->path, 1, &one->settings, &error) == OV2_OK) {
            continue;
        }
        if (error.status == OV2_ERROR_ARGUMENT) {
            complain_in_flags(error.message);
            return false;
        }
        if (!(one->fault = pool_copy_text(found->memory, error.message))) {
            complain("out of memory");
            return false;
        }
    }
    return true;
}

void free_inputs(input_list *found) {
    free(found->inputs.items);
    pool_free(found->memory);
}
