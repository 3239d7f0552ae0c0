#include "cli/audit/progress.h"

#include "platform/program.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A quicker file would only make the bar flash. */
static const double seconds_before_showing = 0.3;
static const double seconds_between_draws = 0.1;
static const double share_for_reading = 0.25;

static const char full_bar[] = "####################";

/* The cursor goes back to the start, so that output through a pipe covers the bar. */
static void draw(progress *bar, const char *step) {
    char files[96] = "";
    if (bar->total > 1) {
        snprintf(files, sizeof files, "%zu of %zu files, %zu failed%s", bar->done, bar->total,
                 bar->failed, *step ? "; " : "");
    }
    double width = sizeof full_bar - 1;
    int filled = (int)(width * ((double)bar->done + bar->share) / (double)bar->total);
    fprintf(stderr, "%s[%-*.*s] %s%s\r", bar->drawn ? "\033[K" : "", (int)width, filled, full_bar,
            files, step);
    fflush(stderr);
    bar->drawn = true;
}

void start_progress(progress *bar, size_t total) {
    const char *terminal = getenv("TERM");
    bool can_erase = stream_takes_escapes(stderr) && !(terminal && !strcmp(terminal, "dumb"));
    *bar = (progress){.guard = can_erase ? monitor_create() : NULL, .total = total};
    draw_progress(bar, 0, 0);
}

void draw_progress(progress *bar, size_t done, size_t failed) {
    if (!bar->guard) {
        return;
    }
    monitor_lock(bar->guard);
    bar->done = done;
    bar->failed = failed;
    bar->share = bar->drawn_at = 0;
    bar->paused = false;
    if (bar->total > 1 && done < bar->total) {
        draw(bar, "");
    }
    monitor_unlock(bar->guard);
}

void draw_file_progress(progress *bar, size_t file, double seconds, bool is_read, double done) {
    if (!bar->guard || seconds < seconds_before_showing) {
        return;
    }
    monitor_lock(bar->guard);
    if (file == bar->done && !bar->paused && seconds >= bar->drawn_at + seconds_between_draws) {
        double share =
            is_read ? share_for_reading + (1 - share_for_reading) * done : share_for_reading * done;
        bar->share = fmax(bar->share, share);
        bar->drawn_at = seconds;
        char step[64];
        snprintf(step, sizeof step, "%s, %d%% after %.0f s", is_read ? "checking" : "reading",
                 (int)(100 * bar->share), floor(seconds));
        draw(bar, step);
    }
    monitor_unlock(bar->guard);
}

void erase_progress(progress *bar) {
    if (!bar->guard) {
        return;
    }
    monitor_lock(bar->guard);
    if (bar->drawn) {
        fputs("\033[K", stderr);
        fflush(stderr);
    }
    bar->drawn = false;
    bar->paused = true;
    monitor_unlock(bar->guard);
}

void free_progress(progress *bar) {
    monitor_free(bar->guard);
}
