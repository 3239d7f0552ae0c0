/* The readers of WKT and CSV. */
#include "formats/csv/layout.h"
#include "report/relate/pair.h"
#include "tests/fuzz/targets.h"

#include <stdlib.h>
#include <string.h>

/* What the reader accepts, the library must: as equal to itself, and beside another shape. */
static void relate(const char *text, const wkt_shape *figure) {
    ov2_relation relation;
    assert_int_equal(ov2_relate(&figure->shape, &figure->shape, &relation), OV2_OK);
    assert_int_equal(relation, OV2_EQUAL);
    shape_pair pair = {.texts = {text, "BOX (1 1 3 2 30)"},
                       .figures = {*figure, {.shape = ov2_box((ov2_vec2){1, 1}, 3, 2, 30)}}};
    assert_int_equal(ov2_relate(&figure->shape, &pair.figures[1].shape, &pair.answer.relation),
                     OV2_OK);
    output picture = {.sink = nowhere};
    draw_pair(&picture, &pair);
    free(picture.held.items);
}

bool fuzz_wkt(fuzz_input input) {
    file_data text = copy_of(input);
    wkt_shape figure;
    read_error error = {0};
    bool read = wkt_parse(text.bytes, &figure, &error);
    if (!read) {
        assert_explained(&error);
    } else if (input.thorough) {
        relate(text.bytes, &figure);
    }
    if (read) {
        wkt_free(&figure);
    }
    free(text.bytes);
    return read;
}

static file_data written(const layout *shapes) {
    output text = {0};
    layout_write(&text, shapes);
    return (file_data){out_gathered(&text), text.held.count};
}

static void check_unmoved_is_unchanged(const layout *shapes, fuzz_input input) {
    file_data text = written(shapes);
    assert_int_equal(text.size, input.size);
    assert_true(memcmp(text.bytes, input.bytes, input.size) == 0);
    free(text.bytes);
}

static void check_moves_read_back(layout *shapes) {
    for (size_t i = 0; i < shapes->count; i++) {
        shapes->items[i].position = (ov2_vec2){1.125 * (double)i, -1234.5};
    }
    layout again;
    read_error error;
    if (!layout_parse(written(shapes), shapes->decimal_mark, &again, &error)) {
        fail_msg("%s", error.message);
    }
    assert_int_equal(again.count, shapes->count);
    for (size_t i = 0; i < again.count; i++) {
        assert_near(again.items[i].home.x, shapes->items[i].position.x, 0);
        assert_near(again.items[i].home.y, shapes->items[i].position.y, 0);
        assert_string_equal(again.items[i].name, shapes->items[i].name);
    }
    layout_free(&again);
}

bool fuzz_csv(fuzz_input input) {
    layout shapes;
    read_error error = {0};
    bool read = layout_parse(copy_of(input), 0, &shapes, &error);
    if (read) {
        check_unmoved_is_unchanged(&shapes, input);
        check_moves_read_back(&shapes);
    } else {
        assert_explained(&error);
    }
    layout_free(&shapes);
    return read;
}
