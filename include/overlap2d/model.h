/* Reads 3D models, audits them, and writes the reports of the overlap2d command. This is a second
 * library, overlap2d_model; docs/models.md is its guide.
 *
 * It prints nothing, keeps no state between calls, and gives the same bytes under any locale. Any
 * number of threads may share what a call takes as const. A struct that starts with `size` may
 * grow: zero it, then set size to its sizeof. Options and errors may be NULL. After a failure, the
 * pointer that a call would have made is NULL. Paths are UTF-8 on Windows. A thread needs 1 MiB of
 * stack, for a file that nests deeply. */
#ifndef OVERLAP2D_MODEL_H
#define OVERLAP2D_MODEL_H

#include "audit.h"
#include "repair.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Failures that a host may want to treat apart from others of their status. */
typedef enum ov2_cause {
    OV2_CAUSE_OTHER = 0,
    OV2_CAUSE_NO_FACES = 1,          /* a valid model, with nothing for these checks */
    OV2_CAUSE_ALL_LEFT_OUT = 2,      /* a valid model, whose names leave every mesh out */
    OV2_CAUSE_TOO_MUCH_GEOMETRY = 3, /* for the size of the file; see no_limits */
    OV2_CAUSE_TOO_MANY_PLACED = 4,   /* too much to place for z-fights; UVs can be checked */
    OV2_CAUSE_OUTSIDE_FOLDER = 5,    /* it needs a file from elsewhere; see allowed_folders */
    OV2_CAUSE_NO_DECODER = 6         /* this build lacks a library that the file needs */
} ov2_cause;

/* The message gives the place and the cause, but not the model's name. It may quote any bytes of
 * the file, so escape it as you would a user's text. */
typedef struct ov2_model_error {
    ov2_status status;
    ov2_cause cause;
    char message[512];
} ov2_model_error;

/* Models */

typedef struct ov2_model ov2_model;

typedef struct ov2_model_options {
    size_t size;
    double unit; /* metres in one unit of an OBJ, STL or PLY; 0 means an OBJ's header's, else 1 */
    /* Shell patterns for the names of meshes, OBJ groups, nodes and the nodes above them. With any
     * to include, only what matches is checked, collision meshes too. Excluding wins. */
    const char *const *include;
    size_t include_count;
    const char *const *exclude;
    size_t exclude_count;
    /* A model at a path may name files under its own folder, and under these. */
    const char *const *allowed_folders;
    size_t allowed_folder_count;
    bool texture_sizes; /* read the headers of images, for the audit's option of that name */
    bool no_limits;     /* lift the limits that grow with the size of the file */
    /* The overlap2d command of this release, by its path or its name on the PATH. Assimp and Draco
     * then run in a process of their own, where a damaged file can do no harm. With NULL they run
     * in this one, and only one thread at a time may read a DAE. */
    const char *worker;
    ov2_scheduler scheduler;  /* reads a large OBJ or glTF in parts */
    size_t threads;           /* how many the scheduler has */
    ov2_progress progress;    /* `done` is 0 where a format cannot tell */
    const char *image_folder; /* images, and nothing else, may lie under this too; may be NULL */
    bool has_scene;           /* read `scene` of a glTF, and not its default one */
    uint32_t scene;           /* from 0; a model of any other format is its own scene 0 */

    /* For a host that has read a file itself, and calls ov2_model_from_arrays. */
    bool name_is_path;           /* so a baseline knows the model as one that was read from there */
    const char *const *warnings; /* what it passed over or approximated, for reports to tell of */
    size_t warning_count;
} ov2_model_options;

/* Gives the files that a model in memory names: buffers, material libraries and images. */
typedef struct ov2_file_finder {
    /* The name has forward slashes, and starts from the model's folder. It is the model's own
     * text, so it may be absolute or climb with "..". The bytes must last until the read returns.
     * False if there is no such file. */
    bool (*find)(void *user, const char *name, const void **bytes, size_t *size);
    void *user;
} ov2_file_finder;

typedef struct ov2_node {
    const char *name;
    uint32_t parent; /* OV2_NONE for a root */
} ov2_node;

/* The names of a scene's parts. Any array may be NULL, and so may any name. */
typedef struct ov2_scene_names {
    size_t size;
    const char *const *meshes;
    const char *const *materials;
    const char *const *uv_sets;
    size_t uv_set_count;
    const ov2_node *nodes;
    size_t node_count;
    const uint32_t *instance_nodes; /* for each of the scene's own instances: a node, or OV2_NONE */
} ov2_scene_names;

/* Whether a name ends as a model's does. Formats that this build lacks count too. */
OV2_API bool ov2_is_model_name(const char *name);

/* Each of these three makes a model, which the caller frees. Its names decide which parts are
 * levels of detail and which are left out. Reports call the model by `path` or `name`. */
