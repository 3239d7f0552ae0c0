#include "tests/model/helpers.h"

#include <stdio.h>

static bool append(void *user, const void *bytes, size_t size) {
    gathered *text = user;
    char *grown = realloc(text->bytes, text->size + size + 1);
    if (grown) {
        memcpy(grown + text->size, bytes, size);
        *text = (gathered){grown, text->size + size};
        grown[text->size] = '\0';
    }
    return grown;
}

ov2_sink sink_into(gathered *text) {
    return (ov2_sink){append, text};
}

static bool find_listed(void *user, const char *name, const void **bytes, size_t *size) {
    const named_bytes *file = user;
    while (file->name && strcmp(file->name, name) != 0) {
        file++;
    }
    *bytes = file->bytes;
    *size = file->size;
    return file->name;
}

ov2_file_finder finder_of(const named_bytes *files) {
    return (ov2_file_finder){find_listed, (void *)files};
}

ov2_model *model_of_text(const char *name, const char *text, const ov2_model_options *options) {
    ov2_model *model;
    ov2_model_error error;
    if (ov2_model_read_memory(name, text, strlen(text), NULL, options, &model, &error) != OV2_OK) {
        fail_msg("%s", error.message);
    }
    return model;
}

ov2_verdict *verdict_on(const ov2_model *model) {
    ov2_audit_options options;
    ov2_audit_defaults(&options, sizeof options);
    options.keep_regions = options.texture_sizes = true;
    ov2_verdict *verdict;
    ov2_model_error error;
    if (ov2_model_audit(model, &options, &verdict, &error) != OV2_OK) {
        assert_ok(ov2_verdict_unchecked("", OV2_OUTCOME_UNREADABLE, error.message, &verdict, NULL));
    }
    return verdict;
}

gathered report_on(const ov2_verdict *verdict, ov2_format format) {
    gathered text = {0};
    ov2_sink sink = sink_into(&text);
    ov2_model_error error;
    if (ov2_verdict_write(verdict, format, &sink, &error) != OV2_OK) {
        fail_msg("%s", error.message);
    }
    return text;
}

gathered json_of(ov2_model *model) {
    ov2_verdict *verdict = verdict_on(model);
    gathered text = report_on(verdict, OV2_FORMAT_JSON_LINES);
    ov2_verdict_free(verdict);
    ov2_model_free(model);
    return text;
}

gathered read_whole(const char *path) {
    gathered all = {0};
    FILE *stream = fopen(path, "rb");
    char block[1 << 16];
    for (size_t size; stream && (size = fread(block, 1, sizeof block, stream)) > 0;) {
        append(&all, block, size);
    }
    if (stream) {
        fclose(stream);
    }
    return all;
}

void assert_has(const char *text, const char *fragment) {
    if (!text || !strstr(text, fragment)) {
        fail_msg("\"%s\" is not in \"%s\"", fragment, text ? text : "");
    }
}
