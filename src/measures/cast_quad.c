/* Rays at quads, in plain arithmetic. The feature that a ray enters by is chosen only if rounding
 * cannot have changed it. */
#include "exact/orient.h"
#include "measures/cast.h"

static bool cast_at_corners(const rounded_quad *quad, ov2_vec2 from, ov2_vec2 heading,
                            ov2_hit *hit) {
    double aside[4];
    unsigned left = 0, right = 0;
    for (int i = 0; i < 4; i += 2) {
        double2 x = load_double2(quad->x + i) - from.x, y = load_double2(quad->y + i) - from.y;
        double2 cross = y * heading.x - x * heading.y;
        double2 doubt = (greater_double2(x, -x) + greater_double2(y, -y)) * 0x1p-48 + 0x1p-1000;
        memcpy(aside + i, &cross, sizeof cross);
        left |= bits_of_bits2(less_double2(doubt, cross)) << i;
        right |= bits_of_bits2(less_double2(cross, -doubt)) << i;
    }
    if (left == 15 || right == 15 || (left | right) != 15) {
        return (left | right) == 15;
    }
    unsigned in = (unsigned)__builtin_ctz(left & (right >> 1 | right << 3));
    unsigned out = (unsigned)__builtin_ctz(right & (left >> 1 | left << 3));
    span edge = {quad_corner(quad, in), quad_corner(quad, in + 1)};
    if (orient(edge.from, edge.to, from) < 0) {
        ov2_vec2 point = between(edge.from, edge.to, aside[in] / (aside[in] - aside[(in + 1) % 4]));
        *hit = (ov2_hit){true, greater(dot(minus(point, from), heading), 0), point,
                         unit(perpendicular(minus(edge.from, edge.to)))};
    } else if (orient(quad_corner(quad, out), quad_corner(quad, out + 1), from) >= 0) {
        *hit = (ov2_hit){.found = true, .point = from};
    }
    return true;
}

static bool cast_at_circle(const rounded_quad *quad, const ray *path, ov2_vec2 heading,
                           ov2_hit *hit) {
    ov2_vec2 center = quad_corner(quad, 0), away = minus(center, path->from);
    double radius = quad->radius, slack = rounding_slack(largest_part(away) + radius);
    double aside = fabs(cross(heading, away)), ahead = dot(heading, away);
    if (aside > radius + slack) {
        return true;
    }
    if (aside >= radius - slack || length_of(away) <= radius + slack || fabs(ahead) <= slack) {
        return false;
    }
    if (ahead > 0) {
        oval round = make_oval(center, (ov2_vec2){radius, radius}, (ov2_vec2){1, 0});
        *hit = ov2_enter_oval(&round, path, heading);
    }
    return true;
}

/* A core's corners, along a ray and to its left. */
typedef struct ray_view {
    ov2_vec2 from, heading;
    double ahead[4], aside[4];
    double slack;
} ray_view;

/* Where the ray's line enters. The ray starts before that if `height` is above 0. */
typedef struct line_entry {
    ov2_vec2 point, normal;
    double height;
} line_entry;

/* Whether the line enters by a straight side. It is in doubt near the end of one. An edge of no
 * length gives a NaN, and is passed over. */
static verdict enter_by_side(const rounded_quad *quad, const ray_view *view, line_entry *entry) {
    double first[4], last[4], length[4];
    double2 slack = double2_of(view->slack);
    unsigned sure = 0, possible = 0;
    for (int i = 0; i < 4; i += 2) {
        point_pair edges = edge_pair(quad, i);
        double2 lengths = sqrt_double2(edges.x * edges.x + edges.y * edges.y);
        double2 shift =
            (edges.x * view->heading.x + edges.y * view->heading.y) / lengths * quad->radius;
        double2 start = load_double2(view->aside + i) - shift;
        double2 end = (double2){view->aside[i + 1], view->aside[2 - i]} - shift;
        sure |= bits_of_bits2(less_double2(slack, start) & less_double2(end, -slack)) << i;
        possible |= bits_of_bits2(at_most_double2(-slack, start) & at_most_double2(end, slack))
                    << i;
        memcpy(first + i, &start, sizeof start);
        memcpy(last + i, &end, sizeof end);
        memcpy(length + i, &lengths, sizeof lengths);
    }
    if (sure == 0) {
        return possible ? IN_DOUBT : SURELY_APART;
    }
    unsigned in = (unsigned)__builtin_ctz(sure);
    span edge = {quad_corner(quad, in), quad_corner(quad, in + 1)};
    ov2_vec2 across = perpendicular(minus(edge.from, edge.to));
    entry->normal = (ov2_vec2){across.x / length[in], across.y / length[in]};
    entry->point = plus(between(edge.from, edge.to, first[in] / (first[in] - last[in])),
                        scaled(entry->normal, quad->radius));
    entry->height = dot(entry->normal, minus(view->from, edge.from)) - quad->radius;
    return SURELY_MEETING;
}

