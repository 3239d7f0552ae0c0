/* Reads a command's options from a table, which also gives its --help. */
#ifndef CLI_ARGUMENTS_H
#define CLI_ARGUMENTS_H

#include "cli/command.h"
#include "support/list.h"
#include "support/value_range.h"

/* For options that the library reads. A switch has the value "true". It complains of a mistake. */
typedef struct option_taker {
    bool (*take)(void *context, const char *name, const char *value);
    void *context;
} option_taker;

/* One of `given`, `text`, `number`, `texts` and `taker` is set, and says where the value goes. A
 * row with only a name is a heading in --help. */
typedef struct option {
    const char *name, *value_name, *help;
    bool *given;
    const char **text;
    double *number;
    double least, most; /* for a number; both 0 if only choices will do */
    bool whole;
    bool is_unlisted; /* in --help */
    const choice *choices;
    list *texts; /* of const char *, one for each time that the option is given */
    const option_taker *taker;
} option;

typedef struct syntax {
    const char *summary;   /* above the options in --help */
    const option *options; /* ends with a NULL name */
    const char *examples;  /* below them */
} syntax;

/* Leaves the words that are not options from words[1] on, and their count in *operands. Returns
 * false, with the outcome, if the command is not to run: after --help, or a mistake. */
bool parse_arguments(const syntax *rules, int count, char **words, int *operands, outcome *result);

#endif
