/* Audits many files at once, and hands over their verdicts in order. */
#ifndef CLI_AUDIT_BATCH_H
#define CLI_AUDIT_BATCH_H

#include "cli/audit/model_file.h"

/* Called for one file at a time, from any thread. The file is freed afterwards. */
typedef void file_taker(void *context, const model_file *file);

/* False when out of memory, before any file is read. */
bool audit_in_order(const audit_settings *settings, const input *inputs, size_t count,
                    progress *bar, file_taker *take, void *context);

#endif
