/* The report for people: a verdict, the worst few findings of each kind, and a line for each kind
 * of note. */
#include "report/text/text_report.h"

#include "model/warnings.h"
#include "report/text/finding.h"
#include "report/text/overview.h"

enum {
    MOST_FINDINGS = 8,
    MOST_OF_A_KIND = 3, /* of errors; of the rest, one */
    MOST_EXCUSES = 3    /* a kind's own, tiny and buried */
};

/* The findings of one severity and kind. */
typedef struct section {
    size_t first, end;
    size_t count;   /* of those that are to be told of in full, as far as there is room */
    size_t excused; /* warnings that share one line */
} section;

static size_t count_open(const ov2_verdict *result, ov2_severity severity) {
    size_t count = severity == OV2_SEVERITY_WARNING ? model_count_warnings(result->loaded) : 0;
    const ov2_finding *finding;
    for (size_t i = 0; (finding = ov2_report_finding(result->report, i)); i++) {
        count += finding->severity == severity && !is_accepted(result, i);
    }
    return count;
}

bool has_nothing_to_mend(const ov2_verdict *result) {
    bool is_quiet = result->status == OV2_OUTCOME_PASSED;
    const ov2_finding *finding;
    for (size_t i = 0; is_quiet && (finding = ov2_report_finding(result->report, i)); i++) {
        is_quiet =
            finding->severity == OV2_SEVERITY_NOTE || is_excused(finding) || is_accepted(result, i);
    }
    return is_quiet;
}

void print_finding_counts(output *out, const ov2_verdict *result) {
    for (int severity = OV2_SEVERITY_ERROR; severity >= OV2_SEVERITY_NOTE; severity--) {
        size_t count = count_open(result, (ov2_severity)severity);
        out_format(out, "%zu %s%s%s", count, ov2_severity_name((ov2_severity)severity),
                   plural(count), severity > OV2_SEVERITY_NOTE ? ", " : "");
    }
}

void print_unmatched_count(output *out, size_t count, text_style style) {
    out_format(out, "%zu %s anything; %s drops %s", count,
               count == 1 ? "entry no longer matches" : "entries no longer match",
               style.names_flags ? "--write-baseline" : "writing the baseline again",
               count == 1 ? "it" : "them");
}

void put_verdict(output *out, const ov2_verdict *result, text_style style) {
    bool failed = result->status == OV2_OUTCOME_FAILED;
    put_coloured(out, style, failed ? "1;31" : "1;32", failed ? "FAILED" : "passed");
    out_text(out, ", ");
    print_finding_counts(out, result);
    if (result->accepted_count > 0) {
        out_format(out, "; %zu accepted by the baseline", result->accepted_count);
    }
    if (result->ruled_count > 0) {
        out_format(out, "; %zu accepted by rules", result->ruled_count);
    } else if (style.brief && result->settings_file) {
        out_text(out, "; settings: ");
        put_for_terminal(out, result->settings_file, SIZE_MAX);
    }
    out_char(out, '\n');
}

static bool is_folded_warning(const ov2_verdict *result, size_t number, text_style style) {
    return !style.every_finding && !is_failing(result->fail_on, OV2_SEVERITY_WARNING) &&
           !is_accepted(result, number) && is_excused(ov2_report_finding(result->report, number));
}

static bool is_told(const ov2_verdict *result, size_t number, text_style style) {
    return style.every_finding ||
           (!is_accepted(result, number) && !is_folded_warning(result, number, style));
}

static section section_from(const ov2_verdict *result, size_t first, text_style style) {
    const ov2_finding *lead = ov2_report_finding(result->report, first), *next;
    section found = {first, first, 0, 0};
    while ((next = ov2_report_finding(result->report, found.end)) && next->kind == lead->kind &&
           next->severity == lead->severity) {
        found.excused += is_folded_warning(result, found.end, style);
        found.count += is_told(result, found.end++, style);
    }
    return found;
}

