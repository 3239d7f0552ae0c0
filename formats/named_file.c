#include "formats/named_file.h"

#include "support/ascii.h"
#include "support/path.h"

#include <errno.h>
#include <string.h>

bool named_file_leaves_folder(const char *name) {
    int depth = path_root_length(name) > 0 ? -1 : 0;
    while (*name && depth >= 0) {
        size_t length = strcspn(name, "/");
        if (length == 2 && strncmp(name, "..", 2) == 0) {
            depth--;
        } else if (length > 1 || (length == 1 && *name != '.')) {
            depth++;
        }
        name += length + (name[length] == '/');
    }
    return depth < 0;
}

static bool is_allowed(const ov2_model_options *options, const char *real_path) {
    for (size_t i = 0; i < options->allowed_folder_count; i++) {
        char folder[PATH_SIZE];
        if (path_resolve(options->allowed_folders[i], folder) &&
            path_is_within(real_path, folder)) {
            return true;
        }
    }
    return false;
}

static bool join(const char *neighbour, const char *name, char path[PATH_SIZE]) {
    int folder_length = (int)(path_file_name(neighbour) - neighbour);
    errno = ENAMETOOLONG;
    return snprintf(path, PATH_SIZE, "%.*s%s", folder_length, neighbour, name) < PATH_SIZE;
}

static bool resolve_beside(const char *neighbour, const char *name, char real_path[PATH_SIZE]) {
    char path[PATH_SIZE];
    return join(neighbour, name, path) && path_resolve(path, real_path);
}

static bool is_beside_or_below(const char *real_path, const char *neighbour) {
    char folder[PATH_SIZE];
    return resolve_beside(neighbour, ".", folder) && path_is_within(real_path, folder);
}

/* Where the model is itself a symbolic link, the folder it leads to is its own as well. */
static bool is_in_own_folder(const char *model_path, const char *real_path) {
    char real_model[PATH_SIZE];
    return is_beside_or_below(real_path, model_path) ||
           (path_resolve(model_path, real_model) && is_beside_or_below(real_path, real_model));
}

/* Windows signs in to a server whose share is merely looked at. So a model may name only the shares
 * that the user's own folders are on. */
static bool is_on_known_share(const ov2_model_options *options, const char *name) {
    size_t root = path_root_length(name);
    bool is_known = root <= strlen("C:/") && !(root > 1 && name[0] == '/');
    for (size_t i = 0; !is_known && i < options->allowed_folder_count; i++) {
        char folder[PATH_SIZE];
        is_known = path_resolve(options->allowed_folders[i], folder) &&
                   ascii_same_start(folder, name, root);
    }
    return is_known;
}

bool named_file_path(const model_request *request, const char *name, char path[PATH_SIZE]) {
    return is_on_known_share(&request->options, name) &&
           join(path_root_length(name) ? "" : request->file.path, name, path);
}

static named_file_search resolve(const model_request *request, const char *name,
                                 char real_path[PATH_SIZE]) {
    const ov2_model_options *options = &request->options;
    const char *model_path = request->file.path;
    if (named_file_leaves_folder(name)) {
        bool is_found = options->allowed_folder_count > 0 && is_on_known_share(options, name) &&
                        resolve_beside(path_root_length(name) ? "" : model_path, name, real_path);
        return is_found && is_allowed(options, real_path) ? NAMED_FILE_FOUND
                                                          : NAMED_FILE_OUTSIDE_BY_NAME;
    }
    if (!resolve_beside(model_path, name, real_path)) {
        return NAMED_FILE_ABSENT;
    }
    return is_in_own_folder(model_path, real_path) || is_allowed(options, real_path)
               ? NAMED_FILE_FOUND
               : NAMED_FILE_OUTSIDE_BY_LINK;
}

static named_file_search find_on_disk(const model_request *request, const char *name,
                                      named_file *out) {
    named_file_search result = resolve(request, name, out->path);
    if (result != NAMED_FILE_FOUND) {
        return result;
    }
    file_facts facts;
    if (!file_examine(out->path, &facts) || facts.kind != FILE_KIND_REGULAR) {
        return NAMED_FILE_SPECIAL;
    }
    out->file.size = facts.size;
    if (facts.number) {
        snprintf(out->number, sizeof out->number, "%llx:%llx", (unsigned long long)facts.device,
                 (unsigned long long)facts.number);
    }
    return NAMED_FILE_FOUND;
}

static named_file_search find_in_memory(const ov2_file_finder *finder, const char *name,
                                        named_file *out) {
    const void *bytes = NULL;
    size_t size = 0;
    if (!join("", name, out->path)) {
        return NAMED_FILE_ABSENT;
    }
    if (!finder->find || !finder->find(finder->user, name, &bytes, &size)) {
        errno = ENOENT;
        return NAMED_FILE_ABSENT;
    }
    out->file.bytes = bytes ? bytes : "";
    out->file.size = bytes ? size : 0;
    return NAMED_FILE_FOUND;
}

named_file_search named_file_find(const model_request *request, const char *name, named_file *out) {
    out->file = (source){.path = out->path, .meter = request->file.meter};
    out->number[0] = '\0';
    if (request->file.bytes) {
        named_file_search result = find_in_memory(&request->finder, name, out);
        if (result == NAMED_FILE_FOUND || !request->is_at_path) {
            return result;
        }
    }
    return find_on_disk(request, name, out);
}

named_file_search named_file_find_image(const model_request *request, const char *name,
                                        named_file *out) {
    named_file_search result = named_file_find(request, name, out);
    if (request->options.image_folder &&
        (result == NAMED_FILE_OUTSIDE_BY_NAME || result == NAMED_FILE_OUTSIDE_BY_LINK)) {
        model_request wider = *request;
        wider.options.allowed_folders = &request->options.image_folder;
        wider.options.allowed_folder_count = 1;
        return named_file_find(&wider, name, out);
    }
    return result;
}

const char *named_file_seek(const model_request *request, const char *name, named_file *out) {
    const char *last_part = path_file_name(name);
    if (named_file_find(request, name, out) == NAMED_FILE_FOUND) {
        return name;
    }
    return last_part != name && named_file_find(request, last_part, out) == NAMED_FILE_FOUND
               ? last_part
               : NULL;
}
