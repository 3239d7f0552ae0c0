#ifndef FORMATS_MODEL_CARRIER_H
#define FORMATS_MODEL_CARRIER_H

#include "formats/isolation.h"
#include "formats/model.h"

/* Carries what a reader fills in from an isolated process. Its vectors must be packed doubles. */
void model_carry(model *loaded, channel *link);

#endif
