/* Audits many files at once, and hands over their results in order. */
#ifndef CLI_BATCH_H
#define CLI_BATCH_H

#include "cli/audit_settings.h"
#include "cli/inputs.h"

/* Called for one file at a time, from any thread. The result is freed afterwards. */
typedef void result_taker(void *context, file_result *result);

/* False when out of memory, before any file is read. */
bool audit_in_order(const audit_settings *settings, const input *inputs, size_t count,
                    result_taker *take, void *context);

#endif
