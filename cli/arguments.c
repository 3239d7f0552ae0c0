#include "cli/arguments.h"

#include "cli/escape.h"
#include "formats/number.h"

#include <math.h>
#include <string.h>

static void print_help(const syntax *rules) {
    printf("%s\nOptions:\n", rules->summary);
    for (const option *rule = rules->options; rule->name; rule++) {
        int width = printf("  %s %s", rule->name, rule->value_name ? rule->value_name : "");
        printf("%*s%s\n", 24 - width, "", rule->help);
    }
    printf("\nExamples:\n%s", rules->examples);
}

static void complain_of_value(const option *rule, const char *value) {
    char wanted[256] = "";
    int length = 0;
    for (const choice *one = rule->choices; one && one->word; one++) {
        const char *joint = length == 0 ? "" : one[1].word || rule->most > 0 ? ", " : " or ";
        length += snprintf(wanted + length, sizeof wanted - length, "%s%s", joint, one->word);
    }
    if (rule->most > 0) {
        snprintf(wanted + length, sizeof wanted - length, "%sa %snumber from %.10g to %.10g",
                 length ? " or " : "", rule->whole ? "whole " : "", rule->least, rule->most);
    }
    complain("%s takes %s, not \"%s\"", rule->name, wanted, value);
}

static bool set_number(const option *rule, const char *value) {
    for (const choice *one = rule->choices; one && one->word; one++) {
        if (!strcmp(one->word, value)) {
            *rule->number = one->value;
            return true;
        }
    }
    double number;
    const char *end = number_parse(value, &number);
    if (!end || *end || rule->most == 0 || number < rule->least || number > rule->most ||
        (rule->whole && number != floor(number))) {
        complain_of_value(rule, value);
        return false;
    }
    *rule->number = number;
    return true;
}

/* Takes --name, --name VALUE or --name=VALUE from words[*at] on. */
static bool take_option(const syntax *rules, int count, char **words, int *at) {
    const char *word = words[*at];
    size_t length = strcspn(word, "=");
    const option *rule = rules->options;
    while (rule->name && (strlen(rule->name) != length || strncmp(rule->name, word, length) != 0)) {
        rule++;
    }
    if (!rule->name || (rule->given && word[length])) {
        complain("%s has no option %s; see overlap2d %s --help", words[0], word, words[0]);
        return false;
    }
    if (rule->given) {
        *rule->given = true;
        return true;
    }
    if (!word[length] && *at + 1 == count) {
        complain("%s needs a value", rule->name);
        return false;
    }
    const char *value = word[length] ? word + length + 1 : words[++*at];
    if (rule->text) {
        *rule->text = value;
        return true;
    }
    return set_number(rule, value);
}

bool parse_arguments(const syntax *rules, int count, char **words, int *operands, outcome *result) {
    bool only_operands = false;
    *operands = 0;
    *result = OUTCOME_FINE;
    for (int at = 1; at < count; at++) {
        if (only_operands || words[at][0] != '-' || !words[at][1]) {
            words[++*operands] = words[at];
        } else if (!strcmp(words[at], "--")) {
            only_operands = true;
        } else if (!strcmp(words[at], "--help") || !strcmp(words[at], "-h")) {
            print_help(rules);
            return false;
        } else if (!take_option(rules, count, words, &at)) {
            *result = OUTCOME_COULD_NOT;
            return false;
        }
    }
    return true;
}
