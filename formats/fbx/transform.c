#include "formats/fbx/transform.h"

#include "overlap2d/shapes.h"

#include <math.h>

/* Autodesk's names give the order of the parent's (capital) and the child's rotation and scale. */
enum {
    INHERIT_RrSs = 0, /* the parent's scale acts along the child's axes */
    INHERIT_Rrs = 2   /* the parent's own scale is left out, as by Maya's joints */
};

void fbx_read_transform(fbx_document *doc, const fbx_record *properties, fbx_transform *transform) {
    const struct {
        const char *name;
        double *numbers;
        size_t count;
    } wanted[] = {{"Lcl Translation", transform->translation, 3},
                  {"Lcl Rotation", transform->rotation, 3},
                  {"Lcl Scaling", transform->scaling, 3},
                  {"RotationOffset", transform->rotation_offset, 3},
                  {"RotationPivot", transform->rotation_pivot, 3},
                  {"PreRotation", transform->pre_rotation, 3},
                  {"PostRotation", transform->post_rotation, 3},
                  {"ScalingOffset", transform->scaling_offset, 3},
                  {"ScalingPivot", transform->scaling_pivot, 3},
                  {"GeometricTranslation", transform->geometric_translation, 3},
                  {"GeometricRotation", transform->geometric_rotation, 3},
                  {"GeometricScaling", transform->geometric_scaling, 3},
                  {"RotationOrder", &transform->rotation_order, 1},
                  {"RotationActive", &transform->rotation_active, 1},
                  {"RotationSpaceForLimitOnly", &transform->rotation_for_limits_only, 1},
                  {"InheritType", &transform->inherit_type, 1}};
    for (fbx_property property = {0}; fbx_next_property(doc, properties, &property);) {
        for (size_t i = 0; i < sizeof wanted / sizeof *wanted; i++) {
            if (fbx_is_text(property.name, wanted[i].name)) {
                fbx_take_numbers(&property.values, wanted[i].numbers, wanted[i].count);
            }
        }
    }
}

/* The cosine and the sine. The C library's differ between platforms, and miss right angles. The
 * core's do neither, and a turned segment reaches as far as they say. */
static ov2_vec2 direction_of(double degrees) {
    ov2_shape segment = ov2_box((ov2_vec2){0, 0}, 2, 0, degrees);
    ov2_vec2 low, high;
    if (ov2_shape_bounds(&segment, &low, &high) != OV2_OK) {
        return (ov2_vec2){NAN, NAN};
    }
    double turn = fmod(fabs(degrees), 360);
    return (ov2_vec2){turn > 90 && turn < 270 ? low.x : high.x,
                      (turn > 180) != (degrees < 0) ? low.y : high.y};
}

/* An order names the axes as they are applied. Any other, such as the spherical one, is XYZ. */
static affine euler_rotation(const double degrees[3], double order) {
    static const char orders[6][4] = {"XYZ", "XZY", "YZX", "YXZ", "ZXY", "ZYX"};
    affine whole = AFFINE_IDENTITY;
    for (const char *letter = orders[order >= 0 && order < 6 ? (int)order : 0]; *letter; letter++) {
        int axis = *letter - 'X', u = (axis + 1) % 3, v = (axis + 2) % 3;
        if (degrees[axis] == 0) {
            continue;
        }
        ov2_vec2 direction = direction_of(degrees[axis]);
        affine turn = AFFINE_IDENTITY;
        turn.m[4 * u + u] = turn.m[4 * v + v] = direction.x;
        turn.m[4 * v + u] = direction.y;
        turn.m[4 * u + v] = -direction.y;
        whole = affine_multiply(&turn, &whole);
    }
    return whole;
}

static affine rotation_of(const fbx_transform *transform) {
    if (transform->rotation_active == 0 || transform->rotation_for_limits_only != 0) {
        return euler_rotation(transform->rotation, 0);
    }
    const double *post = transform->post_rotation;
    const double order_zyx = 5;
    affine before = euler_rotation((double[3]){-post[0], -post[1], -post[2]}, order_zyx);
    affine own = euler_rotation(transform->rotation, transform->rotation_order);
    affine after = euler_rotation(transform->pre_rotation, 0);
    own = affine_multiply(&own, &before);
    return affine_multiply(&after, &own);
}

