#include "cli/streams.h"

#include "platform/program.h"
#include "support/escape.h"
#include "support/path.h"

#include <stdlib.h>
#include <string.h>

static bool write_to_stream(void *stream, const void *bytes, size_t size) {
    return stream_write(stream, bytes, size);
}

ov2_sink sink_of_stream(FILE *stream) {
    return (ov2_sink){write_to_stream, stream};
}

void print_to(FILE *stream, output_maker *make, const void *context) {
    output out = {.sink = sink_of_stream(stream)};
    make(&out, context);
    out_flush(&out);
    free(out.held.items);
}

static void put_complaint(output *out, const void *message) {
    out_text(out, "overlap2d: ");
    put_for_terminal(out, message, SIZE_MAX);
    out_char(out, '\n');
}

void complain(const char *format, ...) {
    char message[2 * PATH_SIZE];
    va_list arguments;
    va_start(arguments, format);
    format_text_list(message, sizeof message, format, arguments);
    va_end(arguments);
    flush_standard_output();
    print_to(stderr, put_complaint, message);
    fflush(stderr);
}

bool read_source(const char *path, file_data *out, read_error *error) {
    return strcmp(path, "-") ? file_read(path, out, error)
                             : file_read_stream(stdin, NULL, out, error);
}

const char *source_name(const char *path) {
    return strcmp(path, "-") ? path : "standard input";
}

int flush_standard_output(void) {
    static int fault;
    if ((fflush(stdout) != 0 || ferror(stdout)) && !fault) {
        fault = errno ? errno : EIO;
    }
    return fault;
}

static bool is_open_as(const char *path, FILE *stream) {
    file_facts named, opened;
    return file_examine(path, &named) && file_examine_stream(stream, &opened) &&
           file_is_same(&named, &opened);
}

bool is_standard_output(const char *path) {
    return !strcmp(path, "-") || is_open_as(path, stdout);
}

static bool exist_as_one(const char *a, const char *b) {
    file_facts first, second;
    return file_examine(a, &first) && file_examine(b, &second) && file_is_same(&first, &second);
}

/* Splits the path that would be written into its folder, in `folder`, and its name. */
static bool split_target(const char *path, char folder[PATH_SIZE], char name[PATH_SIZE]) {
    if (!find_file_to_write(path, folder)) {
        return false;
    }
    size_t start = (size_t)(path_file_name(folder) - folder);
    format_text(name, PATH_SIZE, "%s", folder + start);
    path_fold_case(name);
    format_text(folder + start, PATH_SIZE - start, ".");
    return true;
}

bool is_same_file(const char *a, const char *b) {
    char folders[2][PATH_SIZE], names[2][PATH_SIZE];
    return exist_as_one(a, b) ||
           (split_target(a, folders[0], names[0]) && split_target(b, folders[1], names[1]) &&
            !strcmp(names[0], names[1]) && exist_as_one(folders[0], folders[1]));
}

bool check_spares_models(const char *option, const char *path) {
    ov2_model_error error;
    file_facts facts;
    bool ok = !path || !strcmp(path, "-") || !file_examine(path, &facts) ||
              ov2_check_destinations(&(ov2_destination){path, false}, 1, NULL, 0, NULL, NULL, NULL,
                                     &error) == OV2_OK;
    if (!ok) {
        complain("%s %s; give it a file of its own", option, error.message);
    }
    return ok;
}

bool save_file(const char *path, file_writer *writer, void *context) {
    int fault;
    if (is_standard_output(path)) {
        fault = writer(stdout, context);
        fault = flush_standard_output() ? 0 : fault; /* main tells of this stream's own failure */
    } else if (is_open_as(path, stderr)) {
        fault = fill_file(stderr, writer, context);
    } else {
        fault = write_whole_file(path, writer, context);
    }
    if (fault) {
        complain("%s: cannot write: %s", path, describe_errno(fault));
    }
    return !fault;
}

typedef struct making {
    output_maker *make;
    const void *context;
} making;

static int write_made(FILE *stream, void *context) {
    const making *work = context;
    print_to(stream, work->make, work->context);
    return 0;
}

bool save_output(const char *path, output_maker *make, const void *context) {
    return save_file(path, write_made, &(making){make, context});
}
