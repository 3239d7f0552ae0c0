#include "report/verdict.h"

#include "model/allowance.h"
#include "platform/huge_pages.h"
#include "report/members.h"
#include "support/sized.h"

#include <stdlib.h>

static bool fail_with_nothing(read_error *error, ov2_cause cause, const char *why) {
    return read_fail(error, "%s", why) || read_mark(error, OV2_ERROR_ARGUMENT, cause);
}

/* A model with nothing to check must not pass. */
static bool check_for_faces(const ov2_model *model, uint32_t checks, read_error *error) {
    const ov2_scene *scene = &model->scene;
    bool stored = false, included = false, placed = false, placed_and_included = false;
    for (size_t i = 0; i < scene->mesh_count; i++) {
        const ov2_mesh *mesh = &scene->meshes[i];
        stored |= mesh->face_count > 0;
        included |= mesh->face_count > 0 && !mesh->excluded;
    }
    for (size_t i = 0; i < scene->instance_count; i++) {
        const ov2_instance *instance = &scene->instances[i];
        const ov2_mesh *mesh = &scene->meshes[instance->mesh];
        placed |= mesh->face_count > 0;
        placed_and_included |= mesh->face_count > 0 && !mesh->excluded && !instance->excluded;
    }
    bool needs_placing = checks == OV2_CHECK_ZFIGHT;
    if (!stored) {
        return fail_with_nothing(error, OV2_CAUSE_NO_FACES, "the file has no faces to check");
    }
    if (needs_placing && !placed && model->hidden_nodes > 0) {
        return fail_with_nothing(error, OV2_CAUSE_NO_FACES,
                                 "every mesh of the scene is hidden, so it has no faces to check");
    }
    if (needs_placing && !placed) {
        return fail_with_nothing(error, OV2_CAUSE_NO_FACES,
                                 model->has_chosen_scene
                                     ? "the chosen scene has no faces to check"
                                     : "the file's default scene has no faces to check");
    }
    return (needs_placing ? placed_and_included : included) ||
           fail_with_nothing(error, OV2_CAUSE_ALL_LEFT_OUT,
                             "every mesh is left out, by a pattern or as a collision mesh");
}

bool is_failing(ov2_fail_on least, ov2_severity severity) {
    switch (least) {
    case OV2_FAIL_ON_ERROR:
        return severity >= OV2_SEVERITY_ERROR;
    case OV2_FAIL_ON_WARNING:
        return severity >= OV2_SEVERITY_WARNING;
    case OV2_FAIL_ON_NOTE:
        return true;
    case OV2_FAIL_ON_NOTHING:
        break;
    }
    return false;
}

const char *material_variant_name(const ov2_model *model, const ov2_finding *finding) {
    uint32_t number = finding->material_variant;
    for (size_t i = 0; number > 0 && i < finding->list_count; i++) {
        uint32_t mesh = finding->lists[i].mesh;
        if (number <= model->scene.meshes[mesh].material_variant_count) {
            return name_at(member_at(model, member_of_mesh(model, mesh))->material_variant_names,
                           number - 1);
        }
    }
    return NULL;
}

void judge_verdict(ov2_verdict *result) {
    /* A baseline cannot list a reader's warnings, and must still make a model pass. */
    bool fails_as_read = result->loaded->warnings && !result->accepted &&
                         is_failing(result->fail_on, OV2_SEVERITY_WARNING);
    result->status = fails_as_read ? OV2_OUTCOME_FAILED : OV2_OUTCOME_PASSED;
    const ov2_finding *finding;
    for (size_t i = 0; (finding = ov2_report_finding(result->report, i)); i++) {
        if (is_failing(result->fail_on, finding->severity) && !is_accepted(result, i)) {
            result->status = OV2_OUTCOME_FAILED;
        }
    }
}

bool fails_on_contests(const ov2_verdict *result) {
    bool fails = false;
    for (size_t i = 0; !fails && i < count_findings(result); i++) {
        fails = is_contest(ov2_report_finding(result->report, i)->kind) && fails_verdict(result, i);
    }
    return fails;
}

size_t count_strict_errors(const ov2_verdict *result) {
    size_t count = 0;
    const ov2_finding *finding;
    for (size_t i = 0; result->report && (finding = ov2_report_finding(result->report, i)); i++) {
        /* The render profile forgives a UV fault with or without an excuse. */
        count += is_excused(finding) && !is_accepted(result, i) &&
                 !(is_uv_kind(finding->kind) && result->options.profile == OV2_PROFILE_RENDER);
    }
    return count;
}

bool take_audit_options(const ov2_audit_options *given, ov2_audit_options *options,
                        read_error *error) {
    ov2_audit_defaults(options, sizeof *options);
    options->keep_regions = true; /* so that, with no options, every report can be written */
    options->evidence = given ? options->evidence : OV2_ALL_EVIDENCE;
    if (!take_sized(options, sizeof *options, SIZE_THROUGH(ov2_audit_options, progress), given)) {
        return read_fail_argument(error, "options: size is wrong; start from ov2_audit_defaults");
    }
    options->allocator = options->allocator.resize ? options->allocator : huge_page_allocator();
    return true;
}