OV2_API ov2_status ov2_model_read(const char *path, const ov2_model_options *options,
                                  ov2_model **model, ov2_model_error *error);

/* The name's extension gives the format. The bytes are read only during the call. With no finder,
 * no other file is found. */
OV2_API ov2_status ov2_model_read_memory(const char *name, const void *bytes, size_t size,
                                         const ov2_file_finder *finder,
                                         const ov2_model_options *options, ov2_model **model,
                                         ov2_model_error *error);

/* The arrays of numbers and the images are not copied, and must outlive the model. The structs and
 * the names are copied, and the names may be NULL. What the scene excludes stays excluded. If it
 * gives any part a variant, levels are not sought in the names. `unit` scales only a scene with no
 * instances. */
OV2_API ov2_status ov2_model_from_arrays(const char *name, const ov2_scene *scene,
                                         const ov2_scene_names *names,
                                         const ov2_model_options *options, ov2_model **model,
                                         ov2_model_error *error);

/* One scene of several models, to find the z-fights between them. They must outlive it. Each keeps
 * its own materials and images, and its parts are named as in "rug.gltf: Fringe". Rock_LOD0 in one
 * and Rock_LOD1 in another are levels of one object. UVs of different models are not compared,
 * except under OV2_SCOPE_FILE. */
OV2_API ov2_status ov2_model_join(const char *name, const ov2_model *const *models, size_t count,
                                  ov2_model **model, ov2_model_error *error);

/* Calls `take` with each path where a buffer, material library or image of the model would be
 * sought, so that a host can avoid writing there. A path may repeat, and need not exist or be
 * allowed. It reads no geometry, and lists what it can of a damaged model. */
OV2_API ov2_status ov2_model_list_files(const char *path, const ov2_model_options *options,
                                        void (*take)(void *user, const char *path), void *user,
                                        ov2_model_error *error);

/* The model owns these. They give meaning to the numbers in a finding. */
OV2_API const ov2_scene *ov2_model_scene(const ov2_model *model);
OV2_API const ov2_scene_names *ov2_model_names(const ov2_model *model);

/* Whether a pattern, as for `include` and `exclude`, matches any of the model's names. */
OV2_API bool ov2_model_has_name(const ov2_model *model, const char *pattern);

/* Like every ov2_*_free, it accepts NULL. */
OV2_API void ov2_model_free(ov2_model *model);

/* Verdicts */

/* What came of one model: its findings, which of them a baseline accepts, and its outcome. */
typedef struct ov2_verdict ov2_verdict;

typedef enum ov2_outcome {
    OV2_OUTCOME_PASSED = 0,
    OV2_OUTCOME_FAILED = 1,
    OV2_OUTCOME_SKIPPED = 2,
    OV2_OUTCOME_UNREADABLE = 3
} ov2_outcome;

/* The least severity that fails a model. */
typedef enum ov2_fail_on {
    OV2_FAIL_ON_ERROR = 0,
    OV2_FAIL_ON_WARNING = 1,
    OV2_FAIL_ON_NOTE = 2,
    OV2_FAIL_ON_NOTHING = 3
} ov2_fail_on;

/* The model must outlive the verdict, which the caller frees. A model with nothing to check is a
 * failure of this call, so that it never passes. NULL options are the defaults, with keep_regions
 * and all evidence. */
OV2_API ov2_status ov2_model_audit(const ov2_model *model, const ov2_audit_options *options,
                                   ov2_verdict **verdict, ov2_model_error *error);

/* Gives a model that was skipped or unreadable its place in reports. */
OV2_API ov2_status ov2_verdict_unchecked(const char *name, ov2_outcome outcome, const char *why,
                                         ov2_verdict **verdict, ov2_model_error *error);

/* If the name ends as a model's does in a format that is not read, such as .blend: the `why` to
 * skip it with. Otherwise NULL. The text is static. */
OV2_API const char *ov2_why_unsupported(const char *name);

OV2_API ov2_status ov2_verdict_set_fail_on(ov2_verdict *verdict, ov2_fail_on least);

OV2_API ov2_outcome ov2_verdict_outcome(const ov2_verdict *verdict);

/* The verdict owns it. NULL if the model was not checked. */
OV2_API const ov2_report *ov2_verdict_report(const ov2_verdict *verdict);

/* By a baseline, or by a rule of the settings. */
OV2_API bool ov2_verdict_is_accepted(const ov2_verdict *verdict, size_t finding);

OV2_API void ov2_verdict_free(ov2_verdict *verdict);

/* Settings */

/* The host's own options, and the overlap2d.json files that have been read; see docs/settings.md.
 */
typedef struct ov2_project ov2_project;

