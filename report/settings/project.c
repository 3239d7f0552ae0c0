/* Finds the settings of each model. Models that have the same share one ov2_settings. */
#include "report/baseline/relative_path.h"
#include "report/settings/paths.h"
#include "report/settings/settings.h"
#include "support/name_table.h"
#include "support/path.h"
#include "support/utf8.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum {
    LONGEST_QUOTED = 200
};

typedef struct project_file {
    const char *path;   /* from the root */
    const char *origin; /* a file in the folder that its patterns start from */
    const char *name;   /* as the host gave it; else NULL */
    settings_file contents;
    read_error fault; /* with a status of OV2_OK if it is good */
} project_file;

struct ov2_project {
    pool *memory;
    option_values own;
    list include, exclude; /* the arrays of `own` */
    bool has_choice;       /* of a file, or of none */
    const project_file *chosen;
    name_table file_keys, settings_keys;
    list files, settings; /* pointers, by the numbers of those keys */
};

ov2_status ov2_project_create(ov2_project **project, ov2_model_error *error) {
    read_error fault;
    if (!project) {
        return read_status(read_fail_argument(&fault, "the pointer for the project is NULL"),
                           &fault, error);
    }
    pool *memory = pool_create();
    *project = memory ? pool_allocate(memory, 1, sizeof **project) : NULL;
    if (!*project) {
        pool_free(memory);
        return read_status(read_fail_memory(&fault), &fault, error);
    }
    (*project)->memory = memory;
    return OV2_OK;
}

void ov2_project_free(ov2_project *project) {
    if (project) {
        free(project->include.items);
        free(project->exclude.items);
        name_table_free(&project->file_keys);
        name_table_free(&project->settings_keys);
        free(project->files.items);
        free(project->settings.items);
        pool_free(project->memory);
    }
}

static bool check_unused(const ov2_project *project, read_error *error) {
    return (project && project->settings.count == 0) ||
           read_fail_argument(error, "the project is NULL, or has given settings already");
}

static bool add_pattern(ov2_project *project, option_id id, const char *pattern) {
    list *patterns = id == OPTION_INCLUDE ? &project->include : &project->exclude;
    const char *copy = pool_copy_text(project->memory, pattern);
    if (!copy || !list_push_text(patterns, copy)) {
        return false;
    }
    *(id == OPTION_INCLUDE ? &project->own.include : &project->own.exclude) =
        (pattern_list){patterns->items, patterns->count};
    project->own.given[id] = true;
    return true;
}

static bool set_option(ov2_project *project, const char *name, const char *text,
                       read_error *error) {
    option_id id = find_option(name);
    if (id == OPTION_COUNT) {
        return read_fail(error, "\"%.*s\" is not an option", UTF8_EXCERPT(name, LONGEST_QUOTED)) ||
               read_mark(error, OV2_ERROR_ARGUMENT, OV2_CAUSE_OTHER);
    }
    if (option_forms[id].type == OPTION_TYPE_PATTERNS) {
        return add_pattern(project, id, text) || read_fail_memory(error);
    }
    bool is_kind = option_forms[id].type == OPTION_TYPE_KINDS;
    choice kinds[FINDING_KIND_COUNT + 1];
    value_range range = is_kind ? range_of_kinds(kinds) : option_forms[id].range;
    double value, *kept = &project->own.values[id];
    if (!range_read(&range, text, &value)) {
        return read_fail(error, "%s takes %s, not \"%.*s\"", name, range_describe(&range).text,
                         UTF8_EXCERPT(text, LONGEST_QUOTED)) ||
               read_mark(error, OV2_ERROR_ARGUMENT, OV2_CAUSE_OTHER);
    }
    *kept = is_kind ? (uint32_t)*kept | 1u << (unsigned)value : value;
    project->own.given[id] = true;
    return true;
}

ov2_status ov2_project_set(ov2_project *project, const char *option, const char *value,
                           ov2_model_error *error) {
    read_error fault;
    bool ok = option && value
                  ? check_unused(project, &fault) && set_option(project, option, value, &fault)
                  : read_fail_argument(&fault, "the option or its value is NULL");
    return read_status(ok, &fault, error);
}

