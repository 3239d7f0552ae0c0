#include "formats/patch/bundle.h"

#include "formats/images/places.h"
#include "formats/named_file.h"
#include "support/ascii.h"
#include "support/path.h"

#include <stdlib.h>
#include <string.h>

void bundle_free(bundle *files) {
    free(files->model.held.items);
    name_table_free(&files->names);
    free(files->files.items);
    free(files->stranded.items);
}

bool bundle_find(void *files, const char *name, const void **bytes, size_t *size) {
    const bundle *own = files;
    uint32_t number;
    if (!name_table_find(&own->names, name, &number)) {
        const ov2_file_finder *host = &own->request->finder;
        return host->find && host->find(host->user, name, bytes, size);
    }
    const bundle_file *file = (bundle_file *)own->files.items + number;
    *bytes = file->bytes;
    *size = file->size;
    return true;
}

typedef enum occupant {
    OCCUPANT_NONE,
    OCCUPANT_SAME,
    OCCUPANT_OTHER
} occupant;

static bool holds(const char *path, const uint8_t *bytes, size_t size) {
    FILE *stream = file_open_to_read(path);
    uint8_t piece[OUTPUT_PIECE_SIZE];
    bool is_same = stream;
    for (size_t at = 0; is_same && at < size; at += sizeof piece) {
        size_t count = size - at < sizeof piece ? size - at : sizeof piece;
        is_same = fread(piece, 1, count, stream) == count && !memcmp(piece, bytes + at, count);
    }
    if (stream) {
        fclose(stream);
    }
    return is_same;
}

static occupant find_occupant(bundle *files, const char *name, const bundle_file *file) {
    const void *bytes = NULL;
    size_t size = 0;
    if (bundle_find(files, name, &bytes, &size) ||
        ascii_same(name, path_file_name(files->destination))) {
        return OCCUPANT_OTHER;
    }
    file_facts facts;
    if (!files->request->is_at_path || !file_examine(file->path, &facts)) {
        return OCCUPANT_NONE;
    }
    return facts.kind == FILE_KIND_REGULAR && facts.size == file->size &&
                   holds(file->path, file->bytes, file->size)
               ? OCCUPANT_SAME
               : OCCUPANT_OTHER;
}

/* Adds the file unless another is in its way. */
static bool try_name(bundle *files, const char *name, bundle_file *file, occupant *found,
                     read_error *error) {
    if (!(file->path = path_beside(files->memory, files->destination, name))) {
        return read_fail_memory(error);
    }
    *found = find_occupant(files, name, file);
    file->is_there = *found == OCCUPANT_SAME;
    uint32_t number;
    if (*found == OCCUPANT_OTHER) {
        return true;
    }
    if (!list_reserve(&files->files, 1, sizeof *file) ||
        !name_table_add(&files->names, files->memory, name, &number)) {
        return read_fail_memory(error);
    }
    ((bundle_file *)files->files.items)[files->files.count++] = *file;
    return true;
}

static bool has_name(const bundle *files, const char *name) {
    uint32_t number;
    return name_table_find(&files->names, name, &number);
}

bool bundle_add_copy(bundle *files, const char *name, const void *bytes, size_t size,
                     read_error *error) {
    bundle_file file = {.bytes = bytes, .size = size, .is_copy = true};
    occupant found = OCCUPANT_NONE;
    return (has_name(files, name) || try_name(files, name, &file, &found, error)) &&
           (found != OCCUPANT_OTHER ||
            read_fail(error,
                      "the mended model needs its \"%s\" beside it, but %s is a different file; "
                      "remove that, or write to another folder",
                      name, file.path) ||
            read_mark(error, OV2_ERROR_FILE, OV2_CAUSE_OTHER));
}

