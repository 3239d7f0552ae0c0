#include "cli/audit/together.h"

#include "platform/files.h"
#include "platform/scheduler.h"
#include "support/name_table.h"
#include "support/output.h"

#include <stdlib.h>

enum {
    MOST_NAMED = 3 /* in the name of the scene */
};

typedef struct gathering {
    model_file *files; /* those that take part */
    const ov2_model **models;
    const char **paths;
    size_t count;
    name_table seen; /* the real paths of all so far */
    pool *memory;
} gathering;

static bool has_checked_faces(const ov2_scene *scene) {
    for (size_t i = 0; i < scene->mesh_count; i++) {
        if (scene->meshes[i].face_count > 0 && !scene->meshes[i].excluded) {
            return true;
        }
    }
    return false;
}

/* A file with nothing to check is audited alone, which says so. */
static void gather(gathering *all, model_file file, file_taker *take, void *context) {
    if (read_model_file(&file) && has_checked_faces(ov2_model_scene(file.model))) {
        all->models[all->count] = file.model;
        all->paths[all->count] = file.input->path;
        all->files[all->count++] = file;
        return;
    }
    if (file.model) {
        audit_model_file(&file);
    }
    take(context, &file);
    free_model_file(&file);
}

/* A file that comes twice, by its name and by its folder, would fight itself all over. False when
 * out of memory. */
static bool gather_once(gathering *all, model_file file, file_taker *take, void *context) {
    char real[PATH_SIZE];
    uint32_t number;
    if (!file.input->fault && path_resolve(file.input->path, real)) {
        if (name_table_find(&all->seen, real, &number)) {
            return true;
        }
        if (!name_table_add(&all->seen, all->memory, real, &number)) {
            return false;
        }
    }
    gather(all, file, take, context);
    return true;
}

static const char *name_scene(output *name, const gathering *all) {
    for (size_t i = 0; i < all->count && i < MOST_NAMED; i++) {
        out_format(name, "%s%s", i ? SCENE_JOINT : "", all->paths[i]);
    }
    if (all->count > MOST_NAMED) {
        out_format(name, SCENE_JOINT "%zu more", all->count - MOST_NAMED);
    }
    return out_gathered(name);
}

static bool audit_scene(const gathering *all, file_taker *take, void *context) {
    output name = {0};
    input scene = {.path = name_scene(&name, all)};
    const audit_settings *settings = all->files[0].settings;
    model_file file = {settings, &scene, .bar = all->files[0].bar};
    ov2_model_error error;
    if (scene.path) {
        if (ov2_project_settings(settings->project, all->paths, all->count, &scene.settings,
                                 &error) == OV2_OK &&
            ov2_model_join(scene.path, all->models, all->count, &file.model, &error) == OV2_OK) {
            audit_model_file(&file);
        } else {
            end_unchecked(&file, &error);
        }
        take(context, &file);
    }
    free_model_file(&file);
    free(name.held.items);
    return scene.path;
}

bool audit_together(const audit_settings *settings, const input *inputs, size_t count,
                    progress *bar, file_taker *take, void *context) {
    atomic_long spare_cores = (long)settings->jobs - 1;
    audit_settings own = *settings;
    own.reading.scheduler = own.audit.scheduler = thread_scheduler(&spare_cores);
    own.reading.threads = settings->jobs;
    gathering all = {calloc(count, sizeof *all.files), calloc(count, sizeof(ov2_model *)),
                     calloc(count, sizeof *all.paths), .memory = pool_create()};
    bool ok = all.files && all.models && all.paths && all.memory;
    for (size_t i = 0; ok && i < count; i++) {
        ok = gather_once(&all, (model_file){&own, &inputs[i], .bar = bar}, take, context);
    }
    if (ok && all.count == 1) {
        audit_model_file(all.files);
        take(context, all.files);
    } else if (ok && all.count > 1) {
        ok = audit_scene(&all, take, context);
    }
    for (size_t i = 0; i < all.count; i++) {
        free_model_file(&all.files[i]);
    }
    free(all.files);
    free(all.models);
    free(all.paths);
    name_table_free(&all.seen);
    pool_free(all.memory);
    return ok;
}
