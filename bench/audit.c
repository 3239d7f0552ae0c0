/* The whole command, reading included, on generated OBJ files. */
#include "tests/support/crowds.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static const char path[] = "generated.obj";

static void write_sheet(FILE *out, size_t count) {
    size_t side = (size_t)ceil(sqrt((double)count / 2)), across = side + 1;
    for (size_t i = 0; i < 2 * across * across; i++) {
        ov2_vec2 at = sheet_vertex(i % across, i / across % across, side);
        fprintf(out, i < across * across ? "v %f %f 0\n" : "vt %f %f\n", at.x, at.y);
    }
    for (size_t i = 0; i < count; i++) {
        size_t a = i / 2 / side * across + i / 2 % side + 1;
        size_t b = a + 1 + i % 2 * across, c = a + across + 1 - i % 2;
        fprintf(out, "f %zu/%zu %zu/%zu %zu/%zu\n", a, a, b, b, c, c);
    }
}

static void write_model(crowd_kind kind, size_t count) {
    FILE *out = fopen(path, "w");
    if (out && kind == CROWD_SHEET) {
        write_sheet(out, count);
    }
    for (size_t i = 0; out && kind != CROWD_SHEET && i < 3 * count; i++) {
        ov2_vec2 at = crowd_corner(kind, count, i / 3, i % 3);
        fprintf(out, "v %.9f %.9f 0\nvt %.9f %.9f\n%s", at.x, at.y, at.x, at.y,
                i % 3 == 2 ? "f -3/-3 -2/-2 -1/-1\n" : "");
    }
    if (!out || fclose(out) != 0) {
        perror(path);
        exit(1);
    }
}

static double seconds(struct timeval time) {
    return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

/* The least user and system time of five runs. */
static void time_command(const char *program, const char *check, int expected_status) {
    double best = INFINITY;
    struct rusage usage;
    for (int attempt = 0; attempt < 5; attempt++) {
        fflush(stdout);
        pid_t child = fork();
        if (child == 0) {
            if (freopen("/dev/null", "w", stdout)) {
                execl(program, program, check, "--jobs", "1", path, (char *)NULL);
            }
            _exit(127);
        }
        int status;
        if (wait4(child, &status, 0, &usage) < 0 || !WIFEXITED(status) ||
            WEXITSTATUS(status) != expected_status) {
            fprintf(stderr, "%s %s did not exit with status %d\n", program, check, expected_status);
            exit(1);
        }
        best = fmin(best, seconds(usage.ru_utime) + seconds(usage.ru_stime));
    }
    printf("   %s %6.3f s %4ld MB", check, best, usage.ru_maxrss / 1024);
}

int main(int argc, char **argv) {
    if (argc != 2) {
        fputs("Usage: bench_audit PATH_OF_OVERLAP2D\n", stderr);
        return 2;
    }
    puts("\nwhole command, one thread: CPU time and peak memory");
    for (crowd_kind kind = 0; kind <= CROWD_HEAP; kind++) {
        size_t most = kind == CROWD_SHEET ? 1000000 : 100000;
        for (size_t count = most / 10; count <= most; count *= 10) {
            write_model(kind, count);
            printf("  %-8s %8zu triangles", crowd_name(kind), count);
            time_command(argv[1], "uv", kind >= CROWD_STACK);
            time_command(argv[1], "zfight", kind >= CROWD_STACK);
            putchar('\n');
        }
    }
    return remove(path);
}
