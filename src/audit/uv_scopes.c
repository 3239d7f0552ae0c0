#include "audit/uv_scopes.h"

#include "audit/uv_sampling.h"
#include "base/union_find.h"

/* Sorted keys of (image, material). */
static bool list_bakes(const audit *run, uint32_t set, key_list *bakes) {
    FOR_EACH_METERED (m, run->scene.material_count, run->meter, MEDIUM_WORK) {
        const ov2_material *material = &run->scene.materials[m];
        for (size_t i = 0; i < material->texture_count; i++) {
            const ov2_texture *texture = &material->textures[i];
            if (texture->role == OV2_TEXTURE_BAKED && texture->uv_set == set &&
                !PUSH(run->allocator, bakes, make_key(texture->image, (uint32_t)m))) {
                return false;
            }
        }
    }
    return sort_keys(run, bakes);
}

static bool is_baked(const audit *run, const uv_scopes *scopes, uint32_t material) {
    return scopes->joined_to && material != OV2_NONE &&
           texture_on(&run->scene.materials[material], scopes->set, OV2_TEXTURE_BAKED);
}

/* An engine lights a whole mesh from one lightmap, so its faces stay together, and it joins the
 * group of any bake that it samples. */
static bool join_meshes(const audit *run, uv_scopes *found) {
    FOR_EACH_METERED (m, run->scene.mesh_count, run->meter, MEDIUM_WORK) {
        const scene_mesh *mesh = &run->scene.meshes[m];
        for (size_t face = 0; !mesh->given.excluded && face < mesh->given.face_count; face++) {
            uint32_t material = material_of(mesh, face);
            if (!keep_going(run->meter, MEDIUM_WORK / 2)) {
                return false;
            }
            if (is_baked(run, found, material)) {
                sets_join(found->joined_to, material, (uint32_t)(run->scene.material_count + m));
            }
        }
    }
    return !has_stopped(run->meter);
}

static bool join_bakes(const audit *run, const key_list *bakes, uv_scopes *found) {
    size_t count = run->scene.material_count + run->scene.mesh_count;
    found->joined_to = sets_create(run->allocator, count);
    found->baked_images = PAGED_NONES(run->allocator, run->meter, count);
    if (!found->joined_to || !found->baked_images) {
        return false;
    }
    FOR_EACH_METERED (i, bakes->count, run->meter, MEDIUM_WORK) {
        uint64_t bake = bakes->items[i];
        found->baked_images[key_member(bake)] = key_group(bake);
        if (i > 0 && key_group(bakes->items[i - 1]) == key_group(bake)) {
            sets_join(found->joined_to, key_member(bakes->items[i - 1]), key_member(bake));
        }
    }
    return (!is_for_lightmap(run) || join_meshes(run, found)) && !has_stopped(run->meter);
}

bool ov2_find_scopes(const audit *run, uint32_t set, uv_scopes *found) {
    bool is_free = run->options.scope == OV2_SCOPE_DEFAULT;
    *found = (uv_scopes){set, scope_of(run, set), .follows_textures = is_free && has_evidence(run)};
    /* Where set 0 only stands in for a lightmap's, the engine gives each mesh a place of its own.
     */
    bool stands_in = is_for_lightmap(run) && set == 0 && run->options.uv_set == OV2_NONE;
    key_list bakes = {0};
    bool ok =
        !is_free || stands_in || !weighs(run, OV2_REASON_BAKED) ||
        (list_bakes(run, set, &bakes) && (bakes.count == 0 || join_bakes(run, &bakes, found)));
    ov2_release(run->allocator, bakes.items);
    return ok;
}

void ov2_free_scopes(const audit *run, uv_scopes *found) {
    ov2_release(run->allocator, found->joined_to);
    ov2_release(run->allocator, found->baked_images);
}

static bool goes_by_material(const audit *run, const uv_scopes *scopes, uint32_t material) {
    if (material == OV2_NONE || scopes->scope == OV2_SCOPE_MATERIAL) {
        return material != OV2_NONE;
    }
    return scopes->follows_textures && !is_for_lightmap(run) &&
           (is_baked(run, scopes, material) ||
            texture_on(&run->scene.materials[material], scopes->set, OV2_TEXTURE_COLOUR));
}

size_t ov2_group_of(const audit *run, const uv_scopes *scopes, size_t mesh, uint32_t material) {
    if (scopes->scope == OV2_SCOPE_FILE) {
        return 0;
    }
    size_t own =
        goes_by_material(run, scopes, material) ? material : run->scene.material_count + mesh;
    return scopes->joined_to ? sets_root(scopes->joined_to, (uint32_t)own) : own;
}

/* OV2_NONE if they have several. */
static uint32_t common_material(const audit *run, const face_runs *faces) {
    uint32_t first = material_of_run(&run->scene, &faces->items[0]);
    FOR_EACH_METERED (i, faces->count, run->meter, LIGHT_WORK) {
        if (material_of_run(&run->scene, &faces->items[i]) != first) {
            return OV2_NONE;
        }
    }
    return first;
}

ov2_uv_group ov2_describe_group(const audit *run, const uv_scopes *scopes, size_t group,
                                const face_runs *faces) {
    assert(faces->count > 0);
    ov2_uv_group facts = {scopes->set, OV2_NONE, OV2_NONE, .face_count = faces->face_count,
                          .baked_image =
                              scopes->baked_images ? scopes->baked_images[group] : OV2_NONE};
    uint32_t mesh = faces->items[0].mesh;
    if (scopes->scope == OV2_SCOPE_FILE) {
        return facts;
    }
    if (group >= run->scene.material_count) {
        facts.mesh = mesh;
        facts.without_material = scopes->scope == OV2_SCOPE_MATERIAL;
    } else if (facts.baked_image == OV2_NONE) {
        facts.material = (uint32_t)group;
    } else if (is_for_lightmap(run)) {
        facts.mesh = faces->items[faces->count - 1].mesh == mesh ? mesh : OV2_NONE;
    } else {
        facts.material = common_material(run, faces);
    }
    return facts;
}
