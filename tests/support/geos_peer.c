#include "tests/support/geos_peer.h"

#include <stdlib.h>

static GEOSCoordSequence *sequence_of(const ov2_vec2 *corners, size_t size, bool closed) {
    unsigned length = (unsigned)size + closed;
    GEOSCoordSequence *sequence = GEOSCoordSeq_create(length, 2);
    for (unsigned i = 0; i < length; i++) {
        ov2_vec2 corner = corners[i < size ? i : 0];
        GEOSCoordSeq_setXY(sequence, i, corner.x, corner.y);
    }
    return sequence;
}

GEOSGeometry *geos_of(const rings *outline) {
    const ov2_vec2 *at = outline->corners;
    if (outline->corner_count <= 2) {
        return outline->corner_count == 1 ? GEOSGeom_createPointFromXY(at->x, at->y)
                                          : GEOSGeom_createLineString(sequence_of(at, 2, false));
    }
    GEOSGeometry **parts = resized(NULL, outline->count, sizeof(GEOSGeometry *));
    for (size_t ring = 0; ring < outline->count; at += outline->sizes[ring++]) {
        parts[ring] = GEOSGeom_createLinearRing(sequence_of(at, outline->sizes[ring], true));
    }
    GEOSGeometry *polygon =
        GEOSGeom_createPolygon(parts[0], parts + 1, (unsigned)outline->count - 1);
    free(parts);
    return polygon;
}
