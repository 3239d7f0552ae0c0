#include "cli/arguments.h"

#include "cli/streams.h"

#include <string.h>

enum {
    HELP_COLUMN = 26
};

static void print_help(const syntax *rules) {
    printf("%s%s", rules->summary, rules->options->help ? "\nOptions:\n" : "");
    for (const option *rule = rules->options; rule->name; rule++) {
        if (rule->is_unlisted) {
            continue;
        }
        if (!rule->help) {
            printf("\n%s:\n", rule->name);
            continue;
        }
        int width = printf("  %s %s", rule->name, rule->value_name ? rule->value_name : "");
        for (const char *line = rule->help; *line; width = 0) {
            int length = (int)strcspn(line, "\n");
            printf("%*s%.*s\n", HELP_COLUMN - width, "", length, line);
            line += length + (line[length] != '\0');
        }
    }
    printf("\nExamples:\n%s", rules->examples);
}

static bool read_number(const option *rule, const char *value, double *out) {
    value_range range = {rule->least, rule->most, rule->whole, rule->choices};
    if (range_read(&range, value, out)) {
        return true;
    }
    complain("%s takes %s, not \"%s\"", rule->name, range_describe(&range).text, value);
    return false;
}

static bool set_value(const option *rule, const char *value) {
    if (rule->taker) {
        return rule->taker->take(rule->taker->context, rule->name, value);
    }
    if (rule->number) {
        return read_number(rule, value, rule->number);
    }
    const char **text = rule->texts ? list_push(rule->texts, sizeof *text) : rule->text;
    if (!text) {
        complain("out of memory");
        return false;
    }
    *text = value;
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
    if (!rule->name || (!rule->value_name && word[length])) {
        complain("%s has no option %s; see overlap2d %s --help", words[0], word, words[0]);
        return false;
    }
    if (rule->given) {
        *rule->given = true;
        return true;
    }
    if (rule->taker && !rule->value_name) {
        return set_value(rule, "true");
    }
    if (!word[length] && *at + 1 == count) {
        complain("%s needs a value", rule->name);
        return false;
    }
    return set_value(rule, word[length] ? word + length + 1 : words[++*at]);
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
