/* Marks each face of a group with its winding, and adds up the faces of each. */
#include "audit/uv_review.h"

typedef struct surveyor {
    const uv_review *review;
    winding_survey *stretches;
} surveyor;

/* Takes the faces that begin within the stretch of triangles. */
static void survey_stretch(void *context, size_t first, size_t stop, meter *own) {
    const surveyor *work = context;
    const uv_review *review = work->review;
    const uv_group *group = &review->group;
    winding_survey survey;
    for (int i = 0; i < 3; i++) {
        survey.wound[i] = (wound_faces){.box = EMPTY_RECT, .largest = -1};
    }
    for (size_t start = first > 0 ? face_end(group, first - 1) : 0, end; start < stop;
         start = end) {
        end = face_end(group, start);
        rect box = EMPTY_RECT;
        double area = 0, largest = -1;
        size_t chief = start; /* the triangle whose winding is the face's */
        for (size_t i = start; i < end; i++) {
            double texels = group->windings[i] ? texels_in(group, i) : 0;
            box = rect_union(box, uv_box_of(group, i));
            area += texels;
            if (group->windings[i] && texels > largest) {
                largest = texels;
                chief = i;
            }
        }
        int winding = group->windings[chief] + 1;
        wound_faces *wound = &survey.wound[winding];
        wound->count++;
        wound->box = rect_union(wound->box, box);
        add_steadily(&wound->area, area);
        if (area > wound->largest) {
            wound->largest = area;
            wound->place = transformed(&group->to_uv, middle_of(group->corners + 3 * chief, 3));
        }
        uint8_t *mark = &review->marks[group->faces[start]];
        *mark = (uint8_t)((*mark & (FACE_OVERLAPS | FACE_DEGENERATE)) | 1 << winding |
                          (winding == 1 ? FACE_DEGENERATE : 0));
    }
    work->stretches[first / UV_STRETCH] = survey;
    count_pass(own, stop - first, MEDIUM_WORK);
}

static void add_later_faces(wound_faces *all, const wound_faces *later) {
    all->count += later->count;
    all->box = rect_union(all->box, later->box);
    add_sums(&all->area, later->area);
    if (later->largest > all->largest) {
        all->largest = later->largest;
        all->place = later->place;
    }
}

bool ov2_survey_windings(uv_review *review) {
    const audit *run = review->run;
    size_t count = stretches_in(review->group.count, UV_STRETCH);
    surveyor work = {review, ALLOCATE(run->allocator, winding_survey, count)};
    if (!work.stretches ||
        !run_stretches(&run->lent, review->group.count, UV_STRETCH, survey_stretch, &work)) {
        ov2_release(run->allocator, work.stretches);
        return false;
    }
    review->survey = work.stretches[0];
    for (size_t i = 1; i < count; i++) {
        for (int winding = 0; winding < 3; winding++) {
            add_later_faces(&review->survey.wound[winding], &work.stretches[i].wound[winding]);
        }
    }
    ov2_release(run->allocator, work.stretches);
    return true;
}
