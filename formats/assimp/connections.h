/* Assimp drops an FBX connection to an object that does not exist. Exporters write harmless ones.
 */
#ifndef FORMATS_ASSIMP_CONNECTIONS_H
#define FORMATS_ASSIMP_CONNECTIONS_H

#include "support/file.h"

/* Fails if one leaves a node with no parent, a geometry with no node, or a mesh node empty. */
bool assimp_check_connections(const file_data *file, read_error *error);

#endif
