#include "tests/robust/town.h"
#include "tests/robust/workloads.h"

enum {
    VILLAGE = 6
};

static void mix_finding(trial *run, const ov2_finding *one) {
    MIX(run, one->kind, one->severity, one->reason, one->uv_set, one->uv_group,
        (double)one->island_count, one->area, one->distance, one->passing_resolution,
        one->flickers_from, one->cure, one->cause, one->visibility);
    for (int axis = 0; axis < 3; axis++) {
        MIX(run, one->place[axis], one->low[axis], one->high[axis], one->normal[axis]);
    }
    for (size_t i = 0; one->sides && i < one->face_count; i++) {
        mix(run, one->sides[i]);
    }
    mix_all(run, one->triangles, 9 * one->triangle_count);
    for (size_t i = 0; i < one->list_count; i++) {
        const ov2_face_list *list = &one->lists[i];
        for (size_t f = 0; f < list->face_count; f++) {
            MIX(run, list->mesh, list->instance, list->material, list->faces[f]);
        }
    }
}

static void mix_audit(trial *run, int side, ov2_audit_options options) {
    const ov2_scene *scene = build_town(side);
    options.allocator = run->allocator;
    options.scheduler = run->scheduler;
    ov2_report *report;
    if (ran_out(run, ov2_audit(scene, &options, &report, NULL), "ov2_audit")) {
        require(!report, "a failed audit gives no report");
        return; /* it keeps no state, so a second try would show nothing */
    }
    const ov2_summary *sum = ov2_report_summary(report);
    MIX(run, (double)sum->uv_overlapping_faces, (double)sum->uv_degenerate_faces,
        (double)sum->zfight_faces, (double)sum->back_to_back_faces, sum->gap);
    bool buried = false;
    const ov2_finding *finding;
    for (size_t i = 0; (finding = ov2_report_finding(report, i)); i++) {
        mix_finding(run, finding);
        buried |= finding->reason == OV2_REASON_BURIED;
    }
    const ov2_uv_group *group;
    for (size_t i = 0; (group = ov2_report_uv_group(report, i)); i++) {
        MIX(run, group->resolution[0], group->covered, group->covered_twice, group->looks_shared);
    }
    require(sum->uv_overlapping_faces || !(options.checks & OV2_CHECK_UV), "UVs overlap");
    require(buried || !(options.checks & OV2_CHECK_ZFIGHT), "a z-fight is buried");
    ov2_report_free(report);
}

static ov2_audit_options options_for(ov2_profile profile) {
    ov2_audit_options options;
    ov2_audit_defaults(&options, sizeof options);
    options.profile = profile;
    options.keep_regions = options.texture_sizes = true;
    options.checks = profile == OV2_PROFILE_DEFAULT ? options.checks : OV2_CHECK_UV;
    return options;
}

void audit_village(trial *run) {
    ov2_audit_options options = options_for(OV2_PROFILE_DEFAULT);
    options.camera = (ov2_camera){0.3, 1000, 30, .depth_bits = 24};
    mix_audit(run, VILLAGE, options);
}

void audit_with_evidence(trial *run) {
    ov2_audit_options options = options_for(OV2_PROFILE_DEFAULT);
    options.evidence = OV2_ALL_EVIDENCE;
    options.double_sided = options.has_ground = true;
    mix_audit(run, VILLAGE, options);
}

/* Two floors of crossing planks on a slope: a heap of flat sheets, and then one that is warped. */
void audit_planks(trial *run) {
    enum {
        PLANKS = 150
    };
    static double points[2 * PLANKS][4][3];
    static uint32_t face_sizes[2 * PLANKS];
    for (int warped = 0; warped < 2; warped++) {
        for (int i = 0; i < 8 * PLANKS; i++) {
            int face = i / 4, plank = face / 2, corner = face % 2 ? 3 - i % 4 : i % 4;
            double *point = points[face][i % 4];
            point[face % 2] = 3.0 * (plank + (corner == 1 || corner == 2)) / PLANKS;
            point[!(face % 2)] = corner >= 2 ? 3 : 0;
            point[2] = 0.3 * point[0] + warped * 0.00006 * (plank % 3);
            face_sizes[face] = 4;
        }
        ov2_mesh mesh = {sizeof mesh,
                         {points, (size_t)8 * PLANKS, 0, OV2_DOUBLE},
                         .face_sizes = face_sizes,
                         .face_count = (size_t)2 * PLANKS};
        ov2_audit_options options = options_for(OV2_PROFILE_DEFAULT);
        options.checks = OV2_CHECK_ZFIGHT;
        options.allocator = run->allocator;
        ov2_scene scene = {sizeof scene, .meshes = &mesh, .mesh_count = 1};
        ov2_report *report;
        if (ran_out(run, ov2_audit(&scene, &options, &report, NULL), "ov2_audit")) {
            return;
        }
        require(ov2_report_summary(report)->errors == 1, "planks are one fault");
        mix_finding(run, ov2_report_finding(report, 0));
        ov2_report_free(report);
    }
}

void audit_for_baking(trial *run) {
    ov2_audit_options options = options_for(OV2_PROFILE_BAKE);
    options.wrap = true;
    mix_audit(run, VILLAGE, options);
}

void audit_lightmaps(trial *run) {
    mix_audit(run, VILLAGE, options_for(OV2_PROFILE_LIGHTMAP));
}

void audit_city_uvs(trial *run) {
    ov2_audit_options options = options_for(OV2_PROFILE_BAKE);
    options.wrap = true;
    mix_audit(run, LARGEST_TOWN, options);
}

void audit_city_surfaces(trial *run) {
    ov2_audit_options options = options_for(OV2_PROFILE_DEFAULT);
    options.checks = OV2_CHECK_ZFIGHT;
    mix_audit(run, LARGEST_TOWN, options);
}

void triangulate_comb(trial *run) {
    ov2_vec2 comb[COMB_CORNERS];
    draw_comb(comb);
    double corners[3 * COMB_CORNERS] = {0};
    for (size_t i = 0; i < COMB_CORNERS; i++) {
        memcpy(&corners[3 * i], &comb[i], sizeof *comb);
    }
    uint32_t triangles[3 * (COMB_CORNERS - 2)];
    MUST(run, ov2_triangulate_face(corners, COMB_CORNERS, triangles, &run->allocator, NULL));
    for (size_t i = 0; i < sizeof triangles / sizeof *triangles; i++) {
        mix(run, triangles[i]);
    }
}
