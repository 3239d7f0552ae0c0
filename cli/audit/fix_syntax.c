#include "cli/audit/fix_syntax.h"

#include <string.h>

static const char summary[] =
    "Usage: overlap2d fix [OPTION]... MODEL -o OUT\n"
    "\n"
    "Mends the z-fights that would fail a glTF, GLB or OBJ, by tiny moves and by deleting\n"
    "faces that cannot be seen. All else in the file is kept, and the result is checked.\n"
    "Exit status: 0 OUT passes, 1 some findings are left, 2 could not do the job.\n";

static const char examples[] =
    "  overlap2d fix level.glb -o mended.glb\n"
    "  overlap2d fix level.glb --dry-run --html fix.html     before and after, writing no model\n"
    "  overlap2d fix --strict house.obj -o house.obj         in place, excusing nothing\n"
    "  overlap2d fix --near 0.3 --view-distance 200 town.gltf -o out/town.gltf\n";

typedef struct rewording {
    const char *name;
    const char *help; /* NULL if fix has no such option */
} rewording;

static const rewording rewordings[] = {
    {"--files-from", NULL},
    {"--skip-faceless", NULL},
    {"--together", NULL},
    {"--write-baseline", NULL},
    {"--svg", NULL},
    {"--fail-on", "the least that is mended: note, warning or error (error)"},
    {"--baseline", "leave the findings that this file lists"},
    {"--all", "list every edit, and every finding that is left"},
    {"--jsonl", "print it as one line"},
    {"--junit", "write JUnit XML on the mended model"},
    {"--sarif", "write SARIF on the mended model"},
    {"--html", "write a page that shows the model before and after"},
    {"--overlay", "write the mended model's z-fighting regions as a GLB"}};

/* False if it is to be dropped. */
static bool reword(option *row) {
    for (size_t i = 0; i < sizeof rewordings / sizeof *rewordings; i++) {
        if (!strcmp(row->name, rewordings[i].name)) {
            return (row->help = rewordings[i].help);
        }
    }
    return true;
}

syntax choose_fix_syntax(const option *audit_options, audit_settings *out, option *chosen) {
    const option own[FIX_OPTION_COUNT] = {
        {.name = "Mending"},
        {"-o", "OUT", "the mended model, in the same format; it may be MODEL itself",
         .text = &out->output},
        {"--dry-run", NULL, "say what would be done, and write no model", .given = &out->dry_run},
        {"--max-move", "METRES",
         "the most that any point moves (0.005; less in a small scene,\nmore with a camera)",
         .number = &out->max_move, 1e-12, 1e9}};
    memcpy(chosen, own, sizeof own);
    size_t count = FIX_OPTION_COUNT;
    bool is_about_uvs = false;
    for (const option *row = audit_options; row->name; row++) {
        /* As zfight does, it takes these so that one set of flags serves every command. */
        is_about_uvs = row->help ? is_about_uvs : !strcmp(row->name, "UV");
        chosen[count] = *row;
        chosen[count].is_unlisted = is_about_uvs;
        count += reword(&chosen[count]);
    }
    chosen[count] = (option){0};
    return (syntax){summary, chosen, examples};
}
