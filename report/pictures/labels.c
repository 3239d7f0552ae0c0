#include "report/pictures/labels.h"

#include "model/sections.h"
#include "report/text/finding.h"
#include "support/utf8.h"

#include <stdlib.h>
#include <string.h>

enum {
    LONGEST_NAME = 120,
    MOST_NAMES = 3,
    MOST_NODES_SEARCHED = 4096 /* each of very many findings may search */
};

static void append(label *to, const char *text) {
    size_t used = strlen(to->text);
    format_text(to->text + used, sizeof to->text - used, "%.*s", UTF8_EXCERPT(text, LONGEST_NAME));
}

static void append_name(label *to, const char *const *names, uint32_t index) {
    const char *name = name_at(names, index);
    char number[16];
    format_text(number, sizeof number, "%u", (unsigned)index);
    append(to, name && *name ? name : number);
}

/* The first few of the OBJ groups that the faces are in; false if there is none. */
static bool append_sections(label *to, const ov2_model *loaded, const ov2_face_list *part) {
    const char *last = NULL;
    size_t count = section_names_of(loaded, part->mesh) ? part->face_count : 0;
    for (size_t i = 0, named = 0; i < count && named <= MOST_NAMES; i++) {
        const char *name = section_name_of_face(loaded, part->mesh, part->faces[i]);
        if (name && name != last) {
            append(to, named ? ", " : "");
            append(to, named++ < MOST_NAMES ? name : "...");
            last = name;
        }
    }
    return last != NULL;
}

label part_label(const ov2_model *loaded, const ov2_face_list *part) {
    const char *node = instance_name(loaded, part->instance);
    const char *mesh = name_at(loaded->names.meshes, part->mesh);
    /* A mesh with no name is easier to find by a node that places it. */
    for (uint32_t i = 0;
         !mesh && !node && i < loaded->scene.instance_count && i < MOST_NODES_SEARCHED; i++) {
        bool places_it =
            part->instance == OV2_NONE && loaded->scene.instances[i].mesh == part->mesh;
        node = places_it ? instance_name(loaded, i) : NULL;
    }
    label made = {""};
    if (append_sections(&made, loaded, part)) {
        return made;
    }
    if (node && *node) {
        append(&made, node);
    } else {
        append(&made, mesh && *mesh ? "" : "mesh ");
        append_name(&made, loaded->names.meshes, part->mesh);
    }
    return made;
}

label parts_label(const ov2_model *loaded, const ov2_finding *finding) {
    label made = {""}, last = {""};
    for (size_t i = 0, named = 0; i < finding->list_count && named <= MOST_NAMES; i++) {
        label next = part_label(loaded, &finding->lists[i]);
        if (strcmp(next.text, last.text) != 0) {
            append(&made, named ? ", " : "");
            append(&made, named++ < MOST_NAMES ? next.text : "...");
            last = next;
        }
    }
    if (finding->cause == OV2_CONTEST_GROUND) {
        append(&made, " and the ground");
    }
    return made;
}

label group_label(const ov2_model *loaded, const ov2_uv_group *group) {
    label made = {""};
    if (group->material != OV2_NONE) {
        append(&made, "Material ");
        append_name(&made, loaded->names.materials, group->material);
    } else if (group->mesh != OV2_NONE) {
        append(&made, "Mesh ");
        append_name(&made, loaded->names.meshes, group->mesh);
    } else {
        append(&made, "Whole file");
    }
    if (group->uv_set > 0) {
        append(&made, ", set ");
        append_name(&made, uv_set_name(loaded, group->uv_set) ? loaded->names.uv_sets : NULL,
                    group->uv_set);
    }
    return made;
}

static bool append_bytes(void *to, const void *bytes, size_t size) {
    char *text = ((label *)to)->text;
    size_t used = strlen(text);
    format_text(text + used, sizeof(label) - used, "%.*s", (int)size, (const char *)bytes);
    return true;
}

static void finish_label(output *text) {
    out_flush(text);
    free(text->held.items);
}

label measures_label(const ov2_verdict *result, const ov2_finding *finding) {
    label made = {""};
    output text = {.sink = {append_bytes, &made}};
    describe_finding(&text, result->loaded, finding);
    finish_label(&text);
    return made;
}

label advice_label(const ov2_verdict *result, const ov2_finding *finding) {
    label made = {""};
    output text = {.sink = {append_bytes, &made}};
    out_text(&text, finding->advice);
    if (finding->cure > 0 && can_flicker(finding)) {
        out_char(&text, ' ');
        describe_flicker(&text, &result->options.camera, finding);
    }
    finish_label(&text);
    return made;
}

label area_label(double square_metres) {
    label made = {""};
    output text = {.sink = {append_bytes, &made}};
    put_area(&text, square_metres);
    finish_label(&text);
    return made;
}

label acceptance_label(const ov2_verdict *result, size_t finding) {
    label made = {""};
    output text = {.sink = {append_bytes, &made}};
    describe_acceptance(&text, result, finding);
    finish_label(&text);
    return made;
}

const char *grade_of(const ov2_verdict *result, size_t finding) {
    return is_accepted(result, finding)
               ? "accepted"
               : ov2_severity_name(ov2_report_finding(result->report, finding)->severity);
}
