/* The new file is marked for deletion until it is whole. So the system removes it if the program
 * ends first, in whatever way. */
#include "platform/whole_file.h"

#include "platform/windows/system.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>

enum {
    MOST_NAMES_TRIED = 100,
    MOST_RENAMES_TRIED = 20,
    MILLISECONDS_BETWEEN_RENAMES = 50
};

bool find_file_to_write(const char *path, char target[PATH_SIZE]) {
    wide_path wide;
    if (path_resolve(path, target)) {
        return true;
    }
    if (!widen_path(path, &wide) || !narrow_text(wide.text, target)) {
        return false;
    }
    path_respell_separators(target);
    return true;
}

static bool mark_for_deletion(FILE *stream, bool marked) {
    FILE_DISPOSITION_INFO disposition = {marked};
    return SetFileInformationByHandle(handle_of_stream(stream), FileDispositionInfo, &disposition,
                                      sizeof disposition) ||
           fail_as_windows();
}

static FILE *create_beside(const char *target, wide_path *made) {
    const char *slash = strrchr(target, '/');
    int folder_length = slash ? (int)(slash + 1 - target) : 0;
    for (int tried = 0; tried < MOST_NAMES_TRIED; tried++) {
        char path[PATH_SIZE + 32];
        snprintf(path, sizeof path, "%.*s.overlap2d-%lu-%d", folder_length, target,
                 GetCurrentProcessId(), tried);
        if (!widen_path(path, made)) {
            return NULL;
        }
        HANDLE handle = CreateFileW(made->text, GENERIC_WRITE | DELETE, 0, NULL, CREATE_NEW,
                                    FILE_ATTRIBUTE_NORMAL, NULL);
        FILE *out = stream_of_handle(handle, _O_WRONLY, "wb");
        if (out || errno != EEXIST) {
            return out;
        }
    }
    return NULL;
}

/* A virus scanner may hold either file for a moment. ReplaceFile would keep the old file's own
 * permissions, but it takes several steps, and can fail with neither file in place. */
static bool put_in_place(const wide_path *made, const wide_path *target) {
    for (int tried = 1; !MoveFileExW(made->text, target->text, MOVEFILE_REPLACE_EXISTING);
         tried++) {
        fail_as_windows();
        if (tried == MOST_RENAMES_TRIED || (errno != EBUSY && errno != EACCES)) {
            return false;
        }
        Sleep(MILLISECONDS_BETWEEN_RENAMES);
    }
    return true;
}

static int write_and_rename(const char *path, bool exists, file_writer *writer, void *context) {
    char target[PATH_SIZE];
    wide_path wide_target, made;
    if (!find_file_to_write(path, target) || !widen_path(target, &wide_target)) {
        return errno;
    }
    if (exists && GetFileAttributesW(wide_target.text) & FILE_ATTRIBUTE_READONLY) {
        return EACCES;
    }
    FILE *out = create_beside(target, &made);
    if (!out) {
        return errno;
    }
    bool is_marked = mark_for_deletion(out, true);
    int fault = fill_file(out, writer, context);
    if (!fault && !((FlushFileBuffers(handle_of_stream(out)) || fail_as_windows()) &&
                    (!is_marked || mark_for_deletion(out, false)))) {
        fault = errno;
    }
    fault = close_file(out, fault);
    if (!fault && !put_in_place(&made, &wide_target)) {
        fault = errno;
    }
    if (fault) {
        DeleteFileW(made.text);
    }
    return fault;
}

static int write_device(const char *path, file_writer *writer, void *context) {
    wide_path wide;
    if (!widen_path(path, &wide)) {
        return errno;
    }
    HANDLE handle = CreateFileW(wide.text, GENERIC_WRITE, SHARE_ALL, NULL, OPEN_EXISTING, 0, NULL);
    FILE *out = stream_of_handle(handle, _O_WRONLY, "wb");
    return out ? close_file(out, fill_file(out, writer, context)) : errno;
}

int write_whole_file(const char *path, file_writer *writer, void *context) {
    file_facts old;
    bool exists = file_examine(path, &old);
    if (!exists && errno != ENOENT) {
        return errno;
    }
    return !exists || old.kind == FILE_KIND_REGULAR
               ? write_and_rename(path, exists, writer, context)
           : old.kind == FILE_KIND_FOLDER ? EISDIR
                                          : write_device(path, writer, context);
}
