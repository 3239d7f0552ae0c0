#include "cli/pictures/labels.h"

#include "cli/text/advice.h"
#include "cli/text/finding.h"
#include "formats/utf8.h"

#include <string.h>

enum {
    LONGEST_NAME = 120,
    MOST_NAMES = 3,
    MOST_NODES_SEARCHED = 4096 /* each of very many findings may search */
};

static void append(label *to, const char *text) {
    size_t used = strlen(to->text);
    snprintf(to->text + used, sizeof to->text - used, "%.*s", UTF8_EXCERPT(text, LONGEST_NAME));
    utf8_mend_end(to->text, sizeof to->text);
}

static void append_name(label *to, const char *const *names, uint32_t index) {
    const char *name = name_at(names, index);
    char number[16];
    snprintf(number, sizeof number, "%u", (unsigned)index);
    append(to, name && *name ? name : number);
}

label part_label(const model *loaded, const ov2_face_list *part) {
    const char *node = name_at(loaded->instance_names, part->instance);
    const char *mesh = name_at(loaded->mesh_names, part->mesh);
    /* A mesh with no name is easier to find by a node that places it. */
    for (uint32_t i = 0;
         !mesh && !node && i < loaded->scene.instance_count && i < MOST_NODES_SEARCHED; i++) {
        bool places_it =
            part->instance == OV2_NONE && loaded->scene.instances[i].mesh == part->mesh;
        node = places_it ? name_at(loaded->instance_names, i) : NULL;
    }
    label made = {""};
    if (node && *node) {
        append(&made, node);
    } else {
        append(&made, mesh && *mesh ? "" : "mesh ");
        append_name(&made, loaded->mesh_names, part->mesh);
    }
    return made;
}

label parts_label(const model *loaded, const ov2_finding *finding) {
    label made = {""}, last = {""};
    for (size_t i = 0, named = 0; i < finding->list_count && named <= MOST_NAMES; i++) {
        label next = part_label(loaded, &finding->lists[i]);
        if (strcmp(next.text, last.text) != 0) {
            append(&made, named ? ", " : "");
            append(&made, named++ < MOST_NAMES ? next.text : "...");
            last = next;
        }
    }
    return made;
}

label group_label(const model *loaded, const ov2_uv_group *group) {
    label made = {""};
    if (group->material != OV2_NONE) {
        append(&made, "Material ");
        append_name(&made, loaded->material_names, group->material);
    } else if (group->mesh != OV2_NONE) {
        append(&made, "Mesh ");
        append_name(&made, loaded->mesh_names, group->mesh);
    } else {
        append(&made, "Whole file");
    }
    if (group->uv_set > 0) {
        append(&made, ", set ");
        append_name(&made, uv_set_name(loaded, group->uv_set) ? loaded->uv_set_names : NULL,
                    group->uv_set);
    }
    return made;
}

label measures_label(const file_result *result, const ov2_finding *finding) {
    label made = {""};
    FILE *text = fmemopen(made.text, sizeof made.text - 1, "w");
    if (text) {
        describe_finding(text, &result->loaded, finding);
        fclose(text);
    }
    return made;
}

label advice_label(const file_result *result, const ov2_finding *finding) {
    label made = {""};
    FILE *text = fmemopen(made.text, sizeof made.text - 1, "w");
    if (text) {
        fputs(advice_on(finding, result->options->profile), text);
        if (finding->cure > 0 && finding->severity > OV2_SEVERITY_NOTE) {
            fputc(' ', text);
            describe_flicker(text, &result->options->camera, finding);
        }
        fclose(text);
    }
    return made;
}

const char *grade_of(const file_result *result, size_t finding) {
    return is_accepted(result, finding)
               ? "accepted"
               : ov2_severity_name(ov2_report_finding(result->report, finding)->severity);
}
