/* Reading an FBX of a million triangles, with normals and UVs, beside Assimp. */
#include "bench/require.h"
#include "overlap2d/model.h"
#include "support/output.h"
#include "tests/formats/fbx_encoder.h"

#include <assimp/cimport.h>
#include <assimp/scene.h>
#include <math.h>
#include <time.h>
#include <zlib.h>

enum {
    SIDE = 708, /* squares along the sheet */
    TRIANGLES = 2 * SIDE * SIDE,
    VERTICES = (SIDE + 1) * (SIDE + 1),
    RUNS = 3
};

static int vertex_of(int corner) {
    static const int steps[6] = {0, 1, SIDE + 2, 0, SIDE + 2, SIDE + 1};
    int square = corner / 6;
    return square + square / SIDE + steps[corner % 6];
}

/* Rolling ground. Exporters hold floats, and print them with 15 digits. */
static void put_vertex(output *out, int vertex, char what) {
    int row = vertex / (SIDE + 1), column = vertex % (SIDE + 1);
    double u = (double)column / SIDE, v = (double)row / SIDE;
    double du = cos(40 * u) * cos(30 * v) * 0.4, dv = sin(40 * u) * sin(30 * v) * -0.3;
    double length = sqrt(du * du + dv * dv + 1);
    const double position[3] = {100 * u, 100 * v, sin(40 * u) * cos(30 * v)}, uv[3] = {u, v};
    const double normal[3] = {-du / length, -dv / length, 1 / length};
    const double *numbers = what == 'p' ? position : what == 'n' ? normal : uv;
    for (int i = 0; i < (what == 'u' ? 2 : 3); i++) {
        out_format(out, "%s%.15g", i ? "," : "", (float)numbers[i]);
    }
}

static void put_array(output *out, const char *key, int count, int width, char what) {
    out_format(out, "%s: *%d {\na: ", key, count * width);
    for (int i = 0; i < count; i++) {
        out_format(out, i == 0 ? "" : i % 30 ? "," : ",\n");
        int vertex = count == VERTICES ? i : vertex_of(i);
        if (width == 1) {
            out_format(out, "%d", what == 'p' && i % 3 == 2 ? ~vertex : vertex);
        } else {
            put_vertex(out, vertex, what);
        }
    }
    out_format(out, "\n}\n");
}

#define LAYER(type, reference)                                                 \
    "LayerElement" type ": 0 {\nMappingInformationType: \"ByPolygonVertex\"\n" \
    "ReferenceInformationType: \"" reference "\"\n"
#define LISTED(type) "LayerElement: {\nType: \"LayerElement" type "\"\nTypedIndex: 0\n}\n"

/* As Maya lays a mesh out: a normal for each corner, and indexed UVs. */
static file_data make_text(void) {
    output out = {0};
    out_format(&out, "; FBX 7.4.0 project file\nFBXHeaderExtension: {\nFBXVersion: 7400\n}\n"
                     "Objects: {\nGeometry: 5000000001, \"Geometry::\", \"Mesh\" {\n");
    put_array(&out, "Vertices", VERTICES, 3, 'p');
    put_array(&out, "PolygonVertexIndex", 3 * TRIANGLES, 1, 'p');
    out_format(&out, LAYER("Normal", "Direct"));
    put_array(&out, "Normals", 3 * TRIANGLES, 3, 'n');
    out_format(&out, "}\n" LAYER("UV", "IndexToDirect"));
    put_array(&out, "UV", VERTICES, 2, 'u');
    put_array(&out, "UVIndex", 3 * TRIANGLES, 1, 'u');
    out_format(&out, "}\nLayer: 0 {\n" LISTED("Normal") LISTED("UV") "}\n}\n");
    out_format(&out,
               "Model: 5000000002, \"Model::Ground\", \"Mesh\" {\nVersion: 232\n}\n}\n"
               "Connections: {\nC: \"OO\",5000000002,0\nC: \"OO\",5000000001,5000000002\n}\n");
    return (file_data){out.held.items, out.held.count};
}

/* At the level that Blender uses. */
static file_data deflate_by_zlib(const void *bytes, size_t size) {
    uLongf length = compressBound(size);
    char *stream = malloc(length);
    require(stream && compress2((Bytef *)stream, &length, bytes, size, 1) == Z_OK, "zlib failed");
    return (file_data){stream, length};
}

static void read_ours(file_data file) {
    ov2_model *model;
    require(ov2_model_read_memory("a.fbx", file.bytes, file.size, NULL, NULL, &model, NULL) ==
                OV2_OK,
            "overlap2d refuses the file");
    const ov2_mesh *mesh = ov2_model_scene(model)->meshes;
    require(mesh->face_count == TRIANGLES && mesh->uv_set_count == 1 && mesh->normals.values.data,
            "overlap2d reads another mesh");
    ov2_model_free(model);
}

/* With no post-processing, and in this process. */
static void read_theirs(file_data file) {
    const struct aiScene *scene = aiImportFileFromMemory(file.bytes, (unsigned)file.size, 0, "fbx");
    require(scene, aiGetErrorString());
    const struct aiMesh *mesh = scene->mMeshes[0];
    require(mesh->mNumFaces == TRIANGLES && mesh->mTextureCoords[0] && mesh->mNormals,
            "Assimp reads another mesh");
    aiReleaseImport(scene);
}

static void race_on(const char *name, file_data file) {
    double best[2] = {INFINITY, INFINITY};
    for (int turn = 0; turn < 2 * RUNS; turn++) {
        clock_t start = clock();
        (turn % 2 ? read_theirs : read_ours)(file);
        best[turn % 2] = fmin(best[turn % 2], (double)(clock() - start) / CLOCKS_PER_SEC);
    }
    printf("  %-18s %4.0f MB   overlap2d %5.2f s   Assimp %5.2f s   %.1fx\n", name,
           (double)file.size / 1e6, best[0], best[1], best[1] / best[0]);
    free(file.bytes);
}

int main(void) {
    printf("\nreading an FBX of %d triangles from memory: CPU time\n", TRIANGLES);
    file_data text = make_text();
    race_on("binary, compressed",
            encode_fbx(text.bytes, text.size, (fbx_encoding){7400, false, deflate_by_zlib}));
    race_on("text", text);
    return 0;
}
