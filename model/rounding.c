#include "model/rounding.h"

#include "model/attributes.h"

#include <float.h>
#include <math.h>

enum {
    /* A coarser grid than this across a mesh is how it was drawn, and not how it was stored. */
    LEAST_STEPS_ACROSS = 1024,
    SAMPLED_VERTICES = 2048,
    /* Fewer decimals are what people type. Past these, the error of a float decides. */
    LEAST_DECIMALS = 3,
    LEAST_DIGITS = 6,
    MOST_DIGITS = 7,
    /* Numbers that were cut short end in any digit. Those that were chosen end in a few. */
    LEAST_LAST_DIGITS = 5,
    LARGEST_POWER = 22 /* of ten that a double holds exactly */
};

static double power_of_ten(int exponent) {
    double power = 1;
    for (int i = 0; i < exponent || i < -exponent; i++) {
        power *= 10;
    }
    return exponent < 0 ? 1 / power : power;
}

/* The power of ten of the first digit. The slack allows for a float just under one of them. */
static int first_place(double magnitude) {
    int place = 0;
    magnitude *= 1 + FLT_EPSILON;
    for (; magnitude >= 10 && place < LARGEST_POWER; place++) {
        magnitude /= 10;
    }
    for (; magnitude < 1 && place > -LARGEST_POWER; place--) {
        magnitude *= 10;
    }
    return place;
}

typedef struct mesh_bounds {
    double longest_side, largest; /* the second is of any coordinate's magnitude */
    double nearest;               /* every vertex has a coordinate of at least this magnitude */
} mesh_bounds;

/* An OBJ's meshes may share most of their vertices, so a small one is measured by its corners.
 * Looks at about `most` of them, or at all. */
static mesh_bounds bounds_of(const ov2_mesh *mesh, size_t most) {
    bool by_corner = mesh->indices && mesh->face_count * 3 < mesh->positions.count;
    size_t count = by_corner ? mesh->face_count * 3 : mesh->positions.count;
    for (size_t i = 0; by_corner && mesh->face_sizes && i < mesh->face_count; i++) {
        count += mesh->face_sizes[i] - 3;
    }
    double low[3] = {INFINITY, INFINITY, INFINITY}, high[3] = {-INFINITY, -INFINITY, -INFINITY};
    for (size_t i = 0, step = count / most + 1; i < count; i += step) {
        size_t vertex = by_corner ? mesh->indices[i] : i;
        for (size_t axis = 0; axis < 3; axis++) {
            double value = packed_number(&mesh->positions, 3 * vertex + axis);
            low[axis] = value < low[axis] ? value : low[axis];
            high[axis] = value > high[axis] ? value : high[axis];
        }
    }
    mesh_bounds bounds = {0, 0, 0};
    for (int axis = 0; axis < 3; axis++) {
        bounds.longest_side = fmax(bounds.longest_side, high[axis] - low[axis]);
        bounds.nearest = fmax(bounds.nearest, fmax(low[axis], -high[axis]));
        bounds.largest = fmax(bounds.largest, fmax(high[axis], -low[axis]));
    }
    return bounds;
}

void rounding_set(ov2_mesh *mesh, double step) {
    if (step > 0 && isfinite(step)) {
        mesh->rounding = fmin(step, bounds_of(mesh, SIZE_MAX).longest_side / LEAST_STEPS_ACROSS);
    }
}

/* A float's step grows with its size, so the mesh takes the least that it has. This one is certain,
 * and has no cap. */
void rounding_set_for_floats(ov2_mesh *mesh) {
    /* If a sample is too near the origin for its size, so is the whole. */
    mesh_bounds bounds = bounds_of(mesh, SAMPLED_VERTICES);
    if (bounds.nearest > bounds.longest_side) {
        bounds = bounds_of(mesh, SIZE_MAX);
    }
    if (bounds.nearest > bounds.longest_side && isfinite(bounds.nearest)) {
        int exponent;
        frexp(bounds.nearest, &exponent);
        mesh->rounding = ldexp(1, exponent - FLT_MANT_DIG);
    }
}

