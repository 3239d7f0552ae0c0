#include "cli/command.h"
#include "cli/streams.h"
#include "formats/worker/serve.h"
#include "overlap2d/geometry.h"
#include "platform/program.h"

#include <stdlib.h>
#include <string.h>

static const char help[] =
    "overlap2d says exactly how 2D shapes overlap, and finds UV overlap and z-fighting in models.\n"
    "\n"
    "Usage:\n"
    "  overlap2d check MODEL...     both checks, on model files or folders of them\n"
    "  overlap2d uv MODEL...        UV layouts only\n"
    "  overlap2d zfight MODEL...    z-fighting only\n"
    "  overlap2d fix MODEL -o OUT   mends the z-fighting of a glTF, GLB or OBJ\n"
    "  overlap2d relate A B         how two shapes stand, how far apart, and the way out\n"
    "  overlap2d separate IN.csv    moves a table's shapes apart, as little as it can\n"
    "  overlap2d COMMAND --help     a command's options\n"
    "  overlap2d --version\n"
    "\n"
    "Examples:\n"
    "  overlap2d check level.glb\n"
    "  overlap2d uv --uv-set 1 --json props/*.glb > report.json\n"
    "  overlap2d fix level.glb -o mended.glb\n"
    "  overlap2d relate 'POINT (1 1)' 'TRIANGLE ((0 0, 4 0, 0 4, 0 0))'\n"
    "  overlap2d relate --svg pair.svg 'CIRCLE (0 0 2)' 'BOX (3 1 4 2 30)'\n"
    "  overlap2d separate labels.csv -o tidy.csv --svg tidy.svg\n"
    "\n"
    "Exit status: 0 fine, 1 a model fails or overlap remains, 2 could not do the job.\n";

static outcome dispatch(int count, char **words) {
    const char *name = words[0];
    if (!strcmp(name, "check") || !strcmp(name, "uv") || !strcmp(name, "zfight")) {
        return audit_command(count, words);
    }
    if (!strcmp(name, "fix")) {
        return fix_command(count, words);
    }
    if (!strcmp(name, "relate")) {
        return relate_command(count, words);
    }
    if (!strcmp(name, "separate")) {
        return separate_command(count, words);
    }
    if (!strcmp(name, "--help") || !strcmp(name, "-h") || !strcmp(name, "help") ||
        !strcmp(name, "/?")) {
        fputs(help, stdout);
        return OUTCOME_FINE;
    }
    if (!strcmp(name, "--version")) {
        printf("overlap2d %s (%s kernel)\n", ov2_version(), ov2_kernel_name());
        return OUTCOME_FINE;
    }
    complain("\"%s\" is not a command; try overlap2d check MODEL, or overlap2d --help", name);
    return OUTCOME_COULD_NOT;
}

int main(int argc, char **argv) {
#if OV2_HAS_WORKER
    if (argc == 2 && !strcmp(argv[1], WORKER_ARGUMENT) && serve_as_worker()) {
        _Exit(0);
    }
#endif
    if (!program_start(&argc, &argv)) {
        complain("out of memory");
        return OUTCOME_COULD_NOT;
    }
    if (argc < 2) {
        fputs(help, stderr);
        return OUTCOME_COULD_NOT;
    }
    outcome result = dispatch(argc - 1, argv + 1);
    int fault = flush_standard_output();
    if (fault) {
        complain("cannot write the output: %s", describe_errno(fault));
        return OUTCOME_COULD_NOT;
    }
    return result;
}
