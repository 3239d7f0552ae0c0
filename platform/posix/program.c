#include "platform/program.h"

#include "platform/files.h"

#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

#ifdef __linux__
#include <sys/auxv.h>
#endif

static const char *own_path;

/* Otherwise a file would take a closed stream's number, and get its text. Writes to these fail. */
static void fill_closed_streams(void) {
    int spare;
    do {
        spare = open("/dev/null", O_RDONLY);
    } while (spare >= 0 && spare <= STDERR_FILENO);
    close(spare);
}

/* Linux's name for the running program lasts even if an upgrade removes its file. Under valgrind,
 * or when started by ld.so, that name is the other program's. */
static const char *find_own_path(const char *first_word) {
#ifdef __linux__
    static char real[PATH_SIZE];
    static const char running[] = "/proc/self/exe";
    const char *started =
        (const char *)getauxval(AT_EXECFN); /* NOLINT(performance-no-int-to-ptr) */
    file_facts a, b;
    if (started && path_resolve(started, real) && file_examine(real, &a)) {
        return file_examine(running, &b) && file_is_same(&a, &b) ? running : real;
    }
#endif
    return first_word;
}

bool program_start(int *count, char ***words) {
    fill_closed_streams();
    /* A limit on the size of files is then an ordinary failure to write. */
    signal(SIGXFSZ, SIG_IGN);
    own_path = find_own_path(*count > 0 ? **words : NULL);
    return true;
}

const char *program_path(void) {
    return own_path;
}

bool program_expands_wildcards(void) {
    return false;
}

bool stream_write(FILE *stream, const void *bytes, size_t size) {
    return fwrite(bytes, 1, size, stream) == size;
}

bool stream_is_terminal(FILE *stream) {
    return isatty(fileno(stream));
}

bool stream_takes_escapes(FILE *stream) {
    return stream_is_terminal(stream);
}

FILE *stream_open_temporary(void) {
    return tmpfile();
}