static bool find_first_placements(ov2_verdict *result) {
    const ov2_scene *scene = &result->loaded->scene;
    uint32_t *first = result->first_placements = calloc(scene->mesh_count + 1, sizeof *first);
    for (size_t i = 0; first && i < scene->mesh_count; i++) {
        first[i] = OV2_NONE;
    }
    for (size_t i = scene->instance_count; first && i-- > 0;) {
        if (!scene->instances[i].excluded && instance_name(result->loaded, i)) {
            first[scene->instances[i].mesh] = (uint32_t)i;
        }
    }
    return first;
}

static bool audit(ov2_verdict *result, read_error *error) {
    const ov2_model *model = result->loaded;
    uint32_t checks = result->options.checks;
    if (((checks & OV2_CHECK_ZFIGHT) && !allowance_check_placed(model, error)) ||
        !check_for_faces(model, checks, error)) {
        return false;
    }
    ov2_error fault;
    if (ov2_audit(&model->scene, &result->options, &result->report, &fault) != OV2_OK) {
        return read_fail(error, "%s", fault.message) ||
               read_mark(error, fault.status, OV2_CAUSE_OTHER);
    }
    judge_verdict(result);
    return find_first_placements(result) || read_fail_memory(error);
}

/* Its texts follow it in one block. */
static bool create(const char *name, const char *why, ov2_verdict **verdict, read_error *error) {
    size_t name_size = strlen(name) + 1, why_size = strlen(why) + 1;
    ov2_verdict *made = malloc(sizeof *made + name_size + why_size);
    if (!made) {
        read_fail_memory(error);
        return false;
    }
    char *texts = (char *)(made + 1);
    *made = (ov2_verdict){.path = memcpy(texts, name, name_size),
                          .why_unchecked = memcpy(texts + name_size, why, why_size)};
    *verdict = made;
    return true;
}

ov2_status ov2_model_audit(const ov2_model *model, const ov2_audit_options *options,
                           ov2_verdict **verdict, ov2_model_error *error) {
    read_error fault;
    ov2_verdict *made = NULL;
    bool ok = false;
    if (!model || !verdict) {
        read_fail_argument(&fault, "the model, or the pointer for the verdict, is NULL");
    } else if (create(model->name, "", &made, &fault)) {
        made->loaded = model;
        ok = take_audit_options(options, &made->options, &fault) && audit(made, &fault);
    }
    if (!ok) {
        ov2_verdict_free(made);
    }
    if (verdict) {
        *verdict = ok ? made : NULL;
    }
    return read_status(ok, &fault, error);
}

ov2_status ov2_verdict_unchecked(const char *name, ov2_outcome outcome, const char *why,
                                 ov2_verdict **verdict, ov2_model_error *error) {
    read_error fault;
    if (verdict) {
        *verdict = NULL;
    }
    bool ok = false;
    if (!name || !why || !verdict) {
        read_fail_argument(&fault, "the name, the reason or the pointer for the verdict is NULL");
    } else if (outcome != OV2_OUTCOME_SKIPPED && outcome != OV2_OUTCOME_UNREADABLE) {
        read_fail_argument(&fault, "a model that was not checked is skipped or unreadable");
    } else if (create(name, why, verdict, &fault)) {
        (*verdict)->status = outcome;
        ok = true;
    }
    return read_status(ok, &fault, error);
}

ov2_status ov2_verdict_set_fail_on(ov2_verdict *verdict, ov2_fail_on least) {
    if (!verdict || (unsigned)least > OV2_FAIL_ON_NOTHING) {
        return OV2_ERROR_ARGUMENT;
    }
    verdict->fail_on = least;
    if (verdict->report) {
        judge_verdict(verdict);
    }
    return OV2_OK;
}

bool accept_findings(ov2_verdict *result, const bool *accepted) {
    size_t count = count_findings(result);
    if (!result->accepted && !(result->accepted = calloc(count + 1, sizeof *result->accepted))) {
        return false;
    }
    result->accepted_count = result->unmatched_count = 0;
    for (size_t i = 0; i < count; i++) {
        result->accepted[i] = !accepted || accepted[i];
        result->accepted_count += result->accepted[i];
    }
    judge_verdict(result);
    return true;
}

void accept_no_finding(ov2_verdict *result) {
    free(result->accepted);
    result->accepted = NULL;
    result->accepted_count = result->unmatched_count = 0;
    judge_verdict(result);
}

ov2_outcome ov2_verdict_outcome(const ov2_verdict *verdict) {
    return verdict ? verdict->status : OV2_OUTCOME_UNREADABLE;
}

const ov2_report *ov2_verdict_report(const ov2_verdict *verdict) {
    return verdict ? verdict->report : NULL;
}

bool ov2_verdict_is_accepted(const ov2_verdict *verdict, size_t finding) {
    return verdict && verdict->report && finding < count_findings(verdict) &&
           is_accepted(verdict, finding);
}

void ov2_verdict_free(ov2_verdict *verdict) {
    if (verdict) {
        ov2_report_free(verdict->report);
        free(verdict->accepted);
        free(verdict->rules);
        free(verdict->first_placements);
        free(verdict);
    }
}
