/* SARIF 2.1.0, with all that GitHub's code scanning requires of it. */
#include "report/fingerprints.h"
#include "report/json_report.h"
#include "report/members.h"
#include "report/text/finding.h"
#include "report/text/overview.h"
#include "report/uri.h"
#include "report/writer.h"

#include <stdlib.h>

typedef struct kind_words {
    const char *title, *meaning;
} kind_words;

static kind_words words_for(ov2_finding_kind kind) {
    switch (kind) {
    case OV2_FINDING_UV_OVERLAP:
        return (kind_words){"UV islands overlap", "Two islands share a part of the texture."};
    case OV2_FINDING_UV_FOLD:
        return (kind_words){"A UV island is folded", "An island covers some texels twice."};
    case OV2_FINDING_UV_STACK:
        return (kind_words){"UV islands are stacked",
                            "Islands, or the mirrored halves of one, coincide."};
    case OV2_FINDING_UV_DEGENERATE:
        return (kind_words){"Faces have no UV area", "Their UVs lie on one point or line."};
    case OV2_FINDING_UV_MISSING:
        return (kind_words){"UVs are missing", "Faces lack the UV set that was to be checked."};
    case OV2_FINDING_UV_PADDING:
        return (kind_words){"UV islands are too close",
                            "Islands have fewer texels between them than the padding."};
    case OV2_FINDING_UV_RANGE:
        return (kind_words){"UVs are out of range",
                            "Faces lie outside the unit square, or across a UDIM border."};
    case OV2_FINDING_UV_FLIPPED:
        return (kind_words){"UVs are mirrored", "Faces are wound the other way in the texture."};
    case OV2_FINDING_ZFIGHT:
        return (kind_words){"Surfaces z-fight",
                            "Surfaces that face the same way cover one region of one plane."};
    case OV2_FINDING_BACK_TO_BACK:
        return (kind_words){"Surfaces lie back to back",
                            "Surfaces that face opposite ways cover one region of one plane."};
    case OV2_FINDING_TOO_THIN:
        break;
    }
    return (kind_words){"Faces are too thin to check",
                        "Faces are thinner than the rounding of the file's numbers."};
}

static void put_message(json_writer *json, const char *key, const char *text) {
    open_json_object(json, key);
    put_json_text(json, "text", text);
    close_json_object(json);
}

static void put_rule(json_writer *json, ov2_finding_kind kind) {
    kind_words words = words_for(kind);
    char help[256];
    format_text(help, sizeof help, "%s Each result says what to do. To accept one, %s.",
                words.meaning, "add a rule to overlap2d.json or write a baseline");
    open_json_object(json, NULL);
    put_json_text(json, "id", ov2_finding_kind_name(kind));
    put_message(json, "shortDescription", words.title);
    put_message(json, "fullDescription", words.meaning);
    put_message(json, "help", help);
    close_json_object(json);
}

static void begin_log(ov2_writer *writer) {
    json_writer *json = &writer->json;
    writer->notices = (json_writer){.out = &writer->cases};
    open_json_object(json, NULL);
    put_json_text(json, "$schema", "https://json.schemastore.org/sarif-2.1.0.json");
    put_json_text(json, "version", "2.1.0");
    put_json_gap(json, "\n ");
    open_json_array(json, "runs");
    open_json_object(json, NULL);
    open_json_object(json, "tool");
    open_json_object(json, "driver");
    put_json_text(json, "name", "overlap2d");
    put_json_text(json, "semanticVersion", OV2_VERSION);
    open_json_array(json, "rules");
    for (int kind = 0; kind < FINDING_KIND_COUNT; kind++) {
        put_json_gap(json, "\n   ");
        put_rule(json, (ov2_finding_kind)kind);
    }
    close_json_array(json);
    close_json_object(json);
    close_json_object(json);
    put_json_gap(json, "\n  ");
    open_json_array(json, "results");
}

/* Puts what was gathered as a message, and frees it. Brackets in a name would make a link, and
 * braces a placeholder. */
static bool put_gathered(json_writer *json, output *text) {
    output plain = {0};
    for (const char *at = out_gathered(text); at && *at; at++) {
        out_text(&plain, strchr("[]\\", *at) ? "\\" : "");
        out_char(&plain, *at);
        out_bytes(&plain, at, *at == '{' || *at == '}');
    }
    put_message(json, "message", out_gathered(&plain));
    free(text->held.items);
    free(plain.held.items);
    return !text->out_of_memory && !plain.out_of_memory;
}

/* A model has no lines to speak of, but GitHub shows nothing without one. */
static void put_location(json_writer *json, const char *uri) {
    open_json_array(json, "locations");
    open_json_object(json, NULL);
    open_json_object(json, "physicalLocation");
    open_json_object(json, "artifactLocation");
    put_json_text(json, "uri", uri);
    close_json_object(json);
    open_json_object(json, "region");
    put_json_whole(json, "startLine", 1);
    put_json_whole(json, "startColumn", 1);
    put_json_whole(json, "endLine", 1);
    put_json_whole(json, "endColumn", 1);
    close_json_object(json);
    close_json_object(json);
    close_json_object(json);
    close_json_array(json);
}

/* The standard has every result of a run carry this list, or none. */
static bool put_suppressions(json_writer *json, const ov2_verdict *result, size_t number) {
    output why = {0};
    open_json_array(json, "suppressions");
    if (is_accepted(result, number)) {
        describe_acceptance(&why, result, number);
        open_json_object(json, NULL);
        put_json_text(json, "kind", "external");
        put_json_text(json, "status", "accepted");
        put_json_text(json, "justification", out_gathered(&why));
        close_json_object(json);
    }
    close_json_array(json);
    free(why.held.items);
    return !why.out_of_memory;
}

