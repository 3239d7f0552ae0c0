/* The options of fix: its own, and most of zfight's. */
#ifndef CLI_AUDIT_FIX_SYNTAX_H
#define CLI_AUDIT_FIX_SYNTAX_H

#include "cli/arguments.h"
#include "cli/audit/settings.h"

enum {
    FIX_OPTION_COUNT = 4 /* with their heading */
};

/* `chosen` has room for the audit's options and for these. */
syntax choose_fix_syntax(const option *audit_options, audit_settings *out, option *chosen);

#endif
