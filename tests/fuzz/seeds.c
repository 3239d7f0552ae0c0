#include "tests/fuzz/seeds.h"

#include "tests/formats/image_encoder.h"

#include <stdlib.h>
#include <string.h>

#define ZEROS "\0\0\0\0"
#define ONE "\0\0\x80\x3f"

#define OBJ                                                                                        \
    "mtllib model.mtl\no Rock_LOD0\nv 0 0 0\nv 1 0 0 1\nv 1 1e0 0\nv 0 1 0\nv .5 .25 -0 1 0 0\n"   \
    "vt 0 0\nvt 1 0\nvt 1 1\nvt 0\nvn 0 0 1\nusemtl Stone\ns 1\nf 1/1/1 2/2/1 3/3/1 5/4/1 4/4/1\n" \
    "o Rock_LOD1\nusemtl Glass\nf -1//1 -2//1 \\\n-3//1\no UCX_Rock\nf 1 2 3\n"                    \
    "o Floor\nf 1/1 2/2 4/3 # a\nf 1/2 2/1 3/3\n"
#define MTL                                                                                      \
    "newmtl Stone\nKd 1 0 .5\nKe 0\nmap_d image\nbump -bm 2 a\\\\image\nmap_Kd -s 1 1 1 -clamp " \
    "on image\nnewmtl Glass\nd -halo 0.5\nTr 0\n"

static void take_utf16(seed_taker *take, const char *text) {
    put_utf16("wide", text);
    file_data wide;
    assert_true(file_read("wide", &wide, &(read_error){0}));
    take(wide.bytes, wide.size);
    free(wide.bytes);
}

void seed_obj(seed_taker *take) {
    TAKE(OBJ NEXT_FILE MTL NEXT_FILE PNG);
    TAKE("\xef\xbb\xbfv 0 0 0\r\nv 1 0 0\rv 0 1 0\r\no Caf\xe9.001\r\nf 1 2 3\r\nf 3 2 1");
    take_utf16(take, OBJ);
}

#define PLY_VERTICES "element vertex 3\nproperty float x\nproperty float y\nproperty float z\n"
#define PLY_FACE "element face 1\nproperty list uchar uint8 vertex_indices\n"
#define TEXTURED_PLY                                                                \
    "ply\nformat ascii 1.0\ncomment TextureFile image\n" PLY_VERTICES PLY_FACE      \
    "property list uchar double texcoord\nproperty int texnumber\nelement edge 1\n" \
    "property short a\nend_header\n0 0 0\n1 0 0\n0 1 0\n3 0 1 2 6 0 0 1 0 0 1 0\n7" NEXT_FILE

/* The kinds of image ride along with this format. */
void seed_ply(seed_taker *take) {
    TAKE("ply\nformat binary_little_endian 1.0\n" PLY_VERTICES PLY_FACE
         "end_header\n" ZEROS ZEROS ZEROS ONE ZEROS ZEROS ZEROS ONE ZEROS "\3\0\1\2");
    TAKE("ply\r\nformat binary_big_endian 1.0\r\nelement vertex 3\r\nproperty char x\r\n"
         "property char y\r\nproperty ushort z\r\nproperty char s\r\nproperty char t\r\n" PLY_FACE
         "end_header\r\n\0\0\0\0\0\0\1\0\0\0\1\0\0\1\0\0\0\1\4\0\1\2\1");
    TAKE("ply\nformat ascii 1.0\n" PLY_VERTICES "property float nx\nproperty float ny\n"
         "property float nz\n" PLY_FACE "property uchar red\nproperty uchar green\n"
         "property uchar blue\nend_header\n0 0 0 0 0 1\n1 0 0 0 0 1\n0 1 0 nan 0 0\n3 0 1 2 9 9 9");
    TAKE(TEXTURED_PLY PNG);
    TAKE(TEXTURED_PLY "\xff\xd8\xff\xe0\0\4ab\xff\xff\xc0\0\x11\x08\0\x20\0\x40\3");
    TAKE(TEXTURED_PLY "RIFF" ZEROS "WEBPVP8X" ZEROS ZEROS "\x3f\0\0\x1f\0\0\0\0");
    TAKE(TEXTURED_PLY "\xabKTX 20\xbb\r\n\x1a\n" ZEROS ZEROS "\x40\0\0\0\x20\0\0\0" ZEROS);
    TAKE(TEXTURED_PLY "DDS " ZEROS ZEROS "\x20\0\0\0\x40\0\0\0" ZEROS ZEROS ZEROS);
    TAKE(TEXTURED_PLY "BM" ZEROS ZEROS ZEROS "\x28\0\0\0\x40\0\0\0\x20\0\0\0" ZEROS ZEROS);
    TAKE(TEXTURED_PLY "\0\0\2\0" ZEROS ZEROS "\x40\0\x20\0\x18\0");
}

void seed_image(seed_taker *take) {
    for (int kind = 0; kind < IMAGE_KINDS; kind++) {
#if OV2_HAS_STB
        encoded_image file = encode_image(kind);
        take((const char *)file.bytes, file.size);
#endif
    }
    /* Two pixels from a palette, the first of them clear, after an empty chunk. Its checksums are
     * not read. */
    TAKE("\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\2\0\0\0\1\4\3\0\0\0" ZEROS "\0\0\0\6PLTErgbRGB" ZEROS
         "\0\0\0\1tRNS\0" ZEROS ZEROS "IDAT" ZEROS
         "\0\0\0\rIDAT\x78\1\1\2\0\xfd\xff\0\1" ZEROS ZEROS ZEROS "IEND" ZEROS);
}

