#include "tests/support/slabs.h"

#include "tests/support/rings.h"
#include "tests/support/whole.h"

#include <stdlib.h>

typedef struct exact_edge {
    slab_edge given; /* turned to run rightwards, or else upwards */
    int winding;
    bool is_under_window;
    mpz_t x, y, end_x, dx, dy;
    size_t first_line, end_line; /* the first lines that are not left of each end */
} exact_edge;

typedef struct exact_mark {
    mark plain;
    bool is_under_window;
    mpz_t height, divisor; /* the quotient is y times the line's denominator */
} exact_mark;

/* Kept from call to call, which saves most of the time. */
static struct {
    exact_edge *edges;
    exact_mark *marks;
    mark *plain_marks;
    mpq_t *lines;
    size_t edge_count, edge_room, mark_count, line_count, line_room;
    mpz_t s, t, u, v, w;
} work;

static void make_room(size_t edge_count) {
    if (!work.edges) {
        mpz_inits(work.s, work.t, work.u, work.v, work.w, NULL);
    } else if (edge_count <= work.edge_room) {
        return;
    }
    work.edges = resized(work.edges, edge_count, sizeof(exact_edge));
    work.marks = resized(work.marks, 2 * edge_count, sizeof(exact_mark));
    work.plain_marks = resized(work.plain_marks, 2 * edge_count, sizeof(mark));
    for (; work.edge_room < edge_count; work.edge_room++) {
        exact_edge *edge = &work.edges[work.edge_room];
        exact_mark *two = &work.marks[2 * work.edge_room];
        mpz_inits(edge->x, edge->y, edge->end_x, edge->dx, edge->dy, two[0].height, two[0].divisor,
                  two[1].height, two[1].divisor, NULL);
    }
}

static mpq_ptr new_line(void) {
    if (work.line_count == work.line_room) {
        work.line_room = 2 * work.line_room + 16;
        work.lines = resized(work.lines, work.line_room, sizeof(mpq_t));
        for (size_t i = work.line_count; i < work.line_room; i++) {
            mpq_init(work.lines[i]);
        }
    }
    return work.lines[work.line_count++];
}

static double bottom_of(const slab_edge *edge) {
    return edge->from.y < edge->to.y ? edge->from.y : edge->to.y;
}

static double top_of(const slab_edge *edge) {
    return edge->from.y < edge->to.y ? edge->to.y : edge->from.y;
}

/* Returns the power of two that is the unit. */
static int load_edges(const slab_job *job) {
    int power = power_dividing(job->low.x, power_dividing(job->high.x, COARSEST_POWER));
    make_room(job->edge_count);
    work.edge_count = 0;
    for (size_t i = 0; i < job->edge_count; i++) {
        slab_edge edge = job->edges[i];
        bool backwards =
            edge.from.x != edge.to.x ? edge.from.x > edge.to.x : edge.from.y > edge.to.y;
        if (backwards) {
            edge = (slab_edge){edge.to, edge.from, edge.owner};
        }
        if (edge.to.x >= job->low.x && edge.from.x <= job->high.x &&
            bottom_of(&edge) <= job->high.y) {
            exact_edge *kept = &work.edges[work.edge_count++];
            kept->given = edge;
            kept->winding = backwards ? -1 : 1;
            kept->is_under_window = top_of(&edge) < job->low.y;
            power = power_dividing_point(edge.from, power_dividing_point(edge.to, power));
        }
    }
    for (exact_edge *edge = work.edges; edge < work.edges + work.edge_count; edge++) {
        set_whole(edge->x, edge->given.from.x, power);
        set_whole(edge->y, edge->given.from.y, power);
        set_whole(edge->end_x, edge->given.to.x, power);
        set_whole(edge->dy, edge->given.to.y, power);
        mpz_sub(edge->dx, edge->end_x, edge->x);
        mpz_sub(edge->dy, edge->dy, edge->y);
    }
    return power;
}

static bool is_proper_fraction(const mpz_t numerator, const mpz_t denominator) {
    return mpz_sgn(numerator) * mpz_sgn(denominator) > 0 && mpz_cmpabs(numerator, denominator) < 0;
}

/* Whether they cross away from their ends. If so, it is work.u / work.w of the way along A. */
static bool cross(const exact_edge *a, const exact_edge *b) {
    if (a->given.to.x <= b->given.from.x || b->given.to.x <= a->given.from.x ||
        top_of(&a->given) <= bottom_of(&b->given) || top_of(&b->given) <= bottom_of(&a->given)) {
        return false;
    }
    mpz_sub(work.s, b->x, a->x);
    mpz_sub(work.t, b->y, a->y);
    set_determinant(work.w, a->dx, a->dy, b->dx, b->dy);
    set_determinant(work.u, work.s, work.t, b->dx, b->dy);
    set_determinant(work.v, work.s, work.t, a->dx, a->dy);
    return is_proper_fraction(work.u, work.w) && is_proper_fraction(work.v, work.w);
}

static bool add_lines_at_crossings(bool refuse) {
    const exact_edge *end = work.edges + work.edge_count;
    for (const exact_edge *a = work.edges; a < end; a++) {
        for (const exact_edge *b = a + 1; b < end && !a->is_under_window; b++) {
            if ((refuse || a->given.owner != b->given.owner) && cross(a, b)) {
                if (refuse) {
                    return false;
                }
                mpq_ptr line = new_line();
                mpz_mul(mpq_numref(line), a->x, work.w);
                mpz_addmul(mpq_numref(line), a->dx, work.u);
                mpz_set(mpq_denref(line), work.w);
                mpq_canonicalize(line);
            }
        }
    }
    return true;
}

