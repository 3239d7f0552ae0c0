#include "platform/whole_file.h"

#include <errno.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    MOST_LINKS = 40,
    SIGNAL_COUNT = 4
};

static const int watched_signals[SIGNAL_COUNT] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};

static _Atomic(const char *) unfinished_path;

static void remove_and_die(int number) {
    const char *path = unfinished_path;
    if (path) {
        unlink(path);
    }
    signal(number, SIG_DFL);
    raise(number);
}

/* A signal that is ignored, as under nohup, stays so. */
static void watch_signals(struct sigaction *before) {
    for (size_t i = 0; i < SIGNAL_COUNT; i++) {
        sigaction(watched_signals[i], NULL, &before[i]);
        bool ignore = before[i].sa_handler == SIG_IGN;
        struct sigaction action = {.sa_handler = ignore ? SIG_IGN : remove_and_die};
        sigemptyset(&action.sa_mask);
        sigaction(watched_signals[i], &action, NULL);
    }
}

static void restore_signals(const struct sigaction *before) {
    for (size_t i = 0; i < SIGNAL_COUNT; i++) {
        sigaction(watched_signals[i], &before[i], NULL);
    }
}

/* No signal may come between making the file and noting its name. */
static int create_unfinished(char *pattern) {
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    int descriptor = mkstemp(pattern);
    unfinished_path = descriptor < 0 ? NULL : pattern;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return descriptor;
}

/* Puts a name in place of the path's last part. */
static bool rename_in(char path[PATH_SIZE], const char *name) {
    const char *slash = name[0] == '/' ? NULL : strrchr(path, '/');
    size_t start = slash ? (size_t)(slash + 1 - path) : 0;
    errno = ENAMETOOLONG;
    return (size_t)snprintf(path + start, PATH_SIZE - start, "%s", name) < PATH_SIZE - start;
}

/* Unlike realpath, this follows a link to a file that does not exist yet. */
bool find_file_to_write(const char *path, char target[PATH_SIZE]) {
    target[0] = '\0';
    bool fits = rename_in(target, path);
    for (int links = 0; fits && links < MOST_LINKS; links++) {
        char next[PATH_SIZE];
        ssize_t length = readlink(target, next, sizeof next - 1);
        if (length <= 0) {
            break;
        }
        next[length] = '\0';
        fits = rename_in(target, next);
    }
    return fits;
}

/* As far as the user may, and the file system has owners and permissions. */
static void set_permissions(int descriptor, const struct stat *old) {
    if (!old) {
        mode_t mask = umask(0);
        umask(mask);
        fchmod(descriptor, 0666 & ~mask);
        return;
    }
    bool same_group = fchown(descriptor, old->st_uid, old->st_gid) == 0 ||
                      fchown(descriptor, (uid_t)-1, old->st_gid) == 0;
    fchmod(descriptor, old->st_mode & (same_group ? 0777 : 0707));
}

static int write_and_rename(char *temporary, const char *target, const struct stat *old,
                            file_writer *writer, void *context) {
    int descriptor = create_unfinished(temporary);
    if (descriptor < 0) {
        return errno;
    }
    set_permissions(descriptor, old);
    FILE *out = fdopen(descriptor, "wb");
    int fault = out ? fill_file(out, writer, context) : errno;
    if (out) {
        fault = close_file(out, fault || fsync(descriptor) == 0 ? fault : errno);
    } else {
        close(descriptor);
    }
    if (!fault && rename(temporary, target) != 0) {
        fault = errno;
    }
    if (fault) {
        unlink(temporary);
    }
    unfinished_path = NULL;
    return fault;
}

int write_whole_file(const char *path, file_writer *writer, void *context) {
    struct stat old;
    bool exists = stat(path, &old) == 0;
    /* Renaming would replace even a file that is read-only. */
    if (exists ? access(path, W_OK) != 0 : errno != ENOENT) {
        return errno;
    }
    if (exists && !S_ISREG(old.st_mode)) {
        FILE *out = fopen(path, "wb");
        return out ? close_file(out, fill_file(out, writer, context)) : errno;
    }
    char target[PATH_SIZE], temporary[PATH_SIZE];
    if (!find_file_to_write(path, target) ||
        !rename_in(memcpy(temporary, target, strlen(target) + 1), ".overlap2d-XXXXXX")) {
        return errno;
    }
    struct sigaction before[SIGNAL_COUNT];
    watch_signals(before);
    int fault = write_and_rename(temporary, target, exists ? &old : NULL, writer, context);
    restore_signals(before);
    return fault;
}
