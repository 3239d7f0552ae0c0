#include "formats/assimp/library.h"

#include "formats/decoders.h"
#include "model/allowance.h"
#include "platform/shared_library.h"

#include <assimp/config.h>
#include <limits.h>
#include <string.h>

bool assimp_load(assimp_library *api, read_error *error) {
    void *library = shared_library_load(ASSIMP_LIBRARY_PATH);
    if (library && shared_library_find(library, "aiCreatePropertyStore", &api->create_store) &&
        shared_library_find(library, "aiSetImportPropertyInteger", &api->set_integer) &&
        shared_library_find(library, "aiReleasePropertyStore", &api->release_store) &&
        shared_library_find(library, "aiImportFileFromMemoryWithProperties", &api->import) &&
        shared_library_find(library, "aiReleaseImport", &api->release) &&
        shared_library_find(library, "aiAttachLogStream", &api->attach_log) &&
        shared_library_find(library, "aiDetachLogStream", &api->detach_log) &&
        shared_library_find(library, "aiGetErrorString", &api->last_error)) {
        return true;
    }
    read_fail(error, "Assimp is needed to read it, and cannot be loaded: %s",
              shared_library_failure());
    mark_no_decoder(error);
    return false;
}

/* Assimp drops what it cannot make sense of, and says so only in its log. */
typedef struct log_watch {
    bool guesses_materials;
    read_error loss; /* the first; with an empty message while there is none */
} log_watch;

static const char *find_known_loss(const char *line) {
    static const char *const losses[] = {
        "Unable to find geometry", "Unable to resolve reference to instanced node",
        "Unresolved reference format of node", "Failed to parse meter parameter", NULL};
    const char *cause = NULL;
    for (const char *const *sign = losses; *sign && !cause; sign++) {
        cause = strstr(line, *sign);
    }
    return cause;
}

static void explain(const char *outcome, const char *cause, read_error *error) {
    if (strstr(cause, "bad_alloc")) {
        read_fail(error, "Assimp %s: it is damaged, or " ALLOWANCE_EXCEEDED, outcome);
        read_mark(error, OV2_ERROR_LIMIT, OV2_CAUSE_TOO_MUCH_GEOMETRY);
    } else {
        read_fail(error, "Assimp %s: %.*s", outcome, (int)strcspn(cause, "\r\n"), cause);
    }
}

static void watch_log(const char *line, char *user) {
    log_watch *watch = (log_watch *)user;
    const char *cause = find_known_loss(line);
    watch->guesses_materials |= strstr(line, "No material specified for subgroup") != NULL;
    if (cause && !watch->loss.message[0]) {
        explain("reads only part of it", cause, &watch->loss);
    }
}

static struct aiPropertyStore *choose_settings(const assimp_library *api) {
    struct aiPropertyStore *store = api->create_store();
    api->set_integer(store, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
    api->set_integer(store, AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, 1);
    return store;
}

/* No post-processing: it would cut n-gons up, and its change of units rounds every vertex. */
const struct aiScene *assimp_import(const assimp_library *api, const file_data *file,
                                    bool *guesses_materials, read_error *error) {
    if (file->size == 0 || file->size > UINT_MAX) {
        read_fail(error, file->size ? "Assimp cannot read 4 GiB or more" : "the file is empty");
        return NULL;
    }
    log_watch watch = {0};
    const struct aiLogStream log = {watch_log, (char *)&watch};
    struct aiPropertyStore *settings = choose_settings(api);
    api->attach_log(&log);
    const struct aiScene *scene =
        api->import(file->bytes, (unsigned)file->size, 0, "dae", settings);
    api->detach_log(&log);
    api->release_store(settings);
    *guesses_materials |= watch.guesses_materials;
    if (!scene || !scene->mRootNode) {
        const char *cause = api->last_error();
        if (strstr(cause, "$$$___magic___$$$")) {
            /* That is Assimp's name for a file in memory. */
            cause = "it is not well-formed COLLADA";
        }
        explain("cannot read it", cause, error);
    } else if (watch.loss.message[0]) {
        *error = watch.loss;
    } else {
        return scene;
    }
    api->release(scene);
    return NULL;
}