/* The most that any number has of some measure, and the last digits of those that have so many. */
typedef struct longest {
    int length;
    unsigned last_digits; /* a bit for each */
    int highest_place;    /* of their first digits */
} longest;

typedef struct digit_survey {
    double tolerance; /* relative */
    int most_seen;    /* digits that can be told apart through that */
    longest decimals, digits;
} digit_survey;

static void note_length(longest *most, int length, int place, int last_digit) {
    if (length > most->length) {
        *most = (longest){length, 0, place};
    }
    if (length == most->length) {
        most->last_digits |= 1u << last_digit;
        most->highest_place = place > most->highest_place ? place : most->highest_place;
    }
}

/* Finds the fewest digits that give the number. Zeros that the file wrote after them are lost. */
static void note_number(digit_survey *survey, double number) {
    if (number == 0) {
        return;
    }
    int place = first_place(fabs(number)), digits = 1;
    double scaled = fabs(number) / power_of_ten(place);
    while (digits <= survey->most_seen &&
           fabs(scaled - round(scaled)) > survey->tolerance * scaled) {
        scaled *= 10;
        digits++;
    }
    int last_digit = digits <= survey->most_seen ? (int)fmod(round(scaled), 10) : 0;
    note_length(&survey->digits, digits, place, last_digit);
    note_length(&survey->decimals, digits - 1 - place, place, last_digit);
}

static bool looks_cut_short(longest most) {
    return __builtin_popcount(most.last_digits) >= LEAST_LAST_DIGITS;
}

static digit_survey survey_digits(const ov2_scene *scene, ov2_number_type parsed_as) {
    /* Assimp's parser is off by a unit or two in the last place, and so is our own scaling. */
    digit_survey survey = {.tolerance = parsed_as == OV2_FLOAT ? 2 * FLT_EPSILON : 16 * DBL_EPSILON,
                           .most_seen = parsed_as == OV2_FLOAT ? FLT_DIG : DBL_DIG - 2};
    uint64_t total = 0;
    for (size_t i = 0; i < scene->mesh_count; i++) {
        total += scene->meshes[i].positions.count;
    }
    uint64_t stride = total / SAMPLED_VERTICES + 1;
    for (size_t i = 0; i < scene->mesh_count; i++) {
        const ov2_vectors *positions = &scene->meshes[i].positions;
        for (uint64_t vertex = 0; vertex < positions->count; vertex += stride) {
            for (int axis = 0; axis < 3; axis++) {
                note_number(&survey, ((const double *)positions->data)[3 * vertex + axis]);
            }
        }
    }
    return survey;
}

void rounding_find_in_digits(ov2_model *loaded, ov2_number_type parsed_as) {
    digit_survey survey = survey_digits(&loaded->scene, parsed_as);
    int decimals = survey.decimals.length, digits = survey.digits.length;
    bool by_decimals = decimals >= LEAST_DECIMALS && looks_cut_short(survey.decimals);
    /* Whole numbers were chosen, however long they are. */
    bool by_digits = decimals > 0 && digits >= LEAST_DIGITS && digits <= MOST_DIGITS &&
                     looks_cut_short(survey.digits);
    if (digits > survey.most_seen || !(by_decimals || by_digits)) {
        return;
    }
    for (size_t i = 0; i < loaded->scene.mesh_count; i++) {
        ov2_mesh *mesh = (ov2_mesh *)&loaded->scene.meshes[i];
        mesh_bounds bounds = bounds_of(mesh, SIZE_MAX);
        double step = by_decimals ? power_of_ten(-decimals) : 0;
        if (by_digits) {
            /* Larger numbers than those that show the limit may have been written in full. */
            int place = first_place(bounds.largest), shown = survey.digits.highest_place;
            step = fmax(step, power_of_ten((place < shown ? place : shown) + 1 - digits));
        }
        mesh->rounding = fmin(step, bounds.longest_side / LEAST_STEPS_ACROSS);
    }
}
