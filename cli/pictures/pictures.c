#include "cli/pictures/pictures.h"

#include "cli/escape.h"
#include "cli/pictures/overlay.h"
#include "cli/pictures/page.h"
#include "cli/pictures/uv_sheet.h"
#include "cli/whole_file.h"

#include <errno.h>
#include <string.h>

static bool check_wishes(const audit_settings *settings, size_t file_count) {
    if (settings->svg && !(settings->audit.checks & OV2_CHECK_UV)) {
        complain("--svg draws UV layouts, which zfight does not check; use check or uv");
        return false;
    }
    if (settings->overlay && !(settings->audit.checks & OV2_CHECK_ZFIGHT)) {
        complain("--overlay holds z-fights, which uv does not look for; use check or zfight");
        return false;
    }
    if ((settings->svg || settings->overlay) && file_count != 1) {
        complain("%s takes one model, not %zu; --html takes any number",
                 settings->svg ? "--svg" : "--overlay", file_count);
        return false;
    }
    return true;
}

static void drop(picture *one) {
    if (one->spool) {
        fclose(one->spool);
        one->spool = NULL;
    }
}

static bool give_up(picture *one, const char *why) {
    complain("%s: cannot write: %s", one->path, why);
    drop(one);
    return false;
}

static bool fail_in_spool(picture *one) {
    char why[256];
    snprintf(why, sizeof why, "its temporary file failed: %s", strerror(errno));
    return give_up(one, why);
}

static bool start(picture *one, const char *path) {
    *one = (picture){path, path ? tmpfile() : NULL};
    return !path || one->spool || fail_in_spool(one);
}

bool start_pictures(picture_set *pictures, const audit_settings *settings, size_t file_count) {
    bool ok = check_wishes(settings, file_count) && start(&pictures->page, settings->html) &&
              start(&pictures->sheet, settings->svg) &&
              start(&pictures->overlay, settings->overlay);
    if (pictures->page.spool) {
        begin_page(pictures->page.spool);
    }
    return ok;
}

static bool add(picture *one, bool (*put)(FILE *, const file_result *), const file_result *result) {
    if (one->spool && !put(one->spool, result)) {
        return give_up(one, "the picture is too large");
    }
    return !one->spool || !ferror(one->spool) || fail_in_spool(one);
}

bool add_to_pictures(picture_set *pictures, const file_result *result) {
    /* An empty picture would say that the model is clean. */
    if (!result->report) {
        drop(&pictures->sheet);
        drop(&pictures->overlay);
    }
    bool ok = add(&pictures->page, add_to_page, result);
    ok &= add(&pictures->sheet, put_uv_sheet, result);
    ok &= add(&pictures->overlay, put_overlay, result);
    return ok;
}

static void copy_spool(FILE *out, const void *context) {
    const picture *one = context;
    char block[1 << 14];
    for (size_t size; !ferror(out) && (size = fread(block, 1, sizeof block, one->spool)) > 0;) {
        fwrite(block, 1, size, out);
    }
    if (ferror(one->spool)) {
        fgetc(out); /* fails on a stream for writing, so that the part is not kept as the whole */
    }
}

static bool finish(picture *one) {
    if (one->spool && (ferror(one->spool) || fseek(one->spool, 0, SEEK_SET) != 0)) {
        return fail_in_spool(one);
    }
    return !one->spool || write_whole_file(one->path, copy_spool, one);
}

bool write_pictures(picture_set *pictures) {
    if (pictures->page.spool) {
        end_page(pictures->page.spool);
    }
    bool ok = finish(&pictures->page);
    ok &= finish(&pictures->sheet);
    ok &= finish(&pictures->overlay);
    return ok;
}

void free_pictures(picture_set *pictures) {
    drop(&pictures->page);
    drop(&pictures->sheet);
    drop(&pictures->overlay);
}
