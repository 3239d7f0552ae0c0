#include "formats/assimp/lists.h"

#include "support/file.h"
#include "support/utf8.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define BLANKS " \t\r\n"

/* Moves to the next word of a list, and gives its size: 0 at the end. An entity may be a blank. */
static size_t find_word(char **at) {
    *at += strspn(*at, BLANKS);
    while (**at == '&') {
        *at += strcspn(*at, ";<");
        *at += strspn(*at, BLANKS ";");
    }
    return strcspn(*at, BLANKS "&<");
}

/* In <v>, every other index is a joint's, and may be -1. */
static bool check_list(const char *text, const char *name, char *at, read_error *error) {
    bool has_joints = strcmp(name, "v") == 0;
    for (size_t i = 0, size; (size = find_word(&at)) > 0; i++, at += size) {
        char *end;
        long long value = strtoll(at, &end, 10), least = has_joints && i % 2 == 0 ? -1 : 0;
        if (end != at + size || value < least || value > INT32_MAX) {
            return read_fail(
                error, "line %zu: <%s>: expected a whole number from %lld to %d, not \"%.*s\"",
                file_line_of(text, at), name, least, INT32_MAX,
                utf8_fitting_size(at, size < 40 ? size : 40), at);
        }
    }
    return true;
}

/* Joint -1 is the bind shape. Assimp would read it, and all the pairs after it, as (0, 0). */
static void drop_bind_shape_weights(char *counts, char *pairs) {
    for (size_t size; (size = find_word(&counts)) > 0; counts += size) {
        long count = strtol(counts, NULL, 10), kept = count;
        for (size_t joint_size; count > 0 && (joint_size = find_word(&pairs)) > 0; count--) {
            char *joint = pairs;
            pairs += joint_size;
            size_t weight_size = find_word(&pairs);
            pairs += weight_size;
            if (strtol(joint, NULL, 10) < 0) {
                memset(joint, ' ', joint_size);
                memset(pairs - weight_size, ' ', weight_size);
                kept--;
            }
        }
        for (size_t i = size; i-- > 0; kept /= 10) {
            counts[i] = (char)('0' + kept % 10);
        }
    }
}

/* Assimp reads blanks before a skin's indices as a 0, and refuses them before a colour. So they
 * move into the tag, which keeps the lines' numbers. Returns the new start of the content. */
static char *hide_leading_blanks(char *content) {
    size_t count = strspn(content, BLANKS);
    memmove(content - 1, content, count);
    (content - 1)[count] = '>';
    return content + count;
}

static bool is_tag(const char *tag, const char *name) {
    tag += tag[1] == '/' ? 2 : 1;
    return strncmp(tag, name, strlen(name)) == 0 && strchr(BLANKS "/>", tag[strlen(name)]);
}

/* Just past the tag, comment or CDATA section; NULL if it does not end. */
static char *skip_markup(char *at) {
    const char *closer = strncmp(at, "<!--", 4) == 0        ? "-->"
                         : strncmp(at, "<![CDATA[", 9) == 0 ? "]]>"
                                                            : NULL;
    while (*(at += strcspn(at, closer ? ">" : ">\"'"))) {
        if (*at == '>' && (!closer || strncmp(at - 2, closer, 3) == 0)) {
            return at + 1;
        }
        char *close_quote = *at == '>' ? NULL : strchr(at + 1, *at);
        at = (close_quote ? close_quote : at) + 1;
    }
    return NULL;
}

/* Lists come straight after their inputs, which tells them from a <p> of prose in an <extra>. */
bool assimp_prepare_lists(char *text, read_error *error) {
    bool follows_input = false;
    char *counts = NULL;
    for (char *at = text, *tag; (tag = strchr(at, '<')) && (at = skip_markup(tag));) {
        if (tag[1] == '!' || tag[1] == '?') {
            continue;
        }
        const char *name = is_tag(tag, "p")        ? "p"
                           : is_tag(tag, "v")      ? "v"
                           : is_tag(tag, "vcount") ? "vcount"
                                                   : NULL;
        follows_input = name ? follows_input : is_tag(tag, "input");
        if (tag[1] == '/' || at[-2] == '/') {
            continue;
        }
        bool is_list = name && follows_input;
        if (is_list && !check_list(text, name, at, error)) {
            return false;
        }
        if (is_list && counts && is_tag(tag, "v")) {
            drop_bind_shape_weights(counts, at);
        }
        at = hide_leading_blanks(at);
        counts = is_list && is_tag(tag, "vcount") ? at : NULL;
    }
    return true;
}
