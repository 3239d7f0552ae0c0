#include "formats/assimp/polygons.h"

#include "formats/assimp/prepare.h"

#include <string.h>

#define UNENDED "PolygonVertexIndex does not end with a negative index, so a polygon is cut short"

/* The last number of " *3 { a: 0,1,-3 }". NULL if there is none, or the form is another. */
static const char *find_last_index(const char *array) {
    const char *open = array + strspn(array, " \t*0123456789"), *last = NULL;
    if (*open != '{') {
        return NULL;
    }
    const char *at = open + 1;
    while (*(at += strspn(at, " \t\r\n,a:")) && strchr("-0123456789", *at)) {
        last = at;
        at += 1 + strspn(at + 1, "0123456789");
    }
    return *at == '}' ? last : NULL;
}

/* Otherwise it may be in a comment or a name. */
static bool starts_line(const char *text, const char *at) {
    while (at > text && (at[-1] == ' ' || at[-1] == '\t')) {
        at--;
    }
    return at > text && file_ends_line(at - 1);
}

bool assimp_check_polygons_in_text(const file_data *file, read_error *error) {
    static const char key[] = "PolygonVertexIndex:";
    const char *text = assimp_is_binary_fbx(file) ? "" : file->bytes;
    for (const char *at = text; (at = strstr(at, key)); at++) {
        const char *last = starts_line(text, at) ? find_last_index(at + strlen(key)) : NULL;
        if (last && *last != '-') {
            return read_fail(error, "line %zu: " UNENDED, file_line_of(text, last));
        }
    }
    return true;
}

/* Assimp makes a vertex for each index, so those of the lost polygon are left over. */
bool assimp_check_polygons(const struct aiScene *scene, read_error *error) {
    for (unsigned i = 0; i < scene->mNumMeshes; i++) {
        const struct aiMesh *mesh = scene->mMeshes[i];
        size_t corners = 0, faces = 0;
        for (unsigned j = 0; j < mesh->mNumFaces; j++) {
            corners += mesh->mFaces[j].mNumIndices;
            faces += mesh->mFaces[j].mNumIndices >= 3;
        }
        /* A curve is all lines, and need not use all its points. */
        if (faces > 0 && corners < mesh->mNumVertices) {
            return read_fail(error, "mesh \"%s\", face %zu: " UNENDED, mesh->mName.data, faces);
        }
    }
    return true;
}
