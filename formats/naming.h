/* What the names in a model say about which parts to compare. It is the same for every format. */
#ifndef FORMATS_NAMING_H
#define FORMATS_NAMING_H

#include "formats/model.h"
#include "formats/pool.h"

/* Sets `excluded` and the omissions. False when out of memory. */
bool naming_exclude(model *loaded, const model_options *options);

/* Sets `variant` and objects_with_levels. False when out of memory. */
bool naming_find_levels(model *loaded);

/* The length of a name without the ".001" that Blender adds to a copy's. */
size_t naming_stem_length(const char *name);

/* The numbers of the nodes, each after its parent. NULL when out of memory. */
const uint32_t *naming_order_nodes(const model *loaded, pool *scratch);

/* OV2_NONE in a format without nodes. */
static inline uint32_t naming_node_of(const model *loaded, size_t instance) {
    return loaded->instance_nodes ? loaded->instance_nodes[instance] : OV2_NONE;
}

#endif
