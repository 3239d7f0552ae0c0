#include "tests/audit/stage.h"

stage_data stage;

void clear_stage(uint32_t checks) {
    stage.scene = (ov2_scene){sizeof stage.scene, stage.meshes, .materials = stage.materials,
                              .material_count = COUNT_OF(stage.materials)};
    for (size_t i = 0; i < COUNT_OF(stage.materials); i++) {
        stage.materials[i] = (ov2_material){.size = sizeof(ov2_material)};
    }
    ov2_audit_defaults(&stage.options, sizeof stage.options);
    stage.options.checks = checks;
    stage.material = 0;
    stage.corner_count = stage.face_count = 0;
    begin_mesh();
}

void begin_mesh(void) {
    size_t index = stage.scene.mesh_count++;
    const corner *first = stage.corners + stage.corner_count;
    stage.uv_sets[index][0] = (ov2_uv_set){.coordinates = {&first->u, .stride = sizeof *first}};
    stage.meshes[index] = (ov2_mesh){.size = sizeof(ov2_mesh),
                                     .positions = {&first->x, .stride = sizeof *first},
                                     .face_sizes = stage.face_sizes + stage.face_count,
                                     .face_materials = stage.face_materials + stage.face_count,
                                     .uv_sets = stage.uv_sets[index],
                                     .uv_set_count = 1};
}

void add_face(const corner *corners, size_t count) {
    size_t index = stage.scene.mesh_count - 1;
    assert_true(stage.corner_count + count <= MOST_CORNERS);
    for (size_t i = 0; i < count; i++) {
        stage.corners[stage.corner_count++] = corners[i];
    }
    stage.face_sizes[stage.face_count] = (uint32_t)count;
    stage.face_materials[stage.face_count++] = stage.material;
    stage.meshes[index].face_count++;
    stage.uv_sets[index][0].coordinates.count = stage.meshes[index].positions.count += count;
    stage.uv_sets[index][1] = stage.uv_sets[index][0];
}

void add_quad(double x, double y, double width, double height, double z) {
    double right = x + width, top = y + height;
    FACE({x, y, z, x, y}, {right, y, z, right, y}, {right, top, z, right, top},
         {x, top, z, x, top});
}

void add_instance(uint32_t mesh, const double *transform) {
    stage.scene.instances = stage.instances;
    stage.instances[stage.scene.instance_count++] =
        (ov2_instance){sizeof(ov2_instance), mesh, .transform = transform};
}

const ov2_summary *audit_stage(void) {
    ov2_report_free(stage.report);
    ov2_error error;
    if (ov2_audit(&stage.scene, &stage.options, &stage.report, &error) != OV2_OK) {
        fail_msg("%s", error.message);
    }
    return ov2_report_summary(stage.report);
}

const ov2_finding *expect_finding(size_t index, ov2_finding_kind kind, ov2_severity severity) {
    const ov2_finding *finding = ov2_report_finding(stage.report, index);
    assert_string_equal(finding ? ov2_finding_kind_name(finding->kind) : "nothing",
                        ov2_finding_kind_name(kind));
    assert_int_equal(finding ? (int)finding->severity : -1, severity);
    return finding;
}

void expect_finding_count(size_t count) {
    const ov2_summary *summary = ov2_report_summary(stage.report);
    assert_int_equal(summary->errors + summary->warnings + summary->notes, count);
    assert_null(ov2_report_finding(stage.report, count));
}