/* Returns how many it showed. */
static size_t put_worst(output *out, const ov2_verdict *result, text_style style, section part,
                        size_t most) {
    const char *advised = NULL;
    size_t shown = 0;
    for (size_t i = part.first; i < part.end && shown < most; i++) {
        if (!is_told(result, i, style)) {
            continue;
        }
        put_finding(out, result, i, style);
        shown++;
        const char *advice = ov2_report_finding(result->report, i)->advice;
        if (advice != advised) {
            advised = advice;
            out_text(out, INDENT);
            put_coloured(out, style, "2", advice);
            out_char(out, '\n');
        }
    }
    const ov2_finding *lead = ov2_report_finding(result->report, part.first);
    if (shown < part.count) {
        out_format(out, "  ...      %zu %s%s %s%s\n", part.count - shown, shown ? "more " : "",
                   ov2_finding_kind_name(lead->kind), ov2_severity_name(lead->severity),
                   plural(part.count - shown));
    }
    return shown;
}

/* A few words on why a note is no fault, to follow "3 faces" or "3 places". */
static const char *excuse_for(const ov2_finding *note) {
    if (note->reason == OV2_REASON_TINY || note->reason == OV2_REASON_BURIED) {
        return note->reason == OV2_REASON_TINY ? ", on too small an area to see"
                                               : ", buried where no camera goes";
    }
    switch (note->kind) {
    case OV2_FINDING_UV_OVERLAP:
        return " on another island";
    case OV2_FINDING_UV_FOLD:
        return " folded over";
    case OV2_FINDING_UV_STACK:
        return " in matching islands, usually on purpose";
    case OV2_FINDING_UV_DEGENERATE:
        return " with no UV area, fine for a flat colour";
    case OV2_FINDING_UV_MISSING:
        return " with no UVs to check";
    case OV2_FINDING_UV_PADDING:
        return " near another island";
    case OV2_FINDING_UV_RANGE:
        return " out of the 0-1 square, fine for a tiling texture";
    case OV2_FINDING_UV_FLIPPED:
        return " mirrored, usually on purpose";
    case OV2_FINDING_TOO_THIN:
        return " too thin to check";
    case OV2_FINDING_ZFIGHT:
        return " in one plane";
    case OV2_FINDING_BACK_TO_BACK:
        break;
    }
    return ", harmless while back faces are culled";
}

/* A UV note is about many places at once, so its faces are counted: in the first set that has any,
 * since the same face may be in each. */
static void put_folded(output *out, const ov2_verdict *result, text_style style, section part) {
    uint32_t set = OV2_NONE;
    for (size_t i = part.first; i < part.end; i++) {
        uint32_t own = ov2_report_finding(result->report, i)->uv_set;
        set = own < set && !is_accepted(result, i) ? own : set;
    }
    const char *excuses[MOST_EXCUSES] = {0}, *joint = "", *ending = "\n";
    size_t counts[MOST_EXCUSES] = {0};
    for (size_t i = part.first; i < part.end; i++) {
        const ov2_finding *note = ov2_report_finding(result->report, i);
        size_t place = note->reason == OV2_REASON_TINY ? 2 : note->reason == OV2_REASON_BURIED;
        if (!is_accepted(result, i) && note->uv_set == set) {
            excuses[place] = excuse_for(note);
            counts[place] += set == OV2_NONE ? 1 : note->face_count;
        } else if (!is_accepted(result, i)) {
            ending = "; more in other sets\n";
        }
    }
    put_label(out, ov2_report_finding(result->report, part.first), style);
    for (size_t i = 0; i < MOST_EXCUSES; i++) {
        if (counts[i] > 0) {
            out_format(out, "%s%zu %s%s", joint, counts[i], set == OV2_NONE ? "place" : "face",
                       plural(counts[i]));
            if (set != OV2_NONE) {
                put_uv_set(out, result->loaded, set);
            }
            out_text(out, excuses[i]);
            joint = "; ";
        }
    }
    out_text(out, ending);
}

