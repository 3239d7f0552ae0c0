#include "tests/cli/audit_scenes.h"

#include <stdlib.h>
#include <string.h>

static void put_panel(FILE *out, const panel *one, bool again) {
    fprintf(out, "o %s\nusemtl Paint\n", one->name);
    unsigned colour = 0;
    for (const char *letter = one->name; *letter; letter++) {
        colour = (colour + (unsigned char)*letter) * 2654435761u;
    }
    for (int i = 0; i < 4; i++) {
        int corner = (i + again) % 4;
        double across = corner == 1 || corner == 2, up = corner >= 2;
        double error = again ? (corner % 2 ? 2e-5 : -2e-5) : 0;
        fprintf(out, "v %.6f %.6f %.6f %.3f %.3f %.3f\nvt %.6f %.6f\n",
                one->place.x + across * one->place.width + error,
                one->place.y + up * one->place.height - error, one->z, (colour >> 24) / 255.0,
                (colour >> 16 & 255) / 255.0, (colour >> 8 & 255) / 255.0,
                one->uv.x + across * one->uv.width + error, one->uv.y + up * one->uv.height);
    }
    if (one->uv.width != 0) {
        fputs(again ? "f -2/-2 -1/-1 -4/-4\nf -4/-4 -3/-3 -2/-2\n" : "f -4/-4 -3/-3 -2/-2 -1/-1\n",
              out);
    } else {
        fputs(again ? "f -2 -1 -4\nf -4 -3 -2\n" : "f -4 -3 -2 -1\n", out);
    }
}

static void put_model(const char *path, const panel *panels, size_t count, bool again) {
    FILE *out = fopen(path, "w");
    assert_non_null(out);
    for (size_t i = 0; i < count; i++) {
        put_panel(out, &panels[again ? count - 1 - i : i], again);
    }
    assert_int_equal(fclose(out), 0);
}

void put_panels(const char *path, const panel *panels, size_t count) {
    put_model(path, panels, count, false);
}

void put_panels_again(const char *path, const panel *panels, size_t count) {
    put_model(path, panels, count, true);
}

void assert_json(const char *path, const char *expected) {
    char *text = json_dumps(json_at(output_json(), path), JSON_ENCODE_ANY | JSON_REAL_PRECISION(6));
    assert_string_equal(text ? text : "absent", expected);
    free(text);
}

void assert_lacks(const char *text, const char *fragment) {
    if (strstr(text, fragment)) {
        fail_msg("\"%s\" is in \"%s\"", fragment, text);
    }
}

void need_program(const char *name, const char *package) {
    if (run("command -v %s", name)->status != 0) {
        print_message("%s is absent (%s on Debian)\n", name, package);
        skip();
    }
}
