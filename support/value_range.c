#include "support/value_range.h"

#include "support/number.h"
#include "support/output.h"

#include <math.h>
#include <string.h>

bool range_take_word(const value_range *range, const char *word, double *out) {
    for (const choice *one = range->choices; one && one->word; one++) {
        if (!strcmp(one->word, word)) {
            *out = one->value;
            return true;
        }
    }
    return false;
}

bool range_take_number(const value_range *range, double number, double *out) {
    bool fits = range->most > 0 && number >= range->least && number <= range->most &&
                (!range->whole || number == floor(number));
    if (fits) {
        *out = number;
    }
    return fits;
}

bool range_read(const value_range *range, const char *text, double *out) {
    if (range_take_word(range, text, out)) {
        return true;
    }
    double number;
    const char *end = number_parse(text, &number);
    return end && !*end && range_take_number(range, number, out);
}

range_words range_describe(const value_range *range) {
    range_words words = {""};
    size_t length = 0;
    for (const choice *one = range->choices; one && one->word; one++) {
        const char *joint = length == 0 ? "" : one[1].word || range->most > 0 ? ", " : " or ";
        format_text(words.text + length, sizeof words.text - length, "%s%s", joint, one->word);
        length = strlen(words.text);
    }
    if (range->most > 0) {
        format_text(words.text + length, sizeof words.text - length,
                    "%sa %snumber from %.10g to %.10g", length ? " or " : "",
                    range->whole ? "whole " : "", range->least, range->most);
    }
    return words;
}
