/* What came of auditing one model. */
#ifndef REPORT_VERDICT_H
#define REPORT_VERDICT_H

#include "model/model.h"
#include "support/escape.h"

enum {
    FINDING_KIND_COUNT = OV2_FINDING_TOO_THIN + 1,
    PROFILE_COUNT = OV2_PROFILE_RENDER + 1,
    OUTCOME_COUNT = OV2_OUTCOME_UNREADABLE + 1
};

/* A rule of a settings file, as reports tell of it. */
typedef struct rule_note {
    size_t number, line; /* both from 1 */
    const char *why;     /* may be NULL */
} rule_note;

struct ov2_verdict {
    const char *path;
    ov2_outcome status;
    const char *why_unchecked;

    /* If it was checked. */
    const ov2_model *loaded;
    ov2_report *report;
    ov2_audit_options options;
    ov2_fail_on fail_on;

    bool has_baseline; /* one was applied, not just recorded */
    bool *accepted;    /* for each finding; NULL with no baseline */
    size_t accepted_count;
    size_t unmatched_count; /* of the baseline's entries for this model */

    const char *settings_file; /* NULL if none was used */
    const rule_note *
        *rules; /* for each finding: the one that accepts it, or NULL; or NULL for all */
    size_t ruled_count;

    uint32_t *first_placements; /* for each mesh: an instance on a named node, or OV2_NONE */
};

/* Checks a host's options, and fills in their defaults. */
bool take_audit_options(const ov2_audit_options *given, ov2_audit_options *options,
                        read_error *error);

/* Sets the outcome from the findings that are not accepted. */
void judge_verdict(ov2_verdict *result);

bool is_failing(ov2_fail_on least, ov2_severity severity);

/* The warnings that would be errors if no evidence excused them, leaving out what is accepted. */
size_t count_strict_errors(const ov2_verdict *result);

/* Replaces what is accepted, and judges again. With no list, all are. False when out of memory. */
bool accept_findings(ov2_verdict *result, const bool *accepted);
void accept_no_finding(ov2_verdict *result);

static inline size_t count_findings(const ov2_verdict *result) {
    const ov2_summary *summary = ov2_report_summary(result->report);
    return summary->errors + summary->warnings + summary->notes;
}

static inline const rule_note *rule_for(const ov2_verdict *result, size_t finding) {
    return result->rules ? result->rules[finding] : NULL;
}

static inline bool is_accepted(const ov2_verdict *result, size_t finding) {
    return (result->accepted && result->accepted[finding]) || rule_for(result, finding);
}

static inline bool fails_verdict(const ov2_verdict *result, size_t number) {
    return is_failing(result->fail_on, ov2_report_finding(result->report, number)->severity) &&
           !is_accepted(result, number);
}

/* Whether some z-fight or back-to-back finding fails it. */
bool fails_on_contests(const ov2_verdict *result);

/* A UV finding is of a mesh wherever it is placed, so it is known by the first of its nodes. */
static inline const char *node_name(const ov2_verdict *result, const ov2_face_list *part) {
    return instance_name(result->loaded, part->instance == OV2_NONE
                                             ? result->first_placements[part->mesh]
                                             : part->instance);
}

/* The name of the finding's material variant; NULL if there is none. In a joined model, that
 * of the first of the finding's files to have such a variant. */
const char *material_variant_name(const ov2_model *model, const ov2_finding *finding);

const char *outcome_name(ov2_outcome outcome);
const char *profile_name(int profile);

/* The other kinds are about faces or islands, not about a region that is covered twice. */
bool is_sized_by_area(ov2_finding_kind kind);

bool is_uv_kind(ov2_finding_kind kind);
bool is_contest(ov2_finding_kind kind);

/* The first of its lists with a face on the side to move or delete; or 0. */
size_t find_part_to_mend(const ov2_finding *finding);

/* A warning that evidence made of an error. */
bool is_excused(const ov2_finding *finding);

/* Of the texels that the group covers, from 0 to 1. */
static inline double share_covered_twice(const ov2_uv_group *group) {
    return group->covered > 0 ? group->covered_twice / group->covered : 0;
}

#endif
