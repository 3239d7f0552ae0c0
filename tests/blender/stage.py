"""Installs the add-on, and builds scenes with planted faults."""

import sys

import bmesh
import bpy

SQUARE = [(0, 0), (1, 0), (1, 1), (0, 1)]


def install():
    """The zip is the first argument after `--`."""
    bpy.ops.preferences.addon_install(filepath=sys.argv[sys.argv.index("--") + 1])
    bpy.ops.preferences.addon_enable(module="overlap2d_blender")
    return sys.modules["overlap2d_blender.session"].session


def clear():
    if bpy.context.mode != "OBJECT":
        bpy.ops.object.mode_set(mode="OBJECT")
    data = bpy.data
    data.batch_remove(
        [*data.objects, *data.meshes, *data.materials, *data.collections, *data.images]
    )
    bpy.context.scene.property_unset("overlap2d")
    bpy.context.scene.unit_settings.scale_length = 1


def paint(name, colour=(0.8, 0.8, 0.8), pixels=None):
    material = bpy.data.materials.new(name)
    material.use_nodes = True
    material.diffuse_color = (*colour, 1)
    nodes = material.node_tree.nodes
    base = nodes["Principled BSDF"].inputs["Base Color"]
    base.default_value = (*colour, 1)
    if pixels is not None:
        node = nodes.new("ShaderNodeTexImage")
        node.image = bpy.data.images.new(name, *pixels.shape[1::-1])
        node.image.pixels.foreach_set(pixels.astype("float32").ravel())
        node.image.pack()
        material.node_tree.links.new(node.outputs["Color"], base)
    return material


def place(name, mesh, at=(0, 0, 0), collection=None):
    made = bpy.data.objects.new(name, mesh)
    made.location = at
    (collection or bpy.context.scene.collection).objects.link(made)
    return made


def tiles(name, rects, material=None, uvs=None, at=(0, 0, 0)):
    """A level face for each (x, y, width, depth). Those that meet share vertices."""
    corners = [(x + u * wide, y + v * deep, 0) for x, y, wide, deep in rects for u, v in SQUARE]
    points = list(dict.fromkeys(corners))
    faces = [
        [points.index(each) for each in corners[at : at + 4]] for at in range(0, len(corners), 4)
    ]
    mesh = bpy.data.meshes.new(name)
    mesh.from_pydata(points, [], faces)
    if material:
        mesh.materials.append(material)
    if uvs:
        values = [(x + u * wide, y + v * deep) for x, y, wide, deep in uvs for u, v in SQUARE]
        mesh.uv_layers.new().data.foreach_set("uv", [each for pair in values for each in pair])
    return place(name, mesh, at)


def grid(side):
    return [(x, y, 1, 1) for y in range(side) for x in range(side)]


def selected_faces():
    return {
        each.name: [face.index for face in bmesh.from_edit_mesh(each.data).faces if face.select]
        for each in bpy.context.objects_in_mode
    }
