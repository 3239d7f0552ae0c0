#ifndef CLI_AUDIT_OVERWRITES_H
#define CLI_AUDIT_OVERWRITES_H

#include "cli/audit/inputs.h"
#include "cli/audit/settings.h"

/* Complains if an output would overwrite another, a model, or any file that the run reads. */
bool check_outputs(const audit_settings *settings, const input *inputs, size_t count);

#endif