static void add_line_at(const slab_job *job, double x, int power) {
    if (x >= job->low.x && x <= job->high.x) {
        set_whole(work.s, x, power);
        mpq_set_z(new_line(), work.s);
    }
}

static int compare_lines(const void *a, const void *b) {
    return mpq_cmp((mpq_srcptr)a, (mpq_srcptr)b);
}

/* Sorts the lines, drops repeats, and puts a new one between every two. */
static void interleave_lines(void) {
    qsort(work.lines, work.line_count, sizeof(mpq_t), compare_lines);
    size_t last = 0;
    for (size_t i = 1; i < work.line_count; i++) {
        if (!mpq_equal(work.lines[i], work.lines[last])) {
            mpq_swap(work.lines[++last], work.lines[i]);
        }
    }
    for (work.line_count = last + 1; work.line_count < 2 * last + 1;) {
        new_line();
    }
    for (size_t i = last; i > 0; i--) {
        mpq_swap(work.lines[2 * i], work.lines[i]);
        mpq_add(work.lines[2 * i - 1], work.lines[2 * i], work.lines[i - 1]);
        mpq_div_2exp(work.lines[2 * i - 1], work.lines[2 * i - 1], 1);
    }
}

static size_t first_line_from(const mpz_t x) {
    size_t low = 0, high = work.line_count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (mpq_cmp_z(work.lines[middle], x) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static exact_mark *new_mark(const exact_edge *edge, int winding, int upright, bool is_end) {
    exact_mark *added = &work.marks[work.mark_count++];
    added->plain = (mark){edge->given.owner, winding, upright, is_end, false};
    added->is_under_window = edge->is_under_window;
    return added;
}

static void mark_edge(const exact_edge *edge, size_t line) {
    mpq_srcptr x = work.lines[line];
    bool at_end = line == edge->end_line;
    if (at_end && mpq_cmp_z(x, edge->end_x) != 0) {
        return;
    }
    if (mpz_sgn(edge->dx) == 0) {
        for (int upright = 1; upright >= -1; upright -= 2) {
            exact_mark *end = new_mark(edge, 0, upright, true);
            mpz_set(end->height, edge->y);
            if (upright < 0) {
                mpz_add(end->height, end->height, edge->dy);
            }
            mpz_set_ui(end->divisor, 1); /* the line, being at a corner, is whole */
        }
        return;
    }
    bool at_start = line == edge->first_line && mpq_cmp_z(x, edge->x) == 0;
    exact_mark *added = new_mark(edge, at_end ? 0 : edge->winding, 0, at_start || at_end);
    if (!edge->is_under_window) {
        mpz_set(work.s, mpq_numref(x));
        mpz_submul(work.s, edge->x, mpq_denref(x));
        mpz_mul(work.t, edge->y, mpq_denref(x));
        mpz_mul(added->height, work.t, edge->dx);
        mpz_addmul(added->height, work.s, edge->dy);
        mpz_set(added->divisor, edge->dx);
    }
}

static int compare_marks(const void *first, const void *second) {
    const exact_mark *a = first, *b = second;
    if (a->is_under_window || b->is_under_window) {
        return b->is_under_window - a->is_under_window;
    }
    set_determinant(work.s, a->height, a->divisor, b->height, b->divisor);
    return mpz_sgn(work.s);
}

static bool visit_line(const slab_job *job, size_t line) {
    work.mark_count = 0;
    for (const exact_edge *edge = work.edges; edge < work.edges + work.edge_count; edge++) {
        if (edge->first_line <= line && line <= edge->end_line) {
            mark_edge(edge, line);
        }
    }
    qsort(work.marks, work.mark_count, sizeof(exact_mark), compare_marks);
    for (size_t i = 0; i < work.mark_count; i++) {
        work.plain_marks[i] = work.marks[i].plain;
        work.plain_marks[i].level_with_next =
            i + 1 < work.mark_count && compare_marks(&work.marks[i], &work.marks[i + 1]) == 0;
    }
    return job->visit(job->context, work.plain_marks, work.mark_count, line % 2 == 1);
}

bool visit_slabs(const slab_job *job) {
    int power = load_edges(job);
    work.line_count = 0;
    if (!add_lines_at_crossings(job->refuse_crossings)) {
        return false;
    }
    add_line_at(job, job->low.x, power);
    add_line_at(job, job->high.x, power);
    for (const exact_edge *edge = work.edges; edge < work.edges + work.edge_count; edge++) {
        if (!edge->is_under_window) {
            add_line_at(job, edge->given.from.x, power);
            add_line_at(job, edge->given.to.x, power);
        }
    }
    interleave_lines();
    for (exact_edge *edge = work.edges; edge < work.edges + work.edge_count; edge++) {
        edge->first_line = first_line_from(edge->x);
        edge->end_line = first_line_from(edge->end_x);
    }
    for (size_t line = 0; line < work.line_count; line++) {
        if (!visit_line(job, line)) {
            return false;
        }
    }
    return true;
}
