#include "tests/formats/draco_encoder.h"

#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>

#include <cstring>

size_t draco_encode_triangle(const float positions[9], const float uvs[6], int position_bits,
                             char stream[1024]) {
    using kind = draco::GeometryAttribute;
    const uint16_t whole[6] = {1, 2, 3, 4, 5, 6};
    const draco::FaceIndex face(0);
    draco::TriangleSoupMeshBuilder builder;
    builder.Start(1);
    builder.SetAttributeValuesForFace(builder.AddAttribute(kind::POSITION, 3, draco::DT_FLOAT32),
                                      face, positions, positions + 3, positions + 6);
    builder.SetAttributeValuesForFace(builder.AddAttribute(kind::TEX_COORD, 2, draco::DT_FLOAT32),
                                      face, uvs, uvs + 2, uvs + 4);
    builder.SetAttributeValuesForFace(builder.AddAttribute(kind::TEX_COORD, 2, draco::DT_UINT16),
                                      face, whole, whole + 2, whole + 4);
    std::unique_ptr<draco::Mesh> mesh = builder.Finalize();
    for (int i = 0; i < 3; i++) {
        mesh->attribute(i)->set_unique_id(7 - 2 * i);
    }
    draco::Encoder encoder;
    encoder.SetEncodingMethod(draco::MESH_SEQUENTIAL_ENCODING);
    encoder.SetAttributeQuantization(kind::TEX_COORD, 4);
    if (position_bits > 0) {
        encoder.SetAttributeQuantization(kind::POSITION, position_bits);
    }
    draco::EncoderBuffer buffer;
    if (!encoder.EncodeMeshToBuffer(*mesh, &buffer).ok() || buffer.size() > 1024) {
        return 0;
    }
    std::memcpy(stream, buffer.data(), buffer.size());
    return buffer.size();
}
