/* Where a node's properties put it. */
#ifndef FORMATS_FBX_TRANSFORM_H
#define FORMATS_FBX_TRANSFORM_H

#include "formats/fbx/values.h"
#include "model/affine.h"

/* The properties, by Autodesk's names. Angles are in degrees. */
typedef struct fbx_transform {
    double translation[3], rotation[3], scaling[3];
    double rotation_offset[3], rotation_pivot[3], pre_rotation[3], post_rotation[3];
    double scaling_offset[3], scaling_pivot[3];
    double geometric_translation[3], geometric_rotation[3], geometric_scaling[3];
    double rotation_order, rotation_active, rotation_for_limits_only, inherit_type;
} fbx_transform;

#define FBX_NO_TRANSFORM                             \
    ((fbx_transform){.scaling = {1, 1, 1},           \
                     .geometric_scaling = {1, 1, 1}, \
                     .rotation_active = 1,           \
                     .inherit_type = 1})

/* Overwrites those that are among the properties. */
void fbx_read_transform(fbx_document *doc, const fbx_record *properties, fbx_transform *transform);

/* A node in the world. A child need not take its parent's scale as a matrix would give it, so the
 * scale is also kept apart. */
typedef struct fbx_frame {
    affine world, unscaled;
    double scale[3];     /* which makes the first of the second */
    double inherited[3]; /* the factor of that scale which is not the node's own */
} fbx_frame;

fbx_frame fbx_child_frame(const fbx_frame *parent, const fbx_transform *transform);

/* From a geometry to its node. Children do not inherit it. */
affine fbx_geometric_transform(const fbx_transform *transform);

/* Applies rotation_order, the pivots and the rest, as a node with no parent would. */
affine fbx_local_transform(const fbx_transform *transform);

/* The root's, which turns the file's unit and axes into metres with Y up. */
bool fbx_read_root_frame(fbx_document *doc, fbx_frame *root);

#endif
