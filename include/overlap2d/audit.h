/* Finds UV overlap and z-fighting in meshes given as plain arrays. docs/audit.md has the rules.
 *
 * A struct that starts with `size` may grow: zero it, then set size to its sizeof. Every other
 * member that is left zero has a default. The input is only read, and only during the call. */
#ifndef OVERLAP2D_AUDIT_H
#define OVERLAP2D_AUDIT_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Vectors of two (UV) or three (position, normal, colour) adjacent numbers. */
typedef struct ov2_vectors {
    const void *data;
    size_t count;
    size_t stride; /* bytes from one vector to the next; 0 if they are packed */
    ov2_number_type type;
} ov2_vectors;

typedef struct ov2_uv_set {
    ov2_vectors coordinates; /* with a count of 0, the mesh lacks this set */
    /* One for each face corner, or NULL to use the mesh's. A face with an OV2_NONE has no UVs. */
    const uint32_t *indices;
    /* Quantised UVs are passed as their whole numbers, with the whole number that divides them
     * here (65535, say), so that no quotient is rounded. 0 means 1. */
    uint32_t divisor;
} ov2_uv_set;

/* Normals or colours at the corners of faces. Evidence reads them only where surfaces contest. An
 * index out of range, such as OV2_NONE, is a corner with none. A number that is not finite stands
 * for one that is not known, so that its face is drawn alike with nothing. */
typedef struct ov2_attribute {
    ov2_vectors values;      /* with a count of 0, the mesh has none */
    const uint32_t *indices; /* one for each face corner, or NULL to use the mesh's */
} ov2_attribute;

/* Alternatives that are never drawn together, such as levels of detail, are not compared: those
 * with one `object` and different `level`s. Object 0 is always drawn. */
typedef struct ov2_variant {
    uint32_t object, level;
} ov2_variant;

/* Faces in a row that are a level of detail, or are left out, apart from the rest of their mesh, as
 * the groups of an OBJ are. It runs to the next one's first face. */
typedef struct ov2_section {
    uint32_t first_face;
    ov2_variant variant; /* in place of the mesh's and the instance's, unless its object is 0 */
    bool excluded;
} ov2_section;

typedef struct ov2_mesh {
    size_t size;
    ov2_vectors positions;
    size_t face_count;
    const uint32_t *face_sizes;     /* corners in each face; NULL if all are triangles */
    const uint32_t *indices;        /* a position for each face corner; NULL for 0, 1, 2... */
    const uint32_t *face_materials; /* a material or OV2_NONE for each face; NULL for none */
    const ov2_uv_set *uv_sets;
    size_t uv_set_count;
    ov2_variant variant;
    bool excluded; /* from both checks; its faces still count as stored */

    ov2_attribute normals; /* of any length; a face with none is shaded flat */
    ov2_attribute colours; /* linear, from 0 to 1; a face with none is white */
    double
        rounding; /* the step to which positions were stored, as text or quantised; their type's */

    const ov2_section *sections; /* in order, and the first starts at face 0 */
    size_t section_count;
    /* Other `face_materials`, such as a product's colourways; a NULL one keeps the mesh's own. The
     * scene is checked again for each, with every mesh in its variant of that number. */
    const uint32_t *const *material_variants;
    size_t material_variant_count;
} ov2_mesh;

/* u' = m[0] u + m[1] v + m[2],  v' = m[3] u + m[4] v + m[5] */
typedef struct ov2_uv_transform {
    double m[6];
} ov2_uv_transform;

typedef enum ov2_texture_role {
    OV2_TEXTURE_COLOUR = 0,
    OV2_TEXTURE_BAKED = 1, /* occlusion or a lightmap */
    OV2_TEXTURE_OTHER = 2  /* normals, roughness, emission and the rest */
} ov2_texture_role;

/* What a texture shows outside the range from 0 to 1. */
typedef enum ov2_wrap {
    OV2_WRAP_REPEAT = 0,
    OV2_WRAP_CLAMP = 1, /* its edge */
    OV2_WRAP_MIRROR = 2,
    OV2_WRAP_UNKNOWN = 3 /* anything else, such as a border */
} ov2_wrap;

/* An image, as a material samples it. */
typedef struct ov2_texture {
    size_t size;
    ov2_texture_role role;
    uint32_t image; /* the host's number for it, the same wherever it is used */
    uint32_t uv_set;
    const ov2_uv_transform *transform; /* NULL for none */
    ov2_wrap wrap_u, wrap_v;
    bool tangent_space; /* as in a normal map, red and green are directions along u and v */
} ov2_texture;

