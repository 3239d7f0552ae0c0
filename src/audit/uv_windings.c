/* Marks each face of a group with its winding, and adds up the faces of each. */
#include "audit/uv_review.h"

typedef struct totalling_work {
    const uv_review *review;
    winding_totals *chunks;
} totalling_work;

/* Takes the faces that begin within the chunk of triangles. */
static void total_chunk(void *context, size_t first, size_t stop, meter *own) {
    const totalling_work *work = context;
    const uv_review *review = work->review;
    const uv_group *group = &review->group;
    winding_totals totals;
    for (int i = 0; i < 3; i++) {
        totals.wound[i] = (wound_faces){.box = EMPTY_RECT, .largest = -1};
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
        wound_faces *wound = &totals.wound[winding];
        wound->count++;
        wound->box = rect_union(wound->box, box);
        add_fixed_point(&wound->area, area);
        if (area > wound->largest) {
            wound->largest = area;
            wound->place = transformed(&group->to_uv, middle_of(group->corners + 3 * chief, 3));
        }
        uint8_t *mark = &review->marks[group->faces[start]];
        *mark = (uint8_t)((*mark & (FACE_OVERLAPS | FACE_DEGENERATE)) | 1 << winding |
                          (winding == 1 ? FACE_DEGENERATE : 0));
    }
    work->chunks[first / UV_CHUNK] = totals;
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

bool ov2_total_windings(uv_review *review) {
    const audit *run = review->run;
    size_t count = chunks_in(review->group.count, UV_CHUNK);
    totalling_work work = {review, ALLOCATE(run->allocator, winding_totals, count)};
    if (!work.chunks ||
        !parallel_for(&run->lent, review->group.count, UV_CHUNK, total_chunk, &work)) {
        ov2_release(run->allocator, work.chunks);
        return false;
    }
    review->totals = work.chunks[0];
    for (size_t i = 1; i < count; i++) {
        for (int winding = 0; winding < 3; winding++) {
            add_later_faces(&review->totals.wound[winding], &work.chunks[i].wound[winding]);
        }
    }
    ov2_release(run->allocator, work.chunks);
    return true;
}
