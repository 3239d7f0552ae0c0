#include "support/file.h"
#include "support/utf8.h"
#include "tests/formats/fixture.h"

#include <stdlib.h>
#include <string.h>

#define BYTES(literal) literal, sizeof(literal) - 1

/* Expects the decoded text, or else the error's message. */
static void assert_decodes(const char *bytes, size_t size, const char *expected) {
    put_bytes("text", bytes, size);
    file_data data;
    read_error error;
    assert_true(file_read("text", &data, &error));
    if (file_decode_text(&data, &error)) {
        assert_string_equal(data.bytes, expected);
        assert_int_equal(data.size, strlen(expected));
    } else {
        assert_string_equal(error.message, expected);
    }
    free(data.bytes);
}

TEST(keeps_plain_text) {
    assert_decodes(BYTES(""), "");
    assert_decodes(BYTES("caf\xe9\r\n"), "caf\xe9\r\n");
}

TEST(drops_a_byte_order_mark) {
    assert_decodes(BYTES("\xef\xbb\xbfok"), "ok");
}

TEST(converts_utf16) {
    assert_decodes(BYTES("\xff\xfeo\0\xe9\0\xac\x20"), "o\xc3\xa9\xe2\x82\xac");
    assert_decodes(BYTES("\xfe\xff\xd8\x3d\xde\x00"), "\xf0\x9f\x98\x80");
    assert_decodes(BYTES("o\0k\0"), "ok");
    assert_decodes(BYTES("\0o\0k"), "ok");
    assert_decodes(BYTES("\xfe\xff\xd8\x3d\0k"), "\xef\xbf\xbdk");
}

TEST(refuses_what_is_not_text) {
    assert_decodes(BYTES("one\r\ntwo\r\0three"),
                   "line 3: a NUL byte; the file is damaged, or is not text");
    assert_decodes(BYTES("\xff\xfeo\0k"), "the UTF-16 text ends in half a character");
}

TEST(reads_a_stream_of_unknown_size) {
    static char bytes[100000];
    for (size_t i = 0; i < sizeof bytes; i++) {
        bytes[i] = (char)(i % 127);
    }
    FILE *stream = fmemopen(bytes, sizeof bytes, "r");
    file_data data;
    read_error error;
    assert_true(file_read_stream(stream, NULL, &data, &error));
    assert_int_equal(data.size, sizeof bytes);
    assert_memory_equal(data.bytes, bytes, sizeof bytes);
    assert_int_equal(data.bytes[data.size], 0);
    free(data.bytes);
    fclose(stream);
}

TEST(says_why_a_file_cannot_be_read) {
    file_data data;
    read_error error;
    assert_false(file_read("absent", &data, &error));
    assert_string_equal(error.message, "cannot open: No such file or directory");
    assert_false(file_read(".", &data, &error));
    assert_string_equal(error.message, "cannot read: Is a directory");
}

TEST(tells_valid_utf8_from_invalid) {
    assert_int_equal(utf8_character_size("\xc3\xa9"), 2);
    assert_int_equal(utf8_character_size("\xf4\x8f\xbf\xbf"), 4);
    const char *invalid[] = {"\x80", "\xe9t", "\xc0\xaf", "\xed\xa0\x80", "\xf4\x90\x80\x80",
                             "\xff"};
    for (size_t i = 0; i < COUNT_OF(invalid); i++) {
        assert_int_equal(utf8_character_size(invalid[i]), 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keeps_plain_text),
        cmocka_unit_test(drops_a_byte_order_mark),
        cmocka_unit_test(converts_utf16),
        cmocka_unit_test(refuses_what_is_not_text),
        cmocka_unit_test(reads_a_stream_of_unknown_size),
        cmocka_unit_test(says_why_a_file_cannot_be_read),
        cmocka_unit_test(tells_valid_utf8_from_invalid),
    };
    return RUN_IN_FOLDER(tests);
}
