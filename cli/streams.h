/* The files that a command is given, where "-" is a standard stream, and its complaints. */
#ifndef CLI_STREAMS_H
#define CLI_STREAMS_H

#include "platform/whole_file.h"
#include "support/file.h"

/* One line on standard error. */
void complain(const char *format, ...) __attribute__((format(printf, 1, 2)));

bool read_source(const char *path, file_data *out, read_error *error);

/* For messages. */
const char *source_name(const char *path);

ov2_sink sink_of_stream(FILE *stream);

typedef void output_maker(output *out, const void *context);

/* The stream remembers a failure. */
void print_to(FILE *stream, output_maker *make, const void *context);

/* These write a file whole or not at all, and complain of a failure. */
bool save_file(const char *path, file_writer *writer, void *context);
bool save_output(const char *path, output_maker *make, const void *context);

/* Returns 0, or the errno of the first failure, on whichever thread that was. */
int flush_standard_output(void);

/* True of "-", of /dev/stdout and of the file that standard output is sent to. */
bool is_standard_output(const char *path);

/* Whether two paths lead to one file, which need not exist yet. */
bool is_same_file(const char *a, const char *b);

/* For a command that reads no model: complains if the file to be written is one. */
bool check_spares_models(const char *option, const char *path);

#endif