/* Scales first. */
static affine scaled(affine transform, const double scale[3]) {
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) {
            transform.m[4 * row + column] *= scale[column];
        }
    }
    return transform;
}

/* The whole chain is T Roff Rp Rpre R Rpost⁻¹ Rp⁻¹ Soff Sp S Sp⁻¹. This is all of it but a scaling
 * by S about the origin. */
static affine rigid_part(const fbx_transform *transform) {
    affine rigid = rotation_of(transform);
    double origin[3];
    for (int axis = 0; axis < 3; axis++) {
        origin[axis] = transform->scaling_pivot[axis] * (1 - transform->scaling[axis]) +
                       transform->scaling_offset[axis] - transform->rotation_pivot[axis];
    }
    affine_apply(&rigid, origin);
    for (int axis = 0; axis < 3; axis++) {
        rigid.m[4 * axis + 3] = origin[axis] + transform->rotation_pivot[axis] +
                                transform->rotation_offset[axis] + transform->translation[axis];
    }
    return rigid;
}

affine fbx_local_transform(const fbx_transform *transform) {
    return scaled(rigid_part(transform), transform->scaling);
}

fbx_frame fbx_child_frame(const fbx_frame *parent, const fbx_transform *transform) {
    bool takes_all = transform->inherit_type == INHERIT_RrSs;
    bool is_apart = takes_all || transform->inherit_type == INHERIT_Rrs;
    affine rigid = rigid_part(transform);
    fbx_frame child;
    for (int axis = 0; axis < 3; axis++) {
        /* Whatever the type, the parent's scale moves the child's origin. */
        rigid.m[4 * axis + 3] *= is_apart ? parent->scale[axis] : 1;
        child.inherited[axis] = takes_all  ? parent->scale[axis]
                                : is_apart ? parent->inherited[axis]
                                           : 1;
        child.scale[axis] = child.inherited[axis] * transform->scaling[axis];
    }
    child.unscaled = affine_multiply(is_apart ? &parent->unscaled : &parent->world, &rigid);
    child.world = scaled(child.unscaled, child.scale);
    return child;
}

affine fbx_geometric_transform(const fbx_transform *transform) {
    affine rigid = euler_rotation(transform->geometric_rotation, 0);
    for (int axis = 0; axis < 3; axis++) {
        rigid.m[4 * axis + 3] = transform->geometric_translation[axis];
    }
    return scaled(rigid, transform->geometric_scaling);
}

/* Before version 7 the settings are among the objects. */
static const fbx_record *find_settings(fbx_document *doc) {
    const fbx_record *settings = fbx_find(doc, fbx_root(doc), "GlobalSettings");
    return settings ? settings
                    : fbx_find(doc, fbx_find(doc, fbx_root(doc), "Objects"), "GlobalSettings");
}

bool fbx_read_root_frame(fbx_document *doc, fbx_frame *root) {
    static const char axes[3][12] = {"CoordAxis", "UpAxis", "FrontAxis"};
    static const char signs[3][16] = {"CoordAxisSign", "UpAxisSign", "FrontAxisSign"};
    const fbx_record *settings = fbx_properties_of(doc, find_settings(doc));
    double centimetres = 1;
    fbx_get_numbers(doc, settings, "UnitScaleFactor", &centimetres, 1);
    double metres = centimetres / 100;
    if (settings && !(metres > 0 && isfinite(metres))) {
        return fbx_fail(doc, settings->key,
                        "GlobalSettings: UnitScaleFactor is not a positive number");
    }
    affine world = {{0}};
    unsigned used = 0;
    for (int row = 0; row < 3; row++) {
        double axis = row, sign = 1;
        fbx_get_numbers(doc, settings, axes[row], &axis, 1);
        fbx_get_numbers(doc, settings, signs[row], &sign, 1);
        int column = axis >= 0 && axis <= 2 ? (int)axis : row;
        world.m[4 * row + column] = sign < 0 ? -metres : metres;
        used |= 1u << column;
    }
    if (used != 7) {
        world = scaled(AFFINE_IDENTITY, (double[3]){metres, metres, metres});
    }
    *root = (fbx_frame){world, world, {1, 1, 1}, {1, 1, 1}};
    return !doc->failed;
}
