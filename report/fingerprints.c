#include "report/fingerprints.h"

#include <math.h>
#include <stdlib.h>

/* FNV-1a. */
static const uint64_t hash_start = 0xcbf29ce484222325u, hash_prime = 0x100000001b3u;

/* Places are compared in thousandths of a metre or a tile, so that rounding seldom swaps two. */
static const double steps_in_a_unit = 1000;

static uint64_t hash_text(uint64_t hash, const char *text) {
    for (; text && *text; text++) {
        hash = (hash ^ (uint8_t)*text) * hash_prime;
    }
    return hash * hash_prime;
}

static int compare_hashes(const void *first, const void *second) {
    uint64_t a = *(const uint64_t *)first, b = *(const uint64_t *)second;
    return (a > b) - (a < b);
}

/* The order of the parts does not count, nor how often a name comes. */
static bool hash_finding(const ov2_model *loaded, const ov2_finding *finding, uint64_t *out) {
    uint64_t *parts = calloc(finding->list_count + 1, sizeof *parts);
    if (!parts) {
        return false;
    }
    for (size_t i = 0; i < finding->list_count; i++) {
        const ov2_face_list *part = &finding->lists[i];
        parts[i] = hash_text(hash_start, name_at(loaded->names.meshes, part->mesh));
        parts[i] = hash_text(parts[i], instance_name(loaded, part->instance));
        parts[i] = hash_text(parts[i], name_at(loaded->names.materials, part->material));
    }
    qsort(parts, finding->list_count, sizeof *parts, compare_hashes);
    *out = (hash_text(hash_start, ov2_finding_kind_name(finding->kind)) ^ finding->uv_set) *
           hash_prime;
    for (size_t i = 0; i < finding->list_count; i++) {
        *out = i == 0 || parts[i] != parts[i - 1] ? (*out ^ parts[i]) * hash_prime : *out;
    }
    free(parts);
    return true;
}

typedef struct placed_hash {
    uint64_t hash;
    const double *low;
    size_t finding;
} placed_hash;

static int compare_places(const void *first, const void *second) {
    const placed_hash *a = first, *b = second;
    int order = compare_hashes(&a->hash, &b->hash);
    for (int axis = 0; order == 0 && axis < 3; axis++) {
        double x = round(a->low[axis] * steps_in_a_unit), y = round(b->low[axis] * steps_in_a_unit);
        order = (x > y) - (x < y);
    }
    return order ? order : (a->finding > b->finding) - (a->finding < b->finding);
}

fingerprint *make_fingerprints(const ov2_verdict *result) {
    size_t count = count_findings(result);
    fingerprint *prints = calloc(count + 1, sizeof *prints);
    placed_hash *order = calloc(count + 1, sizeof *order);
    bool ok = prints && order;
    for (size_t i = 0; ok && i < count; i++) {
        const ov2_finding *finding = ov2_report_finding(result->report, i);
        order[i] = (placed_hash){0, finding->low, i};
        ok = hash_finding(result->loaded, finding, &order[i].hash);
    }
    if (ok) {
        qsort(order, count, sizeof *order, compare_places);
    }
    for (size_t i = 0, ordinal = 0; ok && i < count; i++) {
        ordinal = i > 0 && order[i].hash == order[i - 1].hash ? ordinal + 1 : 1;
        prints[order[i].finding] = (fingerprint){order[i].hash, ordinal};
    }
    free(order);
    if (!ok) {
        free(prints);
    }
    return ok ? prints : NULL;
}
