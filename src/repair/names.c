/* The words that reports use. */
#include "overlap2d/repair.h"

const char *ov2_edit_kind_name(ov2_edit_kind kind) {
    switch (kind) {
    case OV2_EDIT_SPLIT_VERTICES:
        return "split-vertices";
    case OV2_EDIT_MOVE_VERTICES:
        return "move-vertices";
    case OV2_EDIT_MOVE_INSTANCE:
        return "move-instance";
    case OV2_EDIT_DELETE_FACES:
        return "delete-faces";
    }
    return "unknown";
}

const char *ov2_edit_reason_name(ov2_edit_reason reason) {
    switch (reason) {
    case OV2_EDIT_DUPLICATE:
        return "duplicate";
    case OV2_EDIT_INNER:
        return "inner";
    case OV2_EDIT_DECAL:
        return "decal";
    case OV2_EDIT_LESSER:
        return "lesser";
    case OV2_EDIT_MAKES_WAY:
        return "makes-way";
    }
    return "unknown";
}

const char *ov2_obstacle_name(ov2_obstacle obstacle) {
    switch (obstacle) {
    case OV2_OBSTACLE_FIXED:
        return "fixed";
    case OV2_OBSTACLE_TOO_FAR:
        return "too-far";
    case OV2_OBSTACLE_TOO_COARSE:
        return "too-coarse";
    case OV2_OBSTACLE_JOINED:
        return "joined";
    case OV2_OBSTACLE_CROWDED:
        return "crowded";
    }
    return "unknown";
}
