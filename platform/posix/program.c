#include "platform/program.h"

#include "platform/files.h"

#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

static const char *own_path;

/* Otherwise a file would take a closed stream's number, and get its text. Writes to these fail. */
static void fill_closed_streams(void) {
    int spare;
    do {
        spare = open("/dev/null", O_RDONLY);
    } while (spare >= 0 && spare <= STDERR_FILENO);
    close(spare);
}

bool program_start(int *count, char ***words) {
    static char real[PATH_SIZE];
    fill_closed_streams();
    /* A limit on the size of files is then an ordinary failure to write. */
    signal(SIGXFSZ, SIG_IGN);
    /* Without /proc, the name that started this program starts it again. */
    own_path = path_resolve("/proc/self/exe", real) ? real : *count > 0 ? **words : NULL;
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
