#include "formats/assimp/assimp.h"

#include "formats/assimp/connections.h"
#include "formats/assimp/conversion.h"
#include "formats/assimp/library.h"
#include "formats/assimp/looks.h"
#include "formats/assimp/polygons.h"
#include "formats/assimp/prepare.h"
#include "formats/worker/model_carrier.h"
#include "model/rounding.h"
#include "support/path.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct import_job {
    file_data file;
    conversion work;
    ov2_model made; /* only its scene, its names and its pool */
} import_job;

static double read_setting(const struct aiScene *scene, const char *key, double fallback) {
    const struct aiMetadata *settings = scene->mMetaData;
    for (unsigned i = 0; settings && i < settings->mNumProperties; i++) {
        const struct aiMetadataEntry *entry = &settings->mValues[i];
        if (strcmp(settings->mKeys[i].data, key) != 0) {
            continue;
        }
        switch (entry->mType) {
        case AI_INT32:
            return *(const int32_t *)entry->mData;
        case AI_FLOAT:
            return *(const float *)entry->mData;
        case AI_DOUBLE:
            return *(const double *)entry->mData;
        default:
            break;
        }
    }
    return fallback;
}

/* To metres, with Y up. Assimp's versions differ in how much of this they put in the root node. */
static bool find_fbx_root(const struct aiScene *scene, affine *root, read_error *error) {
    static const char *const axes[3] = {"CoordAxis", "UpAxis", "FrontAxis"};
    static const char *const signs[3] = {"CoordAxisSign", "UpAxisSign", "FrontAxisSign"};
    double metres = read_setting(scene, "UnitScaleFactor", 1) / 100;
    if (!(metres > 0) || !isfinite(metres)) {
        return read_fail(error, "GlobalSettings: UnitScaleFactor is not a positive number");
    }
    *root = (affine){{0}};
    unsigned used = 0;
    for (int row = 0; row < 3; row++) {
        double axis = read_setting(scene, axes[row], row);
        int column = axis >= 0 && axis <= 2 ? (int)axis : row;
        root->m[4 * row + column] = read_setting(scene, signs[row], 1) < 0 ? -metres : metres;
        used |= 1u << column;
    }
    if (used != 7) {
        *root = (affine){{metres, 0, 0, 0, 0, metres, 0, 0, 0, 0, metres, 0}};
    }
    return true;
}

/* Assimp puts the unit in the root node, whose first row is otherwise (1, 0, 0) or (0, -1, 0). */
static bool find_dae_root(const struct aiScene *scene, affine *root, read_error *error) {
    *root = assimp_affine(&scene->mRootNode->mTransformation);
    return root->m[0] - root->m[1] > 0 ||
           read_fail(error, "<unit>: meter is not a positive number");
}

static bool has_split_mesh(const struct aiNode *node) {
    bool split = node->mNumMeshes > 1;
    for (unsigned i = 0; !split && i < node->mNumChildren; i++) {
        split = has_split_mesh(node->mChildren[i]);
    }
    return split;
}

static bool mentions(const file_data *file, const char *word) {
    for (const char *at = file->bytes; at < file->bytes + file->size; at += strlen(at) + 1) {
        if (strstr(at, word)) {
            return true;
        }
    }
    return false;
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
    static const char *const signs[] = {
        "PolygonVertexIndex", "<triangles", "<polylist", "<polygons",
        "<tristrips",         "<trifans",   NULL};
    for (const char *const *sign = signs; scene->mNumMeshes == 0 && *sign; sign++) {
        if (mentions(file, *sign)) {
            return read_fail(error, "it has polygons, but Assimp finds none in its scene");
        }
    }
    return true;
}

static bool import_and_convert(const assimp_library *api, const file_data *file, bool is_fbx,
                               conversion *work) {
    read_error *error = work->error;
    work->scene = assimp_import(api, file, is_fbx, true, &work->has_guessed_materials, error);
    if (!work->scene || (is_fbx && !assimp_check_connections(file, error)) ||
        !check_not_lost(file, work->scene, error)) {
        return false;
    }
    /* Splitting an FBX mesh loses the order of its faces and the names of its UV sets. */
    if (is_fbx && has_split_mesh(work->scene->mRootNode)) {
        work->unsplit =
            assimp_import(api, file, is_fbx, false, &work->has_guessed_materials, error);
        if (!work->unsplit) {
            return false;
        }
    }
    if (is_fbx && !assimp_check_polygons(work->unsplit ? work->unsplit : work->scene, error)) {
        return false;
    }
    work->may_bind_later_sets = !is_fbx && may_bind_later_sets(file->bytes);
    affine root;
    return (is_fbx ? find_fbx_root : find_dae_root)(work->scene, &root, error) &&
           assimp_convert_materials(work) && assimp_convert_nodes(work, &root) &&
           assimp_convert_meshes(work) && assimp_pose_skins(work) && assimp_describe_looks(work) &&
           (building_copy_names(work->out) || allowance_fail(error, ""));
}

static void carry_file(void *context, channel *link) {
    import_job *job = context;
    channel_bytes(link, &job->work.is_fbx, sizeof job->work.is_fbx);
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
    bool decoded = import_and_convert(&api, &job->file, work->is_fbx, work);
    api.release(work->scene);
    api.release(work->unsplit);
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
    if (!job->work.is_fbx || !assimp_is_binary_fbx(&job->file)) {
        rounding_find_in_digits(out, OV2_FLOAT);
    }
    return assimp_apply_looks(&job->work, request, out);
}

bool assimp_read(const model_request *request, ov2_model *out, read_error *error) {
    import_job job = {.work.is_fbx = path_has_extension(request->file.path, ".fbx")};
    if (!source_read(&request->file, &job.file, error)) {
        return false;
    }
    out->input_size += job.file.size;
    bool read = assimp_prepare_source(&job.file, job.work.is_fbx, error) &&
                (!job.work.is_fbx || assimp_check_polygons_in_text(&job.file, error)) &&
                worker_run(&assimp_decoder, &job, request, out->input_size, out->memory, error) &&
                (take_model(&job, request, out) || read_fail_memory(error));
    free(job.file.bytes);
    return read;
}