static void put_excused(output *out, const ov2_verdict *result, text_style style, section part) {
    static const struct {
        ov2_reason reason;
        const char *words;
    } excuses[] = {{OV2_REASON_SAME_LOOK, "where both surfaces are drawn alike"},
                   {OV2_REASON_UNDERSIDE, "seen only from below"},
                   {OV2_REASON_SPECK, "small enough to pass unseen"},
                   {OV2_REASON_PALETTE, "on a palette or a flat colour"},
                   {OV2_REASON_UNUSED, "in a set that no texture samples"}};
    put_label(out, ov2_report_finding(result->report, part.first), style);
    const char *joint = "";
    for (size_t excuse = 0; excuse < sizeof excuses / sizeof *excuses; excuse++) {
        size_t count = 0;
        for (size_t i = part.first; i < part.end; i++) {
            count += is_folded_warning(result, i, style) &&
                     ov2_report_finding(result->report, i)->reason == excuses[excuse].reason;
        }
        if (count > 0) {
            out_text(out, joint);
            /* An excused UV finding gathers all such places of its group, so it has no count. */
            if (!is_uv_kind(ov2_report_finding(result->report, part.first)->kind)) {
                out_format(out, "%zu place%s ", count, plural(count));
            }
            out_format(out, "%s (%s)", excuses[excuse].words,
                       ov2_reason_name(excuses[excuse].reason));
            joint = "; ";
        }
    }
    out_char(out, '\n');
}

static void put_findings(output *out, const ov2_verdict *result, text_style style) {
    size_t shown = 0, told = 0, first = 0;
    for (const ov2_finding *lead; (lead = ov2_report_finding(result->report, first));) {
        section part = section_from(result, first, style);
        first = part.end;
        if (part.count + part.excused == 0) {
            continue;
        }
        out_text(out, told == 0 ? "\n" : "");
        told += part.count + part.excused;
        size_t most = lead->severity == OV2_SEVERITY_ERROR ? MOST_OF_A_KIND : 1;
        if (style.every_finding) {
            shown += put_worst(out, result, style, part, SIZE_MAX);
        } else if (lead->severity == OV2_SEVERITY_NOTE && !style.notes_fail) {
            put_folded(out, result, style, part);
        } else {
            most = most + shown > MOST_FINDINGS ? MOST_FINDINGS - shown : most;
            shown += put_worst(out, result, style, part, most);
        }
        if (part.excused > 0) {
            put_excused(out, result, style, part);
        }
    }
    size_t strict_errors = count_strict_errors(result);
    if (strict_errors > 0 && !style.has_totals) {
        out_text(out, "  ");
        put_strict_hint(out, strict_errors, style);
    }
    put_sharing_hint(out, result, style);
    if (style.names_flags && fails_on_contests(result)) {
        out_text(out, "  overlap2d fix MODEL -o OUT mends z-fights in a glTF, GLB or OBJ.\n");
    }
    if (shown < told && style.names_flags) {
        out_text(out, "  --all lists every finding, and --html FILE shows them.\n");
    }
}

void print_text_report(output *out, const ov2_verdict *result, text_style style) {
    put_for_terminal(out, result->path, SIZE_MAX);
    out_text(out, ": ");
    if (!result->report) {
        out_format(out, "%s, ", outcome_name(result->status));
        put_for_terminal(out, result->why_unchecked, SIZE_MAX);
        out_char(out, '\n');
        return;
    }
    put_verdict(out, result, style);
    if (!style.brief) {
        put_measures(out, result, style);
    }
    put_file_warnings(out, result->loaded);
    put_omissions(out, result->loaded, style);
    if (!style.brief || result->ruled_count > 0) {
        put_settings(out, result);
    }
    if (result->unmatched_count > 0) {
        out_text(out, "  Baseline: ");
        print_unmatched_count(out, result->unmatched_count, style);
        out_char(out, '\n');
    }
    if (!style.brief) {
        put_findings(out, result, style);
    }
}