static void read_contents(pool *memory, project_file *file) {
    file_data text;
    read_error fault;
    bool read = (file->name || check_found_file(file->path, &fault)) &&
                file_read(file->name ? file->name : file->path, &text, &fault);
    if (!read || !parse_settings(memory, &text, &file->contents, &fault)) {
        file->fault = fault;
    }
    if (read) {
        free(text.bytes);
    }
}

/* A file is known by its real folder, however the models under it are spelled. NULL when out of
 * memory. */
static project_file *load_file(ov2_project *project, const char *path, const char *name) {
    char folder[PATH_SIZE], real[PATH_SIZE], key[PATH_SIZE];
    format_text(folder, sizeof folder, "%.*s.", (int)(path_file_name(path) - path), path);
    format_text(key, sizeof key, "%s/%s", path_resolve(folder, real) ? real : folder,
                path_file_name(path));
    uint32_t number;
    if (name_table_find(&project->file_keys, key, &number)) {
        return ((project_file **)project->files.items)[number];
    }
    pool *memory = project->memory;
    project_file *file = pool_allocate(memory, 1, sizeof *file);
    if (!file || !(file->path = file->origin = pool_copy_text(memory, path)) ||
        (name && !(file->name = pool_copy_text(memory, name))) ||
        !list_reserve(&project->files, 1, sizeof(project_file *)) ||
        !name_table_add(&project->file_keys, memory, key, &number)) {
        return NULL;
    }
    ((project_file **)project->files.items)[project->files.count++] = file;
    read_contents(memory, file);
    return file;
}

static bool check_file(const project_file *file, const char *name, read_error *error) {
    return file->fault.status == OV2_OK ||
           read_fail_from(error, &file->fault, "%s: %s", name, file->fault.message);
}

static bool choose_file(ov2_project *project, const char *name, read_error *error) {
    project->has_choice = true;
    project->chosen = NULL;
    if (!name) {
        return true;
    }
    const char *path = path_from_root(project->memory, name);
    project_file *file = path ? load_file(project, path, name) : NULL;
    file_facts facts;
    bool is_stream = file_examine(name, &facts) && facts.kind == FILE_KIND_SPECIAL;
    if (!file ||
        (is_stream && !(file->origin = path_from_root(project->memory, SETTINGS_FILE_NAME)))) {
        return read_fail_memory(error);
    }
    project->chosen = file;
    return check_file(file, name, error);
}

ov2_status ov2_project_use_file(ov2_project *project, const char *path, ov2_model_error *error) {
    read_error fault;
    return read_status(check_unused(project, &fault) && choose_file(project, path, &fault), &fault,
                       error);
}

const char *ov2_project_file(const ov2_project *project, size_t index) {
    return project && index < project->files.count
               ? ((project_file **)project->files.items)[index]->path
               : NULL;
}

/* Where a folder is missing there is no way, and no model to check either. */
static const char *way_from(pool *scratch, const char *origin, const char *path) {
    const char *way = relative_path(scratch, origin, path);
    return way || errno == ENOMEM ? way : path;
}

/* Reports name it as they do the model: from the working directory, or from the root. */
static const char *name_for_reports(pool *scratch, const project_file *file, const char *model) {
    if (file->name || path_root_length(model) > 0) {
        return file->name ? file->name : file->path;
    }
    const char *here = path_from_root(scratch, SETTINGS_FILE_NAME);
    return here ? way_from(scratch, here, file->path) : NULL;
}

static bool find_file(ov2_project *project, const char *whole, const project_file **file) {
    *file = project->chosen;
    if (project->has_choice) {
        return true;
    }
    char path[PATH_SIZE];
    find_settings_file(whole, path);
    return !path[0] || (*file = load_file(project, path, NULL));
}

/* Works out one model's options, and marks the rules that cover it. */
static bool settle_model(const ov2_project *project, pool *scratch, const project_file *file,
                         const char *whole, char *covered, option_values *options) {
    *options = file ? file->contents.options : (option_values){0};
    size_t rule_count = file ? file->contents.rule_count : 0;
    const char *way = rule_count ? way_from(scratch, file->origin, whole) : "";
    if (!way || !(way = copy_as_utf8(scratch, way))) {
        return false;
    }
    for (size_t i = 0; i < rule_count; i++) {
        const rule *one = &file->contents.rules[i];
        covered[i] = one->files.count == 0 || matches_any_file(one->files, way) ? 'y' : 'n';
        if (covered[i] == 'y') {
            override_options(options, &one->options);
        }
    }
    override_options(options, &project->own);
    return true;
}

