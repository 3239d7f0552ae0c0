#include "report/uri.h"

#include "platform/files.h"
#include "report/baseline/relative_path.h"
#include "support/escape.h"
#include "support/path.h"

#include <errno.h>
#include <string.h>

bool put_uri(output *out, const char *path) {
    pool *scratch = pool_create();
    const char *here = scratch ? path_from_root(scratch, "here") : NULL;
    const char *whole = here ? path_from_root(scratch, path) : NULL;
    const char *way = whole ? relative_path(scratch, here, whole) : NULL;
    bool ok = way || (whole && errno != ENOMEM);
    /* A link inside a checkout is a file of its own there, so a plain path stays as it is. */
    if (way && !strstr(path, "./") && !strstr(path, "//") && !path_root_length(path)) {
        way = path;
    }
    if (ok && way && !path_root_length(way) &&
        (!path_root_length(path) || strncmp(way, "../", 3) != 0)) {
        put_percent_encoded(out, way, 0);
    } else if (ok && path_root_length(path)) {
        out_text(out, whole[0] != '/' ? "file:///" : whole[1] == '/' ? "file:" : "file://");
        put_percent_encoded(out, whole, path_root_length(whole));
    } else if (ok) {
        put_percent_encoded(out, path, 0);
    }
    pool_free(scratch);
    return ok;
}
