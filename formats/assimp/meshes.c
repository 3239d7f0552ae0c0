/* Joins Assimp's pieces into the file's meshes again, with a vertex for each corner. */
#include "formats/assimp/conversion.h"

#include "model/attributes.h"

#include <math.h>
#include <string.h>

enum {
    MOST_SETS = AI_MAX_NUMBER_OF_TEXTURECOORDS
};

typedef struct face_ref {
    const struct aiMesh *piece;
    const struct aiFace *face;
    size_t piece_index, number;
} face_ref;

typedef struct face_list {
    face_ref *items;
    size_t count, corner_count;
} face_list;

static bool list_faces(conversion *work, const piece_run *run, face_list *out) {
    size_t most = 0;
    for (size_t i = 0; i < run->count; i++) {
        most += assimp_piece(run, i)->mNumFaces;
    }
    *out = (face_list){.items = assimp_allocate(work, most, sizeof *out->items)};
    for (size_t i = 0; out->items && i < run->count; i++) {
        const struct aiMesh *piece = assimp_piece(run, i);
        for (unsigned j = 0; j < piece->mNumFaces; j++) {
            if (assimp_is_face(&piece->mFaces[j])) {
                out->items[out->count] = (face_ref){piece, &piece->mFaces[j], i, out->count};
                out->count++;
                out->corner_count += piece->mFaces[j].mNumIndices;
            }
        }
    }
    return out->items != NULL;
}

static uint32_t material_of(const conversion *work, const struct aiMesh *piece) {
    bool exists = piece->mMaterialIndex < work->scene->mNumMaterials;
    return exists ? work->material_numbers[piece->mMaterialIndex] : OV2_NONE;
}

static bool write_faces(conversion *work, const mesh_source *source, const face_list *faces,
                        ov2_mesh *mesh) {
    uint32_t *sizes = assimp_allocate(work, faces->count, sizeof *sizes);
    uint32_t *materials = assimp_allocate(work, faces->count, sizeof *materials);
    if (!sizes || !materials) {
        return false;
    }
    mesh->face_sizes = sizes;
    mesh->face_materials = materials;
    for (size_t i = 0; i < faces->count; i++) {
        sizes[i] = faces->items[i].face->mNumIndices;
        materials[i] =
            material_of(work, assimp_piece(&source->painted, faces->items[i].piece_index));
    }
    return true;
}

/* A set of -1 is the positions. Corners that lack the set get OV2_NONE. */
static bool write_vectors(conversion *work, const face_list *faces, int set, ov2_vectors *out,
                          const uint32_t **out_indices) {
    size_t width = set < 0 ? 3 : 2;
    double *values = assimp_allocate(work, faces->corner_count, width * sizeof *values);
    uint32_t *indices = assimp_allocate(work, faces->corner_count, sizeof *indices);
    if (!values || !indices) {
        return false;
    }
    *out = (ov2_vectors){values, faces->corner_count, 0, OV2_DOUBLE};
    *out_indices = indices;
    uint32_t corner = 0;
    for (const face_ref *ref = faces->items; ref < faces->items + faces->count; ref++) {
        const struct aiMesh *piece = ref->piece;
        const struct aiVector3D *stored = set < 0 ? piece->mVertices : piece->mTextureCoords[set];
        for (unsigned i = 0; i < ref->face->mNumIndices; i++, corner++) {
            indices[corner] = stored ? corner : OV2_NONE;
            if (!stored) {
                continue;
            }
            const struct aiVector3D *vector = &stored[ref->face->mIndices[i]];
            double numbers[3] = {vector->x, vector->y, set < 0 ? vector->z : 0};
            if (!isfinite(numbers[0] + numbers[1] + numbers[2])) {
                return read_fail(work->error, "mesh \"%s\", face %zu: a %s is NaN or infinite",
                                 piece->mName.data, ref->number, set < 0 ? "position" : "UV");
            }
            memcpy(values + width * corner, numbers, width * sizeof *values);
        }
    }
    return true;
}

