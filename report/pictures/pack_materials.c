/* The materials' colours and textures, for the viewer. */
#include "report/pictures/packer.h"

#include <stdlib.h>

const ov2_texture *find_texture(const ov2_scene *scene, uint32_t material, ov2_texture_role role,
                                uint32_t set) {
    size_t count = material < scene->material_count ? scene->materials[material].texture_count : 0;
    for (size_t i = 0; i < count; i++) {
        const ov2_texture *texture = &scene->materials[material].textures[i];
        if (texture->role == role && (set == OV2_NONE || texture->uv_set == set)) {
            return texture;
        }
    }
    return NULL;
}

bool find_materials_at_fault(packer *state) {
    const ov2_verdict *result = state->result;
    size_t count = result->loaded->scene.material_count;
    state->material_uses = calloc(count + 1, 1);
    for (size_t i = 0; state->material_uses && i < count_findings(result); i++) {
        const ov2_finding *finding = ov2_report_finding(result->report, i);
        for (size_t p = 0; finding->severity > OV2_SEVERITY_NOTE && p < finding->list_count; p++) {
            if (finding->lists[p].material < count) {
                state->material_uses[finding->lists[p].material] = MATERIAL_AT_FAULT;
            }
        }
    }
    return state->material_uses;
}

bool put_paint(packer *state, uint32_t index, const ov2_texture *texture) {
    const ov2_material *material = &state->result->loaded->scene.materials[index];
    if (material->has_colour && (!texture || texture->role == OV2_TEXTURE_COLOUR)) {
        double colour[3];
        for (size_t c = 0; c < 3; c++) {
            colour[c] = fmin(fmax(material->colour[c], 0), 1);
        }
        put_json_vector(state->json, "colour", colour, 3, 4);
    }
    if (!texture) {
        return true;
    }
    put_json_whole(state->json, "image", texture->image);
    open_json_array(state->json, "wrap");
    put_json_whole(state->json, NULL, texture->wrap_u);
    put_json_whole(state->json, NULL, texture->wrap_v);
    close_json_array(state->json);
    return want_image(state, texture->image, index);
}

bool pack_materials(packer *state) {
    const ov2_scene *scene = &state->result->loaded->scene;
    bool ok = true;
    open_json_array(state->json, "materials");
    for (uint32_t i = 0; ok && i < scene->material_count; i++) {
        const ov2_material *material = &scene->materials[i];
        open_json_object(state->json, NULL);
        if (state->material_uses[i] & MATERIAL_DRAWN) {
            ok = put_paint(state, i, find_texture(scene, i, OV2_TEXTURE_COLOUR, OV2_NONE));
        }
        if (material->see_through) {
            put_json_number(state->json, "opaqueAlpha", fmin(fmax(material->opaque_alpha, 0), 1),
                            4);
        }
        close_json_object(state->json);
    }
    close_json_array(state->json);
    return ok;
}