typedef struct ov2_material {
    size_t size;
    bool double_sided;
    bool untextured;                       /* known to have no texture */
    const ov2_uv_transform *uv_transforms; /* one for each UV set; later sets have none */
    size_t uv_transform_count;
    bool see_through;         /* blended, cut out or glass, so that it hides nothing */
    uint32_t texture_size[2]; /* width and height; 0 if not known */

    /* The rest is evidence. */
    const ov2_texture *textures;
    size_t texture_count;
    bool lists_all_textures; /* and their sets, so that any other set is unused */
    bool has_colour;         /* without it, a material is drawn alike only with itself */
    double colour[3];        /* linear; it multiplies the colour texture and the vertex colours */
    /* Stands for all else that shows, such as roughness, emission, and what each OV2_TEXTURE_OTHER
     * is for. Materials are drawn alike only if theirs are equal. */
    uint64_t finish;
    /* If it is see-through only by the alpha of its colour texture: the least alpha, up to 1, that
     * is opaque. It hides things after all if no texel has less. */
    double opaque_alpha;
} ov2_material;

/* One placement of a mesh in the world. */
typedef struct ov2_instance {
    size_t size;
    uint32_t mesh;
    /* Three rows of four, taking (x, y, z, 1) to metres; NULL for the identity. Faces are wound
     * counter-clockwise, seen from the front. A mirroring transform keeps the front outside. */
    const double *transform;
    ov2_vectors positions; /* in place of the mesh's, if its data is set: skinned or morphed */
    ov2_variant variant;   /* in place of the mesh's, unless its object is 0 */
    bool excluded;

    const uint32_t *face_materials; /* in place of the mesh's, for z-fights; NULL for those */
} ov2_instance;

/* Red, green, blue and alpha, a byte each. The first row is at v = 0, and colours are sRGB. */
typedef struct ov2_image {
    uint32_t width, height;
    const uint8_t *pixels;
} ov2_image;

/* The audit asks for an image only when a verdict hangs on it, and only on the calling thread. */
typedef struct ov2_image_source {
    bool (*load)(void *user, uint32_t image, ov2_image *out); /* false if it cannot be had */
    void (*release)(void *user, const ov2_image *image);      /* may be NULL */
    void *user;
} ov2_image_source;

typedef struct ov2_scene {
    size_t size;
    const ov2_mesh *meshes;
    size_t mesh_count;
    const ov2_material *materials;
    size_t material_count;
    const ov2_instance *instances; /* NULL places each mesh once, as it is */
    size_t instance_count;
    ov2_image_source images;
} ov2_scene;

typedef enum ov2_check {
    OV2_CHECK_UV = 1,
    OV2_CHECK_ZFIGHT = 2
} ov2_check;

/* Which faces have their UVs compared with one another. */
typedef enum ov2_scope {
    OV2_SCOPE_DEFAULT = 0,  /* set 0 as OV2_SCOPE_MATERIAL, later sets as OV2_SCOPE_MESH */
    OV2_SCOPE_MATERIAL = 1, /* those of a material; faces with none, those of their mesh */
    OV2_SCOPE_MESH = 2,
    OV2_SCOPE_FILE = 3
} ov2_scope;

/* What the UVs are for. It sets severities, and presets the set, scope, resolution and padding. */
typedef enum ov2_profile {
    OV2_PROFILE_DEFAULT = 0,
    OV2_PROFILE_BAKE = 1,
    OV2_PROFILE_LIGHTMAP = 2,
    OV2_PROFILE_RENDER = 3 /* finished assets: UV faults are errors only where something is baked */
} ov2_profile;

/* A perspective camera, in metres. With a near plane of 0 there is none. */
typedef struct ov2_camera {
    double near_plane, far_plane; /* the far one may be infinite */
    double distance; /* the farthest at which nothing may flicker; 0, for the scene's diagonal */
    uint32_t depth_bits; /* 16, 24 or 32, which is floating point; 24 */
    bool reversed;       /* depth is 1 at the near plane */
} ov2_camera;

/* For an option that is worked out from the scene. */
#define OV2_AUTOMATIC (-1.0)

/* For the `evidence` option: all of it, or only what makes a finding worse. */
#define OV2_ALL_EVIDENCE 0xffffffffu
#define OV2_STRICT_EVIDENCE (1u << OV2_REASON_BAKED)

/* Unlike the structs above, this one starts from ov2_audit_defaults, because 0 is a value. Each
 * comment ends with the default. */