const char *bundle_add_buffer(bundle *files, const void *bytes, size_t size, read_error *error) {
    const char *model = path_file_name(files->destination), *dot = strrchr(model, '.');
    int stem = (int)(dot ? (size_t)(dot - model) : strlen(model));
    bundle_file file = {.bytes = bytes, .size = size};
    occupant found = OCCUPANT_OTHER;
    for (size_t number = 1; found == OCCUPANT_OTHER; number++) {
        char name[PATH_SIZE + 32], ending[32];
        format_text(ending, sizeof ending, "-%zu", number);
        format_text(name, sizeof name, "%.*s%s.bin", stem, model, number > 1 ? ending : "");
        if (!try_name(files, name, &file, &found, error)) {
            return NULL;
        }
    }
    return name_table_name(&files->names, files->files.count - 1);
}

typedef struct carrier {
    bundle *files;
    bool failed;
    read_error *error;
} carrier;

static bool copy_if_found(void *context, const char *name) {
    carrier *work = context;
    bundle *files = work->files;
    named_file found;
    if (named_file_find_image(files->request, name, &found) != NAMED_FILE_FOUND) {
        return false;
    }
    if (named_file_leaves_folder(name) || has_name(files, name)) {
        return true;
    }
    const uint8_t *bytes;
    size_t size;
    read_error cause;
    work->failed = source_view(&found.file, files->memory, &bytes, &size, &cause)
                       ? !bundle_add_copy(files, name, bytes, size, work->error)
                       : !read_fail_from(work->error, &cause, "\"%s\": %s", name, cause.message);
    return true;
}

bool bundle_carry(bundle *files, const char *name, read_error *error) {
    carrier work = {files, false, error};
    if (files->route) {
        copy_if_found(&work, name);
    }
    return !work.failed;
}

bool bundle_carry_image(bundle *files, const char *library, const char *name, read_error *error) {
    carrier work = {files, false, error};
    if (files->route) {
        image_visit_places(library, name, copy_if_found, &work);
    }
    return !work.failed;
}

static bool climbs(const char *name) {
    return name[0] == '.' && name[1] == '.' && (name[2] == '/' || name[2] == '\\');
}

/* Takes the last folder off a path that ends with a slash, unless that is ".." or a root. */
static bool drop_last_folder(char *path) {
    char *first = path + path_root_length(path), *start = path + strlen(path);
    if (start == first) {
        return false;
    }
    do {
        start--;
    } while (start > first && start[-1] != '/');
    bool drops = !climbs(start);
    if (drops) {
        *start = '\0';
    }
    return drops;
}

/* From the copy of a library's folder to the folder itself. */
static void put_way_back(output *way, const bundle *files, const char *library, size_t length) {
    for (size_t at = 0; at < length && !path_root_length(files->route); at++) {
        bool is_dot = library[at] == '.' && library[at + 1] == '/';
        out_text(way, is_dot || library[at] == '/' ? "" : "../");
        at += strcspn(library + at, "/");
    }
    out_text(way, files->route);
    out_bytes(way, library, length);
}

bool bundle_find_detour(bundle *files, const char *library, const char *name, const char *written,
                        detour *out) {
    *out = (detour){0};
    size_t folder_length = (size_t)(path_file_name(library) - library);
    char whole[PATH_SIZE];
    named_file found;
    format_text(whole, sizeof whole, "%.*s%s", (int)folder_length, library, name);
    if (!files->route || path_root_length(name) || name[strcspn(name, ":/")] == ':' ||
        !(named_file_leaves_folder(whole) ||
          named_file_find_image(files->request, whole, &found) == NAMED_FILE_OUTSIDE_BY_LINK)) {
        return true;
    }
    output way = {0};
    put_way_back(&way, files, library, folder_length);
    char *prefix = out_gathered(&way);
    prefix = prefix ? pool_copy_text(files->memory, prefix) : NULL;
    free(way.held.items);
    if (!prefix) {
        return false;
    }
    size_t dropped = 0;
    while (climbs(written + dropped) && drop_last_folder(prefix)) {
        dropped += strlen("../");
    }
    bool is_same = strlen(prefix) == dropped;
    for (size_t at = 0; is_same && at < dropped; at += strlen("../")) {
        is_same = climbs(prefix + at);
    }
    if (!is_same && files->keeps_bytes && !*library) {
        const char *kept = pool_copy_text(files->memory, name);
        return kept && list_push_text(&files->stranded, kept);
    }
    *out = (detour){dropped, is_same ? NULL : prefix};
    return true;
}
