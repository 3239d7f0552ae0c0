#include "formats/gltf/draco_decoder.h"

extern "C" {
#include "model/allowance.h"
}

#include <draco/attributes/attribute_quantization_transform.h>
#include <draco/compression/decode.h>

#include <cmath>
#include <exception>

namespace {

bool allocate(pool *memory, size_t count, size_t width, draco_values *out, read_error *error) {
    *out = {static_cast<double *>(pool_allocate(memory, count, width * sizeof(double))),
            count,
            width,
            true,
            1,
            0};
    return out->numbers || allowance_fail(error, "");
}

/* A step q stands for least + q * range / steps. Draco rounds that to a float, which bends straight
 * edges; the numerator over `steps` does not. `least` loses only bits that would not fit in it. */
void keep_numerators(const draco::AttributeQuantizationTransform &grid, draco_values *values) {
    values->are_whole = false;
    values->divisor = (UINT32_C(1) << grid.quantization_bits()) - 1;
    double steps = values->divisor, range = grid.range();
    for (size_t axis = 0; axis < values->width; axis++) {
        double least = grid.min_value(static_cast<int>(axis)) * steps;
        double above_all = 2 * (std::fabs(least) + range * steps);
        least = (least + above_all) - above_all;
        for (size_t i = axis; i < values->count * values->width; i += values->width) {
            values->numbers[i] = least + values->numbers[i] * range;
        }
    }
}

/* The floats that Draco itself would give, had it not been asked to keep the grid. */
void dequantise(const draco::AttributeQuantizationTransform &grid, draco_values *values) {
    float step = grid.range() / static_cast<float>((UINT32_C(1) << grid.quantization_bits()) - 1);
    for (size_t i = 0; i < values->count * values->width; i++) {
        values->numbers[i] = static_cast<float>(values->numbers[i]) * step +
                             grid.min_value(static_cast<int>(i % values->width));
    }
    values->are_whole = false;
    values->step = step;
}

bool read_attribute(draco::Mesh &mesh, draco_attribute *wanted, pool *memory, read_error *error) {
    int index = mesh.GetAttributeIdByUniqueId(wanted->id);
    if (index < 0 || mesh.attribute(index)->num_components() == 0) {
        return read_fail(error, "the compressed data has no attribute %u", wanted->id);
    }
    draco::PointAttribute &stored = *mesh.attribute(index);
    draco_values *values = &wanted->values;
    if (!allocate(memory, mesh.num_points(), stored.num_components(), values, error)) {
        return false;
    }
    values->are_whole = draco::IsDataTypeIntegral(stored.data_type());
    stored.set_normalized(false);
    for (uint32_t i = 0; i < mesh.num_points(); i++) {
        draco::AttributeValueIndex entry = stored.mapped_index(draco::PointIndex(i));
        if (entry.value() >= stored.size() ||
            !stored.ConvertValue(entry, values->numbers + i * values->width)) {
            return read_fail(error, "attribute %u of the compressed data is damaged", wanted->id);
        }
    }
    draco::AttributeQuantizationTransform grid;
    if (values->are_whole && grid.InitFromAttribute(stored)) {
        bool is_position = stored.attribute_type() == draco::GeometryAttribute::POSITION;
        (is_position ? dequantise : keep_numerators)(grid, values);
    }
    return true;
}

bool decode(draco_stream *stream, pool *memory, read_error *error) {
    draco::DecoderBuffer buffer;
    buffer.Init(reinterpret_cast<const char *>(stream->bytes), stream->size);
    draco::Decoder decoder;
    decoder.SetSkipAttributeTransform(draco::GeometryAttribute::TEX_COORD);
    decoder.SetSkipAttributeTransform(draco::GeometryAttribute::POSITION);
    draco::Mesh mesh;
    draco::Status status = decoder.DecodeBufferToGeometry(&buffer, &mesh);
    if (!status.ok()) {
        return read_fail(error, "Draco cannot decode it: %s", status.error_msg());
    }
    if (!allocate(memory, size_t{3} * mesh.num_faces(), 1, &stream->indices, error)) {
        return false;
    }
    for (size_t i = 0; i < stream->indices.count; i++) {
        draco::FaceIndex face(static_cast<uint32_t>(i / 3));
        stream->indices.numbers[i] = mesh.face(face)[i % 3].value();
    }
    for (size_t i = 0; i < stream->attribute_count; i++) {
        draco_attribute *wanted = &stream->attributes[i];
        read_error ignored;
        if (!read_attribute(mesh, wanted, memory, wanted->is_optional ? &ignored : error)) {
            if (!wanted->is_optional) {
                return false;
            }
            wanted->values = {};
        }
    }
    return true;
}

} // namespace

bool draco_decode(draco_stream *stream, pool *memory, read_error *error) {
    try {
        return decode(stream, memory, error);
    } catch (const std::exception &) {
        return allowance_fail(error, "it is damaged, or ");
    }
}
