#ifndef FORMATS_WORKER_MODEL_CARRIER_H
#define FORMATS_WORKER_MODEL_CARRIER_H

#include "formats/worker/channel.h"
#include "model/model.h"

/* Carries a scene and its names. Its vectors must be packed doubles. */
void model_carry(ov2_model *loaded, channel *link);

const char **carry_texts(channel *link, const char *const *texts, size_t count);

#endif
