/* A glTF so large that threads share the reading of its buffer and the copying of its arrays. */
#include "tests/formats/fixture.h"
#include "tests/support/hooks.h"

#include <math.h>
#include <string.h>

enum {
    VERTICES = 3 * 133333
};

static struct {
    float positions[VERTICES][3], uvs[VERTICES][2];
    uint32_t indices[VERTICES];
    uint32_t spare[800002]; /* makes three shares, of which the last is longer */
} buffer;

/* Each of the two primitives has every vertex, so the second begins within a task. */
static void put_model(void) {
    put_bytes("large.bin", &buffer, sizeof buffer);
    put_text(
        "large.gltf",
        "{\"asset\":{\"version\":\"2.0\"},\"nodes\":[{\"mesh\":0}],\"scenes\":[{\"nodes\":[0]}],"
        "\"meshes\":[{\"primitives\":["
        "{\"attributes\":{\"POSITION\":0,\"TEXCOORD_0\":1},\"indices\":2},"
        "{\"attributes\":{\"POSITION\":0,\"TEXCOORD_0\":1},\"indices\":2}]}],"
        "\"buffers\":[{\"uri\":\"large.bin\",\"byteLength\":9599976}],"
        "\"bufferViews\":[{\"buffer\":0,\"byteLength\":9599976}],\"accessors\":["
        "{\"bufferView\":0,\"componentType\":5126,\"count\":399999,\"type\":\"VEC3\"},"
        "{\"bufferView\":0,\"componentType\":5126,\"count\":399999,\"type\":\"VEC2\","
        "\"byteOffset\":4799988},"
        "{\"bufferView\":0,\"componentType\":5125,\"count\":399999,\"type\":\"SCALAR\","
        "\"byteOffset\":7999980}]}");
}

static void fill_buffer(void) {
    for (uint32_t i = 0; i < VERTICES; i++) {
        for (uint32_t axis = 0; axis < 3; axis++) {
            buffer.positions[i][axis] = (float)(5 * i + axis) + 0.25f;
            buffer.uvs[i][axis % 2] = (float)(5 * i + 3 + axis % 2) + 0.25f;
        }
        buffer.indices[i] = VERTICES - 1 - i;
    }
}

static ov2_model_options on_threads(size_t *tasks) {
    return (ov2_model_options){sizeof(ov2_model_options), .scheduler = backwards_scheduler(tasks),
                               .threads = 3};
}

TEST(every_number_arrives_in_its_place) {
    fill_buffer();
    put_model();
    size_t tasks = 0;
    ov2_model_options options = on_threads(&tasks);
    const ov2_mesh *mesh = load_with("large.gltf", &options)->scene.meshes;
    /* Three for the buffer, and four for each array. */
    assert_int_equal(tasks, 15);
    assert_int_equal(mesh->positions.count, 2 * VERTICES);
    const ov2_vectors *uvs = &mesh->uv_sets->coordinates;
    assert_true(mesh->positions.type == OV2_FLOAT && uvs->type == OV2_FLOAT);
    for (size_t first = 0; first <= VERTICES; first += VERTICES) {
        assert_memory_equal((const float *)mesh->positions.data + 3 * first, buffer.positions,
                            sizeof buffer.positions);
        assert_memory_equal((const float *)uvs->data + 2 * first, buffer.uvs, sizeof buffer.uvs);
        for (size_t i = 0; i < VERTICES; i++) {
            assert_int_equal(mesh->indices[first + i], first + VERTICES - 1 - i);
        }
    }
}

static void assert_refused_on_threads(const char *fragment) {
    put_model();
    ov2_model_options options = on_threads(&(size_t){0});
    ov2_model *model;
    ov2_model_error error;
    assert_int_not_equal(ov2_model_read("large.gltf", &options, &model, &error), OV2_OK);
    assert_non_null(strstr(error.message, fragment));
}

TEST(a_fault_in_a_late_task_is_named) {
    fill_buffer();
    buffer.uvs[VERTICES - 1][1] = NAN;
    assert_refused_on_threads("element 399998 is NaN or infinite");
    fill_buffer();
    buffer.indices[300000] = VERTICES;
    assert_refused_on_threads("399999");
}

static bool go_on_until_tasks(void *tasks, double done) {
    (void)done;
    return *(size_t *)tasks == 0;
}

TEST(a_cancel_while_threads_read_ends_the_reading) {
    fill_buffer();
    put_model();
    size_t tasks = 0;
    ov2_model_options options = on_threads(&tasks);
    options.progress = (ov2_progress){go_on_until_tasks, &tasks};
    ov2_model *model;
    assert_int_equal(ov2_model_read("large.gltf", &options, &model, NULL), OV2_ERROR_CANCELLED);
    assert_int_equal(tasks, 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_number_arrives_in_its_place),
        cmocka_unit_test(a_fault_in_a_late_task_is_named),
        cmocka_unit_test(a_cancel_while_threads_read_ends_the_reading),
    };
    return RUN_IN_FOLDER(tests);
}
