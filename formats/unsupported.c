/* Formats that hold models, and that we do not read. Extensions that are as often something else,
 * such as .mod and .dat, are not here. */
#include "overlap2d/model.h"
#include "support/path.h"

#define UNREAD(extension) \
    { extension, extension " files are not supported; export glTF, FBX or OBJ to check it" }
#define USD(extension)                                                                          \
    {                                                                                           \
        extension, extension                                                                    \
            " files are not supported here; the Python package checks them, with its usd extra" \
    }

const char *ov2_why_unsupported(const char *name) {
    static const struct {
        const char *extension, *why;
    } formats[] = {/* Scenes of modelling programs. */
                   UNREAD(".blend"), UNREAD(".max"), UNREAD(".ma"), UNREAD(".mb"), UNREAD(".c4d"),
                   UNREAD(".lwo"), UNREAD(".lxo"), UNREAD(".skp"), UNREAD(".3dm"), UNREAD(".ztl"),
                   UNREAD(".bbmodel"), UNREAD(".vox"),
                   /* Interchange. */
                   USD(".usd"), USD(".usda"), USD(".usdc"), USD(".usdz"), UNREAD(".abc"),
                   UNREAD(".3ds"), UNREAD(".3mf"), UNREAD(".amf"), UNREAD(".x3d"), UNREAD(".wrl"),
                   UNREAD(".off"), UNREAD(".drc"), UNREAD(".kmz"),
                   /* CAD. */
                   UNREAD(".step"), UNREAD(".stp"), UNREAD(".iges"), UNREAD(".igs"), UNREAD(".ifc"),
                   UNREAD(".dxf"), UNREAD(".dwg"),
                   /* Games. */
                   UNREAD(".b3d"), UNREAD(".b3dm"), UNREAD(".iqm"), UNREAD(".md2"), UNREAD(".md3"),
                   UNREAD(".md5mesh"), UNREAD(".ms3d"), UNREAD(".smd"), UNREAD(".pmx"),
                   UNREAD(".nif"), UNREAD(".mesh")};
    for (size_t i = 0; name && i < sizeof formats / sizeof *formats; i++) {
        if (path_has_extension(name, formats[i].extension)) {
            return formats[i].why;
        }
    }
    return NULL;
}
