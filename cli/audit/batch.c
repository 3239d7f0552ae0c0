/* Each worker takes the next file. A worker that has to wait, or has nothing left, lends its core
 * to the audits in progress, so that one large file still runs on all of them. */
#include "cli/audit/batch.h"

#include "platform/scheduler.h"
#include "platform/threads.h"

#include <stdlib.h>

/* Files that are started and not yet handed over keep within these, except for the oldest. */
enum {
    MOST_FILES_HELD = 1024,
    MOST_FACES_HELD = 2000000,
    BYTES_IN_A_FACE = 32 /* for a guess, until the file is read */
};

typedef struct slot {
    model_file file;
    size_t faces;
    bool ended;
} slot;

typedef struct batch {
    audit_settings settings;
    const input *inputs;
    size_t count;
    progress *bar;
    file_taker *take;
    void *context;
    atomic_long spare_cores;

    monitor *guard; /* over the rest; it wakes those who wait for room */
    size_t oldest, next, faces_held;
    bool handing_over;
    slot slots[MOST_FILES_HELD];
} batch;

static void wait_for_room(batch *work) {
    work->spare_cores++;
    monitor_wait(work->guard);
    work->spare_cores--;
}

static size_t guess_faces(const batch *work, size_t file) {
    return work->inputs[file].size / BYTES_IN_A_FACE;
}

static bool has_room_for_next(const batch *work) {
    return work->next == work->oldest ||
           (work->next - work->oldest < MOST_FILES_HELD &&
            work->faces_held + guess_faces(work, work->next) <= MOST_FACES_HELD);
}

/* The z-fight check holds a copy of each face wherever it is placed. */
static size_t count_faces(const ov2_scene *scene) {
    size_t stored = 0, placed = 0;
    for (size_t i = 0; i < scene->mesh_count; i++) {
        stored += scene->meshes[i].face_count;
    }
    for (size_t i = 0; i < scene->instance_count; i++) {
        placed += scene->meshes[scene->instances[i].mesh].face_count;
    }
    return stored > placed ? stored : placed;
}

static void set_faces(batch *work, slot *held, size_t faces) {
    work->faces_held += faces - held->faces;
    if (faces < held->faces) {
        monitor_wake_all(work->guard);
    }
    held->faces = faces;
}

/* This and the next are called with the lock, and give it up while they work. */
static void check_next(batch *work) {
    size_t file = work->next++;
    slot *held = &work->slots[file % MOST_FILES_HELD];
    set_faces(work, held, guess_faces(work, file));
    monitor_unlock(work->guard);
    held->file = (model_file){&work->settings, &work->inputs[file], file, .bar = work->bar};
    bool read = read_model_file(&held->file);
    size_t faces = read ? count_faces(ov2_model_scene(held->file.model)) : 0;
    monitor_lock(work->guard);
    set_faces(work, held, faces);
    if (read) {
        while (file != work->oldest && work->faces_held > MOST_FACES_HELD) {
            wait_for_room(work);
        }
        monitor_unlock(work->guard);
        audit_model_file(&held->file);
        monitor_lock(work->guard);
    }
    held->ended = true;
}

static void hand_over_ended(batch *work) {
    if (work->handing_over) {
        return;
    }
    work->handing_over = true;
    for (slot *held; (held = &work->slots[work->oldest % MOST_FILES_HELD])->ended;) {
        monitor_unlock(work->guard);
        work->take(work->context, &held->file);
        free_model_file(&held->file);
        monitor_lock(work->guard);
        held->ended = false;
        set_faces(work, held, 0);
        work->oldest++;
        monitor_wake_all(work->guard);
    }
    work->handing_over = false;
}

static void run_worker(void *context, size_t number) {
    (void)number;
    batch *work = context;
    work->spare_cores--;
    monitor_lock(work->guard);
    while (work->next < work->count) {
        if (has_room_for_next(work)) {
            check_next(work);
            hand_over_ended(work);
        } else {
            wait_for_room(work);
        }
    }
    monitor_unlock(work->guard);
    work->spare_cores++;
}

bool audit_in_order(const audit_settings *settings, const input *inputs, size_t count,
                    progress *bar, file_taker *take, void *context) {
    batch *work = calloc(1, sizeof *work);
    if (!work || !(work->guard = monitor_create())) {
        free(work);
        return false;
    }
    work->settings = *settings;
    work->settings.audit.scheduler = thread_scheduler(&work->spare_cores);
    work->inputs = inputs;
    work->count = count;
    work->bar = bar;
    work->take = take;
    work->context = context;
    work->spare_cores = (long)settings->jobs;
    size_t workers = settings->jobs < count ? settings->jobs : count;
    work->settings.reading.scheduler = work->settings.audit.scheduler;
    work->settings.reading.threads = workers > 0 ? settings->jobs / workers : 1;
    run_on_threads(workers, workers, run_worker, work);
    monitor_free(work->guard);
    free(work);
    return true;
}