/* The options and rules that hold for one model. */
typedef struct ov2_settings ov2_settings;

OV2_API ov2_status ov2_project_create(ov2_project **project, ov2_model_error *error);

/* Gives an option that wins over any file's, such as "min_width" and "0.01", or "strict" and
 * "true". A list gains an item with each call. This and the next come before any
 * ov2_project_settings. */
OV2_API ov2_status ov2_project_set(ov2_project *project, const char *option, const char *value,
                                   ov2_model_error *error);

/* Has every model use this file, and not the nearest. With NULL, they use none. */
OV2_API ov2_status ov2_project_use_file(ov2_project *project, const char *path,
                                        ov2_model_error *error);

/* For the model at one path, or for those at several once they are joined, in that order. The
 * project owns *settings, and reads each file once. A message names the settings file at fault;
 * with OV2_ERROR_ARGUMENT, the fault is in no file. */
OV2_API ov2_status ov2_project_settings(ov2_project *project, const char *const *paths,
                                        size_t count, const ov2_settings **settings,
                                        ov2_model_error *error);

/* The paths of the settings files so far, faulty ones too. Past the last is NULL. */
OV2_API const char *ov2_project_file(const ov2_project *project, size_t index);

/* Changes the members for which there is an option, and has the audit weigh all the evidence that
 * those allow. Either struct may be NULL. */
OV2_API ov2_status ov2_settings_fill(const ov2_settings *settings, ov2_model_options *reading,
                                     ov2_audit_options *audit);

/* Gives the verdict its fail_on, and has it accept what the rules do. The project must outlive it.
 */
OV2_API ov2_status ov2_settings_apply(const ov2_settings *settings, ov2_verdict *verdict,
                                      ov2_model_error *error);

OV2_API void ov2_project_free(ov2_project *project);

/* Reports */

/* Where bytes go. */
typedef struct ov2_sink {
    /* After false, it is not called again, and the call fails with OV2_ERROR_FILE. */
    bool (*write)(void *user, const void *bytes, size_t size);
    void *user;
} ov2_sink;

typedef enum ov2_format {
    OV2_FORMAT_TEXT = 0,
    OV2_FORMAT_JSON = 1,
    OV2_FORMAT_JSON_LINES = 2,
    OV2_FORMAT_JUNIT = 3,
    OV2_FORMAT_HTML = 4,
    /* These three hold exactly one model. */
    OV2_FORMAT_SVG = 5,     /* its UV layouts */
    OV2_FORMAT_OVERLAY = 6, /* its contested regions, as a GLB */
    OV2_FORMAT_VIEWER = 7,  /* what this release's web viewer shows; not a format to store */

    OV2_FORMAT_SARIF = 8 /* paths in it start from the working directory */
} ov2_format;

typedef struct ov2_writer_options {
    size_t size;
    bool colour;        /* text has a terminal's escape sequences */
    bool every_finding; /* text, JUnit and SARIF list them all, not just the worst */
    /* "check", "uv" or "zfight" gives that command's very bytes: hints name its flags, the JUnit
     * suite has its name, and text leaves unreadable models for the host to tell of. */
    const char *command;
} ov2_writer_options;

/* Writes one report on any number of models. Only JUnit, and SARIF's notifications, wait in memory.
 */
typedef struct ov2_writer ov2_writer;

OV2_API ov2_status ov2_writer_create(ov2_format format, const ov2_sink *sink,
                                     const ov2_writer_options *options, ov2_writer **writer,
                                     ov2_model_error *error);

/* The verdict may be freed afterwards. If `brief`, text gives only the outcome of a model that
 * passed with only notes and warnings that evidence excuses. HTML, the overlay and the viewer show
 * z-fights, so they need an audit with keep_regions. After a failure, the report cannot be
 * finished. */
OV2_API ov2_status ov2_writer_add(ov2_writer *writer, const ov2_verdict *verdict, bool brief,
                                  ov2_model_error *error);

/* The report is whole only if this succeeds. */
OV2_API ov2_status ov2_writer_finish(ov2_writer *writer, ov2_model_error *error);

OV2_API void ov2_writer_free(ov2_writer *writer);

/* A whole report on one model, with the default options. */
OV2_API ov2_status ov2_verdict_write(const ov2_verdict *verdict, ov2_format format,
                                     const ov2_sink *sink, ov2_model_error *error);

typedef struct ov2_destination {
    const char *path;
    bool is_overlay;
} ov2_destination;

/* Fails, with the index in *refused, if writing to one of these would replace one of the models, a
 * file that they name, a settings file, or any other model but an earlier overlay. The options are
 * those for reading the models. They, the project and `refused` may be NULL. */
OV2_API ov2_status ov2_check_destinations(const ov2_destination *destinations, size_t count,
                                          const char *const *models, size_t model_count,
                                          const ov2_model_options *options,
                                          const ov2_project *project, size_t *refused,
                                          ov2_model_error *error);