static bool fail_to_join(const char *first, const char *other, const char *what,
                         read_error *error) {
    return read_fail(error, "%s and %s cannot be checked together: their settings differ in %s",
                     first, other, what);
}

static bool settle(ov2_project *project, pool *scratch, const char *const *paths, ov2_settings *out,
                   read_error *error) {
    const project_file *first = NULL, *file;
    char *covered = NULL;
    for (size_t i = 0; i < out->model_count; i++) {
        const char *whole = path_from_root(scratch, paths[i]), *name = NULL;
        if (!whole || !find_file(project, whole, &file) ||
            (file && !(name = name_for_reports(scratch, file, paths[i])))) {
            return read_fail_memory(error);
        }
        if (file && !check_file(file, name, error)) {
            return false;
        }
        if (i == 0) {
            first = file;
            out->file_name = name;
            out->rules = file ? file->contents.rules : NULL;
            out->rule_count = file ? file->contents.rule_count : 0;
            out->covered = covered = pool_allocate(scratch, out->model_count, out->rule_count + 1);
        } else if (file != first) {
            return fail_to_join(paths[0], paths[i], "their file", error);
        }
        option_values options;
        if (!covered ||
            !settle_model(project, scratch, file, whole, covered + i * out->rule_count, &options)) {
            return read_fail_memory(error);
        }
        out->options = i == 0 ? options : out->options;
        option_id differing = first_audit_difference(&out->options, &options);
        if (differing != OPTION_COUNT) {
            return fail_to_join(paths[0], paths[i], option_forms[differing].name, error);
        }
    }
    const char *fault = fault_in_camera(&out->options);
    return !fault || (out->file_name ? read_fail(error, "%s: %s", out->file_name, fault)
                                     : read_fail_argument(error, fault));
}

/* NULL when out of memory. */
static const ov2_settings *keep(ov2_project *project, pool *scratch, ov2_settings made) {
    size_t size = strlen(made.covered) + (made.file_name ? strlen(made.file_name) : 0) + 64;
    char *key = pool_allocate(scratch, size, 1);
    if (!key) {
        return NULL;
    }
    format_text(key, size, "%zu %s %s", made.model_count, made.covered,
                made.file_name ? made.file_name : "");
    uint32_t number;
    if (name_table_find(&project->settings_keys, key, &number)) {
        return ((const ov2_settings **)project->settings.items)[number];
    }
    pool *memory = project->memory;
    const ov2_settings *kept = NULL;
    if ((made.file_name && !(made.file_name = pool_copy_text(memory, made.file_name))) ||
        !(made.covered = pool_copy_text(memory, made.covered)) ||
        !(kept = pool_copy(memory, &made, 1, sizeof made)) ||
        !list_reserve(&project->settings, 1, sizeof(ov2_settings *)) ||
        !name_table_add(&project->settings_keys, memory, key, &number)) {
        return NULL;
    }
    return ((const ov2_settings **)project->settings.items)[project->settings.count++] = kept;
}

ov2_status ov2_project_settings(ov2_project *project, const char *const *paths, size_t count,
                                const ov2_settings **settings, ov2_model_error *error) {
    read_error fault;
    bool is_whole = project && paths && count > 0 && settings;
    for (size_t i = 0; is_whole && i < count; i++) {
        is_whole = paths[i];
    }
    if (settings) {
        *settings = NULL;
    }
    if (!is_whole) {
        return read_status(read_fail_argument(&fault, "a pointer is NULL, or there is no path"),
                           &fault, error);
    }
    pool *scratch = pool_create();
    ov2_settings made = {.model_count = count, .covered = ""};
    bool ok = scratch ? settle(project, scratch, paths, &made, &fault) &&
                            ((*settings = keep(project, scratch, made)) || read_fail_memory(&fault))
                      : read_fail_memory(&fault);
    pool_free(scratch);
    return read_status(ok, &fault, error);
}
