#include "report/baseline/earlier_readers.h"

#include "formats/fbx/text.h"

#include <string.h>

typedef struct reading_changes {
    double unit; /* that the headers of all the files give; else 0 */
    bool has_fbx;
    name_set overlooked; /* materials that Assimp took for none */
} reading_changes;

static void add_overlooked(const ov2_model *loaded, name_set *set) {
    for (size_t i = 0; i < loaded->scene.material_count; i++) {
        const char *name = loaded->names.materials[i];
        if (name && (loaded->implied_materials[i] || strcmp(name, "DefaultMaterial") == 0)) {
            set->names[set->count++] = name;
        }
    }
}

static bool find_changes(pool *memory, const ov2_model *loaded, reading_changes *out) {
    const ov2_model *const *files = loaded->members ? loaded->members : &loaded;
    size_t count = loaded->members ? loaded->member_count : 1, materials = 0;
    *out = (reading_changes){.unit = files[0]->header_unit};
    for (size_t i = 0; i < count; i++) {
        out->unit = files[i]->header_unit == out->unit ? out->unit : 0;
        out->has_fbx |= files[i]->is_fbx;
        materials += files[i]->is_fbx ? files[i]->scene.material_count : 0;
    }
    if (!(out->overlooked.names = pool_allocate(memory, materials, sizeof(const char *)))) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        if (files[i]->is_fbx) {
            add_overlooked(files[i], &out->overlooked);
        }
    }
    return adopt_names(memory, &out->overlooked);
}

static void convert_unit(double unit, extent *measures) {
    measures->held.size *= unit * unit;
    for (int axis = 0; axis < 3; axis++) {
        measures->around.low[axis] *= unit;
        measures->around.high[axis] *= unit;
    }
}

static bool add_names(pool *memory, name_set *set, const name_set *more) {
    const char **names = pool_allocate(memory, set->count + more->count, sizeof *names);
    for (size_t i = 0; names && i < set->count + more->count; i++) {
        names[i] = i < set->count ? set->names[i] : more->names[i - set->count];
    }
    if (names) {
        *set = (name_set){names, set->count + more->count};
        sort_names(set);
    }
    return names;
}

/* Assimp left a text file's escapes in its names. A binary file's name may really have one, so both
 * spellings stay. */
static bool add_unescaped(pool *memory, name_set *set) {
    name_set plain = {0};
    for (size_t i = 0; i < set->count; i++) {
        if (!strstr(set->names[i], FBX_QUOTE)) {
            continue;
        }
        plain.names = plain.names ? plain.names : pool_allocate(memory, set->count, sizeof(char *));
        char *name = pool_copy_text(memory, set->names[i]);
        if (!plain.names || !name) {
            return false;
        }
        fbx_decode_quotes(name);
        plain.names[plain.count++] = name;
    }
    return plain.count == 0 || add_names(memory, set, &plain);
}

/* Assimp did not tell hidden nodes, each instance's materials or every texture. That
 * evidence regrades and regroups findings, as the corrections to the first release do. */
static bool adapt_to_fbx(pool *memory, const name_set *overlooked, entry *one) {
    one->measures.is_released = true;
    return add_unescaped(memory, &one->meshes) && add_unescaped(memory, &one->materials) &&
           (overlooked->count == 0 || !has_name(&one->materials, "") ||
            add_names(memory, &one->materials, overlooked));
}

bool adapt_earlier_entries(pool *memory, const ov2_model *loaded, matching *match) {
    reading_changes changes;
    if (match->entry_count == 0) {
        return true;
    }
    if (!find_changes(memory, loaded, &changes)) {
        return false;
    }
    if (changes.unit == 0 && !changes.has_fbx) {
        return true;
    }
    entry *entries = pool_copy(memory, match->entries, match->entry_count, sizeof *entries);
    bool ok = entries;
    for (size_t i = 0; ok && i < match->entry_count; i++) {
        entry *one = &entries[i];
        if (!one->has_earlier_readers || one->kind < 0) {
            continue;
        }
        if (changes.unit > 0 && is_of_contest(one)) {
            convert_unit(changes.unit, &one->measures);
        }
        ok = !changes.has_fbx || adapt_to_fbx(memory, &changes.overlooked, one);
    }
    match->entries = entries;
    return ok;
}
