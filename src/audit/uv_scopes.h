/* Which group each face of one UV set belongs to. Groups are numbered by the scene's materials, and
 * after them by its meshes; one of several takes the number of its first. */
#ifndef OV2_AUDIT_UV_SCOPES_H
#define OV2_AUDIT_UV_SCOPES_H

#include "audit/uv_faces.h"
#include "audit/uv_rules.h"

typedef struct uv_scopes {
    uint32_t set;
    ov2_scope scope;
    bool follows_textures; /* the options ask for evidence, and name no scope */
    /* By group; both are NULL if nothing is baked through the set. */
    uint32_t *joined_to;
    uint32_t *baked_images; /* one that its faces sample, or OV2_NONE */
} uv_scopes;

/* Free the result whether or not this succeeds. */
bool ov2_find_scopes(const audit *run, uint32_t set, uv_scopes *found);
void ov2_free_scopes(const audit *run, uv_scopes *found);

size_t ov2_group_of(const audit *run, const uv_scopes *scopes, size_t mesh, uint32_t material);

/* What is known of a group before its review. */
ov2_uv_group ov2_describe_group(const audit *run, const uv_scopes *scopes, size_t group,
                                const face_runs *faces);

#endif
