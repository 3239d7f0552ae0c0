"""The edits of a repair plan, made to Blender's meshes and objects."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

import bmesh
import bpy
import numpy as np
from mathutils import Vector

from .arrays import Array, column, corner_normals


@contextmanager
def _editing(mesh: bpy.types.Mesh) -> Iterator[bmesh.types.BMesh]:
    editable = bmesh.new()
    try:
        editable.from_mesh(mesh)
        yield editable
        editable.to_mesh(mesh)
    finally:
        editable.free()


@contextmanager
def keeping_normals(mesh: bpy.types.Mesh, kept_corners: Array) -> Iterator[None]:
    """Custom normals are stored relative to the faces round a vertex, so edits turn them."""
    if not mesh.has_custom_normals:
        yield
        return
    # Before 4.1, they lie unseen while Auto Smooth is off.
    is_dormant = not getattr(mesh, "use_auto_smooth", True)
    if is_dormant:
        mesh.use_auto_smooth = True
    normals = corner_normals(mesh)[kept_corners]
    yield
    mesh.normals_split_custom_set(normals)
    if is_dormant:
        mesh.use_auto_smooth = False


def split_vertices(mesh: bpy.types.Mesh, corners: Array, vertices: Array) -> None:
    """Gives each corner a new vertex, a copy of its own. Faces and corners keep their numbers."""
    starts = column(mesh.polygons, "loop_start", np.uint32)
    sources = column(mesh.loops, "vertex_index", np.uint32)[corners]
    new_at = dict(zip(corners.tolist(), vertices.tolist()))
    with _editing(mesh) as editable:
        points, faces = list(editable.verts), list(editable.faces)
        for _, source in sorted(dict(zip(vertices.tolist(), sources.tolist())).items()):
            points.append(editable.verts.new(points[source].co, points[source]))
        replaced = []
        for number in np.unique(np.searchsorted(starts, corners, "right") - 1).tolist():
            old = faces[number]
            ring = [
                points[new_at[corner]] if corner in new_at else loop.vert
                for corner, loop in enumerate(old.loops, int(starts[number]))
            ]
            for loop, ends in zip(old.loops, zip(ring, ring[1:] + ring[:1])):
                if editable.edges.get(ends) is None:
                    editable.edges.new(ends, loop.edge)
            new = editable.faces.new(ring, old)
            faces[number] = new
            for new_loop, old_loop in zip(new.loops, old.loops):
                new_loop.copy_from(old_loop)
            replaced.append(old)
        # Vertices stay, since later edits go by their numbers.
        sides = {edge for face in replaced for edge in face.edges}
        bmesh.ops.delete(editable, geom=replaced, context="FACES_ONLY")
        for edge in sides:
            if not edge.link_faces:
                editable.edges.remove(edge)
        editable.faces.sort(key={face: number for number, face in enumerate(faces)}.get)


def move_vertices(mesh: bpy.types.Mesh, vertices: Array, moves: Array) -> None:
    """Every shape key moves too, so that each keeps its effect."""
    keys = mesh.shape_keys.key_blocks if mesh.shape_keys else ()
    for points in (mesh.vertices, *(key.data for key in keys)):
        positions = column(points, "co", np.float32, 3)
        positions[vertices] = positions[vertices] + moves
        points.foreach_set("co", positions.ravel())
    mesh.update()


def delete_faces(mesh: bpy.types.Mesh, faces: Array) -> None:
    """Edges and vertices that only these faces used go with them."""
    with _editing(mesh) as editable:
        editable.faces.ensure_lookup_table()
        doomed = [editable.faces[number] for number in faces.tolist()]
        bmesh.ops.delete(editable, geom=doomed, context="FACES")
    mesh.update()


def move_object(moved: bpy.types.Object, move: Vector) -> None:
    """Moves it in the world, and leaves its children where they are."""
    before = moved.matrix_world.copy()
    if moved.parent:
        parent_space = moved.parent.matrix_world @ moved.matrix_parent_inverse
        moved.location += parent_space.to_3x3().inverted_safe() @ move
    else:
        moved.location += move
    back = before.to_3x3().inverted_safe() @ -move
    for child in moved.children:
        child.matrix_parent_inverse.translation += back
