/* The command's part as a worker process. Only a build with Assimp or Draco has one. */
#ifndef FORMATS_WORKER_SERVE_H
#define FORMATS_WORKER_SERVE_H

#define WORKER_ARGUMENT "--worker"

/* Does one job, and returns the exit status. It frees nothing, so end the process with _Exit. */
int serve_as_worker(void);

#endif
