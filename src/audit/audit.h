/* What the parts of one audit share. */
#ifndef OV2_AUDIT_AUDIT_H
#define OV2_AUDIT_AUDIT_H

#include "audit/scene.h"
#include "base/keys.h"
#include "base/tasks.h"

#define USUAL_MIN_AREA 0.5 /* texels */

struct ov2_report {
    ov2_allocator allocator;
    ov2_summary summary;
    double usual_gap; /* for a scene of this size, whatever the options say */
    LIST(ov2_finding) findings;
    LIST(ov2_face_list) lists; /* of each finding in turn */
    index_list faces;          /* of each list in turn */
    LIST(uint8_t) sides;       /* of each contest in turn */
    LIST(vec3) corners;        /* of each finding's triangles in turn */
    LIST(ov2_uv_group) groups;
};

/* A step that returns false has run out of memory or been cancelled, unless it has set
 * `refusal`. */
typedef struct audit {
    host lent;
    const ov2_allocator *allocator;
    meter *meter; /* the calling thread's, so not for tasks */
    double share; /* of the whole audit's progress, for the check or UV group in hand */
    ov2_audit_options options;
    checked_scene scene;
    ov2_report *report;
    ov2_error refusal;
} audit;

/* Begins a stage of progress: a fraction of `share`, which is expected to take some hundreds of
 * nanoseconds for each item. */
static inline void begin_stage(const audit *run, double fraction, size_t items) {
    if (run->meter->shared) {
        ov2_begin_stage(run->meter, run->share * fraction, (double)items * HEAVY_WORK);
    }
}

/* Not for tasks. */
static inline bool sort_keys(const audit *run, key_list *keys) {
    return ov2_sort_keys_metered(run->allocator, run->meter, keys);
}

static inline bool is_wanted_kind(const audit *run, ov2_finding_kind kind) {
    /* Each kind has a bit in `ignored`. */
    assert((unsigned)kind < 32);
    return !(run->options.ignored >> kind & 1);
}

/* Whether the options ask for this evidence. What excuses a fault is left out under the profiles
 * that judge UVs for a bake, and a speck also where the host has said what is too small. */
static inline bool weighs(const audit *run, ov2_reason evidence) {
    const ov2_audit_options *options = &run->options;
    if (evidence == OV2_REASON_BAKED) {
        return options->evidence >> evidence & 1 || options->profile == OV2_PROFILE_RENDER;
    }
    bool is_strict =
        options->profile == OV2_PROFILE_BAKE || options->profile == OV2_PROFILE_LIGHTMAP;
    bool is_sized = options->min_width != OV2_AUTOMATIC || options->min_area != USUAL_MIN_AREA;
    return options->evidence >> evidence & 1 && !is_strict &&
           !(evidence == OV2_REASON_SPECK && is_sized);
}

static inline bool never_together(ov2_variant a, ov2_variant b) {
    return a.object != 0 && a.object == b.object && a.level != b.level;
}

/* Copies the host's options, which may be NULL, over the defaults. Returns their fault, or NULL. */
const char *ov2_take_audit_options(ov2_audit_options *own, const ov2_audit_options *given);

bool ov2_audit_uv(audit *run);
bool ov2_audit_zfight(audit *run);

/* Adds a finding, filling in its lists from keys of (mesh, face) for a UV finding, or else of
 * (instance, face). The keys may repeat; they are emptied. */
bool ov2_add_finding(audit *run, ov2_finding finding, key_list *faces);

/* The same for a contest, with the keys of the faces that are on the side to move, ascending. Those
 * are emptied too. */
bool ov2_add_contest(audit *run, ov2_finding finding, key_list *faces, key_list *moved);

/* Gives findings their lists and advice, counts them and puts the worst first. */
bool ov2_finish_report(const audit *run);

#endif
