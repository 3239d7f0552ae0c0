#include "formats/assimp/prepare.h"

#include "formats/assimp/lists.h"

#include <string.h>

bool assimp_is_binary_fbx(const file_data *file) {
    static const char sign[] = "Kaydara FBX Binary";
    return strncmp(file->bytes, sign, strlen(sign)) == 0;
}

/* Older Microsoft libraries print NaN and infinity as "1.#IND00", "1.#QNAN" and "1.#INF". In an FBX
 * Assimp takes those for 1. */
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

bool assimp_prepare_source(file_data *file, bool is_fbx, read_error *error) {
    if (is_fbx && assimp_is_binary_fbx(file)) {
        return true;
    }
    if (!file_decode_text(file, error)) {
        return false;
    }
    respell_non_numbers(file->bytes);
    return is_fbx || assimp_prepare_lists(file->bytes, error);
}
