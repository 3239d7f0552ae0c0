/* What a command needs of its surroundings: its arguments, and its standard streams. */
#ifndef PLATFORM_PROGRAM_H
#define PLATFORM_PROGRAM_H

#include <stdbool.h>
#include <stdio.h>

/* Makes the standard streams carry bytes unchanged, and gives the arguments in the encoding of
 * paths. They last until the program ends. False when out of memory. */
bool program_start(int *count, char ***words);

/* What process_start needs to run this program again; NULL where it starts no processes. */
const char *program_path(void);

/* Whether the shell leaves * and ? for the program to expand, as those of Windows do. */
bool program_expands_wildcards(void);

/* As fwrite, but a console of Windows shows the bytes as UTF-8. For one thread at a time. */
bool stream_write(FILE *stream, const void *bytes, size_t size);

bool stream_is_terminal(FILE *stream);

/* Whether it is a terminal that takes escape sequences, for colour and for erasing a line. */
bool stream_takes_escapes(FILE *stream);

/* For writing and reading back. It is deleted when it is closed. A failure sets errno. */
FILE *stream_open_temporary(void);

#endif
