#include "repair/origins.h"

bool ov2_index_origins(const repair *job, const ov2_report *before, const bool *fails,
                       origin_index *index) {
    const checked_scene *scene = &job->given.scene;
    size_t count = before->findings.count;
    *index = (origin_index){job, before, ALLOCATE(job->allocator, uint32_t, scene->instance_count),
                            .votes = PAGED_ZEROED(job->allocator, job->meter, uint32_t, count)};
    if (!index->first_face || !index->votes || !RESERVE(job->allocator, &index->voted, count)) {
        return false;
    }
    size_t placed_faces = 0;
    FOR_EACH_METERED (i, scene->instance_count, job->meter, LIGHT_WORK) {
        index->first_face[i] = (uint32_t)placed_faces;
        placed_faces += placed_face_count(scene, i);
    }
    bool ok = !has_stopped(job->meter);
    for (uint32_t i = 0; ok && i < count; i++) {
        const ov2_finding *finding = &before->findings.items[i];
        ok = !fails[i] || PUSH(job->allocator, &index->failing, i);
        for (size_t n = 0; ok && fails[i] && n < finding->list_count; n++) {
            const ov2_face_list *list = &finding->lists[n];
            for (size_t f = 0; ok && f < list->face_count; f++) {
                ok = keep_going(job->meter, LIGHT_WORK) &&
                     PUSH_METERED(job->allocator, job->meter, &index->faces,
                                  make_key(index->first_face[list->instance] + list->faces[f], i));
            }
        }
    }
    return ok && sort_keys(&job->given, &index->faces);
}

void ov2_free_origins(origin_index *index) {
    const ov2_allocator *allocator = index->job->allocator;
    ov2_release(allocator, index->first_face);
    ov2_release(allocator, index->faces.items);
    ov2_release(allocator, index->failing.items);
    ov2_release(allocator, index->votes);
    ov2_release(allocator, index->voted.items);
}

/* Between their boxes, on the axis where it is greatest. */
static double space_between_findings(const ov2_finding *a, const ov2_finding *b) {
    double space = 0;
    for (int axis = 0; axis < 3; axis++) {
        space = greater(space, greater(a->low[axis] - b->high[axis], b->low[axis] - a->high[axis]));
    }
    return space;
}

static void vote_for_origins(origin_index *index, uint32_t face) {
    const key_list *faces = &index->faces;
    for (size_t at = group_start(faces, face);
         at < faces->count && key_group(faces->items[at]) == face &&
         keep_going(index->job->meter, LIGHT_WORK);
         at++) {
        uint32_t origin = key_member(faces->items[at]);
        if (index->votes[origin]++ == 0) {
            index->voted.items[index->voted.count++] = origin;
        }
    }
}

/* It must be of the same kind and in the same place, and most of its faces must have been in it. */
uint32_t ov2_find_origin(origin_index *index, const ov2_finding *finding) {
    index->voted.count = 0;
    for (size_t n = 0; n < finding->list_count; n++) {
        const ov2_face_list *list = &finding->lists[n];
        FOR_EACH_METERED (f, list->face_count, index->job->meter, 2 * MEDIUM_WORK) {
            vote_for_origins(index, index->first_face[list->instance] + list->faces[f]);
        }
    }
    uint32_t best = OV2_NONE;
    size_t most_votes = finding->face_count / 2;
    double least_apart = 0;
    for (size_t i = 0; i < index->voted.count; i++) {
        uint32_t origin = index->voted.items[i], votes = index->votes[origin];
        const ov2_finding *old = &index->before->findings.items[origin];
        double apart = space_between_findings(old, finding);
        if (old->kind == finding->kind && apart <= index->job->max_move &&
            (votes > most_votes || (votes == most_votes && apart < least_apart))) {
            best = origin;
            most_votes = votes;
            least_apart = apart;
        }
        index->votes[origin] = 0;
    }
    return best;
}

static uint32_t mover_of_faces(const draft *work, const ov2_face_list *list) {
    const scene_mesh *mesh = &work->job->given.scene.meshes[list->mesh];
    const draft_mesh *edited = &work->edited_meshes[list->mesh];
    FOR_EACH_METERED (f, edited->vertices.count ? list->face_count : 0, work->job->meter,
                      MEDIUM_WORK) {
        for (size_t c = first_corner(mesh, list->faces[f]);
             c < first_corner(mesh, list->faces[f] + 1); c++) {
            if (edited->vertices.items[edited->indices[c]].why.finding != OV2_NONE) {
                return edited->vertices.items[edited->indices[c]].why.finding;
            }
        }
    }
    return work->edited_instances[list->instance].why.finding;
}

/* If none of its faces has moved, something near has uncovered it. */
uint32_t ov2_find_culprit(const origin_index *index, const draft *work,
                          const ov2_finding *finding) {
    uint32_t culprit = OV2_NONE;
    for (size_t n = 0; culprit == OV2_NONE && n < finding->list_count; n++) {
        culprit = mover_of_faces(work, &finding->lists[n]);
    }
    if (culprit != OV2_NONE) {
        return culprit;
    }
    double nearest = INFINITY;
    culprit = index->failing.items[0];
    FOR_EACH_METERED (i, index->failing.count, index->job->meter, MEDIUM_WORK) {
        uint32_t origin = index->failing.items[i];
        double apart = space_between_findings(&index->before->findings.items[origin], finding);
        culprit = apart < nearest ? origin : culprit;
        nearest = lesser(apart, nearest);
    }
    return culprit;
}
