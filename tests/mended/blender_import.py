"""Runs in Blender. For each pair of arguments, imports a model and saves what it would draw."""

import sys
from typing import Optional

import bpy
import numpy as np
from io_scene_gltf2.io.imp.gltf2_io_gltf import glTFImporter

# Blender 3.4's glTF importer uses a name that Debian's NumPy has dropped.
np.bool = bool
# It would refuse a model that requires WebP textures, mended or not. It can do without them.
glTFImporter.checks = lambda _: None

MOST_TEXELS = 256
Y_UP = np.array([[1, 0, 0], [0, 0, 1], [0, -1, 0]], float)


def column(items: bpy.types.bpy_prop_collection, key: str, width: int, kind: type) -> np.ndarray:
    values = np.empty(len(items) * width, kind)
    items.foreach_get(key, values)
    return values.reshape(-1, width)


def image_behind(socket: bpy.types.NodeSocket) -> Optional[bpy.types.Image]:
    for link in socket.links:
        if link.from_node.type == "TEX_IMAGE":
            return link.from_node.image
        for earlier in link.from_node.inputs:
            if found := image_behind(earlier):
                return found
    return None


def look_of(material: Optional[bpy.types.Material]) -> np.ndarray:
    """The base colour, as an image."""
    colour = [0.8, 0.8, 0.8, 1]
    for node in material.node_tree.nodes if material and material.node_tree else []:
        if node.type in ("BSDF_PRINCIPLED", "EMISSION"):
            image = image_behind(node.inputs[0])
            if image and image.size[0] > 0:
                width, height = image.size
                pixels = np.empty(width * height * 4, np.float32)
                image.pixels.foreach_get(pixels)
                step = -(-max(width, height) // MOST_TEXELS)
                return pixels.reshape(height, width, 4)[::step, ::step]
            colour = list(node.inputs[0].default_value)
    return np.array([[colour]], np.float32) ** (1 / 2.2)


def triangles_of(placed: bpy.types.Object, materials: list) -> dict[str, np.ndarray]:
    mesh = placed.to_mesh()
    mesh.calc_loop_triangles()
    mesh.calc_normals_split()
    world = np.array(placed.matrix_world)
    turn = Y_UP @ world[:3, :3]
    loops = column(mesh.loop_triangles, "loops", 3, np.int32)
    loops = loops[:, ::-1] if np.linalg.det(turn) < 0 else loops
    vertices = column(mesh.loops, "vertex_index", 1, np.int32)[loops, 0]
    uvs, colours = np.zeros((*loops.shape, 2)), np.ones((*loops.shape, 4))
    if mesh.uv_layers:
        uvs = column(mesh.uv_layers[0].data, "uv", 2, np.float32)[loops]
    for layer in mesh.color_attributes[:1]:
        colours = column(layer.data, "color", 4, np.float32)
        colours = colours[vertices if layer.domain == "POINT" else loops]
    slots = [
        materials.index(slot.material and slot.material.original) for slot in placed.material_slots
    ]
    return {
        "positions": column(mesh.vertices, "co", 3, np.float32)[vertices] @ turn.T
        + Y_UP @ world[:3, 3],
        "normals": column(mesh.loops, "normal", 3, np.float32)[loops] @ np.linalg.pinv(turn),
        "uvs": uvs,
        "colours": colours,
        "materials": np.take(
            slots or [0],
            column(mesh.loop_triangles, "material_index", 1, np.int32)[:, 0],
            mode="clip",
        ),
    }


def take_stock() -> list[str]:
    """All that a repair must keep."""
    data = bpy.data
    return sorted(
        [f"object {one.name} in {one.parent and one.parent.name}" for one in data.objects]
        + [f"image {one.name} {tuple(one.size)}" for one in data.images]
        + [f"action {one.name} {len(one.fcurves)}" for one in data.actions]
        + [f"shape {block.name}" for one in data.shape_keys for block in one.key_blocks]
        + [f"bone {bone.name}" for one in data.armatures for bone in one.bones]
    )


def convert(model: str, out: str) -> None:
    bpy.ops.wm.read_homefile(use_empty=True)
    is_obj = model.lower().endswith(".obj")
    (bpy.ops.wm.obj_import if is_obj else bpy.ops.import_scene.gltf)(filepath=model)
    stock = take_stock()
    # The audit takes the pose that the nodes have, before any animation.
    for owner in [*bpy.data.objects, *bpy.data.shape_keys]:
        owner.animation_data_clear()
    materials = [None, *bpy.data.materials]
    graph = bpy.context.evaluated_depsgraph_get()
    parts = [triangles_of(one, materials) for one in graph.objects if one.type == "MESH"]
    np.savez(
        out,
        stock=stock,
        culled=[is_obj or not one or one.use_backface_culling for one in materials],
        **{f"look{number}": look_of(one) for number, one in enumerate(materials)},
        **{key: np.concatenate([part[key] for part in parts]) for key in parts[0]},
    )


arguments = sys.argv[sys.argv.index("--") + 1 :]
for path, saved in zip(arguments[::2], arguments[1::2]):
    try:
        convert(path, saved)
    except Exception as fault:  # The caller misses the file, and the other models go on.
        print(f"{path}: {fault}", file=sys.stderr)
