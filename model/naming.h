/* What the names in a model say about which parts to compare. It is the same for every format. */
#ifndef MODEL_NAMING_H
#define MODEL_NAMING_H

#include "model/model.h"
#include "support/pool.h"

/* Sets `excluded` and the omissions. False when out of memory. */
bool naming_exclude(ov2_model *loaded, const ov2_model_options *options);

/* Sets objects_with_levels, and `variant` unless some part has one. False when out of memory. */
bool naming_find_levels(ov2_model *loaded);

/* A name is also its own pattern, brackets and all. A NULL name matches nothing. */
bool naming_matches(const char *name, const char *pattern);

/* Whether an engine would not draw a mesh or a node of this name. */
bool naming_is_not_drawn(const char *name);

/* Whether it is only a level, such as "LOD0", and names no object. */
bool naming_is_bare_level(const char *name);

/* The length of a name without the ".001" that Blender adds to a copy's. */
size_t naming_stem_length(const char *name);

/* The numbers of the nodes, each after its parent. NULL when out of memory. */
const uint32_t *naming_order_nodes(const ov2_model *loaded, pool *scratch);

#endif