static bool put_result(json_writer *json, const ov2_verdict *result, size_t number, const char *uri,
                       fingerprint print) {
    const ov2_finding *finding = ov2_report_finding(result->report, number);
    put_json_gap(json, "\n   ");
    open_json_object(json, NULL);
    put_json_text(json, "ruleId", ov2_finding_kind_name(finding->kind));
    put_json_whole(json, "ruleIndex", finding->kind);
    put_json_text(json, "level", ov2_severity_name(finding->severity));
    output text = {0};
    put_paragraph(&text, result, finding);
    bool ok = put_gathered(json, &text);
    put_location(json, uri);
    char hash[48];
    format_text(hash, sizeof hash, "%08x%08x:%zu", (unsigned)(print.hash >> 32),
                (unsigned)(print.hash & 0xffffffffu), print.ordinal);
    open_json_object(json, "partialFingerprints");
    put_json_text(json, "primaryLocationLineHash", hash);
    close_json_object(json);
    ok &= put_suppressions(json, result, number);
    open_json_object(json, "properties");
    put_finding_keys(json, result, number, false);
    close_json_object(json);
    close_json_object(json);
    return ok;
}

/* Of joined models, the one to mend. */
static size_t member_to_blame(const ov2_model *model, const ov2_finding *finding) {
    return finding->list_count
               ? member_of_mesh(model, finding->lists[find_part_to_mend(finding)].mesh)
               : 0;
}

/* GitHub raises an alert for every result, suppressed or not, and takes only so many. */
static bool is_wanted(const ov2_writer *writer, const ov2_verdict *result, size_t number) {
    ov2_severity severity = ov2_report_finding(result->report, number)->severity;
    return writer->every_finding ||
           (!is_accepted(result, number) &&
            (severity > OV2_SEVERITY_NOTE || is_failing(result->fail_on, severity)));
}

static bool put_results(ov2_writer *writer, const ov2_verdict *result) {
    fingerprint *prints = make_fingerprints(result);
    size_t members = count_members(result->loaded);
    output *uris = calloc(members, sizeof *uris);
    bool ok = prints && uris;
    for (size_t i = 0; ok && i < members; i++) {
        ok = put_uri(&uris[i], member_at(result->loaded, i)->name) && out_gathered(&uris[i]);
    }
    const ov2_finding *finding;
    for (size_t i = 0; ok && (finding = ov2_report_finding(result->report, i)); i++) {
        const char *uri = uris[member_to_blame(result->loaded, finding)].held.items;
        ok = !is_wanted(writer, result, i) || put_result(&writer->json, result, i, uri, prints[i]);
    }
    for (size_t i = 0; uris && i < members; i++) {
        free(uris[i].held.items);
    }
    free(uris);
    free(prints);
    return ok;
}

static const char *level_of_notice(const ov2_verdict *result) {
    if (result->report) {
        return result->loaded->warnings ? "warning" : "note";
    }
    return result->status == OV2_OUTCOME_SKIPPED ? "warning" : "error";
}

/* Tells of a model that was not checked, of its reader's warnings, of what was left out of it, and
 * of its settings. */
static bool put_notice(json_writer *json, const ov2_verdict *result, text_style style) {
    output text = {0}, uri = {0};
    put_for_terminal(&text, result->path, SIZE_MAX);
    out_format(&text, ": %s", outcome_name(result->status));
    size_t bare_size = text.held.count + 1;
    out_text(&text, result->report ? "\n" : ", ");
    if (result->report) {
        put_file_warnings(&text, result->loaded);
        put_omissions(&text, result->loaded, style);
        put_settings(&text, result);
    } else {
        put_for_terminal(&text, result->why_unchecked, SIZE_MAX);
    }
    if (text.held.count == bare_size || text.out_of_memory) {
        free(text.held.items);
        return !text.out_of_memory;
    }
    put_json_gap(json, "\n   ");
    open_json_object(json, NULL);
    put_json_text(json, "level", level_of_notice(result));
    bool ok = put_gathered(json, &text) &&
              put_uri(&uri, result->report ? member_at(result->loaded, 0)->name : result->path) &&
              out_gathered(&uri);
    put_location(json, ok ? uri.held.items : NULL);
    close_json_object(json);
    free(uri.held.items);
    return ok;
}

static bool add_model(ov2_writer *writer, const ov2_verdict *result) {
    return (!result->report || put_results(writer, result)) &&
           put_notice(&writer->notices, result, (text_style){.names_flags = writer->command}) &&
           !writer->cases.out_of_memory;
}

static bool end_log(ov2_writer *writer) {
    json_writer *json = &writer->json;
    close_json_array(json);
    put_json_gap(json, "\n  ");
    open_json_array(json, "invocations");
    open_json_object(json, NULL);
    put_json_flag(json, "executionSuccessful", writer->tally[OV2_OUTCOME_UNREADABLE] == 0);
    open_json_array(json, "toolExecutionNotifications");
    out_bytes(&writer->out, writer->cases.held.items, writer->cases.held.count);
    close_json_array(json);
    close_json_object(json);
    close_json_array(json);
    close_json_object(json);
    close_json_array(json);
    close_json_object(json);
    out_char(&writer->out, '\n');
    return true;
}

const report_format sarif_format = {
    .name = "SARIF", .begin = begin_log, .add = add_model, .end = end_log};
