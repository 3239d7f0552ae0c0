/* What the parts of one audit share. */
#ifndef OV2_AUDIT_AUDIT_H
#define OV2_AUDIT_AUDIT_H

#include "audit/scene.h"
#include "base/keys.h"
#include "base/tasks.h"

struct ov2_report {
    ov2_allocator allocator;
    ov2_summary summary;
    LIST(ov2_finding) findings;
    LIST(ov2_face_list) lists; /* of each finding in turn */
    index_list faces;          /* of each list in turn */
    LIST(vec3) corners;        /* of each finding's triangles in turn */
    LIST(ov2_uv_group) groups;
};

/* A step that returns false has run out of memory, unless it has set `refusal`. */
typedef struct audit {
    host lent;
    const ov2_allocator *allocator;
    ov2_audit_options options;
    checked_scene scene;
    ov2_report *report;
    ov2_error refusal;
} audit;

static inline bool is_wanted_kind(const audit *run, ov2_finding_kind kind) {
    return !(run->options.ignored >> kind & 1);
}

static inline bool never_together(ov2_variant a, ov2_variant b) {
    return a.object != 0 && a.object == b.object && a.level != b.level;
}

bool ov2_audit_uv(audit *run);
bool ov2_audit_zfight(audit *run);

/* Adds a finding, filling in its lists from keys of (mesh, face) for a UV finding, or else of
 * (instance, face). The keys may repeat; they are emptied. */
bool ov2_add_finding(audit *run, ov2_finding finding, key_list *faces);

/* Links findings to their lists, counts them and puts the worst first. */
void ov2_finish_report(ov2_report *report);

#endif
