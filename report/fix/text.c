/* The report for people: what was done, in a few lines; then what is left, and what was written. */
#include "report/fix/fix.h"
#include "report/text/finding.h"
#include "report/text/overview.h"
#include "report/text/text_report.h"

#include <stdlib.h>

enum {
    MOST_EDITS = 5,
    MOST_LEFT = 3
};

static void put_rest(output *out, size_t count, const char *what, text_style style) {
    out_format(out, "  ... and %zu more %s%s\n", count, what,
               style.names_flags ? "; --all lists them" : "");
}

static bool put_edits(output *out, const ov2_fix *fix, text_style style) {
    list sums = {0};
    bool ok = sum_up_edits(fix, false, &sums);
    size_t shown = style.every_finding || sums.count <= MOST_EDITS + 1 ? sums.count : MOST_EDITS;
    for (size_t i = 0; ok && i < shown; i++) {
        out_text(out, "  ");
        describe_edit(out, fix, (ov2_edit *)sums.items + i);
        out_char(out, '\n');
    }
    if (shown < sums.count) {
        put_rest(out, sums.count - shown, "edits", style);
    }
    if (sums.count > 0) {
        out_text(out, "  ");
        describe_plan(out, fix);
        out_char(out, '\n');
    }
    free(sums.items);
    return ok;
}

static void put_left(output *out, const ov2_fix *fix, text_style style) {
    const ov2_verdict *after = fix->done.verdict;
    size_t most = style.every_finding ? SIZE_MAX : MOST_LEFT, shown = 0;
    for (size_t i = 0; i < count_findings(after) && shown < most; i++) {
        if (fails_verdict(after, i)) {
            put_finding(out, after, i, style);
            out_text(out, INDENT);
            describe_obstacle(out, fix, i, style);
            out_char(out, '\n');
            shown++;
        }
    }
    if (shown < fix->left_count) {
        put_rest(out, fix->left_count - shown, "left", style);
    }
}

static void put_files(output *out, const ov2_fix *fix) {
    const bundle *files = &fix->done.files;
    size_t copies = 0;
    for (size_t i = 0; i < files->files.count; i++) {
        const bundle_file *one = (bundle_file *)files->files.items + i;
        copies += one->is_copy && !one->is_there;
        if (!one->is_copy) {
            out_text(out,
                     fix->dry_run ? "  Its changed buffer would be " : "  Its changed buffer is ");
            put_for_terminal(out, one->path, SIZE_MAX);
            out_text(out, ".\n");
        }
    }
    if (copies > 0) {
        out_format(out, "  %zu file%s that it names %s copied beside it.\n", copies, plural(copies),
                   fix->dry_run  ? "would be"
                   : copies == 1 ? "is"
                                 : "are");
    }
    for (size_t i = 0; i < files->stranded.count; i++) {
        out_text(out, "  It names ");
        put_quoted(out, ((const char **)files->stranded.items)[i]);
        out_text(out, ", which leads elsewhere from its new folder.\n");
    }
    out_text(out, fix->dry_run ? "  Nothing was written: this is a dry run.\n" : "");
}

bool put_fix_text(output *out, const ov2_fix *fix, text_style style) {
    const ov2_verdict *after = fix->done.verdict;
    put_for_terminal(out, fix->before->path, SIZE_MAX);
    if (fix->failed_count == 0) {
        out_text(out, ": nothing to mend\n");
    } else {
        out_format(out, ": %s %zu of %zu finding%s\n", fix->dry_run ? "would mend" : "mended",
                   fix->mended_count, fix->failed_count, plural(fix->failed_count));
    }
    put_file_warnings(out, fix->model);
    put_omissions(out, fix->model, style);
    put_settings(out, fix->before);
    if (!put_edits(out, fix, style)) {
        return false;
    }
    put_for_terminal(out, after->path, SIZE_MAX);
    out_text(out, fix->dry_run && fix->mended_count > 0 ? ", once mended: " : ": ");
    put_verdict(out, after, style);
    put_left(out, fix, style);
    size_t excused = count_strict_errors(after);
    if (excused > 0) {
        out_format(out, "  %zu warning%s that evidence excuses %s not mended%s.\n", excused,
                   plural(excused), excused == 1 ? "was" : "were",
                   style.names_flags ? "; --strict mends those too" : "");
    }
    put_files(out, fix);
    return true;
}
