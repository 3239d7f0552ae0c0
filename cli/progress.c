#include "cli/progress.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char full_bar[] = "####################";

progress start_progress(size_t total) {
    const char *terminal = getenv("TERM");
    bool can_erase = isatty(STDERR_FILENO) && !(terminal && !strcmp(terminal, "dumb"));
    progress bar = {.total = total, .wanted = total > 1 && can_erase};
    draw_progress(&bar, 0, 0);
    return bar;
}

/* The cursor goes back to the start, so that output through a pipe covers the bar. */
void draw_progress(progress *bar, size_t done, size_t failed) {
    if (bar->wanted && done < bar->total) {
        size_t width = sizeof full_bar - 1;
        fprintf(stderr, "[%-*.*s] %zu of %zu files, %zu failed\r", (int)width,
                (int)(width * done / bar->total), full_bar, done, bar->total, failed);
        bar->drawn = true;
    }
}

void erase_progress(progress *bar) {
    if (bar->drawn) {
        fputs("\033[K", stderr);
        bar->drawn = false;
    }
}
