#include "cli/audit/baselines.h"

#include "cli/audit/together.h"
#include "cli/streams.h"
#include "support/escape.h"
#include "support/path.h"

#include <stdlib.h>
#include <string.h>

static bool check(ov2_status status, const char *path, const ov2_model_error *error) {
    if (status != OV2_OK) {
        complain("%s: %s", path, error->message);
    }
    return status == OV2_OK;
}

static bool is_special(const char *path) {
    file_facts facts;
    return file_examine(path, &facts) && facts.kind != FILE_KIND_REGULAR;
}

/* `name` starts from the baseline's folder. */
static bool examine_beside(const baseline_file *file, const char *name) {
    const char *neighbour = file->is_stream || path_root_length(name) ? "" : file->path;
    char path[2 * PATH_SIZE];
    format_text(path, sizeof path, "%.*s%s", (int)(path_file_name(neighbour) - neighbour),
                neighbour, name);
    file_facts facts;
    return file_examine(path, &facts);
}

bool open_known_baseline(baseline_file *file, const char *path) {
    ov2_model_error error;
    *file = (baseline_file){.path = path, .is_stream = path && is_special(path)};
    return !path || check(ov2_baseline_read(path, &file->baseline, &error), path, &error);
}

bool open_baseline_to_update(baseline_file *file, const char *path) {
    *file = (baseline_file){.path = path,
                            .is_stream = path && (is_standard_output(path) || is_special(path))};
    if (!path) {
        return true;
    }
    if (!examine_beside(file, ".")) {
        complain("%s: cannot write: %s", path, describe_errno(errno));
        return false;
    }
    ov2_model_error error;
    file_data old = {0};
    file_facts facts;
    bool is_new = file->is_stream || !file_examine(path, &facts);
    ov2_status status = is_new || file_read(path, &old, &error)
                            ? ov2_baseline_read_memory(file->is_stream ? NULL : path, old.bytes,
                                                       old.size, &file->baseline, &error)
                            : error.status;
    free(old.bytes);
    return check(status, path, &error);
}

bool use_baselines(const baseline_file *known, baseline_file *updated, const char *path,
                   ov2_verdict *verdict) {
    ov2_model_error error;
    bool ok = !updated->baseline ||
              check(ov2_baseline_record(updated->baseline, verdict, &error), path, &error);
    updated->is_incomplete |= !ok;
    return (!known->baseline ||
            check(ov2_baseline_apply(known->baseline, verdict, &error), path, &error)) &&
           ok;
}

static int write_baseline(FILE *out, void *baseline) {
    ov2_sink sink = sink_of_stream(out);
    return ov2_baseline_write(baseline, &sink, NULL) == OV2_OK ? 0 : ENOMEM;
}

bool save_baseline(const baseline_file *file) {
    if (file->is_incomplete) {
        complain("%s: not written, since it would be incomplete", file->path);
        return false;
    }
    return !file->baseline || save_file(file->path, write_baseline, file->baseline);
}

void tell_of_absent_files(const baseline_file *file) {
    const char *first = NULL, *name;
    size_t count = 0;
    for (size_t i = 0; (name = ov2_baseline_model(file->baseline, i)); i++) {
        if (!strstr(name, SCENE_JOINT) && !examine_beside(file, name) && errno == ENOENT) {
            first = count++ ? first : name;
        }
    }
    if (count > 0) {
        complain("%s: note: it has entries for %zu file%s that cannot be found (%s%s); delete "
                 "their lines if they are gone for good",
                 file->path, count, plural(count), first, count > 1 ? ", ..." : "");
    }
}
