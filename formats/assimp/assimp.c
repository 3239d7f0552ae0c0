#include "formats/assimp/assimp.h"

#include "formats/assimp/conversion.h"
#include "formats/assimp/library.h"
#include "formats/assimp/looks.h"
#include "formats/assimp/prepare.h"
#include "formats/worker/model_carrier.h"
#include "model/rounding.h"

#include <stdlib.h>
#include <string.h>

typedef struct import_job {
    file_data file;
    conversion work;
    ov2_model made; /* only its scene, its names and its pool */
} import_job;

/* Assimp puts the unit in the root node, whose first row is otherwise (1, 0, 0) or (0, -1, 0). */
static bool find_root(const struct aiScene *scene, affine *root, read_error *error) {
    *root = assimp_affine(&scene->mRootNode->mTransformation);
    return root->m[0] - root->m[1] > 0 ||
           read_fail(error, "<unit>: meter is not a positive number");
}

static bool may_bind_later_sets(const char *dae) {
    for (const char *at = dae; (at = strstr(at, "input_set"));) {
        at += strlen("input_set");
        at += strspn(at, "= \t\r\n\"'");
        if (at[0] != '0' || (at[1] != '"' && at[1] != '\'')) {
            return true;
        }
    }
    return false;
}

/* Assimp calls an empty scene a success, which would pass a file with faces for an animation. */
static bool check_not_lost(const file_data *file, const struct aiScene *scene, read_error *error) {
    static const char *const signs[] = {"<triangles", "<polylist", "<polygons",
                                        "<tristrips", "<trifans",  NULL};
    for (const char *const *sign = signs; scene->mNumMeshes == 0 && *sign; sign++) {
        if (strstr(file->bytes, *sign)) {
            return read_fail(error, "it has polygons, but Assimp finds none in its scene");
        }
    }
    return true;
}

static bool import_and_convert(const assimp_library *api, const file_data *file, conversion *work) {
    read_error *error = work->error;
    work->scene = assimp_import(api, file, &work->has_guessed_materials, error);
    work->may_bind_later_sets = may_bind_later_sets(file->bytes);
    affine root;
    return work->scene && check_not_lost(file, work->scene, error) &&
           find_root(work->scene, &root, error) && assimp_convert_materials(work) &&
           assimp_convert_nodes(work, &root) && assimp_convert_meshes(work) &&
           assimp_pose_skins(work) && assimp_describe_looks(work) &&
           (building_copy_names(work->out) || allowance_fail(error, ""));
}

static void carry_file(void *context, channel *link) {
    import_job *job = context;
    channel_bytes(link, &job->file.size, sizeof job->file.size);
    job->file.bytes = channel_array(link, job->file.bytes, job->file.size + 1, 1);
}

static bool decode(void *context, pool *memory, read_error *error) {
    import_job *job = context;
    conversion *work = &job->work;
    assimp_library api;
    if (!assimp_load(&api, error)) {
        return false;
    }
    job->made.memory = memory;
    work->out = &job->made;
    work->error = error;
    bool decoded = import_and_convert(&api, &job->file, work);
    api.release(work->scene);
    free(work->sources.items);
    free(work->worlds.items);
    return decoded;
}

static void carry_model(void *context, channel *link) {
    import_job *job = context;
    model_carry(&job->made, link);
    assimp_carry_looks(&job->work, job->made.scene.material_count, link);
}

const decoder assimp_decoder = {"Assimp", sizeof(import_job), carry_file, decode, carry_model};

static bool take_model(const import_job *job, const model_request *request, ov2_model *out) {
    out->scene = job->made.scene;
    out->scene.size = sizeof out->scene;
    out->names = job->made.names;
    out->names.size = sizeof out->names;
    rounding_find_in_digits(out, OV2_FLOAT);
    return assimp_apply_looks(&job->work, request, out);
}

bool assimp_read(const model_request *request, ov2_model *out, read_error *error) {
    import_job job = {0};
    if (!source_read(&request->file, &job.file, error)) {
        return false;
    }
    out->input_size += job.file.size;
    bool read = assimp_prepare_source(&job.file, error) &&
                worker_run(&assimp_decoder, &job, request, out->input_size, out->memory, error) &&
                (take_model(&job, request, out) || read_fail_memory(error));
    free(job.file.bytes);
    return read;
}
