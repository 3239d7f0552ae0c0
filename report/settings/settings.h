/* What holds for one model, or for several that are joined. */
#ifndef REPORT_SETTINGS_SETTINGS_H
#define REPORT_SETTINGS_SETTINGS_H

#include "report/settings/settings_file.h"

struct ov2_settings {
    option_values options;
    const char *file_name; /* for reports; NULL with no file */
    const rule *rules;
    size_t rule_count, model_count;
    const char *covered; /* for each model, then each rule: 'y' if its files include the model */
};

static inline bool rule_covers_model(const ov2_settings *settings, size_t rule_index,
                                     size_t model) {
    return settings->covered[model * settings->rule_count + rule_index] == 'y';
}

#endif
