#include "tests/formats/gltf_fixture.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char accessors[4096], views[4096];
static uint8_t buffer[4096];
static size_t buffer_size, accessor_count;

void begin_gltf(void) {
    accessors[0] = views[0] = '\0';
    buffer_size = accessor_count = 0;
    add_accessor("VEC3", FLOAT, NUMBERS(1, 0, 0, 0, 1, 0, 0, 0, 1));
}

static void append_component(int component, double value) {
    uint32_t bits;
    if (component == FLOAT) {
        memcpy(&bits, &(float){(float)value}, sizeof bits);
    } else {
        bits = (uint32_t)(int64_t)value;
    }
    int size = component <= UINT8 ? 1 : component <= UINT16 ? 2 : 4;
    for (int i = 0; i < size; i++) {
        buffer[buffer_size++] = (uint8_t)(bits >> 8 * i);
    }
}

void add_accessor(const char *type, int component, const double *values, size_t count) {
    size_t offset = buffer_size;
    for (size_t i = 0; i < count; i++) {
        append_component(component % NORMALIZED, values[i]);
    }
    size_t width = type[0] == 'S' ? 1 : type[0] == 'M' ? 16 : (size_t)(type[3] - '0');
    const char *comma = accessor_count > 0 ? "," : "";
    snprintf(strchr(views, '\0'), sizeof views - strlen(views),
             "%s{'buffer':0,'byteOffset':%zu,'byteLength':%zu}", comma, offset,
             buffer_size - offset);
    snprintf(strchr(accessors, '\0'), sizeof accessors - strlen(accessors),
             "%s{'bufferView':%zu,'type':'%s','componentType':%d,'normalized':%s,'count':%zu}",
             comma, accessor_count++, type, component % NORMALIZED,
             component > NORMALIZED ? "true" : "false", count / width);
    buffer_size = (buffer_size + 3) / 4 * 4;
}

void put_json(const char *path, const char *json) {
    char *text = strdup(json);
    for (char *quote = text; (quote = strchr(quote, '\''));) {
        *quote = '"';
    }
    put_text(path, text);
    free(text);
}

void put_gltf(const char *members) {
    size_t size = strlen(members) + sizeof accessors + sizeof views + 256;
    char *json = malloc(size);
    snprintf(json, size,
             "{" ASSET ",'buffers':[{'uri':'model.bin','byteLength':%zu}],'bufferViews':[%s],"
             "'accessors':[%s],%s}",
             buffer_size, views, accessors, members);
    put_json(GLTF_PATH, json);
    put_bytes("model.bin", buffer, buffer_size);
    free(json);
}

const ov2_model *load_gltf(const char *members) {
    put_gltf(members);
    return load(GLTF_PATH);
}

void assert_gltf_fails(const char *members, const char *fragment) {
    put_gltf(members);
    assert_unreadable(GLTF_PATH, fragment);
}

void assert_each_gltf_fails(const bad_input *inputs, size_t count) {
    for (size_t i = 0; i < count; i++) {
        assert_gltf_fails(inputs[i].text, inputs[i].fragment);
    }
}
