/* The pair search within a group, where levels of one object never meet. */
#include "audit/uv_group.h"
#include "index/triangles.h"

typedef struct variant_filter {
    const audit *run;
    const uv_group *group;
    const search_items *inner;
    uint32_t (*triangle_in)(const void *context, uint32_t item);
    const void *context;
} variant_filter;

static ov2_variant variant_of(const variant_filter *filter, uint32_t item) {
    return variant_at(filter->run, filter->group, filter->triangle_in(filter->context, item));
}

static size_t test_together(const void *context, const item_pair *pairs, size_t count,
                            uint8_t *meets) {
    const variant_filter *filter = context;
    size_t work = filter->inner->test(filter->inner->context, pairs, count, meets);
    for (size_t i = 0; i < count; i++) {
        meets[i] &= !never_together(variant_of(filter, pairs[i].a), variant_of(filter, pairs[i].b));
    }
    return work;
}

/* Half the cuts part the model's level of detail from its object's other levels. No line parts two
 * heaps that lie on each other and never meet, and trying all their pairs would cost n squared. */
static size_t cut_together(const void *context, uint32_t model, size_t choice,
                           const uint32_t *items, size_t count, uint8_t *sides) {
    const variant_filter *filter = context;
    ov2_variant own = variant_of(filter, model);
    if (own.object == 0 || choice % 2) {
        return filter->inner->cut(filter->inner->context, model, choice / 2, items, count, sides);
    }
    for (size_t i = 0; i < count; i++) {
        ov2_variant other = variant_of(filter, items[i]);
        sides[i] = other.object != own.object ? SIDE_LEFT | SIDE_RIGHT
                   : other.level == own.level ? SIDE_LEFT
                                              : SIDE_RIGHT;
    }
    return 0;
}

static bool search_filtered(const variant_filter *filter, const search_query *query,
                            key_list *pairs) {
    search_items filtered = {filter->inner->boxes, filter, test_together, cut_together};
    return ov2_search(&filter->run->lent, filter->group->has_variants ? &filtered : filter->inner,
                      query, pairs);
}

bool ov2_search_together(const audit *run, const uv_group *group, const search_items *items,
                         uint32_t (*triangle_in)(const void *context, uint32_t item),
                         const search_query *query, key_list *pairs) {
    return search_filtered(&(variant_filter){run, group, items, triangle_in, items->context}, query,
                           pairs);
}

static uint32_t triangle_in_group(const void *group, uint32_t item) {
    return triangle_of(group, item);
}

bool ov2_search_group(const audit *run, const uv_group *group, const search_query *query,
                      key_list *pairs) {
    search_items items =
        group->copies ? ov2_wrapped_items(group) : ov2_triangle_items(group->corners, group->boxes);
    return search_filtered(&(variant_filter){run, group, &items, triangle_in_group, group}, query,
                           pairs);
}