#define FACET                                                                       \
    "facet normal 0 0 nan\nouter loop\nvertex 0 0 0\nvertex 1e0 0 0\nvertex 0 1.5 " \
    "0\nendloop\nendfacet\n"

void seed_stl(seed_taker *take) {
    TAKE("solid A\n" FACET FACET "endsolid A\r\nSOLID\n" FACET "ENDSOLID");
    char binary[84 + 2 * 50] = "solid, but binary";
    binary[80] = 2;
    for (size_t facet = 0; facet < 2; facet++) {
        memcpy(binary + 84 + 50 * facet + 24, ONE ZEROS ZEROS ZEROS ONE, 21);
    }
    take(binary, sizeof binary);
}

static void take_fbx(seed_taker *take, const char *path, const fbx_encoding *encodings,
                     size_t count) {
    file_data text;
    assert_true(file_read(path, &text, &(read_error){0}));
    take(text.bytes, text.size);
    for (size_t i = 0; i < count; i++) {
        file_data binary = encode_fbx(text.bytes, text.size, encodings[i]);
        take(binary.bytes, binary.size);
        free(binary.bytes);
    }
    free(text.bytes);
}

void seed_fbx(seed_taker *take) {
    const fbx_encoding early[] = {{6100, false, NULL}, {6100, true, NULL}};
    const fbx_encoding late[] = {
        {7100, false, NULL},
        {7500, true, NULL},
#if OV2_HAS_STB
        {7400, false, deflate_by_stb},
        {7700, false, deflate_as_stored},
#endif
    };
    take_fbx(take, PROJECT_DIR "/tests/data/fbx/every_part_6100.fbx", early, COUNT_OF(early));
    take_fbx(take, PROJECT_DIR "/tests/data/fbx/every_part_7400.fbx", late, COUNT_OF(late));
}

void seed_dae(seed_taker *take) {
    TAKE("<?xml version=\"1.0\"?><!-- <p>-1</p> --><polylist name='a>'><input/>"
         "<vcount>3</vcount><p> 0&#32;1 2</p></polylist><![CDATA[<]]>"
         "<init_from><ref>file://a%20&amp;.png</ref></init_from>"
         "<vertex_weights><input></input><vcount>2 1</vcount><v>\n-1 0 0 1 0 2</v>");
}

void seed_wkt(seed_taker *take) {
    TAKE("POINT (1 -2.5e-3)");
    TAKE("linestring(0 0,1 1)");
    TAKE("TRIANGLE ((0 0, 4 0, 0 4, 0 0))");
    TAKE("POLYGON ((0 0, 9 0, 9 9, 5 6, 0 9, 0 0), (1 1, 2 1, 2 2, 1 1), (3 1, 4 1, 4 2, 3 1))");
    TAKE("BOX (0 0 4 2 30)");
    TAKE("CIRCLE (0 0 1e300)");
    TAKE("ELLIPSE (1 1 2 .5 -45)");
    TAKE("CAPSULE (0 0 3 4 .5)");
    TAKE("ROUNDEDBOX (1 1 4 2 .5 30)");
}

void seed_csv(seed_taker *take) {
    TAKE("id,x,y,width,height,angle,pinned,weight\na,0,0,2,1,30,1,2\n\"b,\"\"c\",1.5,0,2,1,,no,\n");
    TAKE("\xef\xbb\xbfsep=;\r\nTitle\r\nName;X;Y;Width;Height;\r\n\r\n\xe9;1.234,5;\xe2\x88\x92"
         "1;1 000;2\r\n");
    TAKE("y|x|shape\r0|0|CIRCLE (0 0 1)\r1|1|\"POLYGON ((0 0, 2 0, 2 2, 1 1, 0 2, 0 0))\"");
    take_utf16(take, "label\tx\ty\twidth\theight\na\t0,5\t0\t1\t1\n");
}

#define ENTRY(kind, rest)                                                                     \
    "{\"overlap2d_baseline\": 1}\n{\"file\": \"a.obj\", \"kind\": \"" kind "\", \"meshes\": " \
    "[\"A\", \"B\"], \"materials\": [\"M\"], \"severity\": \"error\", " rest "}\n"
#define IN_UV "\"profile\": \"default\", \"uv_set\": 0, \"low\": [0, 0], \"high\": [1, 1], "

void seed_baseline(seed_taker *take) {
    TAKE(ENTRY("zfight", "\"low\": [0, 0, 0], \"high\": [1, 1, 0], \"area\": 0.5")
             ENTRY("uv-overlap", IN_UV "\"area\": 0.25, \"why\": \"meant\""));
    TAKE(ENTRY("uv-overlap", IN_UV "\"area\": 0.2") ENTRY("a later kind", "\"x\": null"));
    TAKE(ENTRY("uv-padding", IN_UV "\"triangles\": 2, \"distance\": 1.5"));
}

void seed_settings(seed_taker *take) {
    TAKE("{\"version\": 1, \"options\": {\"unit\": \"cm\", \"strict\": true, \"near\": 0.1, "
         "\"depth_bits\": 16, \"ignore\": [\"uv-fold\"], \"exclude\": \"C*\"}}");
    TAKE("{\"version\": 1, \"rules\": [{\"file\": [\"**/*.obj\", \"./b/\"], \"options\": {\"gap\": "
         "1}}, {\"mesh\": [\"A\", \"[B]\"], \"material\": \"M\", \"uv_set\": 0, \"kind\": "
         "\"uv-overlap\", \"accept\": true, \"why\": \"meant\"}]}");
}
