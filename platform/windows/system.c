#include "platform/windows/system.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <wchar.h>

enum {
    /* Leaves room under MAX_PATH for the name of a temporary file. */
    LONGEST_PLAIN_PATH = 220
};

static int errno_of(DWORD code) {
    switch (code) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_NAME:
    case ERROR_INVALID_DRIVE:
    case ERROR_BAD_PATHNAME:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME:
    case ERROR_NOT_READY:
        return ENOENT;
    case ERROR_DIRECTORY:
        return ENOTDIR;
    case ERROR_ACCESS_DENIED:
        return EACCES;
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION:
        return EBUSY;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS:
        return EEXIST;
    case ERROR_WRITE_PROTECT:
        return EROFS;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL:
        return ENOSPC;
    case ERROR_NOT_ENOUGH_MEMORY:
    case ERROR_OUTOFMEMORY:
        return ENOMEM;
    case ERROR_FILENAME_EXCED_RANGE:
    case ERROR_INSUFFICIENT_BUFFER:
        return ENAMETOOLONG;
    case ERROR_CANT_RESOLVE_FILENAME:
        return ELOOP;
    case ERROR_TOO_MANY_OPEN_FILES:
        return EMFILE;
    default:
        return EIO;
    }
}

bool fail_as_windows(void) {
    errno = errno_of(GetLastError());
    return false;
}

bool widen_path(const char *path, wide_path *out) {
    wide_path given, full;
    if (!*path) {
        errno = ENOENT;
        return false;
    }
    if (!MultiByteToWideChar(CP_UTF8, 0, path, -1, given.text, PATH_SIZE)) {
        return fail_as_windows();
    }
    DWORD length = GetFullPathNameW(given.text, PATH_SIZE, full.text, NULL);
    if (length == 0 || length >= PATH_SIZE) {
        errno = length ? ENAMETOOLONG : ENOENT;
        return false;
    }
    bool is_shared = full.text[0] == L'\\', has_prefix = is_shared && wcschr(L"?.", full.text[2]);
    bool needs_prefix = length > LONGEST_PLAIN_PATH && !has_prefix;
    const wchar_t *prefix = !needs_prefix ? L"" : is_shared ? L"\\\\?\\UNC" : L"\\\\?\\";
    size_t skipped = needs_prefix && is_shared;
    wmemcpy(out->text, prefix, wcslen(prefix));
    wmemcpy(out->text + wcslen(prefix), full.text + skipped, length + 1 - skipped);
    return true;
}

bool narrow_text(const wchar_t *text, char out[PATH_SIZE]) {
    return WideCharToMultiByte(CP_UTF8, 0, text, -1, out, PATH_SIZE, NULL, NULL) ||
           fail_as_windows();
}

FILE *stream_of_handle(HANDLE handle, int flags, const char *mode) {
    if (handle == INVALID_HANDLE_VALUE) {
        fail_as_windows();
        return NULL;
    }
    int descriptor = _open_osfhandle((intptr_t)handle, flags | _O_BINARY);
    FILE *stream = descriptor < 0 ? NULL : _fdopen(descriptor, mode);
    if (!stream) {
        (void)(descriptor < 0 ? CloseHandle(handle) : _close(descriptor));
        errno = EMFILE;
    }
    return stream;
}

HANDLE handle_of_stream(FILE *stream) {
    return (HANDLE)_get_osfhandle(_fileno(stream)); /* NOLINT(performance-no-int-to-ptr) */
}

bool find_entry(const char *path, WIN32_FIND_DATAW *out) {
    wide_path wide;
    if (!widen_path(path, &wide)) {
        return false;
    }
    HANDLE search = FindFirstFileW(wide.text, out);
    return search == INVALID_HANDLE_VALUE ? fail_as_windows() : FindClose(search);
}
