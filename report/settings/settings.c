/* Applies settings: options before an audit, and rules after it. */
#include "report/settings/settings.h"

#include "model/naming.h"
#include "model/sections.h"
#include "report/members.h"
#include "support/sized.h"

#include <stdlib.h>

ov2_status ov2_settings_fill(const ov2_settings *settings, ov2_model_options *reading,
                             ov2_audit_options *audit) {
    if (!settings || (reading && reading->size < SIZE_THROUGH(ov2_model_options, scene)) ||
        (audit && audit->size < SIZE_THROUGH(ov2_audit_options, max_lightmap_size))) {
        return OV2_ERROR_ARGUMENT;
    }
    if (reading) {
        fill_reading_options(&settings->options, reading);
    }
    if (audit) {
        fill_audit_options(&settings->options, audit);
    }
    return OV2_OK;
}

typedef enum node_answer {
    NODE_NOT_ASKED,
    NODE_MATCHES,
    NODE_DIFFERS
} node_answer;

typedef enum placement_bits {
    SOME_MATCH = 1,
    SOME_DIFFER = 2
} placement_bits;

/* One rule, held against one model. */
typedef struct trial {
    const ov2_settings *settings;
    size_t index;
    const ov2_model *model;
    uint8_t *nodes;      /* a node_answer for each */
    uint8_t *placements; /* placement_bits for each mesh */
} trial;

/* What has no name is "". */
static bool matches_name(const trial *work, pattern_list patterns, uint32_t mesh,
                         const char *name) {
    name = name_in_member(work->model, member_of_mesh(work->model, mesh), name);
    name = name ? name : "";
    for (size_t i = 0; i < patterns.count; i++) {
        if (naming_matches(name, patterns.items[i])) {
            return true;
        }
    }
    return false;
}

/* By its node or one above. Answers are kept, since a chain of nodes can be long. */
static bool matches_placement(const trial *work, pattern_list patterns, size_t instance) {
    const ov2_node *nodes = work->model->names.nodes;
    uint32_t mesh = work->model->scene.instances[instance].mesh;
    uint32_t first = node_of_instance(work->model, instance), end = first;
    for (; end != OV2_NONE && work->nodes[end] == NODE_NOT_ASKED; end = nodes[end].parent) {
        if (nodes[end].name && matches_name(work, patterns, mesh, nodes[end].name)) {
            work->nodes[end] = NODE_MATCHES;
            break;
        }
    }
    bool matches = end != OV2_NONE && work->nodes[end] == NODE_MATCHES;
    for (uint32_t at = first; at != end; at = nodes[at].parent) {
        work->nodes[at] = matches ? NODE_MATCHES : NODE_DIFFERS;
    }
    return matches;
}

static void match_placements(const trial *work, pattern_list patterns) {
    const ov2_scene *scene = &work->model->scene;
    memset(work->nodes, NODE_NOT_ASKED, work->model->names.node_count);
    memset(work->placements, 0, scene->mesh_count);
    for (size_t i = 0; i < scene->instance_count; i++) {
        if (!scene->instances[i].excluded) {
            work->placements[scene->instances[i].mesh] |=
                matches_placement(work, patterns, i) ? SOME_MATCH : SOME_DIFFER;
        }
    }
}

/* Whether each of the part's faces is in an OBJ group that some pattern matches. */
static bool matches_sections(const trial *work, pattern_list patterns, const ov2_face_list *part) {
    const char *matched = NULL;
    for (size_t i = 0; i < part->face_count; i++) {
        const char *name = section_name_of_face(work->model, part->mesh, part->faces[i]);
        for (size_t j = 0; name != matched && j < patterns.count; j++) {
            matched = section_matches(name, patterns.items[j]) ? name : matched;
        }
        if (!name || name != matched) {
            return false;
        }
    }
    return true;
}

/* A UV finding is in every placement of its mesh. */
static bool covers_part(const trial *work, const rule *one, const ov2_face_list *part) {
    const ov2_scene_names *names = &work->model->names;
    return rule_covers_model(work->settings, work->index,
                             member_of_mesh(work->model, part->mesh)) &&
           (!one->materials.count || matches_name(work, one->materials, part->mesh,
                                                  name_at(names->materials, part->material))) &&
           (!one->meshes.count ||
            matches_name(work, one->meshes, part->mesh, name_at(names->meshes, part->mesh)) ||
            matches_sections(work, one->meshes, part) ||
            (part->instance == OV2_NONE ? work->placements[part->mesh] == SOME_MATCH
                                        : matches_placement(work, one->meshes, part->instance)));
}

static size_t count_covered_models(const trial *work) {
    size_t count = 0;
    for (size_t i = 0; i < work->settings->model_count; i++) {
        count += rule_covers_model(work->settings, work->index, i);
    }
    return count;
}

static bool covers_finding(const trial *work, const rule *one, const ov2_finding *finding) {
    bool covers = one->uv_set_count == 0;
    for (size_t i = 0; i < one->uv_set_count; i++) {
        covers |= one->uv_sets[i] == finding->uv_set;
    }
    covers &= !one->kinds || (one->kinds >> finding->kind & 1);
    /* One with no parts is about the whole model. */
    covers &=
        finding->list_count > 0 || (!one->meshes.count && !one->materials.count &&
                                    count_covered_models(work) == work->settings->model_count);
    for (size_t i = 0; covers && i < finding->list_count; i++) {
        covers = covers_part(work, one, &finding->lists[i]);
    }
    return covers;
}

static void try_rule(const trial *work, ov2_verdict *verdict) {
    const rule *one = &work->settings->rules[work->index];
    if (!one->accepts || count_covered_models(work) == 0) {
        return;
    }
    if (one->meshes.count) {
        match_placements(work, one->meshes);
    }
    const ov2_finding *finding;
    for (size_t i = 0; (finding = ov2_report_finding(verdict->report, i)); i++) {
        if (!verdict->rules[i] && covers_finding(work, one, finding)) {
            verdict->rules[i] = &one->note;
            verdict->ruled_count++;
        }
    }
}

static bool try_rules(const ov2_settings *settings, ov2_verdict *verdict) {
    const ov2_model *model = verdict->loaded;
    trial work = {settings, 0, model, malloc(model->names.node_count + 1),
                  malloc(model->scene.mesh_count + 1)};
    verdict->rules = calloc(count_findings(verdict) + 1, sizeof(rule_note *));
    bool ok = work.nodes && work.placements && verdict->rules;
    for (; ok && work.index < settings->rule_count; work.index++) {
        try_rule(&work, verdict);
    }
    free(work.nodes);
    free(work.placements);
    return ok;
}

ov2_status ov2_settings_apply(const ov2_settings *settings, ov2_verdict *verdict,
                              ov2_model_error *error) {
    read_error fault;
    if (!settings || !verdict ||
        (verdict->report && settings->model_count != count_members(verdict->loaded))) {
        read_fail_argument(&fault, "a pointer is NULL, or the settings are for other models");
        return read_status(false, &fault, error);
    }
    verdict->settings_file = settings->file_name;
    if (settings->options.given[OPTION_FAIL_ON]) {
        verdict->fail_on = (ov2_fail_on)settings->options.values[OPTION_FAIL_ON];
    }
    if (!verdict->report) {
        return OV2_OK;
    }
    free(verdict->rules);
    verdict->rules = NULL;
    verdict->ruled_count = 0;
    bool ok = settings->rule_count == 0 || try_rules(settings, verdict);
    judge_verdict(verdict);
    return read_status(ok || read_fail_memory(&fault), &fault, error);
}