typedef struct ov2_audit_options {
    size_t size;
    uint32_t checks; /* ov2_check bits; both */
    ov2_scope scope;
    ov2_profile profile;
    uint32_t ignored;       /* a bit, 1 << kind, for each kind of finding to leave out; 0 */
    uint32_t uv_set;        /* the one set to check; OV2_NONE, for all or the profile's */
    uint32_t resolution;    /* texels along a side of the texture; 0, for 2048 or the lightmap's */
    bool texture_sizes;     /* a material's texture_size, where known, comes before that; false */
    double texels_per_unit; /* of a lightmap, along a metre; 40 */
    double padding;         /* the least texels between islands; OV2_AUTOMATIC, the profile's */
    bool wrap;              /* compare UVs as the texture repeats; false */
    double min_area;        /* a UV overlap of fewer texels is a note; 0.5 */
    bool require_uvs;       /* a scene with no UVs to check is an error; false */
    double gap;             /* metres between surfaces that fight; OV2_AUTOMATIC */
    double min_width;       /* metres across a region that counts; OV2_AUTOMATIC, ten gaps */
    double max_angle;       /* degrees between planes that fight, at most 30; 1 */
    ov2_camera camera;      /* sets an automatic gap; none */
    bool keep_regions;      /* give findings their `triangles`; false */
    ov2_allocator allocator;
    ov2_scheduler scheduler;
    ov2_progress progress;
    uint32_t evidence; /* a bit, 1 << reason, for each kind of evidence to weigh; 0 */
    bool double_sided; /* take every face to be so; false */
    bool has_ground;   /* add an endless floor, which faces up; false */
    double ground;     /* its y */
    /* Under the lightmap profile, the most texels along a side, however the resolution was found.
     * Unity's Max Lightmap Size is 1024 unless changed; 0, for no such cap. */
    size_t max_lightmap_size;
} ov2_audit_options;

typedef enum ov2_finding_kind {
    OV2_FINDING_UV_OVERLAP = 0,
    OV2_FINDING_UV_FOLD = 1,
    OV2_FINDING_UV_STACK = 2,
    OV2_FINDING_UV_DEGENERATE = 3,
    OV2_FINDING_UV_MISSING = 4,
    OV2_FINDING_ZFIGHT = 5,
    OV2_FINDING_BACK_TO_BACK = 6,
    OV2_FINDING_UV_PADDING = 7,
    OV2_FINDING_UV_RANGE = 8,
    OV2_FINDING_UV_FLIPPED = 9,
    OV2_FINDING_TOO_THIN = 10 /* to check for z-fights; only with some `evidence` */
} ov2_finding_kind;

typedef enum ov2_severity {
    OV2_SEVERITY_NOTE = 0,
    OV2_SEVERITY_WARNING = 1,
    OV2_SEVERITY_ERROR = 2
} ov2_severity;

/* Why a finding's severity is not the usual one for its kind. */
typedef enum ov2_reason {
    OV2_REASON_NONE = 0,
    OV2_REASON_TINY = 1,         /* under min_area, or a whole patch under min_width */
    OV2_REASON_TILED = 2,        /* an island spans more than one tile */
    OV2_REASON_UNTEXTURED = 3,   /* the material has no texture */
    OV2_REASON_DOUBLE_SIDED = 4, /* the backs are drawn too */
    OV2_REASON_BURIED = 5,       /* no camera outside the solids can see it */
    OV2_REASON_GENERATED = 6,    /* no lightmap UVs, which the engine may make itself */
    /* The rest are evidence. */
    OV2_REASON_SAME_LOOK = 7, /* the surfaces are opaque and drawn alike */
    OV2_REASON_UNDERSIDE = 8, /* seen only from below the scene's lowest plane */
    OV2_REASON_SPECK = 9,     /* small beside its object and in metres, or a few hundred texels */
    OV2_REASON_PALETTE = 10,  /* on a palette, a gradient or a flat colour */
    OV2_REASON_UNUSED = 11,   /* no texture samples the set */
    OV2_REASON_BAKED = 12     /* occlusion or a lightmap samples the set */
} ov2_reason;

/* How surfaces came to contest a region. */
typedef enum ov2_contest_cause {
    OV2_CONTEST_NONE = 0,           /* the finding is of another kind */
    OV2_CONTEST_COPLANAR_PARTS = 1, /* parts that overlap in one plane */
    OV2_CONTEST_DECAL = 2,          /* a sheet that lies on a larger surface */
    OV2_CONTEST_DUPLICATE_FACES = 3,
    OV2_CONTEST_DUPLICATE_OBJECT = 4, /* a whole placement lies on another */
    OV2_CONTEST_INNER_FACES = 5,      /* parts that touch back to back */
    OV2_CONTEST_DOUBLED_BACKS = 6,    /* faces with reversed copies for their backs */
    OV2_CONTEST_FOLDED = 7,           /* a face, or the triangles cut from one, on itself */
    OV2_CONTEST_GROUND = 8            /* a surface in the plane of the options' ground */
} ov2_contest_cause;

