/* The command's part as a worker process. Only a build with Assimp or Draco has one. */
#ifndef FORMATS_WORKER_SERVE_H
#define FORMATS_WORKER_SERVE_H

#include <stdbool.h>

#define WORKER_ARGUMENT "--worker"

/* Does one job, and frees nothing, so end the process with _Exit. False if it is given none. */
bool serve_as_worker(void);

#endif
