/* Reads, audits and judges one model file. */
#ifndef CLI_AUDIT_FILE_H
#define CLI_AUDIT_FILE_H

#include "cli/audit_settings.h"

void audit_file(const audit_settings *settings, file_result *result);

void free_file_result(file_result *result);

#endif