/* The faces of a finding that share a mesh, an instance and a material. */
typedef struct ov2_face_list {
    uint32_t mesh;
    uint32_t instance;     /* OV2_NONE in a UV finding */
    uint32_t material;     /* or OV2_NONE */
    const uint32_t *faces; /* numbers within the mesh, ascending */
    size_t face_count;
} ov2_face_list;

typedef struct ov2_finding {
    ov2_finding_kind kind;
    ov2_severity severity;
    ov2_reason reason;
    uint32_t uv_set; /* OV2_NONE unless the kind is a UV one */
    const ov2_face_list *lists;
    size_t list_count;
    size_t face_count;   /* in all the lists */
    size_t island_count; /* for an overlap, fold, stack, padding or range */
    double area;         /* covered twice, or mirrored or out of range; texels or square metres */
    double place[3];     /* a point of that area: u and v, or x, y and z */
    double low[3], high[3]; /* a box around its faces' UVs, or around the contested regions */
    double distance;        /* at the place: metres between surfaces, or texels between islands */

    uint32_t uv_group;           /* for ov2_report_uv_group; or OV2_NONE */
    uint32_t passing_resolution; /* the least longer side at which the padding would do, or 0 */

    double normal[3];     /* of a contested surface at the place; to a side that is seen, if any */
    double flickers_from; /* with a camera: from this many metres away */
    double cure;          /* with a camera: the metres between the surfaces that would stop it */
    const double *triangles; /* the contested regions in the world, nine numbers each */
    size_t triangle_count;

    const char *advice; /* a sentence or two on what to do; the text is static */

    ov2_contest_cause cause;
    /* In a contest, for each face of the lists in turn: 0 if it is on the side to keep, and 1 if on
     * the side to move or delete. Otherwise NULL. */
    const uint8_t *sides;
    double visibility; /* square metres that can be seen, times how unlike they look, from 0 to 1 */
    uint32_t material_variant; /* the first that shows it, from 1; 0 if the own materials do */
} ov2_finding;

/* Faces whose UVs were compared with one another. */
typedef struct ov2_uv_group {
    uint32_t uv_set;
    uint32_t material, mesh; /* what its faces have in common; OV2_NONE where they may differ */
    bool without_material;   /* it is only those of the mesh's faces that have none */
    uint32_t resolution[2];
    size_t face_count, island_count;
    double covered, covered_twice; /* texels */
    bool looks_shared; /* like a palette or a trim sheet, on which islands overlap by design */
    /* The occlusion or lightmap whose faces it brings together; or OV2_NONE. */
    uint64_t baked_image;
    uint32_t material_variant; /* from 1, if it is listed only for that variant's findings; or 0 */
} ov2_uv_group;

typedef struct ov2_summary {
    size_t faces;
    size_t uv_overlapping_faces;
    size_t uv_degenerate_faces;
    size_t zfight_faces;
    size_t back_to_back_faces;
    size_t errors, warnings, notes;
    double gap; /* the least that was used */
} ov2_summary;

typedef struct ov2_report ov2_report;

/* Fills in the defaults. Call as ov2_audit_defaults(&options, sizeof options). */
OV2_API void ov2_audit_defaults(ov2_audit_options *options, size_t size);

/* Audits a scene; options may be NULL. The caller frees *report, which is NULL after a failure. */
OV2_API ov2_status ov2_audit(const ov2_scene *scene, const ov2_audit_options *options,
                             ov2_report **report, ov2_error *error);

/* The report owns what these return. Findings come worst first; past the last is NULL. */
OV2_API const ov2_summary *ov2_report_summary(const ov2_report *report);
OV2_API const ov2_finding *ov2_report_finding(const ov2_report *report, size_t index);
OV2_API const ov2_uv_group *ov2_report_uv_group(const ov2_report *report, size_t index);

/* Accepts NULL. */
OV2_API void ov2_report_free(ov2_report *report);

/* Cuts a face into count - 2 triangles as the audit does, for drawing it. `corners` has x, y and z
 * for each corner, or u, v and 0. `triangles` gets three corner numbers for each triangle. The
 * allocator may be NULL. */
OV2_API ov2_status ov2_triangulate_face(const double *corners, size_t count, uint32_t *triangles,
                                        const ov2_allocator *allocator, ov2_error *error);

/* The words used in reports, such as "uv-overlap", "error" and "tiled". The text is static. */
OV2_API const char *ov2_finding_kind_name(ov2_finding_kind kind);
OV2_API const char *ov2_severity_name(ov2_severity severity);
OV2_API const char *ov2_reason_name(ov2_reason reason);
OV2_API const char *ov2_contest_cause_name(ov2_contest_cause cause);

#ifdef __cplusplus
}
#endif
#endif
