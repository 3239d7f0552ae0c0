/* The allowance of a document. */
#include "formats/gltf/document.h"

#include "model/allowance.h"

enum {
    WORK_FOR_AN_OBJECT = 64
};

bool gltf_spend(gltf_document *document, const field *asker, size_t count, size_t item_size) {
    if (count > (allowance_of_bytes(document->input_size) - document->spent) / item_size) {
        read_error cause;
        return allowance_fail(&cause, "") || field_fail_from(asker, &cause);
    }
    document->spent += (uint64_t)count * item_size;
    return field_ok(asker) &&
           meter_add(document->request->file.meter, (uint64_t)count * item_size, asker->error);
}

static void *allocate(gltf_document *document, pool *memory, const field *asker, size_t count,
                      size_t item_size) {
    if (!gltf_spend(document, asker, count, item_size)) {
        return NULL;
    }
    void *block = pool_allocate(memory, count, item_size);
    if (!block) {
        read_fail_memory(asker->error);
    }
    return block;
}

void *gltf_keep(gltf_document *document, const field *asker, size_t count, size_t item_size) {
    return allocate(document, document->kept, asker, count, item_size);
}

void *gltf_borrow(gltf_document *document, const field *asker, size_t count, size_t item_size) {
    return allocate(document, document->scratch, asker, count, item_size);
}

const char *gltf_keep_name(gltf_document *document, const field *object) {
    const char *name = field_text(object, "name");
    /* Each node, mesh and material comes here once, named or not. */
    if (!meter_add(document->request->file.meter, WORK_FOR_AN_OBJECT, object->error) || !name ||
        !*name) {
        return NULL;
    }
    const char *copy = pool_copy_text(document->kept, name);
    if (!copy) {
        read_fail_memory(object->error);
    }
    return copy;
}
