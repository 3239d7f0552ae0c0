/* Chooses a model's reader. */
#include "formats/read.h"

#include "formats/assimp/assimp.h"
#include "formats/fbx/fbx.h"
#include "formats/gltf/gltf.h"
#include "formats/images/table.h"
#include "formats/listing.h"
#include "formats/obj/obj.h"
#include "formats/ply/ply.h"
#include "formats/stl/stl.h"
#include "model/attributes.h"
#include "platform/files.h"
#include "support/path.h"
#include "support/utf8.h"

#include <string.h>

typedef struct format {
    const char *extension;
    bool (*read)(const model_request *request, ov2_model *out, read_error *error);
    bool (*list_files)(const file_listing *listing, read_error *error); /* NULL if it names none */
} format;

static const format formats[] = {
    {".gltf", gltf_read, listing_scan_gltf}, {".glb", gltf_read, listing_scan_gltf},
    {".obj", obj_read, obj_list_files},      {".fbx", fbx_read, listing_scan_fbx},
    {".dae", assimp_read, listing_scan_dae}, {".stl", stl_read, NULL},
    {".ply", ply_read, listing_scan_ply},    {".vrm", gltf_read, listing_scan_gltf}};

static const format *find_format(const char *path) {
    for (size_t i = 0; i < sizeof formats / sizeof *formats; i++) {
        if (path_has_extension(path, formats[i].extension)) {
            return &formats[i];
        }
    }
    return NULL;
}

bool ov2_is_model_name(const char *name) {
    return name && find_format(name);
}

/* Leaves the rest of `start` as it is. */
static bool read_first_bytes(const source *file, char *start, size_t size, read_error *error) {
    source_stream stream;
    bool read = source_open(file, &stream, error) &&
                (source_take(&stream, start, size) == size || !source_has_failed(&stream) ||
                 read_fail_system(error, "read"));
    source_close(&stream);
    return read;
}

static bool fail_unsupported(const char *path, read_error *error) {
    const char *extension = strrchr(path_file_name(path), '.');
    const char *why = ov2_why_unsupported(path);
    if (why) {
        read_fail(error, "%s", why);
    } else if (extension) {
        read_fail(error,
                  "%.*s files are not supported; export glTF, GLB, OBJ, FBX, DAE, STL or PLY",
                  UTF8_EXCERPT(extension, 20));
    } else {
        read_fail(error,
                  "the name has no extension; use .gltf, .glb, .obj, .fbx, .dae, .stl or .ply");
    }
    return read_mark(error, OV2_ERROR_UNSUPPORTED, OV2_CAUSE_OTHER);
}

static bool read_by_kind(model_request *request, ov2_model *out, read_error *error) {
    source *file = &request->file;
    file_facts facts = {.kind = FILE_KIND_REGULAR, .size = file->size};
    if (!file->bytes && !file_examine(file->path, &facts)) {
        return read_fail_system(error, "open");
    }
    if (facts.kind == FILE_KIND_FOLDER) {
        return read_fail(error, "this is a folder; name the model files in it") ||
               read_mark(error, OV2_ERROR_FILE, OV2_CAUSE_OTHER);
    }
    /* A pipe can be read only once, so its name alone decides. */
    bool is_regular = facts.kind == FILE_KIND_REGULAR;
    file->size = is_regular ? facts.size : 0;
    char start[32] = {0};
    if ((is_regular && !read_first_bytes(file, start, sizeof start, error)) ||
        !file_check_fetched(start, sizeof start, error)) {
        return false;
    }
    if (memcmp(start, GLB_MAGIC, strlen(GLB_MAGIC)) == 0) {
        return gltf_read(request, out, error);
    }
    const format *kind = find_format(file->path);
    if (kind && is_regular && file->size == 0) {
        return read_fail(error, "the file is empty");
    }
    if (kind && kind->read != gltf_read && request->options.has_scene &&
        request->options.scene > 0) {
        return read_fail(error, "there is no scene %u: only glTF has more than scene 0",
                         request->options.scene);
    }
    return kind ? kind->read(request, out, error) : fail_unsupported(file->path, error);
}

bool read_model(model_request request, const ov2_model_options *options, ov2_model **model,
                read_error *error) {
    if (!model_begin(request.file.path, options, &request.options, model, error) || !model) {
        return false;
    }
    work_meter meter = {.progress = request.options.progress};
    request.file.meter = &meter;
    image_table images = {.request = &request, .model = *model};
    request.images = &images;
    /* The host may change its working directory before it uses a baseline. */
    bool read = (request.file.bytes ||
                 ((*model)->file = path_from_root((*model)->memory, request.file.path)) ||
                 read_fail_memory(error)) &&
                read_by_kind(&request, *model, error) &&
                (attributes_settle(*model) || read_fail_memory(error));
    read = image_table_finish(&images) ? read : read_fail_memory(error);
    /* Readers pass over some failures, such as a library's, and must not hide this one. */
    read = meter.cancelled ? read_fail_cancelled(error) : read;
    return model_finish(read, &request.options, model, error);
}

ov2_status ov2_model_read(const char *path, const ov2_model_options *options, ov2_model **model,
                          ov2_model_error *error) {
    read_error fault;
    return read_status(read_model((model_request){.file.path = path}, options, model, &fault),
                       &fault, error);
}

ov2_status ov2_model_read_memory(const char *name, const void *bytes, size_t size,
                                 const ov2_file_finder *finder, const ov2_model_options *options,
                                 ov2_model **model, ov2_model_error *error) {
    read_error fault;
    model_request request = {.file = {.path = name, .bytes = bytes ? bytes : "", .size = size},
                             .finder = finder ? *finder : (ov2_file_finder){0}};
    if (model) {
        *model = NULL;
    }
    bool read = bytes || size == 0 ? read_model(request, options, model, &fault)
                                   : read_fail_argument(&fault, "the bytes are NULL");
    return read_status(read, &fault, error);
}

static bool list_by_kind(model_request *request, const file_listing *listing, read_error *error) {
    file_facts facts;
    char start[sizeof GLB_MAGIC] = {0};
    if (!file_examine(request->file.path, &facts)) {
        return read_fail_system(error, "open");
    }
    /* What was taken from a pipe could not be read as a model afterwards. */
    if (facts.kind != FILE_KIND_REGULAR) {
        return true;
    }
    request->file.size = facts.size;
    if (!read_first_bytes(&request->file, start, strlen(GLB_MAGIC), error)) {
        return false;
    }
    const format *kind = find_format(strcmp(start, GLB_MAGIC) == 0 ? ".glb" : request->file.path);
    return !kind || !kind->list_files || kind->list_files(listing, error);
}

ov2_status ov2_model_list_files(const char *path, const ov2_model_options *options,
                                void (*take)(void *user, const char *path), void *user,
                                ov2_model_error *error) {
    read_error fault;
    work_meter meter = {0};
    model_request request = {.file = {.path = path, .meter = &meter}};
    bool listed = path && take ? model_take_options(options, &request.options, &fault)
                               : read_fail_argument(&fault, "the path or the function is NULL");
    meter.progress = request.options.progress;
    listed = listed && list_by_kind(&request, &(file_listing){&request, take, user}, &fault);
    return read_status(meter.cancelled ? read_fail_cancelled(&fault) : listed, &fault, error);
}
