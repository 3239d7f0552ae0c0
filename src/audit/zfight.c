/* The z-fight check: places the triangles, finds which overlap, and reports each patch. */
#include "audit/patches.h"

static bool find_graphs(audit *run, const surface *placed, overlap_graph *alike,
                        overlap_graph *opposed) {
    ov2_summary *summary = &run->report->summary;
    summary->gap = placed->least_gap;
    run->report->usual_gap = placed->usual_gap;
    overlap_finder finder;
    begin_stage(run, 0.3, 2 * placed->count);
    bool ok = ov2_start_overlap_finder(run, placed, &finder) &&
              ov2_find_overlaps(&finder, &alike->pairs, &opposed->pairs);
    begin_stage(run, 0.05, 2 * (alike->pairs.count + opposed->pairs.count));
    ok = ok && ov2_complete_graph(&finder, alike, &summary->zfight_faces) &&
         ov2_complete_graph(&finder, opposed, &summary->back_to_back_faces);
    ov2_free_overlap_finder(&finder);
    return ok;
}

static bool report_kind(audit *run, ov2_finding_kind kind, overlap_graph *graph, bvh *tree) {
    patch_map map = {0};
    begin_stage(run, 0.08, 4 * (graph->pairs.count + graph->heap_triangles.count));
    bool ok = !is_wanted_kind(run, kind) ||
              (ov2_map_patches(run, graph, &map) && ov2_report_patches(run, &map, tree));
    ov2_free_patch_map(run, &map);
    return ok;
}

bool ov2_audit_zfight(audit *run) {
    surface placed;
    overlap_graph alike = {&placed, .same_facing = true}, opposed = {&placed, .same_facing = false};
    bvh tree = {0};
    bool ok = ov2_place_surface(run, &placed) && find_graphs(run, &placed, &alike, &opposed);
    ov2_release(run->allocator, placed.boxes);
    placed.boxes = NULL;
    ok = ok && report_kind(run, OV2_FINDING_ZFIGHT, &alike, &tree) &&
         report_kind(run, OV2_FINDING_BACK_TO_BACK, &opposed, &tree);
    ov2_free_surface(run, &placed);
    ov2_free_bvh(run->allocator, &tree);
    ov2_free_graph(run->allocator, &alike);
    ov2_free_graph(run->allocator, &opposed);
    return ok;
}
