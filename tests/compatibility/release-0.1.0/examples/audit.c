/* Audits a mesh held in plain arrays: a poster that lies in the plane of its wall. */
#include <overlap2d/audit.h>

#include <stdio.h>

int main(void) {
    const float positions[][3] = {
        {0, 0, 0}, {4, 0, 0}, {4, 3, 0}, {0, 3, 0}, /* the wall */
        {1, 1, 0}, {3, 1, 0}, {3, 2, 0}, {1, 2, 0}, /* the poster */
    };
    const uint32_t face_sizes[] = {4, 4};
    ov2_mesh mesh = {.size = sizeof mesh,
                     .positions = {.data = positions, .count = 8, .type = OV2_FLOAT},
                     .face_count = 2,
                     .face_sizes = face_sizes};
    ov2_scene scene = {.size = sizeof scene, .meshes = &mesh, .mesh_count = 1};

    ov2_audit_options options;
    ov2_audit_defaults(&options, sizeof options);
    options.checks = OV2_CHECK_ZFIGHT;

    ov2_report *report;
    ov2_error error;
    if (ov2_audit(&scene, &options, &report, &error) != OV2_OK) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    const ov2_finding *finding;
    for (size_t i = 0; (finding = ov2_report_finding(report, i)); i++) {
        printf("%s: %s of %zu faces, over %g square metres\n", ov2_severity_name(finding->severity),
               ov2_finding_kind_name(finding->kind), finding->face_count, finding->area);
    }
    ov2_report_free(report);
    return 0;
}