/* By the first of the corners' discs. */
static bool enter_by_corner(const rounded_quad *quad, const ray_view *view, line_entry *entry) {
    double radius = quad->radius, chords[4], starts[4];
    for (int i = 0; i < 4; i += 2) {
        double2 aside = load_double2(view->aside + i), square = (radius - aside) * (radius + aside);
        double2 chord = sqrt_double2(greater_double2(square, double2_of(0)));
        double2 start = choose_double2(less_double2(double2_of(0), square),
                                       load_double2(view->ahead + i) - chord, double2_of(INFINITY));
        memcpy(chords + i, &chord, sizeof chord);
        memcpy(starts + i, &start, sizeof start);
    }
    unsigned low = starts[1] < starts[0], high = 2 + (starts[3] < starts[2]);
    unsigned in = starts[high] < starts[low] ? high : low;
    ov2_vec2 center = {view->ahead[in], view->aside[in]};
    entry->normal =
        opposite(turned((ov2_vec2){chords[in] / radius, center.y / radius}, view->heading));
    entry->point = plus(quad_corner(quad, in), scaled(entry->normal, radius));
    entry->height = center.x > 0 ? sqrt(dot(center, center)) - radius : -INFINITY;
    return starts[in] < INFINITY;
}

static bool cast_at_rounded(const rounded_quad *quad, ov2_vec2 from, ov2_vec2 heading,
                            ov2_hit *hit) {
    ray_view view;
    view.from = from;
    view.heading = heading;
    double2 size = double2_of(0), least = double2_of(INFINITY), most = -least;
    for (int i = 0; i < 4; i += 2) {
        double2 x = load_double2(quad->x + i) - from.x, y = load_double2(quad->y + i) - from.y;
        double2 ahead = x * heading.x + y * heading.y, aside = y * heading.x - x * heading.y;
        memcpy(view.ahead + i, &ahead, sizeof ahead);
        memcpy(view.aside + i, &aside, sizeof aside);
        size = greater_double2(greater_double2(x, -x) + greater_double2(y, -y), size);
        least = lesser_double2(aside, least);
        most = greater_double2(aside, most);
    }
    view.slack = rounding_slack(greater(size[0], size[1]) + quad->radius) + 0x1p-400;
    double depth = quad->radius + lesser(greater(most[0], most[1]), -lesser(least[0], least[1]));
    if (depth <= view.slack) {
        return depth < -view.slack;
    }
    line_entry entry = {0};
    verdict by_side = enter_by_side(quad, &view, &entry);
    if (by_side == IN_DOUBT || (by_side == SURELY_APART && !enter_by_corner(quad, &view, &entry)) ||
        fabs(entry.height) <= view.slack) {
        return false;
    }
    if (entry.height > 0) {
        *hit = (ov2_hit){true, greater(dot(minus(entry.point, from), heading), 0), entry.point,
                         entry.normal};
        return true;
    }
    verdict inside = ov2_judge_quad_and_rect(quad, &(rect){from, from}, 0);
    *hit = inside == SURELY_MEETING ? (ov2_hit){.found = true, .point = from} : *hit;
    return inside != IN_DOUBT;
}

bool ov2_cast_at_quad(const rounded_quad *quad, const ray *path, ov2_vec2 heading, ov2_hit *hit) {
    assert(path->endless);
    *hit = (ov2_hit){0};
    return quad->radius == 0 ? cast_at_corners(quad, path->from, heading, hit)
           : same_point(quad_corner(quad, 0), quad_corner(quad, 1))
               ? cast_at_circle(quad, path, heading, hit)
               : cast_at_rounded(quad, path->from, heading, hit);
}
