/* Marks each face of a group with its winding, and adds up the faces of each. */
#include "audit/uv_reading.h"
#include "audit/uv_review.h"
#include "exact/orient.h"

typedef struct totalling_work {
    const uv_review *review;
    winding_totals *chunks;
} totalling_work;

ALWAYS_INLINE void mark_face(uint8_t *mark, int winding) {
    *mark = (uint8_t)((*mark & (FACE_OVERLAPS | FACE_DEGENERATE)) | 1 << (winding + 1) |
                      (winding == 0 ? FACE_DEGENERATE : 0));
}

/* `chief` is the corners of the triangle whose winding is the face's. */
ALWAYS_INLINE void add_area(const uv_group *group, wound_faces *wound, double area,
                            const ov2_vec2 *chief) {
    wound->count++;
    add_fixed_point(&wound->area, area);
    if (area > wound->largest) {
        wound->largest = area;
        wound->place = transformed(&group->to_uv, middle_of(chief, 3));
    }
}

/* Takes the faces that begin within the chunk of triangles. */
static void total_any_faces(const uv_review *review, size_t first, size_t stop,
                            winding_totals *totals) {
    const uv_group *group = &review->group;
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
        wound_faces *wound = &totals->wound[group->windings[chief] + 1];
        wound->box = rect_union(wound->box, box);
        add_area(group, wound, area, group->corners + 3 * chief);
        mark_face(&review->marks[group->faces[start]], group->windings[chief]);
    }
}

static rect uv_box_of_corners(const uv_group *group, const ov2_vec2 *corners, size_t triangles) {
    const double *m = group->to_uv.m;
    if (m[1] == 0 && m[3] == 0) {
        /* Rounding keeps the order along each axis, so the box can be transformed instead. */
        rect box = box_of_corners(corners, triangles);
        return rect_of_ends(transformed(&group->to_uv, box.low),
                            transformed(&group->to_uv, box.high));
    }
    rect box = EMPTY_RECT;
    for (size_t c = 0; c < 3 * triangles; c++) {
        box = rect_with(box, transformed(&group->to_uv, corners[c]));
    }
    return box;
}

/* Adds up the triangles, at least one, that are wound as the first is, and returns how many. */
static size_t total_like_triangles(const uv_group *group, const ov2_vec2 *corners, size_t most,
                                   int winding, wound_faces *total) {
    const double scale = area_factor(group), texels = texels_per_tile(group);
    wound_faces wound = *total;
    size_t count = 0;
    for (const ov2_vec2 *own = corners; count < most && orient(own[1], own[2], own[0]) == winding;
         own += 3, count++) {
        add_area(group, &wound, winding ? fabs(ring_area(own, 3) * scale) * texels : 0, own);
    }
    assert(count > 0);
    wound.box = rect_union(wound.box, uv_box_of_corners(group, corners, count));
    *total = wound;
    return count;
}

/* The same for a plain group, whose windings it also sets. */
static void total_triangles(const uv_review *review, size_t first, size_t stop,
                            winding_totals *totals) {
    const uv_group *group = &review->group;
    ov2_vec2 room[3 * UV_BATCH];
    for (uv_batch batch = {.end = first}; next_uv_batch(group, stop, &batch);) {
        const ov2_vec2 *corners = ov2_read_uv_batch(review->run, group, &batch, room);
        uint8_t *marks =
            review->marks + review->run->scene.meshes[batch.mesh].first_face + batch.face;
        for (size_t i = batch.first, count; i < batch.end; i += count) {
            int winding = orient(corners[1], corners[2], corners[0]);
            count = total_like_triangles(group, corners, batch.end - i, winding,
                                         &totals->wound[winding + 1]);
            memset(group->windings + i, winding, count);
            for (size_t k = 0; k < count; k++) {
                mark_face(marks++, winding);
            }
            corners += 3 * count;
        }
    }
}

static void total_chunk(void *context, size_t first, size_t stop, meter *own) {
    const totalling_work *work = context;
    winding_totals totals;
    for (int i = 0; i < 3; i++) {
        totals.wound[i] = (wound_faces){.box = EMPTY_RECT, .largest = -1};
    }
    (work->review->group.is_plain ? total_triangles : total_any_faces)(work->review, first, stop,
                                                                       &totals);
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
