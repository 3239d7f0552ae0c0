#ifndef CLI_AUDIT_FIXED_FILES_H
#define CLI_AUDIT_FIXED_FILES_H

#include "overlap2d/model.h"

/* Saves all of a fix's files, or complains and leaves none. */
bool save_fixed_files(const ov2_fix *fix);

#endif
