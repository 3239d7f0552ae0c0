#include "model/model.h"

#include "model/allowance.h"
#include "model/naming.h"
#include "support/pool.h"
#include "support/sized.h"

#include <math.h>

static bool has_every_text(const char *const *texts, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (!texts || !texts[i]) {
            return false;
        }
    }
    return true;
}

static const char *take_options(const ov2_model_options *given, ov2_model_options *options) {
    *options = (ov2_model_options){0};
    if (!take_sized(options, sizeof *options, SIZE_THROUGH(ov2_model_options, progress), given)) {
        return "options: size must be the struct's sizeof";
    }
    options->unit = options->unit == 0 ? 1 : options->unit;
    options->threads = options->scheduler.run ? options->threads : 1;
    if (!(options->unit > 0 && isfinite(options->unit))) {
        return "options: unit must be more than 0";
    }
    return has_every_text(options->include, options->include_count) &&
                   has_every_text(options->exclude, options->exclude_count) &&
                   has_every_text(options->allowed_folders, options->allowed_folder_count) &&
                   has_every_text(options->warnings, options->warning_count)
               ? NULL
               : "options: a pattern, a folder or a warning is NULL";
}

bool model_take_options(const ov2_model_options *given, ov2_model_options *options,
                        read_error *error) {
    const char *fault = take_options(given, options);
    return !fault || read_fail_argument(error, fault);
}

bool model_begin(const char *name, const ov2_model_options *given, ov2_model_options *options,
                 ov2_model **model, read_error *error) {
    if (model) {
        *model = NULL;
    }
    const char *fault = !model  ? "the pointer for the model is NULL"
                        : !name ? "the model's name is NULL"
                                : take_options(given, options);
    if (fault) {
        return read_fail_argument(error, fault);
    }
    pool *memory = pool_create();
    name = memory ? pool_copy_text(memory, name) : NULL;
    ov2_model *made = name ? pool_allocate(memory, 1, sizeof *made) : NULL;
    if (!made) {
        pool_free(memory);
        return read_fail_memory(error);
    }
    *made = (ov2_model){.name = name,
                        .scene.size = sizeof made->scene,
                        .names.size = sizeof made->names,
                        .input_size = options->no_limits ? ALLOWANCE_UNLIMITED : 0,
                        .has_chosen_scene = options->has_scene,
                        .has_given_unit = given && given->unit != 0,
                        .memory = memory};
    *model = made;
    return true;
}

static void drop_hidden_instances(ov2_model *model) {
    ov2_instance *instances = (ov2_instance *)model->scene.instances;
    uint32_t *nodes = (uint32_t *)model->names.instance_nodes;
    size_t kept = 0;
    for (size_t i = 0; i < model->scene.instance_count; i++) {
        if (!model->hidden_instances[i]) {
            instances[kept] = instances[i];
            nodes[kept++] = nodes[i];
        }
    }
    model->hidden_nodes = model->scene.instance_count - kept;
    model->scene.instance_count = kept;
    model->hidden_instances = NULL;
}

bool model_finish(bool built, const ov2_model_options *options, ov2_model **model,
                  read_error *error) {
    bool whole = built &&
                 ((naming_exclude(*model, options) && naming_find_levels(*model)) ||
                  read_fail_memory(error)) &&
                 allowance_check_stored(*model, error);
    if (!whole) {
        ov2_model_free(*model);
        *model = NULL;
    } else if ((*model)->hidden_instances) {
        drop_hidden_instances(*model);
    }
    return whole;
}

const ov2_scene *ov2_model_scene(const ov2_model *model) {
    return model ? &model->scene : NULL;
}

const ov2_scene_names *ov2_model_names(const ov2_model *model) {
    return model ? &model->names : NULL;
}

void ov2_model_free(ov2_model *model) {
    if (model) {
        pool_free(model->memory);
    }
}
