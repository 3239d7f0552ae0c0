/* Textures may part the faces of a mesh into several groups, in a set that is otherwise compared
 * per mesh. What overlaps between those parts still counts, as it would spoil a lightmap of the
 * whole mesh. What overlaps within one has been reported with its group. */
#include "audit/uv_review.h"
#include "audit/uv_sampling.h"

typedef struct part_search {
    const uv_review *review;
    uint32_t *parts; /* by item */
    index_list items;
    key_list pairs;
    uv_stacks stacks;
} part_search;

static bool find_pairs(part_search *search, const uv_scopes *scopes) {
    const uv_review *review = search->review;
    const audit *run = review->run;
    FOR_EACH_METERED (i, review->overlapping.count, run->meter, MEDIUM_WORK) {
        uint32_t item = key_member(review->overlapping.items[i]);
        uint64_t face = face_key(run, &review->group, triangle_of(&review->group, item));
        uint32_t material = material_of(&run->scene.meshes[key_group(face)], key_member(face));
        search->parts[item] = (uint32_t)ov2_group_of(run, scopes, key_group(face), material);
        if (!PUSH(run->allocator, &search->items, item)) {
            return false;
        }
    }
    search_query query = {search->items.items, search->items.count, search->parts, false};
    return !has_stopped(run->meter) &&
           ov2_search_group(run, &review->group, &query, &search->pairs);
}

static ov2_finding_kind kind_of_pair(const part_search *search, uint64_t pair) {
    const uv_review *review = search->review;
    uint32_t a = review->islands.subisland_of[triangle_of(&review->group, key_group(pair))];
    uint32_t b = review->islands.subisland_of[triangle_of(&review->group, key_member(pair))];
    return a != b && search->stacks.footprint_of[a] == search->stacks.footprint_of[b]
               ? OV2_FINDING_UV_STACK
               : OV2_FINDING_UV_OVERLAP;
}

/* Where it is known what each part samples, none of their textures is spoilt. */
static ov2_finding describe(const audit *run, ov2_finding_kind kind, covered size, bool is_known) {
    ov2_finding finding = {kind, usual_severity(run, kind), .area = size.area,
                           .place = {size.place.x, size.place.y}};
    if (finding.severity != OV2_SEVERITY_NOTE && size.area < run->options.min_area) {
        finding.severity = OV2_SEVERITY_NOTE;
        finding.reason = OV2_REASON_TINY;
    } else if (finding.severity != OV2_SEVERITY_NOTE && is_known &&
               weighs(run, OV2_REASON_UNUSED)) {
        finding.severity = OV2_SEVERITY_WARNING;
        finding.reason = OV2_REASON_UNUSED;
    }
    return finding;
}

static bool report_kind(const part_search *search, ov2_finding_kind kind) {
    const uv_review *review = search->review;
    const audit *run = review->run;
    key_list layered = {0}, triangles = {0};
    bool ok = true, is_known = true;
    for (size_t i = 0; ok && i < 2 * search->pairs.count; i++) {
        uint64_t pair = search->pairs.items[i / 2];
        uint32_t item = i % 2 ? key_member(pair) : key_group(pair);
        ok = keep_going(run->meter, MEDIUM_WORK) &&
             (kind_of_pair(search, pair) != kind ||
              PUSH(run->allocator, &layered, make_key(search->parts[item], item)));
    }
    ok = ok && sort_keys(run, &layered);
    for (size_t i = 0; ok && i < layered.count; i++) {
        uint32_t triangle = triangle_of(&review->group, key_member(layered.items[i]));
        const ov2_material *material = material_at(run, &review->group, triangle);
        is_known &=
            material && (material->lists_all_textures || paints_with(material, review->group.set) ||
                         texture_on(material, review->group.set, OV2_TEXTURE_BAKED));
        ok = keep_going(run->meter, MEDIUM_WORK) && PUSH(run->allocator, &triangles, triangle);
    }
    coverage layers = {run->allocator, .meter = run->meter};
    covered size;
    ok = ok && (layered.count == 0 ||
                (ov2_measure_items(&review->group, &layers, &layered, 2, &size) &&
                 ov2_add_uv_finding(review, describe(run, kind, size, is_known), &triangles)));
    ov2_free_coverage(&layers);
    ov2_release(run->allocator, layered.items);
    ov2_release(run->allocator, triangles.items);
    return ok;
}

bool ov2_explain_parts(const uv_review *review, const uv_scopes *scopes, bool *is_any) {
    const audit *run = review->run;
    part_search search = {
        review, .parts = PAGED(run->allocator, run->meter, uint32_t, review->group.item_count)};
    bool ok = search.parts && find_pairs(&search, scopes);
    *is_any = ok && search.pairs.count > 0;
    if (*is_any) {
        ok = ov2_find_stacks(run, &review->group, &review->islands, &review->overlapping,
                             &search.stacks) &&
             report_kind(&search, OV2_FINDING_UV_OVERLAP) &&
             report_kind(&search, OV2_FINDING_UV_STACK);
    }
    ov2_free_stacks(run, &search.stacks);
    ov2_release(run->allocator, search.parts);
    ov2_release(run->allocator, search.items.items);
    ov2_release(run->allocator, search.pairs.items);
    return ok;
}
