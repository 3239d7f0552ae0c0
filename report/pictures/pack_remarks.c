/* How the model was checked, and what was not, in the words of the text report. */
#include "report/pictures/packer.h"
#include "report/text/overview.h"

#include <stdlib.h>

static const text_style style = {.every_finding = true};

static void put_ignored(output *out, uint32_t ignored) {
    const char *joint = "Ignored, as the options ask: ";
    for (int kind = 0; kind < FINDING_KIND_COUNT; kind++) {
        if (ignored >> kind & 1) {
            out_format(out, "%s%s", joint, ov2_finding_kind_name((ov2_finding_kind)kind));
            joint = ", ";
        }
    }
    out_char(out, '\n');
}

static void put_options(output *out, const ov2_audit_options *options) {
    if (!(options->checks & OV2_CHECK_ZFIGHT)) {
        out_text(out, "Not checked: z-fighting\n");
    }
    if (!(options->checks & OV2_CHECK_UV)) {
        out_text(out, "Not checked: UVs\n");
    } else if (options->uv_set != OV2_NONE) {
        out_format(out, "Not checked: UV sets other than %u\n", (unsigned)options->uv_set);
    }
    if ((options->checks & OV2_CHECK_UV) && options->wrap) {
        out_text(out, "UVs were compared as the texture repeats.\n");
    }
    put_ignored(out, options->ignored);
}

/* Frees the text. */
static bool put_gathered(json_writer *json, const char *key, output *text) {
    const char *whole = out_gathered(text);
    put_json_text(json, key, whole);
    free(text->held.items);
    return whole;
}

bool pack_remarks(packer *state) {
    const ov2_verdict *result = state->result;
    put_json_text(state->json, "profile", profile_name((int)result->options.profile));
    put_json_flag(state->json, "strict", !(result->options.evidence & ~OV2_STRICT_EVIDENCE));
    output text = {0};
    put_options(&text, &result->options);
    put_omissions(&text, result->loaded, style);
    put_header_unit(&text, result->loaded, style);
    put_settings(&text, result);
    if (count_strict_errors(result) > 0) {
        put_strict_hint(&text, count_strict_errors(result), style);
    }
    return put_gathered(state->json, "remarks", &text);
}

bool put_sharing_advice(packer *state, const ov2_uv_group *group, uint32_t kinds) {
    output text = {0};
    put_group_sharing_hint(&text, state->result->loaded, group, kinds, style);
    return put_gathered(state->json, "sharing", &text);
}
