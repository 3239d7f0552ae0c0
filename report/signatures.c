#include "report/signatures.h"

#include "platform/files.h"

#include <string.h>

enum {
    START_SIZE = 640, /* bytes, within which each of our files shows itself */
    GLB_JSON_OFFSET = 20
};

static bool starts_with(const char *text, const char *start) {
    return !strncmp(text, start, strlen(start));
}

static bool is_overlay_json(const char *json) {
    return starts_with(json, "{\"asset\":{\"version\":\"2.0\",\"generator\":\"overlap2d ") &&
           strstr(json, "\"nodes\":[{\"name\":\"overlap2d\"");
}

static bool is_report(const char *text) {
    return starts_with(text, "{\"overlap2d_baseline\"") ||
           starts_with(text, "{\"schema_version\": 1,\n \"files\": [") ||
           (starts_with(text, "{\"path\": \"") && strstr(text, "\", \"status\": \"")) ||
           (starts_with(text, "<!doctype html>") && strstr(text, "<title>overlap2d</title>")) ||
           (starts_with(text, "<?xml") && strstr(text, "<testsuite name=\"overlap2d ")) ||
           (starts_with(text, "{\"$schema\"") && strstr(text, "{\"name\": \"overlap2d\""));
}

signature read_signature(const char *path) {
    char start[START_SIZE + 1] = "";
    FILE *stream = file_open_to_read(path);
    if (!stream) {
        return SIGNATURE_OTHER;
    }
    bool is_empty = fread(start, 1, START_SIZE, stream) == 0 && !ferror(stream);
    fclose(stream);
    if (starts_with(start, "glTF")) {
        return is_overlay_json(start + GLB_JSON_OFFSET) ? SIGNATURE_OVERLAY : SIGNATURE_GLB;
    }
    return is_empty ? SIGNATURE_EMPTY : is_report(start) ? SIGNATURE_REPORT : SIGNATURE_OTHER;
}
