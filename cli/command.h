#ifndef CLI_COMMAND_H
#define CLI_COMMAND_H

/* Exit statuses. The greatest of several wins. */
typedef enum outcome {
    OUTCOME_FINE = 0,
    OUTCOME_BAD = 1,
    OUTCOME_COULD_NOT = 2
} outcome;

/* Each takes the words from the command's name on. */
outcome audit_command(int count, char **words);
outcome fix_command(int count, char **words);
outcome relate_command(int count, char **words);
outcome separate_command(int count, char **words);

#endif
