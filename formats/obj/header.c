#include "formats/obj/header.h"

#include "formats/words.h"

double obj_unit_in_comment(const char *comment) {
    static const struct {
        const char *name;
        double metres;
    } units[] = {{"millimeters", 0.001}, {"centimeters", 0.01}, {"meters", 1},
                 {"kilometers", 1000},   {"inches", 0.0254},    {"feet", 0.3048},
                 {"yards", 0.9144},      {"miles", 1609.344}};
    words text = {.at = comment + 1};
    bool leads =
        words_take(&text, "This") && words_take(&text, "file") && words_take(&text, "uses");
    for (size_t i = 0; leads && i < sizeof units / sizeof *units; i++) {
        if (words_take(&text, units[i].name)) {
            return words_take(&text, "as") && words_take(&text, "units") ? units[i].metres : 0;
        }
    }
    return 0;
}
