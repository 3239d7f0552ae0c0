#include "platform/windows/system.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>

/* Asking for no access works for a folder too, and for a file that another program has locked. */
static HANDLE open_to_examine(const char *path) {
    wide_path wide;
    if (!widen_path(path, &wide)) {
        return NULL;
    }
    HANDLE handle =
        CreateFileW(wide.text, 0, SHARE_ALL, NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    if (handle == INVALID_HANDLE_VALUE) {
        fail_as_windows();
        return NULL;
    }
    return handle;
}

/* Some network and cloud drives number no file, or all alike. The real path then tells them apart.
 */
static uint64_t hash_real_path(HANDLE handle) {
    wide_path real;
    DWORD length = GetFinalPathNameByHandleW(handle, real.text, PATH_SIZE, 0);
    uint64_t hash = 0xcbf29ce484222325u;
    for (DWORD i = 0; length < PATH_SIZE && i < length; i++) {
        hash = (hash ^ real.text[i]) * 0x100000001b3u;
    }
    return hash;
}

static bool examine(HANDLE handle, file_facts *out) {
    if (GetFileType(handle) != FILE_TYPE_DISK) {
        *out = (file_facts){.kind = FILE_KIND_SPECIAL};
        return true;
    }
    BY_HANDLE_FILE_INFORMATION facts;
    if (!GetFileInformationByHandle(handle, &facts)) {
        return fail_as_windows();
    }
    uint64_t number = (uint64_t)facts.nFileIndexHigh << 32 | facts.nFileIndexLow;
    /* On ReFS, as on a Dev Drive, only the longer number is unique. */
    FILE_ID_INFO longer;
    if (GetFileInformationByHandleEx(handle, FileIdInfo, &longer, sizeof longer)) {
        uint64_t halves[2];
        memcpy(halves, &longer.FileId, sizeof halves);
        number = halves[0] ^ halves[1] * 0x9e3779b97f4a7c15u;
    }
    *out = (file_facts){
        facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? FILE_KIND_FOLDER : FILE_KIND_REGULAR,
        (uint64_t)facts.nFileSizeHigh << 32 | facts.nFileSizeLow, facts.dwVolumeSerialNumber,
        number == 0 || number == UINT64_MAX ? hash_real_path(handle) : number};
    return true;
}

bool file_examine(const char *path, file_facts *out) {
    *out = (file_facts){0};
    HANDLE handle = open_to_examine(path);
    bool known = handle && examine(handle, out);
    if (handle) {
        CloseHandle(handle);
    }
    return known;
}

bool file_examine_stream(FILE *stream, file_facts *out) {
    *out = (file_facts){0};
    return examine(handle_of_stream(stream), out);
}

/* The program that exported the file may still have it open. */
FILE *file_open_to_read(const char *path) {
    wide_path wide;
    if (!widen_path(path, &wide)) {
        return NULL;
    }
    DWORD attributes = GetFileAttributesW(wide.text);
    if (attributes != INVALID_FILE_ATTRIBUTES && attributes & FILE_ATTRIBUTE_DIRECTORY) {
        errno = EISDIR;
        return NULL;
    }
    HANDLE handle = CreateFileW(wide.text, GENERIC_READ, SHARE_ALL, NULL, OPEN_EXISTING, 0, NULL);
    return stream_of_handle(handle, _O_RDONLY, "rb");
}

bool file_seek(FILE *stream, uint64_t offset) {
    return _fseeki64(stream, (int64_t)offset, SEEK_SET) == 0;
}

/* "//?/C:/a" is "C:/a", and "//?/UNC/server/a" is "//server/a". */
static void drop_prefix(char *path) {
    bool is_shared = !strncmp(path, "//?/UNC/", 8);
    const char *rest = is_shared ? path + 8 : !strncmp(path, "//?/", 4) ? path + 4 : path;
    memmove(path + (is_shared ? 2 : 0), rest, strlen(rest) + 1);
}

bool path_resolve(const char *path, char real[PATH_SIZE]) {
    HANDLE handle = open_to_examine(path);
    if (!handle) {
        return false;
    }
    wide_path wide;
    DWORD length = GetFinalPathNameByHandleW(handle, wide.text, PATH_SIZE, 0);
    CloseHandle(handle);
    /* Some RAM disks and virtual drives cannot say. They have no links either. */
    bool is_final = length > 0 && length < PATH_SIZE;
    if (!(is_final || widen_path(path, &wide)) || !narrow_text(wide.text, real)) {
        return false;
    }
    path_respell_separators(real);
    drop_prefix(real);
    return true;
}
