/* The page of a fix: the model before, the model after, and what web/viewer/fix_view.js needs to
 * tell of the way from one to the other. */
#include "report/fix/fix.h"
#include "report/pictures/pack.h"
#include "report/pictures/page_text.h"
#include "support/json_writer.h"

#include <stdlib.h>

/* Puts what has been said so far, and starts anew. */
static void put_said(json_writer *json, const char *key, output *said) {
    put_json_text(json, key, out_gathered(said));
    said->held.count = 0;
}

static void put_mended(json_writer *json, const ov2_fix *fix, const list *sums, output *said) {
    const ov2_edit *edits = sums->items;
    open_json_array(json, "mended");
    for (size_t i = 0, next = 0; i < count_findings(fix->before); i++) {
        if (!fix->fates[i].failed || fix->fates[i].is_left) {
            continue;
        }
        open_json_object(json, NULL);
        put_json_whole(json, "before", i);
        open_json_array(json, "edits");
        for (; next < sums->count && edits[next].finding <= i; next++) {
            if (edits[next].finding == i) {
                describe_edit(said, fix, &edits[next]);
                put_said(json, NULL, said);
            }
        }
        close_json_array(json);
        close_json_object(json);
    }
    close_json_array(json);
}

static void put_left(json_writer *json, const ov2_fix *fix, output *said) {
    open_json_array(json, "left");
    for (size_t i = 0; i < count_findings(fix->done.verdict); i++) {
        if (fails_verdict(fix->done.verdict, i)) {
            open_json_object(json, NULL);
            put_json_whole(json, "after", i);
            if (fix->origins[i] != OV2_NONE) {
                put_json_whole(json, "before", fix->origins[i]);
            }
            describe_obstacle(said, fix, i, (text_style){0});
            put_said(json, "why", said);
            close_json_object(json);
        }
    }
    close_json_array(json);
}

static bool put_story(output *out, const ov2_fix *fix) {
    output text = {0}, said = {0};
    json_writer json = {&text, .compact = true};
    list sums = {0};
    bool ok = sum_up_edits(fix, true, &sums);
    open_json_object(&json, NULL);
    put_json_flag(&json, "dryRun", fix->dry_run);
    if (sums.count > 0) {
        describe_plan(&said, fix);
    }
    put_said(&json, "summary", &said);
    put_json_number(&json, "largestMove",
                    sums.count > 0 ? ov2_plan_summary_of(ov2_fix_plan(fix))->largest_move : 0, 3);
    put_mended(&json, fix, &sums, &said);
    put_left(&json, fix, &said);
    close_json_object(&json);
    ok &= !text.out_of_memory && !said.out_of_memory;
    if (ok) {
        out_text(out, "<script type=\"application/octet-stream\" id=\"fix\">");
        put_base64(out, text.held.items, text.held.count);
        out_text(out, "</script>\n");
    }
    free(sums.items);
    free(text.held.items);
    free(said.held.items);
    return ok;
}

bool put_fix_page(output *out, const ov2_fix *fix) {
    pack_origin origin = {0};
    image_shelf shelf = {0};
    out_text(out, (const char *)page_before_reports);
    bool ok = put_pack_in_page(out, fix->before, &origin, &shelf) &&
              put_pack_in_page(out, fix->done.verdict, &origin, &shelf) && put_story(out, fix);
    out_text(out, (const char *)page_after_reports);
    free(shelf.images.items);
    return ok;
}
