/* Between our UTF-8 and errno, and the UTF-16 and error codes of Windows. */
#ifndef PLATFORM_WINDOWS_SYSTEM_H
#define PLATFORM_WINDOWS_SYSTEM_H

#include "platform/files.h"

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#define SHARE_ALL (FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE)

typedef struct wide_path {
    wchar_t text[PATH_SIZE + 8]; /* with room for a prefix or a wildcard */
} wide_path;

/* Absolute, and in the form that has no limit of 260 characters if it is near that. */
bool widen_path(const char *path, wide_path *out);

bool narrow_text(const wchar_t *text, char out[PATH_SIZE]);

/* Sets errno from the last error of Windows, and returns false. */
bool fail_as_windows(void);

/* Takes over a handle, which may be that of a failed CreateFile. The flags are _open's. */
FILE *stream_of_handle(HANDLE handle, int flags, const char *mode);

HANDLE handle_of_stream(FILE *stream);

/* What its folder says of a file. */
bool find_entry(const char *path, WIN32_FIND_DATAW *out);

#endif
