/* The connection is a socket, since writing to a pipe that has lost its reader raises a signal,
 * and a library may not catch one. It is the child's standard input. */
#include "platform/process.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

/* A child that inherited another's end would hide that one's death. Where a socket cannot be born
 * closed on exec, the spawn closes all that it does not name. */
#ifdef __APPLE__
#define SOCKET_FLAGS 0
#define SPAWN_FLAGS POSIX_SPAWN_CLOEXEC_DEFAULT
#else
#define SOCKET_FLAGS SOCK_CLOEXEC
#define SPAWN_FLAGS 0
#endif

extern char **environ;

/* Returns 0, or an errno. The limit on CPU time is a signal, so none may be blocked. */
static int spawn(pid_t *id, const char *program, const char *argument, int connection,
                 posix_spawn_file_actions_t *actions) {
    posix_spawnattr_t attributes;
    int fault = posix_spawnattr_init(&attributes);
    if (fault) {
        return fault;
    }
    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | SPAWN_FLAGS);
    char *words[] = {(char *)program, (char *)argument, NULL};
    fault = posix_spawn_file_actions_adddup2(actions, connection, STDIN_FILENO);
    for (int stream = STDOUT_FILENO; !fault && stream <= STDERR_FILENO; stream++) {
        fault = posix_spawn_file_actions_addopen(actions, stream, "/dev/null", O_WRONLY, 0);
    }
    fault = fault ? fault : posix_spawnp(id, program, actions, &attributes, words, environ);
    posix_spawnattr_destroy(&attributes);
    return fault;
}

bool process_start(process *child, const char *program, const char *argument) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCKET_FLAGS, 0, ends) != 0) {
        return false;
    }
    pid_t id = 0;
    posix_spawn_file_actions_t actions;
    int fault = posix_spawn_file_actions_init(&actions);
    if (!fault) {
        fault = spawn(&id, program, argument, ends[1], &actions);
        posix_spawn_file_actions_destroy(&actions);
    }
    close(ends[1]);
    if (fault) {
        close(ends[0]);
    }
    *child = (process){id, ends[0]};
    errno = fault;
    return !fault;
}

bool process_send(const process *other, const void *bytes, size_t size) {
    for (size_t sent = 0; sent < size;) {
        ssize_t count =
            send(other->connection, (const char *)bytes + sent, size - sent, MSG_NOSIGNAL);
        if (count < 0 && errno != EINTR) {
            return false;
        }
        sent += count < 0 ? 0 : (size_t)count;
    }
    return true;
}

bool process_receive(const process *other, void *bytes, size_t most, int milliseconds,
                     size_t *count) {
    *count = 0;
    int ready = poll(&(struct pollfd){.fd = other->connection, .events = POLLIN}, 1, milliseconds);
    if (ready <= 0) {
        return ready == 0 || errno == EINTR;
    }
    ssize_t received = recv(other->connection, bytes, most, 0);
    *count = received < 0 ? 0 : (size_t)received;
    return received > 0 || (received < 0 && errno == EINTR);
}

bool process_end(const process *child, bool kills) {
    if (kills) {
        kill(child->id, SIGKILL);
    }
    close(child->connection);
    int status = 0;
    while (waitpid(child->id, &status, 0) < 0 && errno == EINTR) {
    }
    return WIFSIGNALED(status) && WTERMSIG(status) == SIGXCPU;
}

static void lower_limit(int resource, uint64_t most) {
    struct rlimit limit;
    if (getrlimit(resource, &limit) == 0 && most < limit.rlim_cur) {
        limit.rlim_cur = (rlim_t)most;
        setrlimit(resource, &limit);
    }
}

/* The limit counts all that is mapped already, which only Linux tells. */
static void limit_memory(uint64_t bytes) {
    char pages[32] = {0};
    int file = open("/proc/self/statm", O_RDONLY);
    if (file < 0) {
        return;
    }
    if (read(file, pages, sizeof pages - 1) > 0) {
        lower_limit(RLIMIT_AS, strtoull(pages, NULL, 10) * (uint64_t)sysconf(_SC_PAGESIZE) + bytes);
    }
    close(file);
}

/* A crash must end it quietly, with no core file and no sanitizer's handler. */
void process_confine(uint64_t bytes, uint64_t seconds) {
    static const int fatal[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGXCPU};
    for (size_t i = 0; i < sizeof fatal / sizeof *fatal; i++) {
        signal(fatal[i], SIG_DFL);
    }
    lower_limit(RLIMIT_CORE, 0);
    lower_limit(RLIMIT_CPU, seconds);
    limit_memory(bytes);
}
