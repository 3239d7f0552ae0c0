/* The model is saved last, so that it never names a file that is not there yet. All before it are
 * new, so a failure can take them away again. */
#include "cli/audit/fixed_files.h"

#include "cli/streams.h"
#include "platform/folders.h"
#include "platform/program.h"
#include "support/path.h"

#include <stdlib.h>
#include <string.h>

typedef struct saver {
    pool *memory;
    list made; /* const char *: files and folders, in order */
} saver;

static int write_bytes(FILE *out, void *context) {
    const ov2_fixed_file *file = context;
    stream_write(out, file->bytes, file->size);
    return 0;
}

/* A copy of the path's start, with room to note it. NULL when out of memory. */
static char *prepare_path(saver *work, const char *path, size_t length) {
    char *copy = work->memory && list_reserve(&work->made, 1, sizeof path)
                     ? pool_allocate(work->memory, length + 1, 1)
                     : NULL;
    if (!copy) {
        complain("out of memory");
    }
    return copy ? memcpy(copy, path, length) : NULL;
}

/* Those after the model's own, whose path has `known` bytes. */
static bool make_folders(saver *work, const char *path, size_t known) {
    for (const char *slash = path + known; (slash = strchr(slash, '/')); slash++) {
        const char *folder = prepare_path(work, path, (size_t)(slash - path));
        file_facts facts;
        if (!folder) {
            return false;
        }
        if (file_examine(folder, &facts)) {
            continue;
        }
        if (!folder_create(folder)) {
            complain("%s: cannot make the folder: %s", folder, describe_errno(errno));
            return false;
        }
        list_push_text(&work->made, folder);
    }
    return true;
}

static bool save_beside(saver *work, const ov2_fixed_file *file, const char *model) {
    const char *path = NULL;
    return make_folders(work, file->path, (size_t)(path_file_name(model) - model)) &&
           (path = prepare_path(work, file->path, strlen(file->path))) &&
           save_file(path, write_bytes, (void *)file) && list_push_text(&work->made, path);
}

bool save_fixed_files(const ov2_fix *fix) {
    size_t last = 0;
    while (ov2_fix_output(fix, last + 1)) {
        last++;
    }
    const ov2_fixed_file *model = ov2_fix_output(fix, last);
    saver work = {.memory = pool_create()};
    bool ok = true;
    for (size_t i = 0; ok && i < last; i++) {
        ok = save_beside(&work, ov2_fix_output(fix, i), model->path);
    }
    ok = ok && save_file(model->path, write_bytes, (void *)model);
    for (size_t i = work.made.count; !ok && i-- > 0;) {
        folder_remove_entry(((const char **)work.made.items)[i]);
    }
    free(work.made.items);
    pool_free(work.memory);
    return ok;
}
