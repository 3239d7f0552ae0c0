#include "platform/program.h"

#include "platform/windows/system.h"

#include <fcntl.h>
#include <io.h>
#include <shellapi.h>
#include <stdlib.h>

/* The console outlives the program, so it gets its code page back. 0 if there is no console. */
static UINT former_code_page;

static void restore_console(void) {
    if (former_code_page) {
        fflush(stdout);
        SetConsoleOutputCP(former_code_page);
    }
}

static BOOL WINAPI restore_at_interruption(DWORD event) {
    (void)event;
    SetConsoleOutputCP(former_code_page);
    return FALSE;
}

static void prepare_streams(void) {
    _setmode(_fileno(stdin), _O_BINARY);
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    if (stream_is_terminal(stdout) || stream_is_terminal(stderr)) {
        former_code_page = GetConsoleOutputCP();
        atexit(restore_console);
        SetConsoleCtrlHandler(restore_at_interruption, TRUE);
        SetConsoleOutputCP(CP_UTF8);
    }
}

static char *narrow_word(const wchar_t *word) {
    int size = WideCharToMultiByte(CP_UTF8, 0, word, -1, NULL, 0, NULL, NULL);
    char *text = malloc((size_t)size);
    if (text) {
        WideCharToMultiByte(CP_UTF8, 0, word, -1, text, size, NULL, NULL);
    }
    return text;
}

/* The words that main gets have lost every character that the system's code page lacks. */
bool program_start(int *count, char ***words) {
    prepare_streams();
    wchar_t **wide = CommandLineToArgvW(GetCommandLineW(), count);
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