/* Baselines */

/* A list of accepted findings. It knows a model that was read from a path by the way there from
 * its own folder, and any other model by its name. */
typedef struct ov2_baseline ov2_baseline;

OV2_API ov2_status ov2_baseline_read(const char *path, ov2_baseline **baseline,
                                     ov2_model_error *error);

/* With no bytes, it is a new one. The path is where it is kept, and is not opened; with NULL, its
 * folder is the working directory. */
OV2_API ov2_status ov2_baseline_read_memory(const char *path, const void *bytes, size_t size,
                                            ov2_baseline **baseline, ov2_model_error *error);

/* Has the verdict accept just the findings that the baseline listed when it was read. */
OV2_API ov2_status ov2_baseline_apply(const ov2_baseline *baseline, ov2_verdict *verdict,
                                      ov2_model_error *error);

/* Notes the findings for ov2_baseline_write, in place of the entries and earlier records that this
 * audit could have found, and has the verdict accept them all. */
OV2_API ov2_status ov2_baseline_record(ov2_baseline *baseline, ov2_verdict *verdict,
                                       ov2_model_error *error);

/* Writes nothing if a call of ov2_baseline_record has failed. */
OV2_API ov2_status ov2_baseline_write(const ov2_baseline *baseline, const ov2_sink *sink,
                                      ov2_model_error *error);

/* The models that it listed when it was read, sorted. It owns the names; past the last is NULL. */
OV2_API const char *ov2_baseline_model(const ov2_baseline *baseline, size_t index);

OV2_API void ov2_baseline_free(ov2_baseline *baseline);

/* Mending */

/* A glTF, GLB or OBJ with its z-fights mended, in memory, and the audit of those very bytes. */
typedef struct ov2_fix ov2_fix;

/* Any pointer may be NULL. */
typedef struct ov2_fix_options {
    size_t size;
    const ov2_model_options *reading;
    const ov2_audit_options *audit; /* as for ov2_model_audit, but `checks` is not read */
    const ov2_settings *settings;   /* they go over those two; their project must outlive the fix */
    const ov2_baseline *baseline;   /* what it accepts is not mended */
    ov2_fail_on fail_on;            /* what would fail the model is mended */
    bool dry_run;                   /* reports say that the host writes nothing */
    double max_move;                /* as in ov2_repair_options */
} ov2_fix_options;

typedef struct ov2_fixed_file {
    const char *path; /* the destination, or a path from its folder joined to that folder */
    const void *bytes;
    size_t size;
} ov2_fixed_file;

/* Mends the model at `path`, to be saved at `destination`, which has the same extension; NULL is
 * the same path. It writes nothing. Findings that are left are no failure of the call: see
 * ov2_fix_after. A format that cannot be patched is OV2_ERROR_UNSUPPORTED. The caller frees *fix.
 */
OV2_API ov2_status ov2_fix_file(const char *path, const char *destination,
                                const ov2_fix_options *options, ov2_fix **fix,
                                ov2_model_error *error);

/* The same for a model as ov2_model_read_memory takes it. The mended one is called `new_name`, and
 * still needs the finder's files beside it. */
OV2_API ov2_status ov2_fix_memory(const char *name, const void *bytes, size_t size,
                                  const ov2_file_finder *finder, const char *new_name,
                                  const ov2_fix_options *options, ov2_fix **fix,
                                  ov2_model_error *error);

/* The files to save, in order: new buffers, and copies of what the model names if it goes to
 * another folder; then the model. Only the model can replace a file. Past the last is NULL. The fix
 * owns what this and the next four return. */
OV2_API const ov2_fixed_file *ov2_fix_output(const ov2_fix *fix, size_t index);

/* As it was. Its names give meaning to the numbers in the plan. */
OV2_API const ov2_model *ov2_fix_model(const ov2_fix *fix);

OV2_API const ov2_verdict *ov2_fix_before(const ov2_fix *fix);
OV2_API const ov2_verdict *ov2_fix_after(const ov2_fix *fix);

/* NULL if there was nothing to mend. With that, or a plan of no edits, the bytes are the model's.
 */
OV2_API const ov2_plan *ov2_fix_plan(const ov2_fix *fix);

/* Reports what was done, as text, JSON, JSON Lines or HTML. The command is "fix" or NULL. HTML
 * needs an audit with keep_regions. */
OV2_API ov2_status ov2_fix_report(const ov2_fix *fix, ov2_format format, const ov2_sink *sink,
                                  const ov2_writer_options *options, ov2_model_error *error);

OV2_API void ov2_fix_free(ov2_fix *fix);

#ifdef __cplusplus
}
#endif
#endif
