/* The properties of one of Assimp's materials. */
#ifndef FORMATS_ASSIMP_PROPERTIES_H
#define FORMATS_ASSIMP_PROPERTIES_H

#include <assimp/material.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

typedef struct aiMaterialProperty property;

/* A texture is known by its type and index. Other properties have 0 for both. */
static inline const property *property_find(const struct aiMaterial *material, const char *key,
                                            unsigned type, unsigned index) {
    for (unsigned i = 0; i < material->mNumProperties; i++) {
        const property *entry = material->mProperties[i];
        if (entry->mSemantic == type && entry->mIndex == index &&
            strcmp(entry->mKey.data, key) == 0) {
            return entry;
        }
    }
    return NULL;
}

/* A string is stored after its 32-bit length. */
static inline const char *property_text(const property *entry) {
    return entry && entry->mType == aiPTI_String ? entry->mData + sizeof(uint32_t) : NULL;
}

/* Leaves *value as it is if there is no such property. */
static inline void property_copy(const property *entry, void *value, size_t size) {
    if (entry && entry->mData) {
        memcpy(value, entry->mData, entry->mDataLength < size ? entry->mDataLength : size);
    }
}

static inline bool property_is_texture(const property *entry) {
    return strcmp(entry->mKey.data, _AI_MATKEY_TEXTURE_BASE) == 0;
}

/* NULL if it has none. */
static inline const property *property_find_colour_texture(const struct aiMaterial *material) {
    const property *base = property_find(material, AI_MATKEY_TEXTURE(aiTextureType_BASE_COLOR, 0));
    return base ? base : property_find(material, AI_MATKEY_TEXTURE(aiTextureType_DIFFUSE, 0));
}

#endif
