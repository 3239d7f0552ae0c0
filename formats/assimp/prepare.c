#include "formats/assimp/prepare.h"

#include "formats/assimp/lists.h"

#include <string.h>

/* Older Microsoft libraries print NaN and infinity as "1.#IND00", "1.#QNAN" and "1.#INF". */
static void respell_non_numbers(char *text) {
    for (char *at = text; (at = strstr(at, "1.#")); at++) {
        const char *word = at + strlen("1.#");
        if (!strncmp(word, "IND", 3) || !strncmp(word, "INF", 3) || !strncmp(word, "QNAN", 4)) {
            memset(at, ' ', strspn(at, "01.#ADFINQ"));
            at[0] = at[2] = 'n';
            at[1] = 'a';
        }
    }
}

bool assimp_prepare_source(file_data *file, read_error *error) {
    if (!file_decode_text(file, error)) {
        return false;
    }
    respell_non_numbers(file->bytes);
    return assimp_prepare_lists(file->bytes, error);
}
