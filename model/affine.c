#include "model/affine.h"

#include <math.h>
#include <string.h>

/* Exporters invert matrices in float, which leaves noise in the last row. */
#define LAST_ROW_TOLERANCE 1e-3

bool affine_from_parts(const affine_parts *parts, affine *out) {
    double x = parts->rotation[0], y = parts->rotation[1], z = parts->rotation[2];
    double w = parts->rotation[3];
    double norm = x * x + y * y + z * z + w * w;
    if (norm == 0) {
        return false;
    }
    /* Divided only at the end, a quarter turn is exact however its quaternion was rounded. */
    double turn[3][3] = {
        {w * w + x * x - (y * y + z * z), 2 * (x * y - z * w), 2 * (x * z + y * w)},
        {2 * (x * y + z * w), w * w + y * y - (x * x + z * z), 2 * (y * z - x * w)},
        {2 * (x * z - y * w), 2 * (y * z + x * w), w * w + z * z - (x * x + y * y)}};
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) {
            out->m[4 * row + column] = turn[row][column] / norm * parts->scale[column];
        }
        out->m[4 * row + 3] = parts->translation[row];
    }
    return true;
}

bool affine_from_columns(const double columns[16], affine *out) {
    for (int column = 0; column < 4; column++) {
        for (int row = 0; row < 3; row++) {
            out->m[4 * row + column] = columns[4 * column + row];
        }
        if (fabs(columns[4 * column + 3] - (column == 3)) > LAST_ROW_TOLERANCE) {
            return false;
        }
    }
    return true;
}

affine affine_multiply(const affine *outer, const affine *inner) {
    affine product;
    for (int row = 0; row < 3; row++) {
        const double *left = &outer->m[4 * row];
        for (int column = 0; column < 4; column++) {
            const double *right = &inner->m[column];
            product.m[4 * row + column] =
                left[0] * right[0] + left[1] * right[4] + left[2] * right[8];
        }
        product.m[4 * row + 3] += left[3];
    }
    return product;
}

void affine_apply(const affine *transform, double point[3]) {
    double moved[3];
    for (int row = 0; row < 3; row++) {
        const double *m = &transform->m[4 * row];
        moved[row] = m[0] * point[0] + m[1] * point[1] + m[2] * point[2] + m[3];
    }
    memcpy(point, moved, sizeof moved);
}

static double determinant(const affine *transform) {
    const double *m = transform->m;
    return m[0] * (m[5] * m[10] - m[6] * m[9]) - m[1] * (m[4] * m[10] - m[6] * m[8]) +
           m[2] * (m[4] * m[9] - m[5] * m[8]);
}

/* Cramer's rule. */
bool affine_undo_move(const affine *transform, const double move[3], double out[3]) {
    double whole = determinant(transform);
    bool is_finite = whole != 0;
    for (int column = 0; is_finite && column < 3; column++) {
        affine replaced = *transform;
        for (int row = 0; row < 3; row++) {
            replaced.m[4 * row + column] = move[row];
        }
        out[column] = determinant(&replaced) / whole;
        is_finite = isfinite(out[column]);
    }
    return is_finite;
}

bool affine_mirrors(const affine *transform) {
    return determinant(transform) < 0;
}

bool affine_is_finite(const affine *transform) {
    for (int i = 0; i < 12; i++) {
        if (!isfinite(transform->m[i])) {
            return false;
        }
    }
    return true;
}

affine affine_keep_winding(const affine *node, double *points, size_t count) {
    affine transform = AFFINE_IDENTITY;
    if (affine_mirrors(node)) {
        transform.m[0] = -1;
        for (size_t i = 0; i < count; i++) {
            points[3 * i] = -points[3 * i];
        }
    }
    return transform;
}