/* Normals, or the first set of vertex colours. */
static bool write_attribute(conversion *work, const face_list *faces, bool is_colour,
                            ov2_attribute *out) {
    size_t having = 0;
    for (size_t i = 0; i < faces->count; i++) {
        const struct aiMesh *piece = faces->items[i].piece;
        having += is_colour ? piece->mColors[0] != NULL : piece->mNormals != NULL;
    }
    if (having == 0) {
        return true;
    }
    float *values = assimp_allocate(work, faces->corner_count, sizeof(float[3]));
    uint32_t *indices =
        having < faces->count ? assimp_allocate(work, faces->corner_count, sizeof *indices) : NULL;
    if (!values || (having < faces->count && !indices)) {
        return false;
    }
    *out = (ov2_attribute){{values, faces->corner_count, 0, OV2_FLOAT}, indices};
    uint32_t corner = 0;
    for (const face_ref *ref = faces->items; ref < faces->items + faces->count; ref++) {
        const struct aiColor4D *colours = is_colour ? ref->piece->mColors[0] : NULL;
        const struct aiVector3D *normals = is_colour ? NULL : ref->piece->mNormals;
        for (unsigned i = 0; i < ref->face->mNumIndices; i++, corner++, values += 3) {
            unsigned vertex = ref->face->mIndices[i];
            if (colours) {
                values[0] = attribute_linear(colours[vertex].r);
                values[1] = attribute_linear(colours[vertex].g);
                values[2] = attribute_linear(colours[vertex].b);
            } else if (normals) {
                values[0] = normals[vertex].x;
                values[1] = normals[vertex].y;
                values[2] = normals[vertex].z;
            }
            if (indices) {
                indices[corner] = colours || normals ? corner : OV2_NONE;
            }
        }
    }
    return true;
}

static size_t count_sets(const piece_run *run) {
    size_t count = 0;
    for (size_t i = 0; i < run->count; i++) {
        while (count < MOST_SETS && assimp_piece(run, i)->mTextureCoords[count]) {
            count++;
        }
    }
    return count;
}

static bool convert_mesh(conversion *work, const mesh_source *source, ov2_mesh *mesh) {
    face_list faces;
    size_t set_count = count_sets(&source->shapes);
    ov2_uv_set *sets = assimp_allocate(work, set_count, sizeof *sets);
    if (!sets || !list_faces(work, &source->shapes, &faces)) {
        return false;
    }
    *mesh = (ov2_mesh){.size = sizeof *mesh,
                       .face_count = faces.count,
                       .uv_sets = sets,
                       .uv_set_count = set_count};
    bool written = write_vectors(work, &faces, -1, &mesh->positions, &mesh->indices);
    for (size_t i = 0; written && i < set_count; i++) {
        written = write_vectors(work, &faces, (int)i, &sets[i].coordinates, &sets[i].indices);
    }
    if (work->has_guessed_materials && work->out->scene.material_count > 0) {
        mesh->colours = attribute_unknown();
    } else {
        written = written && write_attribute(work, &faces, true, &mesh->colours);
    }
    return written && write_attribute(work, &faces, false, &mesh->normals) &&
           write_faces(work, source, &faces, mesh);
}

/* NULL unless all the meshes that have the set call it the same. */
static const char *name_set(const conversion *work, size_t set) {
    const char *agreed = NULL;
    for (size_t i = 0; i < work->sources.count; i++) {
        const struct aiMesh *piece =
            assimp_piece(&((mesh_source *)work->sources.items)[i].shapes, 0);
        if (!piece->mTextureCoords[set]) {
            continue;
        }
        const char *name =
            piece->mTextureCoordsNames ? assimp_name(piece->mTextureCoordsNames[set]) : NULL;
        if (!name || (agreed && strcmp(name, agreed) != 0)) {
            return NULL;
        }
        agreed = name;
    }
    return agreed;
}

bool assimp_convert_meshes(conversion *work) {
    const mesh_source *sources = work->sources.items;
    size_t count = work->sources.count;
    ov2_mesh *meshes = assimp_allocate(work, count, sizeof *meshes);
    const char **names = assimp_allocate(work, count, sizeof *names);
    const char **set_names = assimp_allocate(work, MOST_SETS, sizeof *set_names);
    if (!meshes || !names || !set_names) {
        return false;
    }
    ov2_model *out = work->out;
    out->scene.meshes = meshes;
    out->scene.mesh_count = count;
    out->names.meshes = names;
    for (size_t set = 0; set < MOST_SETS; set++) {
        set_names[set] = name_set(work, set);
        if (set_names[set]) {
            out->names.uv_sets = set_names;
            out->names.uv_set_count = set + 1;
        }
    }
    for (size_t i = 0; i < count; i++) {
        names[i] = assimp_name(&assimp_piece(&sources[i].shapes, 0)->mName);
        if (!convert_mesh(work, &sources[i], &meshes[i])) {
            return false;
        }
    }
    return true;
}
