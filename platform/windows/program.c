#include "platform/program.h"

#include "platform/windows/system.h"

#include <fcntl.h>
#include <io.h>
#include <shellapi.h>
#include <stdlib.h>
#include <string.h>

enum {
    CONSOLE_PIECE_SIZE = 4096
};

static char *narrow_word(const wchar_t *word) {
    int size = WideCharToMultiByte(CP_UTF8, 0, word, -1, NULL, 0, NULL, NULL);
    char *text = malloc((size_t)size);
    if (text) {
        WideCharToMultiByte(CP_UTF8, 0, word, -1, text, size, NULL, NULL);
    }
    return text;
}

/* PowerShell completes a folder as ".\My Models\", where the last quote would count as escaped. No
 * path has a quote in it, so one that ends a word is taken to close it. The caller frees the copy.
 */
static wchar_t *mend_closing_quotes(const wchar_t *line) {
    wchar_t *mended = calloc(wcslen(line) + 1, 2 * sizeof *mended), *end = mended;
    bool is_quoted = false;
    for (size_t backslashes = 0; mended && *line; line++) {
        bool is_escaped = backslashes % 2 == 1;
        if (*line == L'"' && is_escaped && is_quoted && (line[1] == L' ' || !line[1])) {
            *end++ = L'\\';
            is_escaped = false;
        }
        is_quoted ^= *line == L'"' && !is_escaped;
        backslashes = *line == L'\\' ? backslashes + 1 : 0;
        *end++ = *line;
    }
    return mended;
}

/* The words that main gets have lost every character that the system's code page lacks. */
bool program_start(int *count, char ***words) {
    _setmode(_fileno(stdin), _O_BINARY);
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    wchar_t *line = mend_closing_quotes(GetCommandLineW());
    wchar_t **wide = line ? CommandLineToArgvW(line, count) : NULL;
    free(line);
    *words = wide ? calloc((size_t)*count + 1, sizeof **words) : NULL;
    bool ok = *words;
    for (int i = 0; ok && i < *count; i++) {
        (*words)[i] = narrow_word(wide[i]);
        ok = (*words)[i];
    }
    LocalFree(wide);
    return ok;
}

const char *program_path(void) {
    return NULL;
}

bool program_expands_wildcards(void) {
    return true;
}

/* The bytes at the end of a text that are only the start of a character. */
static size_t count_unfinished(const char *text, size_t size) {
    for (size_t back = 1; back <= size && back < 4; back++) {
        uint8_t byte = (uint8_t)text[size - back];
        if ((byte & 0xc0) != 0x80) {
            return 1u + (byte >= 0xc0) + (byte >= 0xe0) + (byte >= 0xf0) > back ? back : 0;
        }
    }
    return 0;
}

/* A console would read bytes in its own code page, so it is given UTF-16. A character that one call
 * leaves unfinished waits for the next. */
static bool write_to_console(HANDLE console, const char *bytes, size_t size) {
    static char piece[CONSOLE_PIECE_SIZE];
    static size_t held;
    while (size > 0) {
        size_t taken = size < sizeof piece - held ? size : sizeof piece - held;
        memcpy(piece + held, bytes, taken);
        bytes += taken;
        size -= taken;
        size_t all = held + taken;
        held = count_unfinished(piece, all);
        wchar_t wide[CONSOLE_PIECE_SIZE];
        int count = MultiByteToWideChar(CP_UTF8, 0, piece, (int)(all - held), wide, sizeof piece);
        memmove(piece, piece + all - held, held);
        DWORD written;
        if (count > 0 && !WriteConsoleW(console, wide, (DWORD)count, &written, NULL)) {
            return fail_as_windows();
        }
    }
    return true;
}

bool stream_write(FILE *stream, const void *bytes, size_t size) {
    return stream_is_terminal(stream)
               ? fflush(stream) == 0 && write_to_console(handle_of_stream(stream), bytes, size)
               : fwrite(bytes, 1, size, stream) == size;
}

/* _isatty is true of NUL as well. */
bool stream_is_terminal(FILE *stream) {
    DWORD mode;
    return GetConsoleMode(handle_of_stream(stream), &mode);
}

bool stream_takes_escapes(FILE *stream) {
    DWORD mode;
    HANDLE console = handle_of_stream(stream);
    return GetConsoleMode(console, &mode) &&
           SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

/* tmpfile may choose the root of the drive, where users cannot write. */
FILE *stream_open_temporary(void) {
    wchar_t folder[MAX_PATH + 1], path[MAX_PATH];
    if (!GetTempPathW(MAX_PATH + 1, folder) || !GetTempFileNameW(folder, L"ov2", 0, path)) {
        fail_as_windows();
        return NULL;
    }
    HANDLE handle = CreateFileW(path, GENERIC_READ | GENERIC_WRITE, 0, NULL, CREATE_ALWAYS,
                                FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE, NULL);
    return stream_of_handle(handle, _O_RDWR, "w+b");
}
