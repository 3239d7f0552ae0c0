#include "platform/folders.h"

#include "platform/windows/system.h"

#include <errno.h>

bool folder_list(const char *path, name_taker *take, void *context) {
    char pattern[PATH_SIZE + 2], name[PATH_SIZE];
    snprintf(pattern, sizeof pattern, "%s%s*", path,
             path[0] && path[1] == ':' && !path[2] ? "" : "/");
    wide_path wide;
    if (!widen_path(pattern, &wide)) {
        return false;
    }
    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileW(wide.text, &entry);
    if (search == INVALID_HANDLE_VALUE) {
        /* An empty drive has not even "." to find. */
        return GetLastError() == ERROR_FILE_NOT_FOUND || fail_as_windows();
    }
    bool taken;
    do {
        /* These are the likes of $RECYCLE.BIN and System Volume Information. */
        const DWORD protected = FILE_ATTRIBUTE_HIDDEN | FILE_ATTRIBUTE_SYSTEM;
        taken = (entry.dwFileAttributes & protected) == protected ||
                (narrow_text(entry.cFileName, name) && take(context, name));
    } while (taken && FindNextFileW(search, &entry));
    errno = ENOMEM;
    bool listed = taken && (GetLastError() == ERROR_NO_MORE_FILES || fail_as_windows());
    FindClose(search);
    return listed;
}

/* OneDrive's folders are reparse points too, but they stand for no other name. */
bool folder_entry_is_link(const char *path, bool *is_link) {
    WIN32_FIND_DATAW entry;
    bool exists = find_entry(path, &entry);
    *is_link = exists && entry.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT &&
               IsReparseTagNameSurrogate(entry.dwReserved0);
    return exists;
}

bool folder_create(const char *path) {
    wide_path wide;
    return widen_path(path, &wide) && (CreateDirectoryW(wide.text, NULL) || fail_as_windows());
}

bool folder_remove_entry(const char *path) {
    wide_path wide;
    return widen_path(path, &wide) &&
           (DeleteFileW(wide.text) || RemoveDirectoryW(wide.text) || fail_as_windows());
}
